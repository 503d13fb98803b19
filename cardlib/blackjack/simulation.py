"""Lets a strategy play many rounds of Blackjack, alone against the dealer.

For speed, this keeps running totals and makes no ``Blackjack`` objects. The tests play the same
deals on the real class, and require the same questions and results.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter, mul

from cardlib._trials import counted, name_of, random_numbers, require_strategy
from cardlib.arguments import require_switches
from cardlib.blackjack import hand
from cardlib.blackjack._totals import best_total, dealer_stops, low_points
from cardlib.blackjack.game import result_of
from cardlib.blackjack.hand import LIMIT
from cardlib.cards import Card
from cardlib.deck import Deck
from cardlib.summary import Summary

Strategy = Callable[[hand.Hand, Card], bool]
Deal = Iterator[tuple[Card, int]]

LONG_RUN = 500_000
# Two hands stop by 21 + 16 low points, which is at most 15 cards, and then take one more each.
MOST_CARDS = 17
CARDS = [(card, low_points(card)) for card in Deck()]


def simulate_blackjack(
    strategy: Strategy,
    rounds: int,
    seed: int | None = None,
    *,
    both_bust_ties: bool = True,
    hits_soft_17: bool = False,
    progress: bool | None = None,
) -> Summary:
    """Play some rounds, with ``strategy(hand, upcard)`` returning True to take a card.

    With the same ``seed``, every strategy meets the same deals. A run of 500,000 rounds or more
    shows its progress, unless ``progress`` says otherwise.
    """
    require_strategy(strategy, "hand", "upcard")
    require_switches(both_bust_ties=both_bust_ties, hits_soft_17=hits_soft_17)
    deals = _deals(random_numbers(seed))
    stops = dealer_stops(hits_soft_17)
    tally = {"win": 0, "tie": 0, "lose": 0}
    for number in counted(rounds, "rounds", progress, LONG_RUN):
        deal = next(deals)
        first, first_points = next(deal)
        _, hidden_points = next(deal)
        second, second_points = next(deal)
        upcard, up_points = next(deal)

        cards, low = [first, second], first_points + second_points
        has_ace = first_points == 1 or second_points == 1
        while True:
            total = best_total(low, has_ace)
            if total > LIMIT or not _ask(strategy, cards, low, total, upcard, number):
                break
            card, points = next(deal)
            cards.append(card)
            low += points
            has_ace = has_ace or points == 1

        low = hidden_points + up_points
        has_ace = hidden_points == 1 or up_points == 1
        while (dealer_total := stops[has_ace][low]) is None:
            _, points = next(deal)
            low += points
            has_ace = has_ace or points == 1
        tally[result_of(total, dealer_total, both_bust_ties)] += 1
    return Summary(tally["win"], tally["tie"], tally["lose"])


def _deals(numbers: Iterator[float]) -> Iterator[Deal]:
    """Give a new shuffle for each round: its cards in order, each with its low points.

    A card is picked only when it is dealt. Every round still uses up the same amount of
    ``numbers``, so a strategy's choices cannot change later rounds.
    """
    sizes = [float(len(CARDS) - dealt) for dealt in range(MOST_CARDS)]
    for fractions in zip(*[numbers] * MOST_CARDS, strict=True):
        yield map(CARDS.copy().pop, map(int, map(mul, fractions, sizes)))


def _ask(
    strategy: Strategy, cards: list[Card], low: int, total: int, upcard: Card, number: int
) -> bool:
    try:
        answer = strategy(Hand(cards, total, total != low), upcard)
    except Exception as error:
        error.add_note(f"{name_of(strategy)} was in {_position(cards, upcard, number)}.")
        raise
    if answer not in (True, False):
        advice = "Every way through it must end in `return`, with" if answer is None else "Return"
        raise ValueError(
            f"{name_of(strategy)} returned {answer!r} in {_position(cards, upcard, number)}. "
            f"{advice} True to take a card or False to stand."
        )
    return answer


def _position(cards: list[Card], upcard: Card, number: int) -> str:
    held = " ".join(str(card) for card in cards)
    return f"round {number}, holding {held} (total {hand.Hand(cards).total}) against {upcard}"


class Hand(hand.Hand):
    """A strategy's own copy of its hand, with the sums already done."""

    total = property(attrgetter("_total"))

    def __init__(self, cards: list[Card], total: int, soft: bool) -> None:
        self._cards, self._total, self._soft = cards.copy(), total, soft

    def is_soft(self) -> bool:
        """Tell whether an ace is counting 11."""
        return self._soft

    def add(self, card: Card) -> None:
        """Hold one more card, in this copy only."""
        super().add(card)
        plain = hand.Hand(self._cards)
        self._total, self._soft = plain.total, plain.is_soft()
