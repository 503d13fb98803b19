"""The Blackjack coach. It knows which cards are unseen, and never looks at their order."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from cardlib.arguments import require_card, require_switches
from cardlib.blackjack._odds import Cards, Odds
from cardlib.blackjack._totals import low_points
from cardlib.blackjack.game import Blackjack
from cardlib.blackjack.hand import LIMIT, Hand
from cardlib.blackjack.player import Dealer
from cardlib.cards import Card
from cardlib.deck import Deck

_ONE_DECK = Counter(low_points(card) for card in Deck())


class Advice(NamedTuple):
    """The two values are average results with the best play: a win is 1, a tie 0, a loss -1."""

    bust_chance: float
    take_card: bool
    hit_value: float
    stand_value: float


def advise(game: Blackjack) -> Advice:
    """Work out the current player's exact odds, from the cards that everyone can see."""
    if not isinstance(game, Blackjack):
        raise TypeError(
            f"The coach needs a round made by cardlib's own Blackjack(), not {game!r}. "
            "It cannot look inside a class that you wrote."
        )
    if game.current is None:
        raise ValueError("The round is over, so there is no move to advise on.")
    dealer = game.dealer
    if not isinstance(dealer, Dealer) or type(dealer).wants_card is not Dealer.wants_card:
        raise ValueError("The coach needs cardlib's own Dealer: it cannot tell how yours draws.")
    held, unseen = _numbers(game.current.hand.cards), _numbers(game.unseen_cards)
    if len(unseen) == 1:
        raise ValueError("The deck is empty, so there is no card to take.")
    upcard = low_points(game.upcard)
    _require_known((*held, upcard, *unseen))
    odds = Odds(held, upcard, unseen, game.both_bust_ties, dealer.hits_soft_17)
    # Rounding keeps the order of additions from settling a dead heat. Adding 0 turns -0 into 0.
    hit, stand = (round(value, 12) + 0 for value in odds.values())
    busting = sum(sum(held) + card > LIMIT for card in unseen)
    return Advice(busting / len(unseen), hit > stand, hit, stand)


def should_hit(
    hand: Hand, upcard: Card, *, both_bust_ties: bool = True, hits_soft_17: bool = False
) -> bool:
    """Tell whether taking a card is the better move, for a player alone with the dealer."""
    if not hasattr(hand, "cards"):
        raise TypeError(f"should_hit needs a Hand, not {hand!r}.")
    require_card(upcard)
    held, up = _numbers(hand.cards), low_points(upcard)
    return _should_hit(held, up, both_bust_ties, hits_soft_17)


@lru_cache(maxsize=50_000)
def _should_hit(held: Cards, upcard: int, both_bust_ties: bool, hits_soft_17: bool) -> bool:
    require_switches(both_bust_ties=both_bust_ties, hits_soft_17=hits_soft_17)
    seen = Counter((*held, upcard))
    _require_known(seen)
    if sum(held) >= LIMIT:
        return False
    # A deck that someone made up may hold five aces.
    decks = max(ceil(count / _ONE_DECK[card]) for card, count in seen.items())
    hit, stand = _fresh_odds(upcard, decks, both_bust_ties, hits_soft_17).values(held)
    return hit > stand


@lru_cache(maxsize=20)
def _fresh_odds(upcard: int, decks: int, both_bust_ties: bool, hits_soft_17: bool) -> Odds:
    """Every hand against one up card shares the same working."""
    unseen = sorted([*_ONE_DECK.elements()] * decks)
    unseen.remove(upcard)
    return Odds((), upcard, tuple(unseen), both_bust_ties, hits_soft_17)


def _require_known(cards: Iterable[int]) -> None:
    for points in cards:
        if points not in _ONE_DECK:
            raise ValueError(
                f"The coach cannot count a card worth {points!r}. "
                "Blackjack is played without jokers, and a face card is worth 10."
            )


def _numbers(cards: Iterable[Card]) -> Cards:
    return tuple(sorted([low_points(card) for card in cards]))
