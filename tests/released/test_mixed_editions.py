"""A made-up class in which some hand in edition 1 of lesson 01, and some edition 2."""

import json
import re
from dataclasses import replace

import pytest

from grading.catalog import earlier_starters, load_lessons
from grading.classroom.download.found import digest_of
from grading.classroom.policy import apply_policy, read_policy
from grading.classroom.raw_scores import grade_paths, points_of
from grading.classroom.reports import write_reports
from grading.submission.process.pool import Settings
from tests.programs import EDITION_1, ROOT, code_cells
from tests.submissions import cells_of, write_notebook

NAME = "01_card"
LESSONS = load_lessons()
OLD, NEW = cells_of(EDITION_1, NAME), cells_of("solutions", NAME)
OLD_STARTERS = f"{EDITION_1}/../lessons"


def edited(cells, old, new):
    assert any(old in cell.source for cell in cells)
    return [replace(cell, source=cell.source.replace(old, new)) for cell in cells]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    wrong_ace = "points = 11", "points = 1"
    work = {
        "ana/a": edited(OLD, *wrong_ace),
        "bo/a": edited(edited(NEW, *wrong_ace), "The parts have", "<b>The</b> parts have"),
        "bo/untouched": cells_of(OLD_STARTERS, NAME),
        "cy/a": [cell for cell in OLD if "lesson(" not in cell.source],
        "di/a": [cell for cell in NEW if "lesson(" not in cell.source],
        "eli/a": edited(NEW, "edition=2", "edition=1"),
        "fay/a": cells_of("lessons", NAME),
    }
    for path, cells in work.items():
        write_notebook(folder / f"{path}.ipynb", cells)
    return grade_paths([folder], Settings())


def test_each_notebook_is_graded_by_its_own_edition(run):
    assert {g.student: (g.edition, g.score, g.max_score, g.status) for g in run.grades} == {
        "ana": (1, 18, 20, "graded"),
        "bo": (2, 19, 20, "graded"),
        "cy": (1, 20, 20, "graded"),
        "di": (2, 20, 20, "graded"),
        "eli": (1, 20, 20, "review"),
        "fay": (2, 0, 20, "graded"),
    }
    assert "3 of 6 handed in an earlier edition than 2: `ana`, `cy`, `eli`" in " ".join(run.notices)


def test_written_answers_reach_the_results_and_the_feedback(run, tmp_path):
    write_reports(run, tmp_path)
    grades = json.loads((tmp_path / "results.json").read_bytes())["grades"]
    written = {g["student"]: [(w["id"], w["text"][:10]) for w in g["written"]] for g in grades}
    assert (written["ana"], written["fay"]) == ([], [("class_or_list", "")])
    assert written["bo"] == [("class_or_list", "<b>The</b>")]
    assert "&lt;b&gt;The&lt;/b&gt; parts" in (tmp_path / "feedback/bo.html").read_text("utf-8")


def test_a_policy_weighs_each_edition_by_its_own_points(run, tmp_path):
    (tmp_path / "policy.toml").write_text(
        f"version = 1\n[lessons.{NAME}]\nexercise_weights = {{ card = 2 }}\n[[overrides]]\n"
        f'student = "cy"\nlesson = "{NAME}"\nexercise = "pawn"\nscore = 4\ncomment = "Seen."\n'
    )
    policy = read_policy(tmp_path / "policy.toml")
    grades, _ = apply_policy(policy, run.grades[:3], {NAME: points_of(LESSONS[NAME])})
    found = [(grade.score, grade.max_score, grade.status) for grade in grades]
    assert found == [(29, 33, "graded"), (28, 30, "graded"), (33, 33, "review")]


@pytest.mark.parametrize("path", sorted((ROOT / EDITION_1).glob("*.ipynb")), ids=lambda p: p.stem)
def test_what_edition_1_names_is_still_there(path):
    lesson, code = LESSONS[path.stem].in_edition(1), "\n".join(code_cells(EDITION_1, path.stem))
    assert set(re.findall(r'check\("(\w+)"', code)) == set(lesson.exercises)
    for guess, id in re.findall(r'guess = (.+)\n.*\ncheck.predict\("(\w+)"', code):
        assert lesson.predictions[id].answer == eval(guess)
    assert digest_of(cells_of(OLD_STARTERS, path.stem)) in earlier_starters()
