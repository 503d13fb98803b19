"""What keeps a round sound: no seat that cannot be played, and no move that is half made."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from typing import Any

from cardlib.blackjack.hand import Hand
from cardlib.cards import JOKER
from cardlib.deck import Deck


def list_of_seats(players: Iterable[Any]) -> list[Any]:
    """Copy some names and players into a new list."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise ValueError(f"Give a list of players, such as ['Ana', 'Bo'], not {players!r}.")
    return list(players)


def refuse_class(player: object) -> None:
    if isinstance(player, type):
        raise ValueError(f"{player.__name__} is a class. Call it to make a player for the table.")


def require_playable(players: list[Any], dealer: object, deck: Deck) -> None:
    for player in [*players, dealer]:
        refuse_class(player)
        for name in ("name", "hand", "take", "wants_card"):
            if not hasattr(player, name):
                raise ValueError(f"{player!r} cannot sit at the table: it has no {name!r}.")
    names = [player.name for player in players]
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"Two players are called {name!r}. Give each a different name.")
    if any(player is dealer for player in players):
        raise ValueError("The dealer cannot also sit in a player's seat.")
    if any(card.rank == JOKER for card in deck):
        raise ValueError("Blackjack is played without jokers, and this deck holds one.")
    needed = 2 * (len(players) + 1)
    if len(deck) < needed:
        raise ValueError(f"The deal needs {needed} cards, but the deck has {len(deck)}.")


def all_or_nothing(move: Callable[[Any], None]) -> Callable[[Any], None]:
    """Undo a move that fails half way, because a short deck ran out or a bot raised."""

    @wraps(move)
    def careful_move(game: Any) -> None:
        state = dict(vars(game))
        decks = {name: list(deck) for name, deck in state.items() if isinstance(deck, Deck)}
        hands = [(player, list(player.hand.cards)) for player in [*game.players, game.dealer]]
        try:
            move(game)
        except BaseException:
            vars(game).update(state, **{name: Deck(cards) for name, cards in decks.items()})
            for player, cards in hands:
                with suppress(AttributeError):  # a student's `hand` may be read-only
                    if list(player.hand.cards) != cards:
                        player.hand = Hand(cards)
            raise

    return careful_move
