"""The kit holds one edition of a lesson. Here is a solved notebook of an earlier one."""

from dataclasses import replace
from pathlib import Path

from grading.classroom.raw_scores import grade_paths
from grading.submission.notebook_file import read_cells
from grading.submission.process.pool import Settings
from tests.submissions import cells_of, write_notebook

OLD = read_cells((Path(__file__).parent / "notebook-1.ipynb").read_bytes(), "03_deck.ipynb")
NEW = cells_of("solutions")


def edited(cells, old, new):
    assert any(old in cell.source for cell in cells)
    return [replace(cell, source=cell.source.replace(old, new)) for cell in cells]


def test_another_edition_is_reviewed_unless_it_has_full_marks(tmp_path):
    wrong = edited(NEW, "rng.choice(names)", "names[0]")
    work = {
        "ana": OLD,
        "old_without_its_first_cell": [cell for cell in OLD if "lesson(" not in cell.source],
        "old_under_a_new_first_cell": edited(OLD, "edition=1", "edition=2"),
        "full_marks": edited(NEW, "edition=2", "edition=1"),
        "later": edited(wrong, "edition=2", "edition=3"),
        "mistyped_id": edited(wrong, "# check.fresh()", 'check("dek")'),
    }
    for name, cells in work.items():
        write_notebook(tmp_path / name / "03_deck.ipynb", cells)
    grades = {grade.student: grade for grade in grade_paths([tmp_path], Settings()).grades}
    assert {name: (grade.edition, grade.status) for name, grade in grades.items()} == {
        "ana": (1, "review"),
        "old_without_its_first_cell": (2, "review"),
        "old_under_a_new_first_cell": (2, "review"),
        "full_marks": (1, "graded"),
        "later": (3, "review"),
        "mistyped_id": (2, "graded"),
    }
    assert [part.id for part in grades["ana"].exercises if part.passed] == [
        "encore",
        "raffle",
        "deck",
    ]
    assert "is edition 1, but was graded with the checks of edition 2" in grades["ana"].notes[0]
    assert "needs upgrading" in grades["later"].notes[0]
