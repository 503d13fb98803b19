"""A student's code on a page, and the comments that sit on its lines."""

from typing import Any

from grading.classroom.course.attempts import exercises_of
from grading.classroom.course.marks import LineComment, place, state_of
from grading.classroom.course.store import loaded
from grading.classroom.marking.desk import Desk, Refusal
from grading.results import Remark

_MOST_SUGGESTIONS = 30


def code_of(desk: Desk, lesson: str, attempt: int) -> dict[str, Any]:
    exercises = exercises_of(desk.store, attempt)
    sql = "SELECT part, value, marker FROM marks WHERE lesson = ? AND kind = 'LineComment'"
    sql += " AND subject = ? AND value NOT NULL"
    remarks = [
        Remark(exercise, int(line), loaded(value, LineComment).text, marker)
        for part, value, marker in desk.store.rows(sql, lesson, attempt)
        for exercise, _, line in [part.rpartition(":")]
    ]
    used = desk.store.rows(
        "SELECT value FROM marks WHERE lesson = ? AND kind = 'LineComment' AND value NOT NULL"
        " GROUP BY value ORDER BY count(*) DESC LIMIT ?",
        lesson,
        _MOST_SUGGESTIONS,
    )
    return {
        "lesson": lesson,
        "attempt": attempt,
        "exercises": exercises,
        "remarks": remarks,
        "used": [loaded(value, LineComment).text for (value,) in used],
    }


def comment_on_line(desk: Desk) -> str:
    """`was` is the comment that the marker saw there, so that nobody else's is written over."""
    lesson, attempt, line = desk.text("lesson"), desk.whole("attempt"), desk.whole("line")
    found = [each for each in exercises_of(desk.store, attempt) if each.id == desk.text("exercise")]
    if not found or not 0 <= line - found[0].first_line <= found[0].code.rstrip().count("\n"):
        raise Refusal(f"That code has no line {line}.")
    at, back = place(LineComment, lesson, f"{found[0].id}:{line}", attempt), desk.text("back")
    value, _, marker = state_of(desk.store, at)
    if value and (text := loaded(value, LineComment).text) not in map(desk.text, ("was", "text")):
        raise Refusal(f"{marker} has commented on line {line} already: “{text}”")
    desk.save({at: LineComment(desk.text("text")) if desk.text("text") else None}, back)
    return back
