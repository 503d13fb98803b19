"""Takes the place of a notebook's surroundings, so that games and checks in it cost nothing."""

import builtins
import random
import sys
import time
from types import ModuleType
from typing import Any

import cardlib.ui
from grading.checking.attempt import refuse_input
from grading.checking.declarations import Exercise


class Silent:
    """Accepts any call and does nothing. It is false, so `if check.ready():` skips its body."""

    def __call__(self, *arguments: object, **options: object) -> "Silent":
        return self

    def __getattr__(self, name: str) -> "Silent":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:
        return False


def install() -> None:
    """Change this process for good. Only a process that exists to grade may call it."""
    silent = Silent()
    vars(cardlib.ui).update(dict.fromkeys(cardlib.ui.__all__, silent))
    vars(sys.modules["grading"]).update(lesson=silent)
    vars(builtins).update(display=silent, get_ipython=silent, input=refuse_input)
    vars(time).update(sleep=lambda seconds: None)


def first_cell_names(exercises: list[Exercise]) -> dict[str, Any]:
    """All that a lesson's first cell could import, for a student who ran it and then deleted it."""
    withheld = [each for exercise in exercises for each in exercise.references]
    offered = {name: getattr(cardlib, name) for name in cardlib.__all__}
    return {
        **{
            name: value
            for name, value in offered.items()
            if all(value is not each for each in withheld)
        },
        **dict.fromkeys([*cardlib.ui.__all__, "check"], Silent()),
        "random": random,
    }


def new_namespace() -> dict[str, Any]:
    """Make an empty `__main__`, as a fresh kernel has."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    return vars(module)
