"""A student's code on a page, and the comments that sit on its lines."""

from collections import Counter
from contextlib import suppress
from typing import Any

from grading.classroom.course.course import with_private_examples
from grading.classroom.course.scoring import cells_of
from grading.classroom.decisions import LineComment, subject
from grading.classroom.facts import Attempt
from grading.classroom.grade.row import comments_part, remarks_on
from grading.classroom.marking.desk import Conflict, Desk, Refusal
from grading.submission.notebook_file import Cell, Unreadable

_MOST_SUGGESTIONS = 30
_MOST_CHARACTERS = 200_000  # of a notebook, on the page


def attempt_at(desk: Desk, id: str) -> Attempt:
    attempts = desk.course.assignments.attempts
    by_id = desk.office.kept("attempts", lambda: {attempt.id: attempt for attempt in attempts})
    if id not in by_id:
        raise Refusal("There is no such attempt.")
    return by_id[id]


def code_of(desk: Desk, attempt: Attempt) -> dict[str, Any]:
    decisions = desk.office.decisions
    used = Counter(decisions.comments_in(attempt.lesson))
    exercises = desk.office.store.exercises(attempt.job)
    for check in (check for exercise in exercises for check in exercise.checks if check.private):
        check.title += " (private)"  # so that a marker does not quote its example in a comment
    return {
        "attempt": attempt,
        "exercises": with_private_examples(exercises),
        "remarks": remarks_on([attempt], decisions),
        "used": [text for text, _ in used.most_common(_MOST_SUGGESTIONS)],
    }


def cells_to_show(desk: Desk, attempt: Attempt) -> list[Cell]:
    cells, room = [], _MOST_CHARACTERS
    with suppress(Unreadable):
        for cell in cells_of(desk.office.store, attempt) if attempt.file else ():
            if room > 0:
                cells.append(Cell(cell.kind, cell.source[:room]))
            room -= len(cell.source) + 100
    return cells if attempt.result else []


def comment_on_line(desk: Desk) -> str:
    """`was` is the comment that the marker saw there, so that nobody else's is written over."""
    attempt = attempt_at(desk, desk.text("attempt"))
    line, text = desk.whole("line"), desk.text("text")
    exercises = desk.office.store.exercises(attempt.job)
    found = [exercise for exercise in exercises if exercise.id == desk.text("exercise")]
    if not found or not 0 <= line - found[0].first_line <= found[0].code.rstrip().count("\n"):
        raise Refusal(f"That code has no line {line}.")
    where = subject(LineComment, attempt.lesson, comments_part(attempt), f"{found[0].id}:{line}")
    there = desk.office.decisions.at(where)
    said = there.value.text if there and isinstance(there.value, LineComment) else ""
    if there and said not in (desk.text("was"), text):
        raise Conflict(f"{there.by} has commented on line {line} already.")
    desk.save({where: LineComment(text) if text else None}, back := desk.text("back") or "./")
    return back
