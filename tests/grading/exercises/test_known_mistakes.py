"""Runs the wrong answers that stand beside each known mistake."""

import pytest

from grading.catalog import load_lessons
from tests.lesson_cells import wrong_program
from tests.programs import assert_diagnosed

MISTAKES = [
    pytest.param(lesson.name, exercise, mistake, id=f"{lesson.name}-{exercise.id}-{mistake.id}")
    for lesson in load_lessons().values()
    for exercise in lesson.exercises.values()
    for mistake in exercise.mistakes
    if not exercise.file  # test_12_your_program.py runs those
]


@pytest.mark.parametrize(("lesson", "exercise", "mistake"), MISTAKES)
def test_each_mistake_has_wrong_answers_that_get_its_diagnosis(lesson, exercise, mistake):
    assert mistake.wrong_answers
    for wrong in mistake.wrong_answers:
        program = wrong_program(lesson, exercise.answer, wrong)
        assert_diagnosed(lesson, exercise.id, program, mistake.id)
