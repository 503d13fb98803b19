"""Takes the place of a notebook's surroundings, so that games and checks in it cost nothing."""

import builtins
import getpass
import random
import sys
import time
from dataclasses import replace
from types import ModuleType
from typing import Any

import cardlib.ui
from grading.catalog import load_lessons
from grading.checking.attempt import refuse_input
from grading.checking.declarations import Lesson
from grading.checking.trial import CheckSettings
from grading.checking.workspace import Workspace
from grading.diagnosis.evaluate import Evaluation

LESSONS: dict[str, Lesson] = {}  # the one being graded, which may be an instructor's own


class Silent:
    """Accepts any call and does nothing."""

    def __call__(self, *arguments: object, **options: object) -> "Silent":
        return self

    def __getattr__(self, name: str) -> "Silent":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:
        return False


def _nothing(*arguments: object, **options: object) -> None:
    """Unlike a `Silent`, it leaves `_` alone."""


class SilentCheck:
    """A notebook's `check`. It shows nothing, but `ready` answers as it did for the student."""

    __call__ = predict = fresh = practice = _nothing

    def __init__(self, name: str, edition: int = 1) -> None:
        self._name = name

    def join(self, *arguments: object, **options: object) -> Silent:
        return Silent()

    def ready(self, *exercises: str) -> bool:
        return all(self._passes(id) for id in exercises)

    def _passes(self, id: str) -> bool:
        # The notebook may hold another lesson too.
        lesson = LESSONS.get(self._name) or load_lessons(only=self._name).get(self._name)
        if lesson is None or not isinstance(id, str):
            return False
        if id not in lesson.exercises:
            return id in lesson.dropped
        exercise, names = lesson.exercises[id], vars(sys.modules["__main__"])
        evaluation = Evaluation(exercise, Workspace(names), CheckSettings())
        # As a private check, one that fails is not explained, which takes long.
        checks = (replace(check, private=True) for check in exercise.checks if not check.private)
        results = map(evaluation.run_check, checks)
        passes = all(result.status == "passed" for result in results)
        return passes and not evaluation.uses_reference


def install() -> None:
    """Change this process for good. Only a process that exists to grade may call it."""
    silent = Silent()
    vars(cardlib.ui).update(dict.fromkeys(cardlib.ui.__all__, silent))
    vars(sys.modules["grading"]).update(lesson=SilentCheck)
    vars(builtins).update(display=_nothing, input=refuse_input)
    vars(builtins).setdefault("get_ipython", silent)
    vars(getpass).update(getpass=refuse_input)
    vars(time).update(sleep=_nothing)


def first_cell_names(lesson: Lesson) -> dict[str, Any]:
    """All that a lesson's first cell could import, for a student who ran it and then deleted it."""
    withheld = [reference for task in lesson.exercises.values() for reference in task.references]
    offered = {name: getattr(cardlib, name) for name in cardlib.__all__}
    return {
        **{
            name: value
            for name, value in offered.items()
            if all(value is not reference for reference in withheld)
        },
        **dict.fromkeys(cardlib.ui.__all__, Silent()),
        "check": SilentCheck(lesson.name),
        "random": random,
    }


def new_namespace() -> dict[str, Any]:
    """Make an empty `__main__`, as a fresh kernel has."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    return vars(module)
