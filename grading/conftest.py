"""Lets pytest grade one file: `pytest grading --submission FILE`."""

import sys
from typing import Any

import pytest

from grading import pytest_options
from grading.classroom.raw_scores import grade_paths
from grading.errors import InputError
from grading.results import Grade
from grading.submission.process.pool import Settings


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    if pluginmanager.is_registered(pytest_options):
        return
    # Another project's settings are in force, so pytest is about to look beside the submission.
    if {"--submission", "--exercises"}.intersection(sys.argv):
        raise pytest.UsageError(
            "Write --submission=FILE and --exercises=FILE here, with `=`. Otherwise pytest would "
            "run any conftest.py that lies beside the file."
        )
    pytest_options.pytest_addoption(parser)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "verdict" not in metafunc.fixturenames:
        return
    cases = [
        pytest.param((grade, exercise, check), id=f"{grade.lesson}-{exercise.id}-{check.id}")
        for grade in _grades(metafunc.config)
        for exercise in grade.exercises
        for check in exercise.checks
    ]
    skip = pytest.param(None, marks=pytest.mark.skip(reason="give --submission FILE"))
    metafunc.parametrize("verdict", cases or [skip])


def _only_value(config: pytest.Config, option: str) -> Any:
    value, *others = config.getoption(option, None) or [None]
    if others:
        message = f"--{option} is given more than once. Give just one."
        pytest.exit(message, pytest.ExitCode.USAGE_ERROR)
    return value


def _grades(config: pytest.Config) -> list[Grade]:
    path = _only_value(config, "submission")
    if path is None:
        return []
    settings = Settings(exercise_files=config.getoption("exercises") or [])
    try:
        grades = grade_paths([path], settings, forced_lesson=_only_value(config, "lesson")).grades
    except InputError as error:
        pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
    for grade in grades:
        if grade.status == "unreadable":
            pytest.exit(f"{grade.file}: {' '.join(grade.notes)}", pytest.ExitCode.USAGE_ERROR)
    return grades
