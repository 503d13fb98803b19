"""Chooses the files that students get. A site is public, so no answer may be among them."""

from pathlib import Path

from cardlib.learn import find_lessons
from grading.catalog import declarations, files_beside, find_lesson
from grading.checking.declarations import PrivateChecks
from grading.errors import InputError
from grading.publish.release.starter import without_answers
from grading.submission.notebook_file import Unreadable, declared_lesson, read_cells


def course_files(lessons: Path | None) -> list[Path]:
    """The notebooks in a folder, and the exercise files that they name."""
    notebooks = _notebooks(lessons)
    checks = [_checks_of(notebook) for notebook in notebooks]
    return [*notebooks, *dict.fromkeys(filter(None, checks))]


def _notebooks(lessons: Path | None) -> list[Path]:
    if lessons is None:
        try:
            return find_lessons()
        except FileNotFoundError as error:
            raise InputError(str(error)) from None
    if not lessons.is_dir():
        raise InputError(f"--lessons names a folder of notebooks, and {lessons} is not a folder.")
    notebooks = sorted(lessons.glob("[!.]*.ipynb"))
    if not notebooks:
        raise InputError(f"There is no notebook in {lessons}. `cardgrade release` makes them.")
    return notebooks


def _checks_of(notebook: Path) -> Path | None:
    """Vet a notebook, and give its exercise file if it has one."""
    try:
        cells = read_cells(notebook.read_bytes(), notebook.name)
    except (OSError, Unreadable) as error:
        raise InputError(f"Cannot read {notebook}. {error}") from None
    for number, cell in enumerate(cells, start=1):
        where = f"{notebook.name}, cell {number}"
        if without_answers(cell.source, cell.kind == "code", where, {}) != cell.source:
            raise InputError(
                f"{where} holds a solution, and anyone can read a site. Give --lessons the "
                "folder that `cardgrade release` wrote."
            )
    declared = declared_lesson(cells)
    if declared is None or not (files := files_beside(declared[0], notebook.parent)):
        return None
    try:
        find_lesson(declared[0], notebook.parent)
    except InputError as error:
        raise InputError(f"{notebook.name}: {error}") from None
    (checks,) = files
    if any(isinstance(item, PrivateChecks) for item in declarations(checks)):
        raise InputError(
            f"{checks.name} holds private checks, and anyone can read a site. Move them to a "
            "file of their own."
        )
    return checks
