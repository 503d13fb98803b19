"""The course's content: a package for each lesson, and in it a module for each exercise."""

from grading.checking.declarations import Lesson

__all__ = ["Lesson"]
