"""A whole game of House of Cards: a deck, four houses and a score."""

from collections.abc import Callable, Iterable

from cardlib.arguments import list_of_rules
from cardlib.cards import SUITS, Card, require_suit
from cardlib.deck import deck_for_game
from cardlib.house_of_cards.house import House
from cardlib.house_of_cards.rules import JokerRule, Rule, SixCardRule


class HouseOfCards:
    """Place every card of the deck, one at a time, without closing all four houses.

    The game deals from a copy of ``deck``, or shuffles its own; ``seed`` picks that shuffle.
    ``extra_rules`` are asked after the joker and six-card rules and before the basic ones.
    With your own ``house_class`` the game uses the basic rules only.
    """

    def __init__(
        self,
        deck: Iterable[Card] | None = None,
        *,
        seed: int | None = None,
        jokers: bool = True,
        six_cards: bool = True,
        extra_rules: Iterable[Rule] = (),
        house_class: Callable[[str], House] = House,
    ) -> None:
        self.jokers = jokers and house_class is House
        self.six_cards = six_cards and house_class is House
        self.extra_rules = list_of_rules(extra_rules)
        self.houses = {suit: self._build_house(suit, house_class) for suit in SUITS}
        self._deck = deck_for_game(deck, seed, self.jokers)
        if len(self._deck) == 0:
            raise ValueError("The deck is empty: a game needs at least one card.")
        self.score = 0
        self.status = "playing"
        self.card: Card | None = self._deck.deal()

    def _build_house(self, suit: str, house_class: Callable[[str], House]) -> House:
        if house_class is not House:
            if not callable(house_class):
                raise TypeError(f"house_class must be a class, such as House, not {house_class!r}.")
            if self.extra_rules:
                raise ValueError("extra_rules need cardlib's House: yours follows the basic rules.")
            return house_class(suit)
        rules: list[Rule] = []
        if self.jokers:
            rules.append(JokerRule())
        if self.six_cards:
            rules.append(SixCardRule())
        return House(suit, rules + self.extra_rules)

    @property
    def cards_left(self) -> int:
        """How many cards are still face down. The card to place is not one of them."""
        return len(self._deck)

    @property
    def unseen_cards(self) -> list[Card]:
        """Those face-down cards, sorted so that their order stays a secret."""
        return sorted(self._deck, key=str)

    def place(self, suit: str) -> int:
        """Put the turned-up card on the house of this suit, and return what the move scores."""
        if self.card is None:
            raise ValueError(f"The game is over: you {self.status}. Start a new one to play on.")
        require_suit(suit)
        house = self.houses[suit]
        if house.is_closed():
            raise ValueError(f"The {suit} house is closed. Choose an open house.")

        earned = house.add(self.card)
        self.score += earned
        lost_by_rule = isinstance(house, House) and house.lost_the_game  # yours has no such rule
        if lost_by_rule or all(other.is_closed() for other in self.houses.values()):
            self.status = "lost"
        elif self.cards_left == 0:
            self.status = "won"
        self.card = self._deck.deal() if self.status == "playing" else None
        return earned

    def __repr__(self) -> str:
        if self.card is None:
            return f"<HouseOfCards: {self.status}, score {self.score}>"
        return f"<HouseOfCards: {self.card} to place, {self.cards_left} left, score {self.score}>"
