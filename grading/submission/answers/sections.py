"""Finds a lesson's own part of a notebook that holds several lessons."""

import re

from grading.checking.declarations import Lesson
from grading.submission.notebook_file import Cell, lesson_lines


def section_of(lesson: Lesson, cells: list[Cell]) -> range:
    """The indexes from the lesson's first cell up to the next lesson's, or else all of them.

    Lessons reuse names, and a later one may hold an earlier one's answer ready made.
    """
    lines = [(index, name) for index, name, _ in lesson_lines(cells)]
    ours = [index for index, name in lines if name == lesson.name]
    if 0 < len(ours) < len(lines):
        end = next((index for index, _ in lines if index > ours[-1]), len(cells))
        start = ours[0] if lines[0][1] != lesson.name else 0
        names = "|".join(re.escape(task.answer.rstrip("*")) for task in lesson.exercises.values())
        definition = re.compile(rf"^[ \t]*(?:class|def) +(?:{names})", re.MULTILINE)
        if any(definition.search(cell.source) for cell in cells[start:end]):
            return range(start, end)
    return range(len(cells))
