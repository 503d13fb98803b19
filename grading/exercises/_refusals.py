"""Mistakes that can be made in any method that should refuse with a ValueError."""

import ast
import re
from collections.abc import Callable
from typing import Any

from grading.checking.declarations import Exercise

NOT_RAISED = r"^\s*(if .*:\s*)?(return\s+|print\(\s*)?ValueError\b"


def error_not_raised(answer: Any, source: str, error: BaseException | None) -> bool:
    """The error is made but not raised. `ValueError(...)` only builds an object. It takes the
    word `raise` to stop the method with it.
    """
    return error is None and bool(re.search(NOT_RAISED, source, re.MULTILINE))


def error_caught_inside(answer: Any, source: str, error: BaseException | None) -> bool:
    """The method catches the error itself. So its caller never hears that it was refused. `try`
    and `except` are for the caller to write.
    """
    return error is None and any(
        isinstance(node, ast.ExceptHandler)
        and (node.type is None or ast.unparse(node.type) in ("ValueError", "Exception"))
        and not any(isinstance(inner, ast.Raise) for inner in ast.walk(node))
        for node in ast.walk(ast.parse(source))
    )


def recognise_silent_refusals(exercise: Exercise, *checks: Callable[..., object]) -> None:
    """Try both mistakes when one of these checks, which expect a ValueError, fails."""
    exercise.mistake(*checks, look=NOT_RAISED)(error_not_raised)
    exercise.mistake(*checks, look=r"^\s*except\b")(error_caught_inside)
