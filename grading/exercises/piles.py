"""Piles of cards with a chosen total, for the House of Cards lessons."""

import random
from collections.abc import Iterable

from cardlib import RANKS, SUITS, Card

_CARDS = [Card(rank, suit) for suit in SUITS for rank in RANKS]
_WORTH = {points: [card for card in _CARDS if card.points == points] for points in range(2, 12)}


def total(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def worth(rng: random.Random, points: int, count: int) -> list[Card]:
    """Pick `count` cards that add up to `points`."""
    cards = []
    for still_to_pick in reversed(range(count)):
        least, most = max(2, points - 11 * still_to_pick), min(11, points - 2 * still_to_pick)
        cards.append(rng.choice(_WORTH[rng.randint(least, most)]))
        points -= cards[-1].points
    return cards
