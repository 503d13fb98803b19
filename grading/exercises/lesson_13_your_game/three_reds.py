"""The lesson's example game. The checks keep their own, since students may change theirs."""

from cardlib import Card, Deck

TURNS = 5


class ThreeReds:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.turned: list[Card] = []

    @property
    def piles(self) -> dict[str, Deck | list[Card]]:
        return {"Deck": self.deck, "Turned": self.turned}

    @property
    def status(self) -> str:
        if len(self.turned) < TURNS:
            return "playing"
        return "won" if sum(card.is_red() for card in self.turned) >= 3 else "lost"

    def legal_moves(self) -> list[str]:
        return ["Turn a card"] if self.status == "playing" else []

    def play(self, move: str) -> None:
        if move not in self.legal_moves():
            raise ValueError(f"You cannot play {move} now.")
        self.turned.append(self.deck.deal())
