"""The two short exercises that lead up to the rules."""

import random
import re
from typing import Any

from grading import Lesson, expect
from grading.checking.declarations import Case

LESSON = Lesson("06_rules", "Rules as objects", edition=1)
LESSON.prediction(
    "unknown_offer",
    30,
    "The function has never heard of that offer, so it silently charges the full price.",
)
LESSON.prediction(
    "which_method",
    25,
    "Position 1 holds a `FiveOff`, so Python runs the `price_for` of that class.",
)
LESSON.prediction(
    "rule_comes_first",
    5,
    "The house asked `QueenRule` first. It had an answer, so the basic rules were never asked.",
)

coupon = LESSON.exercise("coupon", "Coupon")


def _big_enough(rng: random.Random) -> list[Case]:
    pairs = [(3, 50), (8, 21), (rng.randint(1, 19), rng.randint(21, 500))]
    return [{"amount": amount, "price": price} for amount, price in pairs]


@coupon.check(
    points=2,
    cases=_big_enough,
    needs="price_for()",
    hints=[
        "The amount arrives in `__init__`, and the price arrives later, in `price_for`.",
        "Store the amount on `self`, so that `price_for` can use it. Return the new price.",
    ],
)
def takes_off_its_amount(Coupon: Any, amount: int, price: int) -> None:
    """A coupon takes its own amount off the price."""
    offer = Coupon(amount)
    other = Coupon(1)
    expect(offer.price_for(price), price - amount)
    expect(other.price_for(price), price - 1)
    expect(offer.price_for(price), price - amount)


@coupon.check(
    needs="price_for()",
    hints=[
        "A price of exactly 20 is enough for the coupon.",
        "Below 20 the answer is `None`, not the old price.",
    ],
)
def passes_below_20(Coupon: Any) -> None:
    """Below a price of 20 it returns None."""
    offer = Coupon(3)
    expect(offer.price_for(20), 17)
    expect(offer.price_for(19), None)
    expect(offer.price_for(5), None)


@coupon.mistake(passes_below_20, look=r"return\s+price\s*$")
def answers_the_old_price(Coupon: Any) -> bool:
    """The coupon returns the old price when it does not apply. That counts as an answer, so the
    next offer would never be asked. `None` is how an offer passes.
    """
    return bool(Coupon(3).price_for(19) == 19)


@coupon.mistake(passes_below_20, look=r"^\s*pass\b")
def pass_statement(Coupon: Any, source: str) -> bool:
    """The word `pass` does not pass the question on. In Python it means "do nothing", and the
    method carries on with its next line. An offer passes by returning `None`.
    """
    return bool(re.search(r"(?m)^\s*pass\b", source) and Coupon(3).price_for(19) == 16)


@coupon.mistake(passes_below_20, look=r"\b20\b")
def passes_at_20(Coupon: Any) -> bool:
    """The coupon passes at exactly 20. It should pass only below 20."""
    return Coupon(3).price_for(20) is None and Coupon(3).price_for(21) == 18


checkout = LESSON.exercise("checkout", "checkout")


# The lesson's own offers, so that a failing example runs when pasted. The checks use these copies:
# a student who plays with a demo cell must not lose points for it.
class HalfPrice:
    def price_for(self, price: int) -> float:
        return price / 2


class FiveOff:
    def price_for(self, price: int) -> int:
        return price - 5


class SmallIsFree:
    def price_for(self, price: int) -> int | None:
        return 0 if price < 5 else None


def _prices(rng: random.Random) -> list[Case]:
    return [{"price": 30}, {"price": rng.randint(11, 99)}]


@checkout.check(
    points=2,
    cases=_prices,
    hints=[
        "Loop over the offers, and keep each one's answer in a variable so you can look at it.",
        "Return from inside the loop only for a real answer. The full price comes after the loop.",
    ],
)
def first_answer_wins(checkout: Any, price: int) -> None:
    """The first offer with an answer sets the price."""
    expect(checkout([FiveOff(), SmallIsFree()], price), price - 5)
    expect(checkout([SmallIsFree(), FiveOff()], price), price - 5)
    expect(checkout([FiveOff(), HalfPrice()], price), price - 5)
    expect(checkout([HalfPrice(), FiveOff()], price), price / 2)
    expect(checkout([SmallIsFree()], price), price)
    expect(checkout([], price), price)


@checkout.check(
    hints=[
        "A price of 0 is an answer too. Only `None` means that an offer passes.",
        "A bare `if` treats 0 and `None` alike. `is not None` tells them apart.",
    ],
)
def free_is_an_answer(checkout: Any) -> None:
    """A price of 0 counts as an answer."""
    expect(checkout([SmallIsFree(), HalfPrice()], 4), 0)
    expect(checkout([HalfPrice(), SmallIsFree()], 4), 2)


@checkout.mistake(free_is_an_answer, look=r"^\s*if\b")
def skips_zero(checkout: Any) -> bool:
    """A price of 0 is skipped. To an `if`, 0 is false, just like `None`."""
    return bool(checkout([SmallIsFree()], 4) == 4 and checkout([FiveOff()], 30) == 25)


@checkout.mistake(look=r"\w\.price_for")
def asks_the_list(checkout: Any, error: BaseException | None) -> bool:
    """The list is asked for a price. Only the offers in it have `price_for`, so ask one of them
    at a time.
    """
    return (
        isinstance(error, AttributeError)
        and isinstance(error.obj, list)
        and (error.name == "price_for")
    )


@checkout.mistake(look=r"\bprice\s*=.*price_for")
def price_overwritten(checkout: Any, error: BaseException | None, source: str) -> bool:
    """An offer's answer replaces the price. When that answer is `None`, the next offer is asked
    about `None`. Keep the answer in a variable of its own.
    """
    return "NoneType" in str(error) and bool(re.search(r"\bprice\s*=.*price_for", source))


@checkout.mistake(first_answer_wins, look=r"\bif\b.*\bNone\b")
def tests_the_offer(checkout: Any, source: str) -> bool:
    """The offer is compared with `None`, instead of its answer. An offer is always there. It is
    what `price_for` returns that may be `None`.
    """
    tested = re.search(r"(?s)\bfor (\w+) in offers:.*\bif \1 (is not|is|!=|==) None", source)
    return tested is not None and checkout([SmallIsFree(), FiveOff()], 30) is None


@checkout.mistake(first_answer_wins)
def no_full_price(checkout: Any) -> bool:
    """Nothing is returned when every offer passes. The customer then pays the full price."""
    return checkout([SmallIsFree(), FiveOff()], 30) == 25 and checkout([SmallIsFree()], 30) is None


@checkout.mistake(first_answer_wins)
def asks_only_the_first(checkout: Any) -> bool:
    """Only the first offer is asked. When it passes, the loop should go on to the next one, and
    a `return` stops it.
    """
    alone = checkout([FiveOff()], 30)
    return alone == 25 and checkout([SmallIsFree(), FiveOff()], 30) in (None, 30)


@checkout.mistake(first_answer_wins)
def asks_them_all(checkout: Any) -> bool:
    """The loop carries on after an answer. The first offer that answers should end it."""
    both = [FiveOff(), HalfPrice()]
    return checkout(both, 30) in (15, 12.5) and checkout(both[:1], 30) == 25
