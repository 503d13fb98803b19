"""Blackjack hands as plain numbers, for the coach and the simulation."""

from functools import cache

from cardlib.blackjack.hand import LIMIT
from cardlib.cards import Card

DEALER_STANDS = 17
BUST = LIMIT + 1


def low_points(card: Card) -> int:
    """What a card counts when an ace is 1."""
    return 1 if card.rank == "A" else card.points


def best_total(low: int, has_ace: bool) -> int:
    """The total of a hand whose low points add up to ``low``."""
    return low + 10 if has_ace and low + 10 <= LIMIT else low


@cache
def dealer_stops(hits_soft_17: bool) -> list[list[int | None]]:
    """``dealer_stops(...)[has_ace][low]`` is the dealer's last total, or None to draw again."""

    def stop(low: int, has_ace: bool) -> int | None:
        total = best_total(low, has_ace)
        if total < DEALER_STANDS or (hits_soft_17 and total == DEALER_STANDS and total != low):
            return None
        return min(total, BUST)

    return [[stop(low, has_ace) for low in range(DEALER_STANDS + 10)] for has_ace in (False, True)]
