"""A first __lt__."""

from itertools import permutations
from typing import Any

from grading.checking import Exercise, expect
from grading.exercises.lesson_02_comparing_cards import slips

medal = Exercise("medal", "Medal", retired=True)
_METALS = ["bronze", "silver", "gold"]
_PAIRS = [*permutations(_METALS, 2), *zip(_METALS, _METALS, strict=True)]


@medal.check(
    points=2,
    cases=[{"first": first, "second": second} for first, second in _PAIRS],
    needs="__lt__",
    hints=[
        "The alphabet puts gold before silver, so the names alone will not do.",
        "`METALS.index(...)` gives a metal's position. Compare the two medals' positions.",
    ],
)
def medal_order(Medal: Any, first: str, second: str) -> None:
    """Bronze is less than silver, and silver less than gold."""
    expect(Medal(first) < Medal(second), _METALS.index(first) < _METALS.index(second))


@medal.mistake(look="def __lt__", wrong={"METALS.index(s": "(s", "METALS.index(o": "(o"})
def metals_as_text(Medal: Any) -> bool:
    """The metals are compared as text. That is alphabetical order: bronze, gold, silver."""
    return all((Medal(a) < Medal(b)) == (a < b) for a, b in _PAIRS)


@medal.mistake(look="<=", wrong={"<": "<="})
def less_than_itself(Medal: Any, first: str, second: str, got: object) -> bool:
    """`<` is true for equal medals. Gold is not less than gold."""
    return first == second and got is True


medal.mistake(look=slips.WHOLE_OBJECT, wrong={"other.metal": "other"})(slips.whole_object_looked_up)


@medal.mistake(look="def __lt__", wrong={"<": ">"})
def order_reversed(Medal: Any) -> bool:
    """The order is back to front. In `a < b`, `self` is `a` and `other` is `b`."""
    return all((Medal(a) < Medal(b)) == (_METALS.index(a) > _METALS.index(b)) for a, b in _PAIRS)
