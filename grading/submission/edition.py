"""Which edition of its lesson a notebook is."""

import re

from grading.checking.declarations import Lesson
from grading.submission.notebook_file import Cell, declared_lesson

_CHECKED = re.compile(r"""^check\(\s*['"]([^'"\n]+)['"]""", re.MULTILINE)
_DEFINED = re.compile(r"^(?:class|def) +(\w+)", re.MULTILINE)


def edition_of(lesson: Lesson, cells: list[Cell]) -> Lesson:
    """The edition that the `lesson(...)` line names, or else the one that the cells look like."""
    for name, number in _declared(cells):
        if name == lesson.name:
            return lesson.in_edition(number or 1)
    return _looks_like(lesson, cells)


def doubt_about(lesson: Lesson, cells: list[Cell]) -> str:
    """A note, if the cells check exercises that only other editions than this one have."""
    others = {id for each in lesson.editions.values() for id in each.in_notebook}
    names = {name for name, _ in _declared(cells)}
    strays = sorted(_found(_CHECKED, cells) & others - lesson.in_notebook.keys())
    if not strays or names - {lesson.name}:  # another lesson may use the same ids
        return ""
    return (
        f"The notebook was graded as edition {lesson.edition}, which has no "
        f"{' or '.join(f'`{id}`' for id in strays)}. Its first cell may come from another edition."
    )


def _looks_like(lesson: Lesson, cells: list[Cell]) -> Lesson:
    """The oldest edition that accounts for most of the check cells, or else of the definitions."""
    checked, defined = _found(_CHECKED, cells), _found(_DEFINED, cells)

    def fit(edition: Lesson) -> tuple[int, int]:
        exercises = edition.in_notebook.values()
        count = sum(each.id in checked if checked else each.answer in defined for each in exercises)
        return count, -edition.edition

    return max(lesson.editions.values(), key=fit)


def _declared(cells: list[Cell]) -> list[tuple[str, int | None]]:
    """A notebook may hold several lessons."""
    return [found for cell in cells if (found := declared_lesson([cell]))]


def _found(pattern: re.Pattern[str], cells: list[Cell]) -> set[str]:
    return {name for cell in cells if cell.kind == "code" for name in pattern.findall(cell.source)}
