"""GuestList: a property that hands out a copy."""

import random
from typing import Any

from grading.checking import Case, Exercise, assume, expect

guest_list = Exercise("guest_list", "GuestList")


def _guests(rng: random.Random) -> list[Case]:
    return [{"first": "Noor", "second": "Ada"}, {"first": f"Guest {rng.random()}", "second": "Bo"}]


@guest_list.check(cases=_guests, needs="names")
def names_are_a_copy(GuestList: Any, first: str, second: str) -> None:
    """names shows the guests, and changing it invites nobody.

    Hint: The caller should get the same names, in a list that is not the object's own.
    Hint: `list(something)` builds a new list with the same items.
    """
    party = GuestList()
    party.invite(first)
    party.invite(second)
    expect(party.names, [first, second])
    assume(hasattr(party.names, "append"))
    party.names.append("Stranger")
    expect(party.names, [first, second])


@guest_list.mistake(
    look=r"return\s+self\.\w+\s*(#.*)?$", wrong={"list(self._names)": "self._names"}
)
def hands_out_guests(GuestList: Any) -> bool:
    """`names` returns the object's own list. Whoever gets it can change who is invited."""
    party = GuestList()
    party.names.append("Stranger")
    return "Stranger" in party.names
