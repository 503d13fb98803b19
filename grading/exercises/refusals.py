"""Mistakes that can be made in any method that should refuse with a ValueError.

An exercise attaches one with `lift.mistake(check, look=NOT_RAISED, wrong=...)(error_not_raised)`.
"""

import ast
import re
from collections.abc import Callable
from typing import Any

NOT_RAISED = r"^\s*(if .*:\s*)?(return\s+|print\(\s*)?ValueError\b"
CAUGHT = r"^\s*except\b"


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


def refuses(method: Callable[..., object], *arguments: object) -> bool:
    try:
        method(*arguments)
    except ValueError:
        return True
    return False
