"""Storing attributes in __init__."""

from typing import Any

from grading.checking import Exercise, expect

chip = Exercise("chip", "Chip")


@chip.check(
    cases=lambda rng: [
        {"colour": "red", "value": 5},
        {"colour": rng.choice(["blue", "green"]), "value": rng.randint(6, 99)},
    ]
)
def remembers(Chip: Any, colour: str, value: int) -> None:
    """Each chip remembers its colour and its value.

    Hint: `colour` and `value` are gone when `__init__` ends, unless you store them on `self`.
    Hint: `Domino` has one line for each thing that it remembers. `Chip` needs two lines too.
    """
    chip = Chip(colour, value)
    other = Chip("black", 100)
    expect(chip.colour, colour)
    expect(chip.value, value)
    expect(other.value, 100)


@chip.mistake(look=r"\bcolor\b", wrong={"self.colour": "self.color"})
def other_spelling(Chip: Any) -> bool:
    """The attribute is spelt `color`. That is fine English, but the lesson asks for `colour`,
    and to Python they are different names."""
    chip = Chip("red", 5)
    return hasattr(chip, "color") and not hasattr(chip, "colour")
