"""The tables, decks and rounds that a student's Blackjack is tried on."""

import random

import cardlib
from cardlib import Card, Deck, parse_cards
from grading.checking.declarations import Case

_NAMES = ["Ana", "Bo", "Chidi", "Dee", "Eli", "Fay", "Gus", "Hal"]


class StackedDeck(Deck):
    """A deck that stays in order, so that luck decides no grade for a game that shuffles."""

    def shuffle(self, rng: random.Random | None = None) -> None:
        """Leave the cards as they are."""


def tables(rng: random.Random) -> list[Case]:
    return [{"names": ["Bo", "Ana"]}, *({"names": rng.sample(_NAMES, size)} for size in (1, 7))]


def deals(rng: random.Random) -> list[Case]:
    cards = rng.sample(list(Deck()), 18)
    return [
        {"names": ["Ana"], "cards": parse_cards("2S 3H 4D 5C")},
        {"names": ["Bo", "Ana"], "cards": parse_cards("9S 3H KD 5C 2H 7S")},
        {"names": _NAMES[:7], "cards": cards},
    ]


def finished_round(
    names: list[str], cards: list[Card], moves: list[str]
) -> cardlib.Blackjack | None:
    """The finished round, or None if these moves do not make one."""
    try:
        game = cardlib.Blackjack(names, cards)
        for move in moves:
            getattr(game, move)()
    except (ValueError, IndexError):
        return None
    return game if game.current is None else None


def rounds(rng: random.Random) -> list[Case]:
    # Between them the fixed rounds meet every rule, so that no grade depends on the random one.
    fixed = [
        (2, "7H JH 10D JD 3H 7C 10C", "stand hit"),
        (3, "KS AS 2H 6D QS KH 3D 10C 2C 6C", "hit stand stand"),
        (4, "KS 5H AS 9H AH 9S 6H 9D 9C 6D KD", "stand hit stand stand stand"),
        (1, "KS 2H 6S 3H 9C 4D 7D KD", "hit"),
        (2, "KS KH KD 9S QH 5D AC AD 4C", "stand hit stand"),
    ]
    cases: list[Case] = [
        {"names": _NAMES[:size], "cards": parse_cards(f"{deck} 2D 3S"), "moves": moves.split()}
        for size, deck, moves in fixed
    ]
    cards = rng.sample(list(Deck()), 52)
    game, moves = cardlib.Blackjack(_NAMES[:7], cards), []
    while game.current is not None:
        moves.append("hit" if game.current.hand.total < rng.randint(10, 17) else "stand")
        getattr(game, moves[-1])()
    used = sum(len(player.hand.cards) for player in [*game.players, game.dealer])
    return [*cases, {"names": _NAMES[:7], "cards": cards[: used + 2], "moves": moves}]
