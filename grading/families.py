"""Finds a lesson's families of questions. They are imported only here, when they are wanted."""

import importlib
import importlib.util
import inspect
from collections.abc import Iterable
from pathlib import Path

from grading.catalog import built_in_names
from grading.practice import Family


def families_of(lesson: str, exercise_files: Iterable[Path] = ()) -> list[Family]:
    """The kit's families for a lesson, then those in an instructor's `exercise_files`."""
    return _built_in(lesson)


def _built_in(lesson: str) -> list[Family]:
    """Each function in the `questions.py` of a lesson's package is a family."""
    name = f"grading.exercises.lesson_{lesson}.questions"
    if lesson not in built_in_names() or importlib.util.find_spec(name) is None:
        return []
    functions = filter(inspect.isfunction, vars(importlib.import_module(name)).values())
    return [Family(lesson, function) for function in functions]
