"""name_lengths: filling a dictionary in a loop."""

from typing import Any

from grading.checking import Exercise, assume, expect

lengths = Exercise("lengths", "name_lengths", retired=True)


@lengths.check(
    cases=lambda rng: [
        {"names": ["Ana", "Bo", "Chidi"]},
        {"names": ["Jo" + "e" * rng.randint(1, 6)]},
    ],
    hints=[
        "Start with an empty dictionary, and return it after the loop.",
        "For each name, store its `len` with that name as the key.",
    ],
)
def maps_each_name(name_lengths: Any, names: list[str]) -> None:
    """It returns a dictionary from each name to its length."""
    assume(names)
    _lengths = {name: len(name) for name in names}
    expect(name_lengths(names), _lengths)


@lengths.mistake(wrong={"return": "    return"})
def only_one_name(name_lengths: Any) -> bool:
    """Only one name is in the dictionary. Make the dictionary before the loop, and return it
    after the loop."""
    return name_lengths(["Ana", "Bo"]) in ({"Ana": 3}, {"Bo": 2})
