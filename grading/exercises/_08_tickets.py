"""Lesson 8's predictions and its two small subclasses."""

import random
import re
from typing import Any

from grading.checking.declarations import Case, Lesson
from grading.checking.expectations import expect
from grading.exercises._08_parent import recognise_super_mistakes
from grading.exercises._08_parent import require_parent as _require_parent

LESSON = Lesson("08_dealer", "Players and the dealer", edition=1)
LESSON.prediction(
    "which_price",
    0,
    "`self` is a `FreeTicket`, even inside a method written in `Ticket`. "
    "So `self.price()` finds the child's version first.",
)
LESSON.prediction(
    "is_a",
    False,
    "Is-a runs one way. Every `FreeTicket` is a `Ticket`, but a plain `Ticket` is not a free one.",
)


def _fares(rng: random.Random) -> list[Case]:
    return [{"fare": 2 * rng.randint(*span)} for span in ((3, 9), (10, 40))]


child_ticket = LESSON.exercise("child_ticket", "ChildTicket")


@child_ticket.check(
    points=2,
    needs="price()",
    cases=lambda rng: [*_fares(rng), {"fare": 15}],
    hints=[
        "Look at what `price` returns in `Ticket`. Yours can use the same attribute.",
        "`Ticket.__init__` has already stored `self.fare`. Return half of it.",
    ],
)
def half_price(ChildTicket: Any, fare: int) -> None:
    """A ChildTicket is a Ticket at half the price."""
    _require_parent(ChildTicket, "Ticket")
    ticket = ChildTicket("Oslo", fare)
    expect(ticket.price(), fare / 2)
    expect(ticket.price(), fare / 2)


@child_ticket.mistake(look=r"self\.price\(")
def price_calls_itself(ChildTicket: Any, error: object, source: str) -> bool:
    """`price` calls itself for ever. `self.price()` is this same method. Start from the
    attribute that the parent stored."""
    return isinstance(error, RecursionError) and "self.price(" in source


@child_ticket.mistake(look=r"self\.fare\s*/*=[^=]")
def price_changes_the_fare(ChildTicket: Any) -> bool:
    """`price` changes the fare, so the ticket is cheaper each time it is asked. Work out the
    answer and return it, without storing it."""
    ticket = ChildTicket("Oslo", 40)
    ticket.price()
    return bool(ticket.fare == 20 and ticket.price() == 10)


@child_ticket.mistake(look=r"//|\bint\(")
def rounds_down(ChildTicket: Any) -> bool:
    """The price is rounded down. Half of 15 is 7.5, and `/` keeps that half."""
    return [ChildTicket("Oslo", fare).price() for fare in (15, 40)] == [7, 20]


group_ticket = LESSON.exercise("group_ticket", "GroupTicket")


@group_ticket.check(
    needs="__init__",
    cases=_fares,
    hints=[
        "Two of the three values are the parent's business. Which two?",
        "As in `SeatTicket`: pass two of them up with `super()`, and store the third yourself.",
    ],
)
def keeps_all_three(GroupTicket: Any, fare: int) -> None:
    """A GroupTicket is a Ticket that also knows its people."""
    _require_parent(GroupTicket, "Ticket")
    ticket = GroupTicket("Lima", fare, 3)
    expect(ticket.place, "Lima")
    expect(ticket.fare, fare)
    expect(ticket.people, 3)
    expect(GroupTicket("Oslo", fare, 5).people, 5)


@group_ticket.check(
    needs=["__init__", "price()"],
    cases=_fares,
    hints=[
        "Three people at a fare of 40 pay 120.",
        "It needs two attributes: one that the parent stored, and one that you did.",
    ],
)
def price_for_everyone(GroupTicket: Any, fare: int) -> None:
    """Its price is one fare for each person."""
    expect(GroupTicket("Lima", fare, 3).price(), fare * 3)
    expect(GroupTicket("Lima", fare, 4).price(), fare * 4)


@group_ticket.mistake(look=r"super\(\)\.price\b")
def parent_price_not_called(GroupTicket: Any, error: object, source: str) -> bool:
    """The parent's `price` is named but not called. It gives its answer only with parentheses
    after it."""
    return "'method'" in str(error) and bool(re.search(r"super\(\)\.price\b(?!\()", source))


recognise_super_mistakes(group_ticket)
