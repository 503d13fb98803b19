"""Mistakes with text that more than one of this lesson's classes can have."""

from typing import Any

QUOTED_TRUTH = r"""["'](True|False)["']"""


def f_left_off(answer: Any, got: object) -> bool:
    """A string has braces but no `f` in front. Without the `f`, Python leaves the braces and
    what is in them as they are."""
    return isinstance(got, str) and "{self." in got


def commas_for_joining(answer: Any, error: object) -> bool:
    """The pieces of text have commas between them. That works in `print`, but `return` hands
    them back still in pieces. Make one piece of text, with an f-string."""
    return "returned non-string (type tuple)" in str(error)


def truth_in_quotes(answer: Any, got: object) -> bool:
    """The answer is a word in quotation marks. `True` and `False` are written without them."""
    return got in ("True", "False")
