"""Answers a game's table when it asks what is wrong with a student's class."""

from cardlib.ui.tutor import Advice
from grading.checking.declarations import Lesson
from grading.checking.trial import CheckSettings
from grading.diagnosis.evaluate import Evaluation
from grading.notebook.kernel import Kernel


def advice_on(lesson: Lesson, kernel: Kernel, answer: type) -> list[Advice]:
    """The mistakes that `check` would name, in each exercise that this class answers."""
    results = [
        Evaluation(exercise, kernel.workspace(), CheckSettings()).run()
        for exercise in lesson.exercises.values()
        if kernel.names.get(exercise.answer) is answer
    ]
    return [
        Advice(each.message, (at.function, at.number, at.text) if (at := each.line) else None)
        for result in results
        for each in result.diagnoses
    ]
