"""A subclass with an `__init__` of its own."""

from typing import Any

from grading.checking import Exercise, expect

from .inheritance import (
    ON_SUPER,
    attribute_through_super,
    fares,
    no_super_init,
    self_passed_to_super,
    super_not_called,
    wrong_values_for_parent,
)
from .inheritance import require_parent as _require_parent

group_ticket = Exercise("group_ticket", "GroupTicket")


@group_ticket.check(
    needs="__init__",
    cases=fares,
    hints=[
        "The parent can store two of the three values. Which two?",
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
    cases=fares,
    hints=[
        "Three people at a fare of 40 pay 120.",
        "It needs two attributes: one that the parent stored, and one that you did.",
    ],
)
def price_for_everyone(GroupTicket: Any, fare: int) -> None:
    """Its price is one fare for each person."""
    expect(GroupTicket("Lima", fare, 3).price(), fare * 3)
    expect(GroupTicket("Lima", fare, 4).price(), fare * 4)


group_ticket.mistake(look=r"def __init__", wrong={"super().__init__": ""})(no_super_init)
group_ticket.mistake(look=r"super\.", wrong={"super()": "super"})(super_not_called)
group_ticket.mistake(look=r"super\(\)", wrong={"(place": "(self, place"})(self_passed_to_super)
group_ticket.mistake(look=r"super\(\)\.__init__", wrong={", fare)": ")"})(wrong_values_for_parent)
group_ticket.mistake(look=ON_SUPER, wrong={"self.fare": "super().fare"})(attribute_through_super)


group_ticket.former_ids["parentheses_left_off", ".price"] = "parent_price_not_called"
