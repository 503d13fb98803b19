"""What must hold for every lesson. nbval runs the solutions themselves."""

import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from grading.catalog import built_in_names, load_lessons
from grading.classroom.course.scoring import points_of
from grading.classroom.raw_scores import grade_paths
from grading.publish.release.notebooks import publish
from grading.submission.process.pool import Settings
from tests.programs import ROOT, code_cells

LESSONS = built_in_names()


def test_lessons_are_what_release_makes_of_the_solutions(tmp_path):
    """Release also refuses a solution that fails, and a lesson that holds its own answer."""
    made = {path.name: path.read_bytes() for path in publish(ROOT / "solutions", tmp_path, [])}
    kept = {path.name: path.read_bytes() for path in (ROOT / "lessons").glob("*.ipynb")}
    assert sorted(made) == [f"{name}.ipynb" for name in LESSONS] == sorted(kept)
    assert [name for name in made if made[name] != kept[name]] == [], "run cardgrade release"


@pytest.mark.parametrize(("folder", "score"), [("solutions", 20), ("lessons", 0)])
def test_solutions_score_full_marks_and_untouched_lessons_nothing(folder, score):
    for name in LESSONS[1:]:
        (grade,) = grade_paths([ROOT / folder / f"{name}.ipynb"], Settings()).grades
        assert (grade.lesson, grade.score, grade.max_score) == (name, score, 20)
        assert (grade.status, grade.notes) == ("graded", [])
        assert {exercise.started for exercise in grade.exercises} == {bool(score)}


@pytest.mark.parametrize("name", LESSONS)
def test_an_untouched_lesson_runs_from_top_to_bottom(name, tmp_path):
    notebook = nbformat.read(ROOT / "lessons" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook).execute(cwd=tmp_path)
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert "stderr" not in [output.get("name") for output in outputs]
        shown = " ".join(output.get("data", {}).get("text/plain", "") for output in outputs)
        assert "✗" not in shown
        if re.search(r'^check\("', cell.source, re.MULTILINE):
            assert "not started" in shown
        if re.search(r'^if check.ready\("', cell.source, re.MULTILINE):
            assert "Waiting for" in shown


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("missing", ["cardlib", "grading"])
def test_a_notebook_without_the_kit_says_what_to_do(name, missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    for module in [each for each in sys.modules if each.startswith(f"{missing}.")]:
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SystemExit, match="needs the course kit"):
        exec(code_cells("lessons", name)[0], {})


@pytest.mark.parametrize("name", LESSONS[1:])
def test_the_instructors_guide_gives_the_real_points(name):
    page = (ROOT / "docs" / "teaching" / f"{name}.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", page.partition("## Marks")[2], re.M)
    assert {id: int(points) for id, points in rows} == points_of(load_lessons(only=name)[name])
