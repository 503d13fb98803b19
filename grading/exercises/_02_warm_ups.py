"""The predictions and short exercises that come before comparing cards."""

from itertools import permutations
from typing import Any

from grading import Lesson, expect, expect_error
from grading.engine.workspace import Source

_METALS = ["bronze", "silver", "gold"]


def add_warm_ups(lesson: Lesson) -> None:
    lesson.prediction(
        "twins",
        False,
        "Until a class says otherwise, `==` asks whether it is the very same object.",
    )
    lesson.prediction(
        "text_order", True, 'Text is compared letter by letter, and `"1"` comes before `"9"`.'
    )
    _add_square(lesson)
    _add_medal(lesson)
    _add_table(lesson)


def _add_square(lesson: Lesson) -> None:
    exercise = lesson.exercise("square", "Square")

    @exercise.check(
        points=2,
        cases=lambda rng: [
            {"column": "e", "row": 4},
            {"column": rng.choice("bcdfgh"), "row": rng.randint(2, 8)},
        ],
        needs="__eq__",
        hints=[
            "There are two steps: deal with things that are no `Square`, then compare two squares.",
            "Follow `Time.__eq__` line by line. The column **and** the row must match.",
        ],
    )
    def equal_squares(Square: Any, column: str, row: int) -> None:
        """Squares are equal when column and row both match."""
        square = Square(column, row)
        expect(square == Square(column, row), True)
        expect(square == Square(column, 1), False)
        expect(square == Square("a", row), False)
        expect(square == "e4", False)

    exercise.mistake(look="def __eq__")(eq_assumes_same_class)


def eq_assumes_same_class(cls: Any, error: object) -> bool:
    """`__eq__` takes for granted that `other` is of the same class. It can be anything: `None`,
    some text, a number. Ask `isinstance` before you read its attributes."""
    strangers = ("'NoneType' object has", "'str' object has", "'int' object has")
    return isinstance(error, AttributeError) and str(error).startswith(strangers)


def _add_medal(lesson: Lesson) -> None:
    exercise = lesson.exercise("medal", "Medal")
    pairs = [*permutations(_METALS, 2), *zip(_METALS, _METALS, strict=True)]

    @exercise.check(
        points=2,
        cases=[{"first": first, "second": second} for first, second in pairs],
        needs="__lt__",
        hints=[
            "The alphabet puts gold before silver, so the names alone will not do.",
            "`METALS.index(...)` gives a metal's position. Compare the two medals' positions.",
        ],
    )
    def medal_order(Medal: Any, first: str, second: str) -> None:
        """Bronze is less than silver, and silver less than gold."""
        expect(Medal(first) < Medal(second), _METALS.index(first) < _METALS.index(second))

    @exercise.mistake(look="def __lt__")
    def metals_as_text(Medal: Any) -> bool:
        """The metals are compared as text. That is alphabetical order: bronze, gold, silver."""
        return all((Medal(a) < Medal(b)) == (a < b) for a, b in pairs)

    @exercise.mistake(look="<=")
    def less_than_itself(Medal: Any, first: str, second: str, got: object) -> bool:
        """`<` is true for equal medals. Gold is not less than gold."""
        return first == second and got is True


def _add_table(lesson: Lesson) -> None:
    exercise = lesson.exercise("table", "Table")

    @exercise.check(
        points=2,
        cases=lambda rng: [{"seats": seats} for seats in (0, 8, -1, rng.randint(9, 99))],
        hints=[
            "Test `seats` first, and `raise` if it is bad. Then store it as usual.",
            "There are two ways to be bad: too few **or** too many. 1 and 7 are both fine.",
        ],
    )
    def one_to_seven(Table: Any, seats: int) -> None:
        """A table has 1 to 7 seats, and refuses any other number."""
        for allowed in range(1, 8):
            expect(Table(allowed).seats, allowed)
        with expect_error(ValueError):
            Table(seats)

    exercise.mistake(look=ERROR_NOT_RAISED)(error_not_raised)


ERROR_NOT_RAISED = r"^\s*(if .*:\s*)?(return\s+|print\(\s*)?ValueError\b"


def error_not_raised(cls: Any, source: str, error: object) -> bool:
    """A `ValueError` is made but never raised. Making an error does nothing by itself. The word
    `raise` in front is what stops the program."""
    return error is None and Source(source).find(ERROR_NOT_RAISED) is not None
