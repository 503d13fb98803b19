"""The kit holds one edition of each lesson. This tells when a notebook is of another."""

import re

from grading.checking.declarations import Lesson
from grading.submission.notebook_file import Cell, lesson_lines

_CHECKED = re.compile(r"""^check\(\s*['"]([^'"\n]+)['"]""", re.MULTILINE)


def edition_of(lesson: Lesson, cells: list[Cell]) -> int:
    """The edition that the notebook's `lesson(...)` line names. With no such line, the kit's."""
    named = (number or 1 for _, name, number in lesson_lines(cells) if name == lesson.name)
    return next(named, lesson.edition)


def doubt_about(lesson: Lesson, cells: list[Cell]) -> str:
    """A note, if the notebook may have asked for other work than the checks do."""
    edition = edition_of(lesson, cells)
    if edition != lesson.edition:
        upgrade = " The grader needs upgrading." if edition > lesson.edition else ""
        return (
            f"The notebook is edition {edition}, but was graded with the checks of edition "
            f"{lesson.edition}, which may ask for other work.{upgrade}"
        )
    if any(name != lesson.name for _, name, _ in lesson_lines(cells)):
        return ""  # the checks of another lesson are in the same file
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    checked = set(_CHECKED.findall(code))
    strays = sorted(checked - lesson.in_notebook.keys())
    # A mistyped id leaves the lesson's own check cells in place.
    if not strays or checked >= lesson.exercises.keys():
        return ""
    return (
        f"The notebook was graded as edition {lesson.edition}, which has no "
        f"{' or '.join(f'`{id}`' for id in strays)}. It may come from another edition."
    )
