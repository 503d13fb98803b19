"""The chance of winning from a position: exact for the last cards, estimated before that."""

from collections.abc import Callable
from functools import cache
from math import exp, inf

from cardlib.house_of_cards._piles import CLOSED, DOOMED, MOST_POINTS, SHAPE_OF, moves, pile_of
from cardlib.house_of_cards._values import MOST_OUTS, STAGES, weights_for
from cardlib.house_of_cards.rules import TARGET

# A card is its points, or ~h (a negative number) for the joker of house number h.
Cards = tuple[int, ...]
Piles = tuple[int, ...]

_ALL_CLOSED = (CLOSED,) * 4
_OTHERS = ((1, 2, 3), (0, 2, 3), (0, 1, 3), (0, 1, 2))


def placed(piles: Piles, house: int, card: int, unseen: Cards, six_cards: bool) -> Piles | None:
    """The piles after a card goes on a house, or None if the game can then never be won."""
    if piles[house] >= CLOSED or (card < 0 and house != ~card):
        return None
    pile = pile_of(0, 0, card in unseen) if card < 0 else moves(six_cards)[piles[house]][card]
    after = (*piles[:house], pile, *piles[house + 1 :])
    return None if DOOMED in after or after == _ALL_CLOSED else after


def chance_of_winning(unseen: Cards, six_cards: bool) -> Callable[[Piles], float]:
    """Make a function from piles to the chance of winning, before the next card is turned up."""
    if len(unseen) > STAGES[0]:
        return _Estimate(unseen, six_cards)

    @cache
    def search(piles: Piles, cards: Cards = unseen) -> float:
        """Try every order of the cards, with the best move for each."""
        wins = 0.0
        for index, card in enumerate(cards):
            rest, best = cards[:index] + cards[index + 1 :], 0.0
            for house in range(4):
                if best < 1 and (after := placed(piles, house, card, rest, six_cards)):
                    best = max(best, search(after, rest) if rest else 1.0)
            wins += best
        return wins / len(cards) if cards else 1.0

    return search


class _Estimate:
    """Tries each card that could come next on each house, and asks the value table from there."""

    def __init__(self, unseen: Cards, six_cards: bool) -> None:
        self._size = len(unseen)
        self._moves = moves(six_cards)
        self._weights = weights_for(len(unseen) - 1, six_cards)
        self._counts = counts = [0] * (TARGET + 1)
        self._jokers = [0] * 4
        for card in unseen:
            if card < 0:
                self._jokers[~card] += 1
            else:
                counts[card] += 1
        self._points = [points for points in range(MOST_POINTS + 1) if counts[points]]
        self._futures: dict[int, list[tuple[float, int]]] = {}

    def __call__(self, piles: Piles) -> float:
        pairs = self._weights.pairs
        shapes = [SHAPE_OF[pile] for pile in piles]
        alone = [self._alone(pile) for pile in piles]
        last_house = piles.count(CLOSED) == 3
        best = [-inf] * len(self._points)
        wins = 0.0
        for house, (one, two, three) in enumerate(_OTHERS):
            if piles[house] == CLOSED:
                continue
            # A card changes one house, so the weights of the other three are added up just once.
            first, second, third = pairs[shapes[one]], pairs[shapes[two]], pairs[shapes[three]]
            rest = self._weights.base + alone[one] + alone[two] + alone[three]
            rest += first[shapes[two]] + first[shapes[three]] + second[shapes[three]]
            for index, (weight, shape) in enumerate(self._futures_of(piles[house], last_house)):
                log_odds = rest + weight + first[shape] + second[shape] + third[shape]
                if log_odds > best[index]:
                    best[index] = log_odds
            if jokers := self._jokers[house]:
                empty = pile_of(0, 0, jokers > 1)
                shape = SHAPE_OF[empty]
                log_odds = rest + self._alone(empty) + first[shape] + second[shape] + third[shape]
                wins += jokers / (1 + exp(-log_odds))
        for points, log_odds in zip(self._points, best, strict=True):
            wins += self._counts[points] / (1 + exp(-log_odds))
        return wins / self._size

    def _alone(self, pile: int, dealt: int = -1) -> float:
        """The weights of one pile and its outs, once a card worth ``dealt`` has left the deck."""
        shape = SHAPE_OF[pile]
        needed = TARGET - shape // 2
        outs = self._counts[needed] - (needed == dealt)
        by_outs = self._weights.outs[shape]
        return self._weights.piles[pile] + by_outs[outs if outs < MOST_OUTS else MOST_OUTS]

    def _futures_of(self, pile: int, last_house: bool) -> list[tuple[float, int]]:
        """For each card that could come next, the pile's own weights and its shape after it."""
        if pile not in self._futures:
            self._futures[pile] = futures = []
            after_card = self._moves[pile]
            for points in self._points:
                after = after_card[points]
                weight = -inf if after == DOOMED else self._alone(after, points)
                futures.append((weight, SHAPE_OF[after]))
        if last_house:
            closed = SHAPE_OF[CLOSED]
            return [(-inf if to == closed else weight, to) for weight, to in self._futures[pile]]
        return self._futures[pile]
