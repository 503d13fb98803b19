"""`adjust`, by which an exercise file changes an exercise of one of the kit's lessons."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from grading.checking.declarations import Checks, Exercise, Lesson, tuple_of
from grading.errors import InputError, unknown

Hints = str | Sequence[str]


@dataclass(frozen=True)
class Adjustment:
    lesson: str
    exercise: str
    points: float | Mapping[str, float] | None = None
    hints: Hints | Mapping[str, Hints] | None = None
    drop: bool = False

    def applied_to(self, lesson: Lesson) -> Lesson:
        """A copy of the lesson. The original may serve other runs."""
        view, exercise = _copy_to_change(lesson, self.exercise)
        if self.drop:
            view.dropped[exercise.id] = view.exercises.pop(exercise.id)
        ids = [check.id for check in exercise.checks]
        points = self.points if isinstance(self.points, Mapping) else self._shares(exercise)
        hints = self.hints if isinstance(self.hints, Mapping) else dict.fromkeys(ids, self.hints)
        for id in [*points, *hints]:
            if id not in ids:
                raise InputError(unknown("check", id, ids))
        for index, check in enumerate(exercise.checks):
            texts = check.hints if (own := hints.get(check.id)) is None else tuple_of(own)
            new = replace(check, points=points.get(check.id, check.points), hints=texts)
            exercise.checks[index] = check if new == check else new
        return view

    def _shares(self, exercise: Exercise) -> dict[str, float]:
        """The new total, divided among the checks in the proportions that they had."""
        if not isinstance(self.points, int | float):
            return {}
        old = {check.id: check.points for check in exercise.checks}
        shares = old if any(old.values()) else dict.fromkeys(old, 1)
        return {id: self.points * share / sum(shares.values()) for id, share in shares.items()}


def with_checks(lesson: Lesson, extra: Checks) -> Lesson:
    """A copy of the lesson in which one exercise has more checks."""
    view, exercise = _copy_to_change(lesson, extra.id)
    for check in extra.checks:
        if any(other.id == check.id for other in exercise.checks):
            raise InputError(f"{extra.id!r} already has a check called {check.id}.")
        exercise.checks.append(check)
    return view


def _copy_to_change(lesson: Lesson, id: str) -> tuple[Lesson, Exercise]:
    if id not in lesson.in_notebook:
        raise InputError(unknown("exercise", id, lesson.exercises))
    view, exercise = copy.copy(lesson), copy.copy(lesson.in_notebook[id])
    view.exercises, view.dropped = dict(lesson.exercises), dict(lesson.dropped)
    exercise.checks = list(exercise.checks)
    if id in view.exercises:  # a dropped one stays as it is
        view.exercises[id] = exercise
    return view, exercise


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
    for mark in _values(points):
        if isinstance(mark, bool) or not isinstance(mark, int | float) or not 0 <= mark < math.inf:
            raise ValueError(f"points must be a number, 0 or more, not {mark!r}.")
    for given in _values(hints):
        texts = given if isinstance(given, list | tuple) else [given]
        if not all(isinstance(text, str) and text.strip() for text in texts):
            raise TypeError(f"hints must be a text or a list of texts, not {given!r}.")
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
