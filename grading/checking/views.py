"""A lesson with other points, other hints or fewer exercises, on the same check functions.

An earlier edition is such a view, and so is a lesson that an instructor has adjusted.
"""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from grading.checking.declarations import Check, Exercise, Lesson
from grading.errors import InputError, unknown

Points = Mapping[str, Mapping[str, float]]  # by exercise, then by check


@dataclass(frozen=True)
class Change:
    """How an exercise differs in a view. What is left out stays as it is."""

    drop: bool = False
    only: Sequence[str] | None = None  # the checks to keep, in order
    points: Mapping[str, float] = field(default_factory=dict)  # by check
    worth: float | None = None  # the checks share it in the proportions that they had
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by check
    extra: Sequence[Check] = ()


def with_editions(declared: Lesson, earlier: Mapping[int, Points]) -> Lesson:
    """The newest edition, which leaves out what is retired and knows the earlier editions."""
    editions = {}
    for number, table in earlier.items():
        plan = {id: Change(only=list(points), points=points) for id, points in table.items()}
        editions[number] = _view(declared, plan)
        editions[number].edition, editions[number].questions = number, {}
    editions[declared.edition] = _view(
        declared,
        {
            id: Change(drop=each.retired, only=[c.id for c in each.checks if not c.retired])
            for id, each in declared.exercises.items()
        },
    )
    return _linked(editions)[declared.edition]


def changed(lesson: Lesson, changes: Mapping[str, Change]) -> Lesson:
    """A view of `lesson`. Each change holds in every edition that has its exercise."""
    for id, change in changes.items():
        _refuse_wrong_names(lesson, id, change)
    editions = {
        number: _view(each, {id: changes.get(id, Change()) for id in each.exercises})
        for number, each in lesson.editions.items()
    }
    for number, each in lesson.editions.items():
        kept = editions[number].exercises
        editions[number].dropped = {id: x for id, x in each.in_notebook.items() if id not in kept}
    return _linked(editions)[lesson.edition]


def _refuse_wrong_names(lesson: Lesson, id: str, change: Change) -> None:
    exercises = [
        each for edition in lesson.editions.values() for each in edition.in_notebook.values()
    ]
    if all(each.id != id for each in exercises):
        raise InputError(unknown("exercise", id, lesson.exercises))
    checks = dict.fromkeys(check.id for each in exercises if each.id == id for check in each.checks)
    for name in [*(change.only or ()), *change.points, *change.hints]:
        if name not in checks:
            raise InputError(unknown("check", name, checks))
    for check in change.extra:
        if check.id in checks:
            raise InputError(f"{id!r} already has a check called {check.id}.")


def _linked(editions: dict[int, Lesson]) -> dict[int, Lesson]:
    for each in editions.values():
        each.editions = editions
    return editions


def _view(lesson: Lesson, plan: Mapping[str, Change]) -> Lesson:
    view = copy.copy(lesson)
    view.exercises = {
        id: _changed(lesson.exercises[id], change) for id, change in plan.items() if not change.drop
    }
    return view


def _changed(exercise: Exercise, change: Change) -> Exercise:
    checks = {check.id: check for check in exercise.checks}
    if change.only is not None:
        checks = {id: checks[id] for id in change.only if id in checks}
    points = {id: change.points.get(id, check.points) for id, check in checks.items()}
    if change.worth is not None:
        shares = points if sum(points.values()) else dict.fromkeys(points, 1)
        points = {id: change.worth * each / sum(shares.values()) for id, each in shares.items()}
    view = copy.copy(exercise)
    view.checks = []
    for id, check in checks.items():
        new = replace(check, points=points[id], hints=tuple(change.hints.get(id, check.hints)))
        view.checks.append(check if new == check else new)
    view.checks += change.extra
    return view
