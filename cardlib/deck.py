"""A pile of cards to shuffle and deal."""

import random
from collections.abc import Iterable, Iterator

from cardlib import art
from cardlib.arguments import list_of_cards, require_seed
from cardlib.cards import JOKER, RANKS, SUITS, Card


class Deck:
    """Cards in dealing order: one of each, or a copy of the ``cards`` you give.

    ``jokers=True`` adds a joker of each suit when the deck makes its own cards.
    """

    def __init__(self, cards: Iterable[Card] | None = None, jokers: bool = False) -> None:
        if cards is None:
            self._cards = [Card(rank, suit) for suit in SUITS for rank in RANKS]
            if jokers:
                self._cards += [Card(JOKER, suit) for suit in SUITS]
        else:
            self._cards = list_of_cards(cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        # A copy, so that dealing inside a for loop skips nothing.
        return iter(list(self._cards))

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def shuffle(self, rng: random.Random | None = None) -> None:
        """Put the remaining cards in a random order. A seeded ``rng`` makes it repeatable."""
        if rng is not None and not hasattr(rng, "random"):
            raise TypeError(f"rng must be a generator such as random.Random(7), not {rng!r}.")
        next_number = random.random if rng is None else rng.random
        # rng.shuffle would do, but only random() is promised to stay the same in every Python.
        cards = self._cards
        for last in range(len(cards) - 1, 0, -1):
            pick = int(next_number() * (last + 1))
            cards[last], cards[pick] = cards[pick], cards[last]

    def deal(self) -> Card:
        """Take the top card off the deck and hand it over."""
        if not self._cards:
            raise IndexError("The deck is empty: there is no card left to deal.")
        return self._cards.pop(0)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} {'card' if len(self) == 1 else 'cards'}>"

    def _repr_svg_(self) -> str:
        return art.deck_svg(self._cards)


def deck_for_game(deck: Iterable[Card] | None, seed: int | None, jokers: bool = False) -> Deck:
    """Give a game its own deck: a copy of ``deck`` in the same order, or a newly shuffled one."""
    if deck is not None:
        if seed is not None:
            raise ValueError("Give a deck or a seed, not both: a given deck is never shuffled.")
        return Deck(deck)
    require_seed(seed)
    fresh = Deck(jokers=jokers)
    fresh.shuffle(random.Random(seed))
    return fresh
