"""Finds a lesson's families of questions. They are imported only here, when they are wanted."""

import importlib.util
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path

from grading.catalog import built_in_names, declarations, files_beside
from grading.checking.own_family import OwnFamily
from grading.practice import Family, Question


def families_of(lesson: str, exercise_files: Iterable[Path] = ()) -> list[Family]:
    """The functions in the lesson's `questions.py`, then its families in `exercise_files`."""
    module = f"grading.exercises.lesson_{lesson}.questions"
    has_some = lesson in built_in_names() and importlib.util.find_spec(module)
    in_kit = vars(importlib.import_module(module)).values() if has_some else ()
    functions: list[Callable[..., Question]] = [*filter(inspect.isfunction, in_kit)]
    for path in exercise_files:
        own = [item for item in declarations(path) if isinstance(item, OwnFamily)]
        functions += [item.function for item in own if item.lesson == lesson]
    return [Family(lesson, function) for function in functions]


def families_up_to(lesson: str, folder: Path) -> list[Family]:
    """What a notebook in `folder` can ask: its lesson's families, and those of earlier ones."""
    names = built_in_names()
    so_far = names[: names.index(lesson) + 1] if lesson in names else [lesson]
    return [family for name in so_far for family in families_of(name, files_beside(name, folder))]
