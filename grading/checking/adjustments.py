"""`adjust`, by which an exercise file changes an exercise of one of the kit's lessons."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from grading.checking.declarations import Lesson
from grading.checking.views import Change

Hints = str | Sequence[str]


@dataclass(frozen=True)
class Adjustment:
    lesson: str
    exercise: str
    points: float | Mapping[str, float] | None
    hints: Hints | Mapping[str, Hints] | None
    drop: bool

    def change_to(self, lesson: Lesson) -> Change:
        hints = {} if self.hints is None else self.hints
        if not isinstance(hints, Mapping):
            exercise = lesson.exercises.get(self.exercise)
            hints = {check.id: hints for check in exercise.checks} if exercise else {}
        by_check = {id: [each] if isinstance(each, str) else each for id, each in hints.items()}
        if isinstance(self.points, Mapping):
            return Change(points=self.points, hints=by_check)
        return Change(drop=self.drop, worth=self.points, hints=by_check)


_made: ContextVar[list[Adjustment]] = ContextVar("adjustments")


def adjust(
    lesson: str,
    exercise: str,
    *,
    points: float | Mapping[str, float] | None = None,
    hints: Hints | Mapping[str, Hints] | None = None,
    drop: bool = False,
) -> None:
    """Give an exercise other points or hints, or drop it.

    Args:
        lesson: The name of one of the kit's lessons.
        exercise: The id of one of its exercises.
        points: A total, which its checks share as before, or a dict of points by check.
        hints: Texts that replace every check's hints, or a dict of them by check.
        drop: Whether to leave the exercise out. Its cells stay in the notebook.
    """
    if not isinstance(lesson, str) or not isinstance(exercise, str):
        raise TypeError('Name the lesson and the exercise, as in adjust("03_deck", "deck", ...).')
    if not isinstance(drop, bool):
        raise TypeError(f"drop must be True or False, not {drop!r}.")
    if drop and (points is not None or hints is not None):
        raise ValueError(f"{exercise!r} is dropped, so it can have no points or hints.")
    for each in _values(points):
        if isinstance(each, bool) or not isinstance(each, int | float) or not 0 <= each < math.inf:
            raise ValueError(f"points must be a number, 0 or more, not {each!r}.")
    for each in _values(hints):
        texts = each if isinstance(each, list | tuple) else [each]
        if not all(isinstance(text, str) and text.strip() for text in texts):
            raise TypeError(f"hints must be a text or a list of texts, not {each!r}.")
    if (made := _made.get(None)) is None:
        raise RuntimeError(f"adjust(...) belongs in an exercise file, such as {lesson}_checks.py.")
    made.append(Adjustment(lesson, exercise, points, hints, drop))


@contextmanager
def collecting_adjustments() -> Iterator[list[Adjustment]]:
    """Every call of `adjust` counts, though no variable holds it."""
    token = _made.set([])
    try:
        yield _made.get()
    finally:
        _made.reset(token)


def relying_on(dropped: str, lesson: Lesson) -> list[str]:
    """The remaining exercises whose checks use the student's answer to a dropped one."""
    gone = lesson.dropped[dropped]
    if gone.file:  # a program's files are checked one by one, with ready-made classes for the rest
        return []
    return [
        id
        for id, exercise in lesson.exercises.items()
        if any(gone.answer in check.parameters[1:] for check in exercise.checks)
    ]


def _values(given: object) -> list[object]:
    if isinstance(given, Mapping):
        return list(given.values())
    return [] if given is None else [given]
