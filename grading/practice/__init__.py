"""Generated questions, for practice and for quizzes. The grader never imports them."""

from grading.practice.draw import Draw
from grading.practice.family import Family
from grading.practice.question import Question

__all__ = ["Draw", "Family", "Question"]
