"""A first __str__."""

from typing import Any

from grading.checking import Exercise, expect
from grading.exercises.lesson_01_card import slips

seat = Exercise("seat", "Seat")


@seat.check(
    cases=lambda rng: [
        {"row": "C", "number": 12},
        {"row": rng.choice("DEFGH"), "number": rng.randint(1, 9)},
    ],
    needs="__str__",
)
def as_text(Seat: Any, row: str, number: int) -> None:
    """str() names the row and the seat.

    Hint: Return an f-string. Capitals, the comma and the spaces all count.
    Hint: Write the example as a string. Then replace each part that changes with `{self.…}`.
    """
    expect(str(Seat(row, number)), f"Row {row}, seat {number}")


seat.mistake(look=r"[\"'].*\{self", wrong={'f"': '"'})(slips.f_left_off)
seat.mistake(look="def __str__", wrong={", seat": '", f"seat'})(slips.commas_for_joining)
