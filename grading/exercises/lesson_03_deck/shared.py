"""What more than one of this lesson's exercises needs."""

import random
from typing import Any

_TITLES = ["Rain", "Echo", "Drift", "Ember", "Tide", "Moth", "Lantern", "Frost"]


def title_lists(rng: random.Random) -> list[list[str]]:
    return [["Rain", "Echo"], [], rng.sample(_TITLES, rng.randint(3, 7))]


def iter_returns_list(cls: Any, error: object) -> bool:
    """`__iter__` returns the list itself. A loop needs an iterator, which gives the items
    one by one. The built-in `iter(...)` makes one."""
    return "iter() returned non-iterator of type 'list'" in str(error)
