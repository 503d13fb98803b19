"""The cards one player holds, and what they are worth."""

from collections.abc import Iterable

from cardlib import art
from cardlib.arguments import list_of_cards, require_card
from cardlib.cards import JOKER, Card

LIMIT = 21


class Hand:
    """A Blackjack hand. Its total is worked out from the cards each time, and never stored."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._cards: list[Card] = []
        for card in list_of_cards(cards):
            self.add(card)

    @property
    def cards(self) -> list[Card]:
        """A copy of the cards held, in the order they arrived."""
        return list(self._cards)

    def add(self, card: Card) -> None:
        """Hold one more card."""
        require_card(card)
        if card.rank == JOKER:
            raise ValueError("Blackjack is played without jokers.")
        self._cards.append(card)

    @property
    def total(self) -> int:
        """The best total: one ace counts 11 if there is room for it."""
        return self._hard_total() + (10 if self.is_soft() else 0)

    def is_soft(self) -> bool:
        """Tell whether an ace is counting 11. Two never can: that would be 22."""
        has_ace = any(card.rank == "A" for card in self._cards)
        return has_ace and self._hard_total() + 10 <= LIMIT

    def is_bust(self) -> bool:
        """Tell whether the hand is over 21 even with every ace counting 1."""
        return self._hard_total() > LIMIT

    def _hard_total(self) -> int:
        return sum(1 if card.rank == "A" else card.points for card in self._cards)

    def __repr__(self) -> str:
        cards = " ".join(str(card) for card in self._cards) or "no cards"
        return f"<Hand: {cards}, total {self.total}>"

    def _repr_svg_(self) -> str:
        return art.hand_svg(self._cards, self.total, self.is_soft())
