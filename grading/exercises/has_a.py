"""Mistakes in reaching a player's hand, which lessons 8 and 9 both invite."""

import re
from typing import Any

_HAND_MEMBERS = ("add", "total", "cards", "is_bust", "is_soft")
ON_THE_CLASS = rf"\bHand\.({'|'.join(_HAND_MEMBERS)})\b"


def asks_the_class(answer: Any, error: object, source: str) -> bool:
    """The code asks the class `Hand`, not one hand. The class holds no cards. Each player's own
    hand is in their attribute `hand`, with a small h."""
    on_class = "'property'" in str(error) or re.match(r"Hand\.\w+\(\) missing", str(error))
    return bool(on_class and re.search(ON_THE_CLASS, source))


def skips_the_hand(answer: Any, error: object) -> str:
    """A player is asked for something that belongs to their hand."""
    if not isinstance(error, AttributeError):
        return ""
    person = type(error.obj).__name__
    if person not in ("Player", "Dealer") or error.name not in _HAND_MEMBERS:
        return ""
    return (
        f"A `{person}` has no `{error.name}`. It has a hand, and the hand has `{error.name}`. "
        "Go through `.hand` to reach it."
    )
