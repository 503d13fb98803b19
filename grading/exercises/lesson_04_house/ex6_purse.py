"""Homework: a class that guards its data, from an empty cell."""

import random
from typing import Any

from grading.checking import Case, Make, Stage, assume, expect, expect_error
from grading.exercises.refusals import refuses

purse = Make("purse", "Purse")

_REFUSING = Stage("refusing a coin", "raise", "ValueError", "if")


def _coins(rng: random.Random) -> list[Case]:
    many = [rng.randint(1, 200) for _ in range(6)]
    return [{"coins": coins} for coins in ([5, 20], [5, 1, 20, 5, 5], many)]


@purse.check(cases=_coins, needs=["put()", "amount"])
def adds_up(Purse: Any, coins: list[int]) -> None:
    """amount is the sum of this purse's coins, and cannot be set.

    Hint: `__init__` makes an empty private list, and `put` adds a coin to it.
    Hint: A value that can be read but not set is a property. Compare with `BetterBank`.
    """
    assume(coins)
    purse = Purse()
    other = Purse()
    expect(purse.amount, 0)
    for coin in coins:
        purse.put(coin)
    expect(purse.amount, sum(coins))
    expect(other.amount, 0)
    with expect_error(Exception):  # a setter, or a frozen dataclass, may raise any kind
        purse.amount = 1000


@purse.check(
    cases=lambda rng: [{"coin": 0}, {"coin": -1}, {"coin": -rng.randint(2, 200)}],
    needs=["put()", "amount"],
    stage=_REFUSING,
)
def refuses_bad_coins(Purse: Any, coin: int) -> None:
    """A coin of 0 or less raises ValueError and changes nothing.

    Hint: Start `put` with an `if`, and `raise` inside it, as you did in `Lift`.
    Hint: 0 is refused too, and 1 is not. The line that keeps the coin comes after the `if`.
    """
    assume(coin <= 0)
    purse = Purse()
    purse.put(500)
    purse.put(1)
    with expect_error(ValueError):
        purse.put(coin)
    expect(purse.amount, 501)


@purse.check(cases=_coins, needs=["put()", "amount", "undo()"])
def undoes(Purse: Any, coins: list[int]) -> None:
    """undo() takes out the newest coin, or raises ValueError.

    Hint: The newest coin is the last in the list. One list method takes it out and returns it.
    Hint: An empty list raises `IndexError`, the wrong kind. Ask first whether a coin is left.
    """
    assume(coins)
    _left = list(coins)
    purse = Purse()
    for coin in coins:
        purse.put(coin)
    for _ in coins:
        expect(purse.undo(), _left.pop())
        expect(purse.amount, sum(_left))
    with expect_error(ValueError):
        purse.undo()
    expect(purse.amount, 0)


@purse.mistake(
    adds_up,
    look=r"self\.amount\s*=",
    wrong={
        "[]": "[]; self.amount = 0",
        "append(coin)": "append(coin); self.amount += coin",
        "@property\n    def amount": "def unused",
    },
)
def amount_can_be_set(Purse: Any) -> bool:
    """`amount` is a plain attribute, so anyone can store a wrong number in it. A property with
    that name can only be read."""
    purse = Purse()
    purse.put(5)
    return "amount" in getattr(purse, "__dict__", {}) and purse.amount == 5


@purse.mistake(undoes, look="def undo", wrong={"len(self._coins) == 0": "False"})
def list_raises_first(Purse: Any, error: BaseException | None) -> bool:
    """An empty purse raises `IndexError`, which comes from the list. Ask whether a coin is left
    before you take one, and raise `ValueError` yourself."""
    purse = Purse()
    purse.put(5)
    return isinstance(error, IndexError) and not refuses(purse.undo)
