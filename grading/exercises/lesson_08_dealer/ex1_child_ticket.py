"""A subclass that overrides one method."""

from typing import Any

from grading.checking import Exercise, expect

from .inheritance import fares
from .inheritance import require_parent as _require_parent

child_ticket = Exercise("child_ticket", "ChildTicket")


@child_ticket.check(needs="price()", cases=lambda rng: [*fares(rng), {"fare": 15}])
def half_price(ChildTicket: Any, fare: int) -> None:
    """A ChildTicket is a Ticket at half the price.

    Hint: Look at what `price` returns in `Ticket`. Yours can use the same attribute.
    Hint: `Ticket.__init__` has already stored `self.fare`. Return half of it.
    """
    _require_parent(ChildTicket, "Ticket")
    ticket = ChildTicket("Oslo", fare)
    expect(ticket.price(), fare / 2)
    expect(ticket.price(), fare / 2)


@child_ticket.mistake(
    look=r"self\.fare\s*/*=[^=]", wrong={"return self.fare / 2": "self.fare /= 2; return self.fare"}
)
def price_changes_the_fare(ChildTicket: Any) -> bool:
    """`price` changes the fare, so the ticket is cheaper each time it is asked. Calculate the
    answer and return it, without storing it."""
    ticket = ChildTicket("Oslo", 40)
    ticket.price()
    return bool(ticket.fare == 20 and ticket.price() == 10)
