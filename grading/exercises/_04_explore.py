"""The three short exercises that lead up to House."""

import random
from typing import Any

from grading import Lesson, assume, expect, expect_error
from grading.checking.declarations import Case
from grading.exercises.refusals import CAUGHT, NOT_RAISED, error_caught_inside, error_not_raised

LESSON = Lesson("04_house", "A house that guards its cards", edition=1)
LESSON.prediction(
    "stale_amount",
    5,
    "Only `put` updates `amount`. Going straight to the list skipped it, so the two disagree.",
)
LESSON.prediction(
    "leaked_list",
    0,
    "`coins` handed out the bank's own list, so `peek` was a second name for it.",
)
LESSON.prediction(
    "too_late",
    -5,
    "`raise` stops the method, but it does not undo the lines that have already run.",
)

basket = LESSON.exercise("basket", "Basket")


def _prices(rng: random.Random) -> list[Case]:
    return [{"prices": [3, 4]}, {"prices": [rng.randint(1, 90) for _ in range(5)]}]


@basket.check(
    cases=_prices,
    needs="cost",
    hints=[
        "Compare your class with `BetterBank`. What stands on the line above `def amount`?",
        "`cost` needs no stored number. Add up the basket's prices each time, and return that.",
    ],
)
def cost_is_current(Basket: Any, prices: list[int]) -> None:
    """cost is the sum of the prices in the basket now."""
    basket = Basket()
    expect(basket.cost, 0)
    for price in prices:
        basket.add(price)
    expect(basket.cost, sum(prices))


guest_list = LESSON.exercise("guest_list", "GuestList")


def _guests(rng: random.Random) -> list[Case]:
    return [{"first": "Noor", "second": "Ada"}, {"first": f"Guest {rng.random()}", "second": "Bo"}]


@guest_list.check(
    cases=_guests,
    needs="names",
    hints=[
        "The caller should get the same names, in a list that is not the object's own.",
        "`list(something)` builds a new list with the same items.",
    ],
)
def names_are_a_copy(GuestList: Any, first: str, second: str) -> None:
    """names shows the guests, and changing it invites nobody."""
    party = GuestList()
    party.invite(first)
    party.invite(second)
    expect(party.names, [first, second])
    assume(hasattr(party.names, "append"))
    party.names.append("Gatecrasher")
    expect(party.names, [first, second])


@guest_list.mistake(look=r"return\s+self\.\w+\s*(#.*)?$")
def hands_out_guests(GuestList: Any) -> bool:
    """`names` hands out the object's own list. Whoever gets it can change who is invited."""
    party = GuestList()
    party.names.append("Gatecrasher")
    return "Gatecrasher" in party.names


@guest_list.mistake(look=r"\bself\.names\b")
def names_reads_itself(GuestList: Any, error: BaseException | None, source: str) -> bool:
    """The `names` property reads itself. Inside it, `self.names` runs the property again, without
    end. The private list has an underscore in its name.
    """
    return isinstance(error, RecursionError) and "self.names" in source


@guest_list.mistake(look=r"\[\s*self\.")
def list_in_a_list(GuestList: Any) -> bool:
    """The list is wrapped in another list. Square brackets make no copy: they make a list with
    one item, and that item is your list.
    """
    return bool(GuestList().names == [[]])


lift = LESSON.exercise("lift", "Lift")


def _fitting(rng: random.Random) -> list[Case]:
    pairs = [(70, 80), (200, 100), (rng.randint(1, 150), rng.randint(1, 150))]
    return [{"first": first, "second": second} for first, second in pairs]


def _too_heavy(rng: random.Random) -> list[Case]:
    pairs = [(250, 80), (200, 101), (rng.randint(151, 299), rng.randint(151, 299))]
    return [{"first": first, "second": second} for first, second in pairs]


@lift.check(
    cases=_fitting,
    needs="enter()",
    hints=[
        "The new weight goes on top of what the lift carries already.",
        "Exactly 300 is allowed. Only more than 300 is too much.",
    ],
)
def carries_up_to_300(Lift: Any, first: int, second: int) -> None:
    """enter() adds to the load, up to 300."""
    lift = Lift()
    lift.enter(first)
    lift.enter(second)
    expect(lift.load, first + second)


@lift.check(
    cases=_too_heavy,
    needs="enter()",
    hints=[
        "Work out what the load would become, before you change it.",
        "First an `if` with a `raise` inside it. The line that changes the load comes after.",
    ],
)
def refuses_too_much(Lift: Any, first: int, second: int) -> None:
    """Too much weight raises ValueError and changes nothing."""
    lift = Lift()
    lift.enter(first)
    with expect_error(ValueError):
        lift.enter(second)
    expect(lift.load, first)


@lift.mistake(refuses_too_much, look=r"\braise\b")
def refuses_too_late(Lift: Any) -> bool:
    """The load changes before the error is raised. `raise` undoes nothing, so check first."""
    lift = Lift()
    lift.enter(250)
    try:
        lift.enter(80)
    except ValueError:
        return bool(lift.load == 330)
    return False


def _is_refused(Lift: Any, *weights: int) -> bool:
    lift = Lift()
    try:
        for weight in weights:
            lift.enter(weight)
    except ValueError:
        return True
    return False


@lift.mistake(carries_up_to_300, look=r"\b(300|299)\b")
def refuses_300(Lift: Any) -> bool:
    """A load of exactly 300 is refused. Only more than 300 is too much."""
    return _is_refused(Lift, 200, 100) and not _is_refused(Lift, 200, 99)


@lift.mistake(refuses_too_much, look=r"\b300\b")
def weighs_only_a_part(Lift: Any) -> bool:
    """Only a part of the load is compared with 300. What counts is the old load and the new
    weight together.
    """
    return not _is_refused(Lift, 250, 80) and _is_refused(Lift, 400, 1)


lift.mistake(refuses_too_much, look=NOT_RAISED)(error_not_raised)
lift.mistake(refuses_too_much, look=CAUGHT)(error_caught_inside)
