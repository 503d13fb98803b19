"""A house boiled down to one number, so that the coach can try many moves quickly.

A *pile* holds all that matters for winning: the total, the number of cards, and whether the
house's joker is still to come. Its *shape* leaves out the number of cards.
"""

from functools import cache

from cardlib.house_of_cards.rules import TARGET

MOST_POINTS = 11
FULL_HOUSE = 6
CLOSED = TARGET * FULL_HOUSE * 2
DOOMED = CLOSED + 1  # closed with its joker still to come, which is sure to lose the game
PILES = DOOMED + 1
SHAPES = (TARGET + 1) * 2


def pile_of(total: int, cards: int, awaits_joker: bool) -> int:
    """Number an open house. The last bit says whether it awaits its joker."""
    return (total * FULL_HOUSE + cards) * 2 + awaits_joker


SHAPE_OF = [pile // (FULL_HOUSE * 2) * 2 + pile % 2 for pile in range(PILES)]


@cache
def moves(six_cards: bool) -> list[list[int]]:
    """``moves(...)[pile][points]`` is what an open pile becomes when it takes that card."""
    return [
        [_after(pile, points, six_cards) for points in range(MOST_POINTS + 1)]
        for pile in range(CLOSED)
    ]


def _after(pile: int, points: int, six_cards: bool) -> int:
    total, cards = divmod(pile // 2, FULL_HOUSE)
    awaits_joker = pile % 2 == 1
    total += points
    cards += six_cards  # without the rule, the number of cards makes no difference
    if total > TARGET:
        return DOOMED if awaits_joker else CLOSED
    if total == TARGET or cards == FULL_HOUSE:
        return pile_of(0, 0, awaits_joker)
    return pile_of(total, cards, awaits_joker)
