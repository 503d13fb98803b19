"""An example is always one that a right answer passes, however far it is shrunk."""

import pytest

from grading.catalog import load_lessons
from grading.checking.expectations import Unmet
from grading.checking.trial import CheckSettings, Trial, _smaller
from tests.lesson_cells import wrong_program
from tests.programs import code_cells, workspace_of

SHRUNK = [
    pytest.param(lesson.name, exercise, check, id=f"{lesson.name}-{exercise.id}-{check.id}")
    for lesson in load_lessons().values()
    for exercise in lesson.exercises.values()
    for check in exercise.checks
    if not exercise.file and any(next(_smaller(case), None) for case in check.cases_for(0))
]


@pytest.mark.parametrize(("lesson", "exercise", "check"), SHRUNK)
def test_the_solution_meets_what_is_expected_of_each_smaller_case(lesson, exercise, check):
    code = wrong_program(lesson, exercise.answer, {})
    workspace = workspace_of(code_cells("solutions", lesson)[0], code)
    trial = Trial(exercise, workspace, CheckSettings())
    with exercise.given.in_force():
        for case in check.cases_for(0)[:4]:
            for smaller in list(_smaller(case))[:40]:
                assert not isinstance(trial.try_case(check, smaller).error, Unmet), smaller
