"""Methods that change and read an attribute."""

import random
from typing import Any

from grading.checking import Exercise, expect
from grading.exercises.lesson_01_card.slips import QUOTED_TRUTH, truth_in_quotes

bank = Exercise("piggy_bank", "PiggyBank")


def _amounts(rng: random.Random) -> list[dict[str, int]]:
    return [{"amount": 1}, {"amount": rng.randint(2, 99)}]


@bank.check(cases=_amounts, needs="add()")
def adds_up(PiggyBank: Any, amount: int) -> None:
    """add() puts coins in this bank.

    Hint: The bank's money is in `self.coins`. `add` has to change that attribute.
    Hint: `Clicker.click` makes its count 1 bigger. Yours grows by `amount`.
    """
    bank = PiggyBank()
    other = PiggyBank()
    bank.add(5)
    bank.add(amount)
    expect(bank.coins, 5 + amount)
    expect(other.coins, 0)


@bank.check(cases=_amounts, needs=["is_empty()", "add()"])
def knows_when_empty(PiggyBank: Any, amount: int) -> None:
    """is_empty() is True until coins go in.

    Hint: A comparison is already `True` or `False`, so you can return it.
    Hint: See how `is_double` compares two things. Which two should you compare?
    """
    bank = PiggyBank()
    expect(bank.is_empty(), True)
    bank.add(amount)
    expect(bank.is_empty(), False)


@bank.mistake(adds_up, look=r"self\.coins\s*=\s*\+?\s*amount", wrong={"self.coins + ": "+"})
def replaces_coins(PiggyBank: Any) -> bool:
    """`add` replaces the coins that were there. It should add to them."""
    bank = PiggyBank()
    bank.add(5)
    bank.add(2)
    return bool(bank.coins == 2)


bank.mistake(knows_when_empty, look=QUOTED_TRUTH, wrong={"== 0": "or 'True'"})(truth_in_quotes)


@bank.mistake(knows_when_empty, look="def is_empty", wrong={"== 0": "== 0 or None"})
def no_answer_for_no(PiggyBank: Any, expected: object, got: object) -> bool:
    """`is_empty` returns nothing when there are coins. A method that reaches its end with no
    `return` gives `None`, which is not `False`."""
    return expected is False and got is None
