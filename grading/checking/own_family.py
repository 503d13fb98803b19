"""`family`, by which an exercise file adds generated questions to a lesson."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any


@dataclass(frozen=True)
class OwnFamily:
    lesson: str
    function: Callable[..., Any]


def family(lesson: str) -> Callable[[Callable[..., Any]], OwnFamily]:
    """Add a function, from a `draw` to a question, to the families of the lesson of this name."""
    if not isinstance(lesson, str):
        raise TypeError('Name the lesson, as in @family("03_deck").')
    return partial(OwnFamily, lesson)
