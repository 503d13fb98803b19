"""Lets a lesson's checks explain a fault that a table has met. It is not for notebooks to use."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Line = tuple[str, int, str]  # a function's name, a line number and that line's text


class Advice(NamedTuple):
    """A mistake that the checks recognise. In ``message``, `backticks` mark code."""

    message: str
    line: Line | None


Tutor = Callable[[type], Sequence[Advice]]
_tutors: list[Tutor] = []


def register(tutor: Tutor) -> None:
    """From now on, ask this function about a student's class, and no earlier one."""
    _tutors[:] = [tutor]


def ask(kind: type) -> Sequence[Advice]:
    """The mistakes in a class, or none if no lesson is running."""
    try:
        return [advice for tutor in _tutors for advice in tutor(kind)]
    except Exception:  # the table can still show the error itself
        return []
