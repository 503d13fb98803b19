"""The course's content: a package for each lesson, and in it a module for each exercise."""

from grading.checking import declarations
from grading.exercises.given_cards import CARDS


class Lesson(declarations.Lesson):
    """The exercises and predictions of one notebook, whose students may use cardlib."""

    given = CARDS
