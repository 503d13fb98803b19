"""What went wrong in a student's code, and on which of their lines."""

import linecache
from typing import Any

from cardlib.cards import Card
from cardlib.loop_guard import EndlessLoop, student_lines
from cardlib.ui._inside.values import as_card

MOST_LINES = 5
MOST_CARDS = 500
LONGEST_MESSAGE = 400


class Problem:
    """An error as plain data, with the student's ``lines`` and perhaps the tutor's ``advice``."""

    def __init__(self, error: BaseException) -> None:
        self.kind = type(error).__name__
        self.advice = ""
        self.is_endless_loop = isinstance(error, EndlessLoop)
        try:
            message = error.msg if isinstance(error, SyntaxError) else error
            self.message = str(message)[:LONGEST_MESSAGE]
        except Exception:  # a student's own exception class can be broken too
            self.message = ""
        innermost_first = [
            (
                frame.f_code.co_qualname.rpartition("<locals>.")[2],
                number,
                linecache.getline(frame.f_code.co_filename, number).strip(),
            )
            for frame, number in reversed(student_lines(error.__traceback__))
        ]
        # Endless recursion repeats the same few lines hundreds of times.
        self.lines = list(dict.fromkeys(innermost_first))[:MOST_LINES][::-1]

    @property
    def cause(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


def read(owner: object, name: str, kind: Any = object, wanted: str = "") -> Any:
    """Read an attribute that a table needs, and say plainly when it is the wrong kind."""
    value = getattr(owner, name)
    where = f"{type(owner).__name__}.{name}"
    if callable(value):
        raise TypeError(f"{where} is a method. It should be an attribute or a @property.")
    if not isinstance(value, kind):
        raise TypeError(f"{where} should be {wanted}, but it is {_describe(value)}.")
    return value


def read_cards(owner: object) -> tuple[Card, ...]:
    """Read the ``cards`` of a house or a hand, whatever kind of sequence holds them."""
    return cards_in(read(owner, "cards"), f"{type(owner).__name__}.cards")


def cards_in(values: Any, where: str) -> tuple[Card, ...]:
    if as_card(values):
        raise TypeError(f"{where} should give cards. Put a single card in square brackets.")
    is_sequence = hasattr(values, "__iter__") or hasattr(values, "__getitem__")
    if isinstance(values, str) or not is_sequence:
        raise TypeError(f"{where} should give cards, but it gives {_describe(values)}.")
    cards: list[Card] = []
    for value in values:
        if len(cards) == MOST_CARDS:
            raise ValueError(f"{where} gives more than {MOST_CARDS} cards.")
        cards.append(require_one_card(value, f"Each item in {where}"))
    return tuple(cards)


def require_one_card(value: object, where: str) -> Card:
    card = as_card(value)
    if card is None:
        raise TypeError(f"{where} should be a card, but it is {_describe(value)}.")
    return card


def require_classes(**arguments: object) -> list[str]:
    """Name the arguments that are given, and raise an error if one is not a class."""
    for name, value in arguments.items():
        if value is not None and not callable(value):
            raise TypeError(
                f"{name} must be a class, but it is {_describe(value)}. "
                "Give the name of the class, with no parentheses after it."
            )
    return [name for name, value in arguments.items() if value is not None]


def _describe(value: object) -> str:
    if value is None or type(value) in (bool, int, float, str):
        return repr(value)
    return f"an object of type {type(value).__name__}"
