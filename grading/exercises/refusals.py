"""Mistakes that can be made in any method that should refuse with a ValueError.

An exercise attaches one with `lift.mistake(check, look=CAUGHT, wrong=...)(error_caught_inside)`.
"""

import ast
from collections.abc import Callable
from typing import Any

CAUGHT = r"^\s*except\b"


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
