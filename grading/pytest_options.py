"""The options of `pytest grading --submission FILE`. `pyproject.toml` loads this first of all.

pytest takes the value of an option that it has not met for a path to test, and at once runs any
`conftest.py` beside it. That file would be a student's, and it would run outside the sandbox.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cardlib")
    group.addoption(
        "--submission",
        type=Path,
        action="append",
        help="the notebook, .py file, folder or zip to check",
    )
    group.addoption("--lesson", action="append", help="check it as this lesson")
    group.addoption("--exercises", type=Path, action="append", help="your own exercise file")
