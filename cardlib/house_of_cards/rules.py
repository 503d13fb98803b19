"""The rules of House of Cards. Each is an object that is asked about every card placed."""

from dataclasses import dataclass
from typing import Any, Protocol

from cardlib.cards import Card

TARGET = 31
BONUSES = {"spades": 10, "clubs": 20, "diamonds": 30, "hearts": 40}
EFFECTS = ("empty", "close", "lose")


@dataclass(frozen=True)
class Outcome:
    """What a rule decides: what the move scores, and ``"empty"``, ``"close"`` or ``"lose"``."""

    points: int
    effect: str

    def __post_init__(self) -> None:
        if not isinstance(self.points, int):
            raise TypeError(
                f"The score comes first and is a whole number, as in Outcome(5, 'close'), "
                f"not {self.points!r}."
            )
        if self.effect not in EFFECTS:
            raise ValueError(f"Unknown effect {self.effect!r}. An effect is one of {EFFECTS}.")


class Rule(Protocol):
    """Any object with this method is a rule. It does not have to extend this class."""

    def apply(self, house: Any, card: Card) -> Outcome | None:
        """Look at anyone's house, with ``card`` already on it. None means "nothing to say"."""


class JokerRule:
    """A joker pays 100 on the house of its own suit, and loses the game on any other."""

    def apply(self, house: Any, card: Card) -> Outcome | None:
        """Decide what a joker does, and pass on every other card."""
        if not card.is_joker():
            return None
        if card.suit == house.suit:
            return Outcome(100, "empty")
        return Outcome(0, "lose")

    def __repr__(self) -> str:
        return "JokerRule()"


class SixCardRule:
    """Six cards that total less than 31 pay 50, and the house empties."""

    def apply(self, house: Any, card: Card) -> Outcome | None:
        """Pay for a sixth card, unless the basic rules have something to say about the total."""
        if len(house.cards) == 6 and house.total < TARGET:
            return Outcome(50, "empty")
        return None

    def __repr__(self) -> str:
        return "SixCardRule()"
