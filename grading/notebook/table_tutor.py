"""Answers a game's table when it asks what is wrong with a student's class."""

from cardlib.ui.tutor import Advice
from grading.checking.declarations import Lesson
from grading.checking.trial import CheckSettings
from grading.diagnosis.evaluate import Evaluation
from grading.notebook.kernel import Kernel


def advice_on(lesson: Lesson, kernel: Kernel, answer: type) -> list[Advice]:
    """The mistakes that `check` would name, in each exercise that this class answers."""
    evaluations = [
        Evaluation(exercise, kernel.workspace(), CheckSettings())
        for exercise in lesson.exercises.values()
        if kernel.names.get(exercise.answer) is answer
    ]
    return [
        Advice(found.message, (at.function, at.number, at.text) if (at := found.line) else None)
        for evaluation in evaluations
        for found in evaluation.advise(evaluation.run()).diagnoses
    ]
