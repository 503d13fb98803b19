"""Lets a strategy play many games of House of Cards."""

from collections.abc import Callable

from cardlib._trials import counted, name_of, random_numbers, require_strategy
from cardlib.cards import SUITS
from cardlib.deck import Deck
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.view import GameView
from cardlib.summary import Summary

Strategy = Callable[[GameView], str]

LONG_RUN = 1_000
SEEDS = 10**9


def simulate_house_of_cards(
    strategy: Strategy,
    games: int,
    seed: int | None = None,
    *,
    jokers: bool = True,
    six_cards: bool = True,
    progress: bool | None = None,
) -> Summary:
    """Play some games, with ``strategy(game)`` returning the suit of a house for each card.

    With the same ``seed``, every strategy meets the same deals. A run of 1,000 games or more
    shows its progress, unless ``progress`` says otherwise.
    """
    require_strategy(strategy, "game")
    numbers = random_numbers(seed)
    all_cards = sorted(Deck(jokers=jokers))
    wins = 0
    for number in counted(games, "games", progress, LONG_RUN):
        game_seed = int(next(numbers) * SEEDS)
        game = HouseOfCards(seed=game_seed, jokers=jokers, six_cards=six_cards)
        unseen = {(card.rank, card.suit): card for card in all_cards}
        while game.card is not None:
            del unseen[game.card.rank, game.card.suit]
            try:
                suit = strategy(GameView(game, unseen.values()))
            except Exception as error:
                error.add_note(f"{name_of(strategy)} was in {_position(game, number)}.")
                raise
            if suit not in SUITS or game.houses[suit].is_closed():
                raise ValueError(
                    f"{name_of(strategy)} returned {suit!r} in {_position(game, number)}. "
                    + _advice(game, suit)
                )
            game.place(suit)
        wins += game.status == "won"
    return Summary(wins, 0, games - wins)


def _position(game: HouseOfCards, number: int) -> str:
    houses = ", ".join(
        f"{suit} {'closed' if house.is_closed() else house.total}"
        for suit, house in game.houses.items()
    )
    return f"game {number}, with {game.card} to place and {game.cards_left} left ({houses})"


def _advice(game: HouseOfCards, answer: object) -> str:
    choices = " or ".join(repr(suit) for suit in SUITS if not game.houses[suit].is_closed())
    if answer is None:
        return f"Every way through it must end in `return`, here with {choices}."
    if answer in SUITS:
        return f"That house is closed. Return {choices}."
    return f"Return the suit of an open house: {choices}."
