"""The people at a Blackjack table."""

from cardlib.arguments import require_switches
from cardlib.blackjack.hand import Hand
from cardlib.cards import Card


class Player:
    """Someone with a name and a hand. To make a bot, extend it and override ``wants_card``."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"A player needs a name, such as 'Ana', not {name!r}.")
        self.name = name
        self.hand = Hand()

    def take(self, card: Card) -> None:
        """Add a dealt card to this player's hand."""
        self.hand.add(card)

    def wants_card(self, upcard: Card) -> bool:
        """Decide whether to draw, seeing the dealer's ``upcard``. A plain player never does."""
        return False

    def __repr__(self) -> str:
        cards = " ".join(str(card) for card in self.hand.cards) or "no cards"
        return f"<{type(self).__name__} {self.name!r}: {cards}>"


class Dealer(Player):
    """The player who has no choice. With ``hits_soft_17`` an ace and a six draw as well."""

    def __init__(self, hits_soft_17: bool = False) -> None:
        super().__init__("Dealer")
        require_switches(hits_soft_17=hits_soft_17)
        self.hits_soft_17 = hits_soft_17

    def wants_card(self, upcard: Card) -> bool:
        """Draw on 16 or less, whatever anyone else holds."""
        total = self.hand.total
        if total == 17 and self.hits_soft_17:
            return self.hand.is_soft()
        return total <= 16
