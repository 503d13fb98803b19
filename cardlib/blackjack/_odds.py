"""The exact worth of standing and of drawing, found by counting cards.

Unseen cards are as likely in one order as in another, so we may imagine that the dealer draws
first. Then each way that the dealer can end is listed just once, with its chance. A card for the
player multiplies each chance by that of drawing the card from what this ending leaves over.
"""

from collections import Counter
from itertools import accumulate, pairwise
from operator import mul

from cardlib.blackjack._totals import BUST, best_total, dealer_stops
from cardlib.blackjack.game import result_of
from cardlib.blackjack.hand import LIMIT

Cards = tuple[int, ...]  # low points, sorted
Chances = list[float]  # one for each of the dealer's endings

WORTH = {"win": 1, "tie": 0, "lose": -1}


class Odds:
    """The odds for a player who holds ``held`` and may go on to draw some of the ``unseen``.

    The dealer's hidden card is one of the unseen. A round that runs out of cards is worth 0.
    """

    def __init__(
        self, held: Cards, upcard: int, unseen: Cards, both_bust_ties: bool, hits_soft_17: bool
    ) -> None:
        self._low, self._has_ace = sum(held), 1 in held
        self._counts, self._size = Counter(unseen), len(unseen)
        endings = _dealer_endings(upcard, unseen, hits_soft_17)
        self._start = [chance for _, _, chance in endings]
        self._dealer_sizes = [len(cards) for _, cards, _ in endings]
        self._dealer_counts = {
            card: [cards.count(card) for _, cards, _ in endings] for card in self._counts
        }
        sizes = Counter(total for total, _, _ in endings)  # the endings are in order of total
        self._groups = [slice(*ends) for ends in pairwise(accumulate(sizes.values(), initial=0))]
        self._worth = [
            [WORTH[result_of(total, theirs, both_bust_ties)] for theirs in sizes]
            for total in range(BUST + 1)
        ]
        self._factors: dict[tuple[int, int, int], Chances] = {}
        self._known: dict[Cards, tuple[float, float, float]] = {}

    def values(self, drawn: Cards = ()) -> tuple[float, float]:
        """The worth of drawing and of standing, each times the chance of drawing ``drawn``."""
        if drawn not in self._known:
            chances = self._start
            for index, card in enumerate(drawn):
                chances = self._after(chances, drawn[:index], card)
            self._solve(drawn, chances)
        hit, stand, _ = self._known[drawn]
        return hit, stand

    def _solve(self, drawn: Cards, chances: Chances) -> None:
        """Note the worth of drawing, of standing, and of being bust, with these cards drawn."""
        low = self._low + sum(drawn)
        by_total = self._by_total(chances)
        stand = sum(map(mul, by_total, self._worth[best_total(low, self._has_ace or 1 in drawn)]))
        bust = sum(map(mul, by_total, self._worth[BUST]))
        # Count every next card as a bust, and then put that right for the ones that are not.
        left = self._size - len(drawn)
        hit = bust
        if left <= LIMIT:  # so few cards that the dealer might need them all
            spare = [size < left for size in self._dealer_sizes]
            hit = sum(map(mul, self._by_total(list(map(mul, chances, spare))), self._worth[BUST]))
        for card, count in self._counts.items():
            if low + card <= LIMIT and count > drawn.count(card):
                more = tuple(sorted((*drawn, card)))
                if more not in self._known:
                    self._solve(more, self._after(chances, drawn, card))
                next_hit, next_stand, next_bust = self._known[more]
                can_draw_again = left > 2  # the dealer's hidden card cannot be drawn
                hit += (max(next_hit, next_stand) if can_draw_again else next_stand) - next_bust
        self._known[drawn] = hit, stand, bust

    def _by_total(self, chances: Chances) -> list[float]:
        return [sum(chances[group]) for group in self._groups]

    def _after(self, chances: Chances, drawn: Cards, card: int) -> Chances:
        copies, left = self._counts[card] - drawn.count(card), self._size - len(drawn)
        if (card, copies, left) not in self._factors:
            self._factors[card, copies, left] = [
                (copies - used) / (left - size) if size < left else 0.0
                for used, size in zip(self._dealer_counts[card], self._dealer_sizes, strict=True)
            ]
        return list(map(mul, chances, self._factors[card, copies, left]))


def _dealer_endings(
    upcard: int, unseen: Cards, hits_soft_17: bool
) -> list[tuple[int, Cards, float]]:
    """List each set of cards that the dealer can end with, by total, and with its chance."""
    counts, stops = Counter(unseen), dealer_stops(hits_soft_17)
    endings = []
    hands: dict[Cards, float] = {(): 1.0}
    while hands:
        longer: dict[Cards, float] = {}
        for cards, chance in hands.items():
            total = stops[upcard == 1 or 1 in cards][upcard + sum(cards)]
            if total is not None:
                endings.append((total, cards, chance))
                continue
            for card, count in counts.items():
                if copies := count - cards.count(card):
                    more = tuple(sorted((*cards, card)))
                    gain = chance * copies / (len(unseen) - len(cards))
                    longer[more] = longer.get(more, 0.0) + gain
        hands = longer
    return sorted(endings)
