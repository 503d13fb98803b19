"""The predictions and short exercises that come before the Card."""

import random
from typing import Any

from grading import Lesson, expect

QUOTED_TRUTH = r"""["'](True|False)["']"""


def add_warm_ups(lesson: Lesson) -> None:
    lesson.prediction(
        "own_attributes", 6, "Each domino has its own `left`. Changing one leaves the other alone."
    )
    lesson.prediction(
        "two_clickers", 1, "`self` is the object before the dot. Only one click went to `back`."
    )
    _add_chip(lesson)
    _add_piggy_bank(lesson)
    _add_seat(lesson)


def _add_chip(lesson: Lesson) -> None:
    exercise = lesson.exercise("chip", "Chip")

    @exercise.check(
        points=2,
        cases=lambda rng: [
            {"colour": "red", "value": 5},
            {"colour": rng.choice(["blue", "green"]), "value": rng.randint(6, 99)},
        ],
        hints=[
            "`colour` and `value` vanish when `__init__` ends, unless you store them on `self`.",
            "`Domino` has one line for each thing that it remembers. `Chip` needs two lines too.",
        ],
    )
    def remembers(Chip: Any, colour: str, value: int) -> None:
        """Each chip remembers its colour and its value."""
        chip = Chip(colour, value)
        other = Chip("black", 100)
        expect(chip.colour, colour)
        expect(chip.value, value)
        expect(other.value, 100)

    @exercise.mistake(look=r"\bcolor\b")
    def other_spelling(Chip: Any) -> bool:
        """The attribute is spelt `color`. That is fine English, but the lesson asks for `colour`,
        and to Python they are different names."""
        chip = Chip("red", 5)
        return hasattr(chip, "color") and not hasattr(chip, "colour")


def _add_piggy_bank(lesson: Lesson) -> None:
    exercise = lesson.exercise("piggy_bank", "PiggyBank")

    def amounts(rng: random.Random) -> list[dict[str, int]]:
        return [{"amount": 1}, {"amount": rng.randint(2, 99)}]

    @exercise.check(
        points=2,
        cases=amounts,
        needs="add()",
        hints=[
            "The bank's money is in `self.coins`. `add` has to change that attribute.",
            "`Clicker.click` makes its count 1 bigger. Yours grows by `amount`.",
        ],
    )
    def adds_up(PiggyBank: Any, amount: int) -> None:
        """add() puts coins in this bank."""
        bank = PiggyBank()
        other = PiggyBank()
        bank.add(5)
        bank.add(amount)
        expect(bank.coins, 5 + amount)
        expect(other.coins, 0)

    @exercise.check(
        cases=amounts,
        needs=["is_empty()", "add()"],
        hints=[
            "A comparison is already `True` or `False`, so you can return it.",
            "See how `is_double` compares two things. Which two should you compare?",
        ],
    )
    def knows_when_empty(PiggyBank: Any, amount: int) -> None:
        """is_empty() is True until coins go in."""
        bank = PiggyBank()
        expect(bank.is_empty(), True)
        bank.add(amount)
        expect(bank.is_empty(), False)

    @exercise.mistake(adds_up, look=r"self\.coins\s*=\s*\+?\s*amount")
    def replaces_coins(PiggyBank: Any) -> bool:
        """`add` replaces the coins that were there. It should add to them."""
        bank = PiggyBank()
        bank.add(5)
        bank.add(2)
        return bool(bank.coins == 2)

    @exercise.mistake(adds_up, look=r"self\.coins\s*\+\s*amount")
    def sum_not_stored(PiggyBank: Any, source: str) -> bool:
        """`add` works out the new total but does not store it. Only an assignment to
        `self.coins` changes the bank."""
        bank = PiggyBank()
        bank.add(5)
        return bank.coins == 0 and "self.coins+amount" in source.replace(" ", "")

    exercise.mistake(knows_when_empty, look=QUOTED_TRUTH)(truth_in_quotes)

    @exercise.mistake(knows_when_empty, look="def is_empty")
    def no_answer_for_no(PiggyBank: Any, expected: object, got: object) -> bool:
        """`is_empty` returns nothing when there are coins. A method that reaches its end with no
        `return` gives `None`, which is not `False`."""
        return expected is False and got is None


def _add_seat(lesson: Lesson) -> None:
    exercise = lesson.exercise("seat", "Seat")

    @exercise.check(
        points=2,
        cases=lambda rng: [
            {"row": "C", "number": 12},
            {"row": rng.choice("DEFGH"), "number": rng.randint(1, 9)},
        ],
        needs="__str__",
        hints=[
            "Return an f-string. Capitals, the comma and the spaces all count.",
            "Write out the example as a string. Then swap each part that varies for `{self.…}`.",
        ],
    )
    def as_text(Seat: Any, row: str, number: int) -> None:
        """str() names the row and the seat."""
        expect(str(Seat(row, number)), f"Row {row}, seat {number}")

    exercise.mistake(look=r"[\"'].*\{self")(f_left_off)
    exercise.mistake(look="def __str__")(commas_for_joining)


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
