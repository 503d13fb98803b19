"""`lesson` is for notebooks. The other names are for writing an exercise file."""

from typing import TYPE_CHECKING

from grading.checking.adjustments import adjust
from grading.checking.declarations import private_checks
from grading.checking.expectations import assume, expect, expect_error, fail
from grading.checking.own_family import family
from grading.exercises import Lesson

if TYPE_CHECKING:
    from grading.notebook.checker import lesson

__all__ = [
    "Lesson",
    "adjust",
    "assume",
    "expect",
    "expect_error",
    "fail",
    "family",
    "lesson",
    "private_checks",
]


def __getattr__(name: str) -> object:
    # What a notebook shows is slow to import, and the grader's processes never need it.
    if name != "lesson":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from grading.notebook.checker import lesson

    return lesson
