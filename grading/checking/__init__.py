"""Declaring a check, and running it on an answer: cases, shrinking and the example."""

from grading.checking.declarations import Case, Exercise
from grading.checking.expectations import assume, expect, expect_error, fail

__all__ = ["Case", "Exercise", "assume", "expect", "expect_error", "fail"]
