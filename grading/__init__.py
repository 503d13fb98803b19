"""`lesson` is for notebooks. The other names are for writing an exercise file."""

from grading.checking.adjustments import adjust
from grading.checking.declarations import private_checks
from grading.checking.expectations import assume, expect, expect_error, fail
from grading.checking.own_family import family
from grading.exercises import Lesson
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
