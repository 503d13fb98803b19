"""What the table asks of a student's own game. The lesson's checks ask the same."""

from typing import Any

from cardlib.ui._inside.problem import read

MOST_MOVES = 60
MOST_PILES = 60
OPTIONAL = {"message": (str | None, "text"), "score": (int | float | None, "a number")}


def read_optional(game: object, name: str) -> Any:
    """Read one of ``OPTIONAL``, or give None if the game does without it."""
    # Not hasattr(game, name), which would hide an AttributeError inside a property.
    return read(game, name, *OPTIONAL[name]) if name in dir(game) else None
