"""What a player can see of a game of House of Cards."""

from collections.abc import Iterable
from typing import NoReturn

from cardlib.cards import Card
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.house import House


class GameView:
    """A copy of what is on the table. Changing it leaves the real game alone.

    ``unseen_cards`` are the cards still face down: sorted, not in the order they will come.
    """

    def __init__(self, game: "HouseOfCards | GameView", unseen_cards: Iterable[Card]) -> None:
        self.card: Card | None = game.card
        self.houses: dict[str, House] = {
            suit: _copy_of(house) for suit, house in game.houses.items()
        }
        self.score: int = game.score
        self.status: str = game.status
        self.cards_left: int = game.cards_left
        self.unseen_cards = list(unseen_cards)
        self.jokers: bool = game.jokers
        self.six_cards: bool = game.six_cards

    def place(self, suit: str) -> NoReturn:
        """Explain that a strategy only chooses."""
        raise TypeError(f"A strategy does not place the card itself. Write: return {suit!r}")

    def __repr__(self) -> str:
        return f"<GameView: {self.card} to place, {self.cards_left} left, score {self.score}>"


def _copy_of(house: House) -> House:
    # copy.deepcopy would take longer than all the rest of a move.
    copy = House.__new__(House)
    for name, value in vars(house).items():
        setattr(copy, name, value.copy() if type(value) is list else value)
    return copy
