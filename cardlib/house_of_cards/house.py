"""One of the four piles that cards are placed on."""

from collections.abc import Iterable

from cardlib import art
from cardlib.cards import Card, require_card, require_suit
from cardlib.house_of_cards.rules import BasicRule, Outcome, Rule, list_of_rules


class House:
    """A pile that aims for 31. It asks its ``rules`` in order, and then the basic rules."""

    def __init__(self, suit: str, rules: Iterable[Rule] = ()) -> None:
        require_suit(suit)
        self.suit = suit
        self._rules: list[Rule] = [*list_of_rules(rules), BasicRule()]
        self._cards: list[Card] = []
        self._closed = False
        self._last_outcome: Outcome | None = None

    @property
    def cards(self) -> list[Card]:
        """A copy of the cards on the house, oldest first."""
        return list(self._cards)

    @property
    def total(self) -> int:
        """The points of those cards, added up."""
        return sum(card.points for card in self._cards)

    def is_closed(self) -> bool:
        """Tell whether the house has stopped taking cards for good."""
        return self._closed

    def add(self, card: Card) -> int:
        """Put a card on the house, follow the first rule that applies, and return the points."""
        if self._closed:
            raise ValueError(f"The {self.suit} house is closed and takes no more cards.")
        require_card(card)
        self._cards.append(card)
        try:
            outcome = self._first_outcome(card)
        except BaseException:
            self._cards.pop()  # a faulty rule must not leave the move half made
            raise
        self._last_outcome = outcome
        if outcome is None:
            return 0
        if outcome.effect == "empty":
            self._cards = []
        elif outcome.effect == "close":
            self._closed = True
        return outcome.points

    def _first_outcome(self, card: Card) -> Outcome | None:
        for rule in self._rules:
            outcome = rule.apply(self, card)
            if isinstance(outcome, Outcome):
                return outcome
            if outcome is not None:
                raise TypeError(
                    f"{type(rule).__name__}.apply returned {outcome!r}. "
                    "A rule returns None or an Outcome."
                )
        return None

    def __repr__(self) -> str:
        cards = " ".join(str(card) for card in self._cards) or "no cards"
        closed = ", closed" if self._closed else ""
        return f"<House of {self.suit}: {cards}, total {self.total}{closed}>"

    def _repr_svg_(self) -> str:
        return art.house_svg(self.suit, self._cards, self.total, self._closed)


def loses_the_game(house: House) -> bool:
    """Tell whether the last card on this house lost the game. A student's house never does."""
    if not isinstance(house, House) or house._last_outcome is None:
        return False
    return house._last_outcome.effect == "lose"
