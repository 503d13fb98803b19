"""A lesson as an instructor has adjusted it: other points, hints or exercises, same checks."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from grading.checking.declarations import Check, Exercise, Lesson
from grading.errors import InputError, unknown


@dataclass(frozen=True)
class Change:
    """How an exercise differs in a view. What is left out stays as it is."""

    drop: bool = False
    points: Mapping[str, float] = field(default_factory=dict)  # by check
    worth: float | None = None  # the checks share it in the proportions that they had
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by check
    extra: Sequence[Check] = ()


def changed(lesson: Lesson, id: str, change: Change) -> Lesson:
    """A copy of `lesson` in which the exercise `id` is changed."""
    _refuse_wrong_names(lesson, id, change)
    view = copy.copy(lesson)
    view.exercises, view.dropped = dict(lesson.exercises), dict(lesson.dropped)
    if id in view.dropped:
        return view
    if change.drop:
        view.dropped[id] = view.exercises.pop(id)
    else:
        view.exercises[id] = _changed(view.exercises[id], change)
    return view


def _refuse_wrong_names(lesson: Lesson, id: str, change: Change) -> None:
    if id not in lesson.in_notebook:
        raise InputError(unknown("exercise", id, lesson.exercises))
    checks = [check.id for check in lesson.in_notebook[id].checks]
    for name in [*change.points, *change.hints]:
        if name not in checks:
            raise InputError(unknown("check", name, checks))
    for check in change.extra:
        if check.id in checks:
            raise InputError(f"{id!r} already has a check called {check.id}.")


def _changed(exercise: Exercise, change: Change) -> Exercise:
    points = {check.id: change.points.get(check.id, check.points) for check in exercise.checks}
    if change.worth is not None:
        shares = points if sum(points.values()) else dict.fromkeys(points, 1)
        points = {id: change.worth * share / sum(shares.values()) for id, share in shares.items()}
    view = copy.copy(exercise)
    view.checks = []
    for check in exercise.checks:
        hints = tuple(change.hints.get(check.id, check.hints))
        new = replace(check, points=points[check.id], hints=hints)
        view.checks.append(check if new == check else new)
    view.checks += change.extra
    return view
