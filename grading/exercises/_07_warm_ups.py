"""Lesson 7's predictions and its two small exercises."""

from typing import Any

from grading.checking.declarations import Lesson
from grading.checking.expectations import expect, fail

LESSON = Lesson("07_hand", "A hand, and tests for it", edition=1)
LESSON.prediction(
    "stored_total",
    5,
    "`total` was worked out once, in `__init__`. Adding a price does not run that line again.",
)
LESSON.prediction(
    "two_aces",
    21,
    "One ace counts 11 and the other counts 1: 11 + 1 + 9. Each ace counts what suits the hand.",
)
LESSON.prediction(
    "far_from_the_edge",
    0,
    "`>` and `>=` agree about every height except 120 itself, and neither line asks about 120.",
)

rectangle = LESSON.exercise("rectangle", "Rectangle")


@rectangle.check(
    needs="area",
    cases=lambda rng: [{"width": rng.randint(3, 9), "height": height} for height in (4, 7)],
    hints=[
        "Look at how `LiveBasket` works out its total each time it is asked.",
        "Use the two attributes as they are now, through `self`, and return the result.",
    ],
)
def area_follows_the_sides(Rectangle: Any, width: int, height: int) -> None:
    """The area is right, even after a side changes."""
    box = Rectangle(width, height)
    expect(box.area, width * height)
    box.width = 10
    expect(box.area, 10 * height)
    box.height = 3
    expect(box.area, 30)


@rectangle.mistake()
def stored_area(Rectangle: Any) -> bool:
    """The area is stored, so it goes stale. Work it out each time it is read."""
    box = Rectangle(3, 4)
    before = box.area
    box.width = 10
    return bool(before == box.area == 12)


lift = LESSON.exercise("lift", "try_lift", title="A test for the lift")


def _lift_test_fails(try_lift: Any, most: int, must_ask: int | None = None) -> bool:
    asked = []

    def fits(people: int) -> bool:
        asked.append(people)
        return people <= most

    try:
        try_lift(fits)
    except AssertionError:
        return must_ask is None or must_ask in asked
    return False


@lift.check(
    hints=[
        "Where is the boundary? Try one number well inside it, one on it and one just outside.",
        "`assert fits(3)` claims that three people fit. `assert not …` claims the opposite.",
    ]
)
def guards_the_boundary(try_lift: Any) -> None:
    """It passes a correct lift, and catches one that is out by one person."""
    if _lift_test_fails(try_lift, 8):
        fail("An `assert` fails on a correct lift, which takes 8 people and refuses 9.")
    if not _lift_test_fails(try_lift, 7, must_ask=8):
        fail("A lift that takes only 7 people passed your test. Nothing asserts the boundary.")
    if not _lift_test_fails(try_lift, 9, must_ask=9):
        fail("A lift that takes 9 people passed your test. Nothing asserts just outside.")


@lift.mistake(look=r"fits\s*[<>=!]")
def fits_as_a_number(try_lift: Any, error: object) -> bool:
    """`fits` is used as a number. It is a function: call it with a number of people, and assert
    what it should answer."""
    return isinstance(error, TypeError) and "'function' and 'int'" in str(error)


@lift.mistake(look=r"allowed|may_ride")
def tests_the_ride(try_lift: Any, error: object) -> bool:
    """The test uses a name from the fairground ride. Here the function to try is the parameter,
    `fits`."""
    return isinstance(error, NameError) and error.name == "allowed"


@lift.mistake()
def nothing_asserted(try_lift: Any, source: str) -> bool:
    """The test has no `assert`, so it can never fail. Working out, returning or printing `False`
    does not fail a test."""
    if not source or "assert" in source:
        return False
    return not any(_lift_test_fails(try_lift, most) for most in (0, 99))
