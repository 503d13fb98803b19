"""The predictions and short exercises that come before comparing cards."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

from grading import Lesson, expect, expect_error
from grading.checking.declarations import Exercise
from grading.checking.workspace import Source
from grading.exercises.refusals import NOT_RAISED, error_not_raised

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
    add_eq_mistakes(exercise)

    @exercise.mistake(look=r"other\b.*\bor\b")
    def eq_uses_or(Square: Any) -> bool:
        """`__eq__` is content when the column or the row matches. Both must match."""
        others = [Square("e", 1), Square("a", 4), Square("a", 1)]
        return [Square("e", 4) == other for other in others] == [True, True, False]


def add_eq_mistakes(exercise: Exercise, *checks: Callable[..., object]) -> None:
    """Slips that can be made in the `__eq__` of any class."""
    copied = r"isinstance\(\s*other\s*,\s*(Time|Square)\b"
    misused = r"\braise\s+NotImplemented|\bNotImplementedError"
    itself = r"\bself\s*==\s*other\b(?!\.)"

    @exercise.mistake(*checks, look=copied)
    def asks_for_another_class(cls: Any, source: str) -> bool:
        """`isinstance` asks about a class from an earlier example. It should ask whether `other`
        is of the class that you are writing now."""
        line = Source(source).find(copied)
        return line is not None and cls.__name__ not in line.text

    @exercise.mistake(*checks, look=misused)
    def not_implemented_misused(cls: Any, source: str) -> bool:
        """`NotImplemented` is treated as an error. It is a value, with no `Error` in its name,
        and you hand it back with `return`."""
        method = source.partition("def __eq__(")[2].partition(" def ")[0]
        return Source(method).find(misused) is not None

    @exercise.mistake(*checks, look=itself)
    def eq_calls_itself(cls: Any, source: str, error: object) -> bool:
        """`__eq__` calls itself for ever. `self == other` is the very question that it has to
        answer. Compare their attributes."""
        return isinstance(error, RecursionError) and Source(source).find(itself) is not None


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

    exercise.mistake(look=WHOLE_OBJECT)(whole_object_looked_up)

    @exercise.mistake(look="def __lt__")
    def order_reversed(Medal: Any) -> bool:
        """The order is back to front. In `a < b`, `self` is `a` and `other` is `b`."""
        return all((Medal(a) < Medal(b)) == (_METALS.index(a) > _METALS.index(b)) for a, b in pairs)


WHOLE_OBJECT = r"\.index\((self|other)\)"


def whole_object_looked_up(cls: Any, source: str, error: object) -> bool:
    """A whole object is looked up in a list of words. Give `index` the attribute that holds the
    word, as `Shirt` does."""
    return isinstance(error, ValueError) and Source(source).find(WHOLE_OBJECT) is not None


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

    exercise.mistake(look=NOT_RAISED)(error_not_raised)

    @exercise.mistake(look=r"\band\b")
    def too_few_and_too_many(Table: Any, source: str) -> bool:
        """The `if` asks for too few seats and too many at once. No number is both, so nothing is
        refused. Either is enough."""
        both = Source(source).find(r"seats\s*<=?\s*[01]\s+and\s+(self\.)?seats\s*>") is not None
        return both and (Table(0).seats, Table(8).seats) == (0, 8)

    @exercise.mistake(look=r"\bprint\(")
    def prints_for_raise(Table: Any, source: str, error: object) -> bool:
        """A bad number is only printed about. The table is still made. Use `raise` to stop it."""
        code = Source(source)
        return error is None and bool(code.find(r"\bprint\(")) and not code.find(r"\braise\b")

    @exercise.mistake(look=r"\braise\b")
    def another_kind_of_error(Table: Any, source: str, error: object) -> bool:
        """The error is of another kind. The lesson asks for a `ValueError`."""
        raised = Source(source).find(rf"\braise\s+{type(error).__name__}\b")
        return raised is not None and not isinstance(error, ValueError)
