import json

import pytest

from cardlib.learn import find_lessons
from grading.errors import InputError
from grading.publish.site.build import build_site
from grading.publish.site.contents import course_files
from tests.programs import ROOT

CHECKS = 'from grading import Lesson, private_checks\nLESSON = Lesson("dice", "Dice", edition=1)\n'


def write_notebook(path, *sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    path.write_text(json.dumps({"cells": cells, "nbformat": 4}), encoding="utf-8")


@pytest.fixture
def lessons(tmp_path):
    write_notebook(tmp_path / "week1.ipynb", 'check = lesson("dice", edition=1)')
    (tmp_path / "dice_checks.py").write_text(CHECKS, encoding="utf-8")
    return tmp_path


def test_the_default_is_every_lesson_of_the_kit():
    assert course_files(None) == find_lessons()


def test_only_notebooks_and_the_checks_that_they_name_go_out(lessons):
    write_notebook(lessons / "week1_again.ipynb", 'check = lesson("dice")')
    write_notebook(lessons / "scratch.ipynb", "1 + 1")
    for name in ("grades.csv", "private.py", "exam_checks.py", "._week1.ipynb"):
        (lessons / name).write_text("secret", encoding="utf-8")
    names = [path.name for path in course_files(lessons)]
    assert names == ["scratch.ipynb", "week1.ipynb", "week1_again.ipynb", "dice_checks.py"]


def test_solutions_are_refused_before_anything_is_written(tmp_path):
    with pytest.raises(InputError, match=r"\.ipynb, cell \d+ holds a solution"):
        build_site(tmp_path / "site", ROOT / "solutions")
    assert list(tmp_path.iterdir()) == []


def test_private_checks_are_refused(lessons):
    private = CHECKS + 'extra = private_checks("03_deck", "deck")\n'
    (lessons / "dice_checks.py").write_text(private, encoding="utf-8")
    with pytest.raises(InputError, match=r"dice_checks\.py holds private checks"):
        course_files(lessons)


def test_a_missing_exercise_file_is_named(lessons):
    (lessons / "dice_checks.py").unlink()
    with pytest.raises(InputError, match=r"week1\.ipynb: .* dice_checks\.py"):
        course_files(lessons)


def test_a_damaged_notebook_is_named(lessons):
    (lessons / "week2.ipynb").touch()
    with pytest.raises(InputError, match=r"week2\.ipynb\. The file is empty"):
        course_files(lessons)


@pytest.mark.parametrize(("name", "cause"), [("absent", "not a folder"), (".", "no notebook")])
def test_a_folder_without_lessons_is_explained(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        course_files(tmp_path / name)
