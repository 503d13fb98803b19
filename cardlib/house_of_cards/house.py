"""One of the four piles that cards are placed on."""

from collections.abc import Iterable

from cardlib import art
from cardlib.arguments import list_of_rules, require_card
from cardlib.cards import Card, require_suit
from cardlib.house_of_cards.rules import BONUSES, TARGET, Outcome, Rule


class House:
    """A pile that aims for 31. It asks its ``rules`` in order, and then the basic rules."""

    def __init__(self, suit: str, rules: Iterable[Rule] = ()) -> None:
        require_suit(suit)
        self.suit = suit
        self._rules: list[Rule] = list_of_rules(rules)
        self._cards: list[Card] = []
        self._closed = False
        self.lost_the_game = False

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
        """Add a card, follow the first rule that applies, and return what the move scores."""
        if self._closed:
            raise ValueError(f"The {self.suit} house is closed and takes no more cards.")
        require_card(card)
        self._cards.append(card)
        try:
            outcome = self._first_outcome(card)
        except BaseException:
            self._cards.pop()  # a faulty rule must not leave the move half made
            raise
        if outcome is None:
            return 0
        if outcome.effect == "empty":
            self._cards = []
        elif outcome.effect == "close":
            self._closed = True
        else:
            self.lost_the_game = True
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
        total = self.total
        if total > TARGET:
            return Outcome(0, "close")
        if total == TARGET:
            return Outcome(BONUSES[self.suit], "empty")
        return None

    def __repr__(self) -> str:
        cards = " ".join(str(card) for card in self._cards) or "no cards"
        closed = ", closed" if self._closed else ""
        return f"<House of {self.suit}: {cards}, total {self.total}{closed}>"

    def _repr_svg_(self) -> str:
        return art.house_svg(self.suit, self._cards, self.total, self._closed)
