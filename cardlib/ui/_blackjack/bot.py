"""The computer player who fills a seat marked as a bot."""

from cardlib.blackjack.player import Player
from cardlib.cards import Card


class Bot(Player):
    """Plays by a rule of thumb: take fewer risks when the dealer shows a weak card."""

    def wants_card(self, upcard: Card) -> bool:
        if self.hand.is_soft():
            return self.hand.total <= 17
        return self.hand.total <= (11 if upcard.points <= 6 else 16)
