"""Each check of the submission as one pytest test. conftest.py does the grading."""

from dataclasses import replace

import pytest

from grading.display import exercise_view
from grading.results import CheckResult, ExerciseResult, Grade


def test_check(verdict: tuple[Grade, ExerciseResult, CheckResult]) -> None:
    grade, exercise, check = verdict
    if check.status != "passed":
        feedback = exercise_view(replace(exercise, checks=[check])).text
        pytest.fail("\n".join([feedback, *grade.notes]), pytrace=False)
