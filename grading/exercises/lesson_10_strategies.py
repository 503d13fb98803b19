"""Lesson 10: a bot for each game, which must play legally and clearly beat a weak baseline.

The deals are fixed, so a grade never depends on the grader's seed. Each time factor allows
a bot at least 1,000 lines a decision, as the lesson promises. The bars forgive an illegal
answer, which has already cost the points for legal play.
"""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlib import (
    SUITS,
    Card,
    Hand,
    House,
    best_house,
    parse_cards,
    should_hit,
    simulate_blackjack,
    simulate_house_of_cards,
    win_chances,
)
from cardlib.house_of_cards._view import GameView
from cardlib.house_of_cards.rules import TARGET
from grading import fail
from grading.exercises._10_objects import LESSON, compares_with_number

__all__ = ["LESSON"]

SEED = 10
SPEED_HINT = "If the check stopped your bot and no loop is endless, make it do less each time."


def _fix_luck() -> None:
    """Give a bot that uses `random` the same luck in the notebook as in the grader."""
    random.seed(SEED)


blackjack_bot = LESSON.exercise("blackjack_bot", "blackjack_bot", reference=should_hit)


def _answers(bot: Any, rounds: int) -> set[bool]:
    answers = set()

    def watched(hand: Hand, upcard: Card) -> Any:
        answer = bot(hand, upcard)
        answers.add(bool(answer))
        return answer

    simulate_blackjack(watched, rounds, SEED)
    return answers


@blackjack_bot.check(
    cases=[{"seed": SEED}],
    time_factor=15,
    hints=[
        "The bot makes one decision, so it needs no loop. It is asked again after each card.",
        "Every way through the function must end in `return`, with `True` or `False`.",
    ],
)
def answers_legally(blackjack_bot: Any, seed: int) -> None:
    """It answers True on some hands, False on the others, and nothing else."""
    _fix_luck()
    simulate_blackjack(blackjack_bot, 300, seed=seed)
    if len(_answers(blackjack_bot, 300)) == 1:
        fail("Your bot gave the same answer every time in these rounds.")


def _blackjack_rate(bot: Any) -> float:
    _fix_luck()
    result = simulate_blackjack(lambda hand, upcard: bool(bot(hand, upcard)), 5000, SEED)
    return (result.wins + result.ties / 2) / 5000


@blackjack_bot.check(
    points=4,
    time_factor=60,
    hints=[
        "When can a card not hurt you? When is it almost sure to? Start with those two cases.",
        f"The chart of limits shows which totals are worth drawing on. {SPEED_HINT}",
    ],
)
def beats_never_draw(blackjack_bot: Any) -> None:
    """It reaches 43% in 5,000 rounds, clearly above never_draw."""
    _rate = _blackjack_rate(blackjack_bot)
    if _rate < 0.43:
        fail(
            f"Your bot's rate is {_rate:.2%}, with a tie as half a win. For the counts, run "
            f"`simulate_blackjack(blackjack_bot, 5000, seed={SEED})`."
        )


def _uncalled(methods: str) -> str:
    """A pattern for a condition that names one of these methods, and does not call it."""
    return rf"^[^#\n]*\b(?:if|elif|and|or|not) [^#\n]*\.({methods})(?:\s*[:\]]| (?:and|or|else)\b)"


def _explain_uncalled(source: str, methods: str) -> str:
    found = re.search(_uncalled(methods), source, re.MULTILINE)
    if found is None:
        return ""
    return (
        f"Without parentheses, `{found[1]}` is the method itself: it does not run, and an `if` "
        "always counts it as true."
    )


def _returned_none(error: object) -> bool:
    return isinstance(error, ValueError) and " returned None in " in str(error)


@blackjack_bot.mistake(look=_uncalled("is_soft|is_bust"))
def hand_method_not_called(blackjack_bot: Any, source: str) -> str:
    """A method is named but not called."""
    return _explain_uncalled(source, "is_soft|is_bust")


@blackjack_bot.mistake()
def no_answer(blackjack_bot: Any, error: object) -> bool:
    """On some hands the bot returns nothing. Python gives `None` when a function ends without
    reaching a `return`. Printing an answer does not return it.
    """
    return _returned_none(error)


@blackjack_bot.mistake(look=r"\.(total|points)\s*\(")
def number_called(blackjack_bot: Any, error: object, source: str) -> bool:
    """A property is called like a method. `total` and `points` take no parentheses."""
    called = re.search(r"\.(total|points)\s*\(", source)
    return bool(called) and "'int' object is not callable" in str(error)


@blackjack_bot.mistake()
def object_for_number(blackjack_bot: Any, error: object) -> bool:
    """A hand or a card is compared with a number. Compare `hand.total` or `upcard.points`."""
    return compares_with_number(error, "Hand") or compares_with_number(error, "Card")


@blackjack_bot.mistake(look=r"\.rank\b")
def rank_for_points(blackjack_bot: Any, error: object, source: str) -> bool:
    """A rank is compared with a number. `rank` is text, such as "K". The number is `points`."""
    return ".rank" in source and compares_with_number(error, "str")


@blackjack_bot.mistake(beats_never_draw)
def wrong_way_round(blackjack_bot: Any) -> bool:
    """The bot stands on low hands and draws on high ones. `True` means "give me a card"."""
    hands = [Hand(parse_cards(text)) for text in ("2S 3H", "KS QH")]
    upcards = parse_cards("2C 4C 6C 8C 10C AC")
    return all(
        [blackjack_bot(hand, upcard) for hand in hands] == [False, True] for upcard in upcards
    )


house_bot = LESSON.exercise("house_bot", "house_bot", reference=(best_house, win_chances))


def _house_wins(bot: Any, games: int) -> int:
    """Count the bot's wins. Where it has no legal answer, the baseline moves for it."""

    def forgiven(game: GameView) -> str:
        open_suits = [suit for suit in SUITS if not game.houses[suit].is_closed()]
        with suppress(AttributeError, LookupError, NameError, StopIteration, TypeError, ValueError):
            return open_suits[open_suits.index(bot(game))]
        return open_suits[0]

    _fix_luck()
    return simulate_house_of_cards(forgiven, games, SEED).wins


@house_bot.check(
    points=2,
    cases=[{"seed": SEED}],
    time_factor=30,
    hints=[
        "The message shows the table when it went wrong. Follow your code by hand from there.",
        "There must be an answer even when no house has room, or a joker's own house is closed. "
        "`first_open` always finds one.",
    ],
)
def picks_open_houses(house_bot: Any, seed: int) -> None:
    """It always returns the suit of an open house."""
    _fix_luck()
    simulate_house_of_cards(house_bot, 50, seed=seed)


@house_bot.check(
    points=5,
    time_factor=80,
    hints=[
        "Add the three ideas one at a time, in order. Each goes above your last resort.",
        "Give each idea a loop of its own, so that every house is tried for 31 before any is "
        f"picked just for having room. {SPEED_HINT}",
    ],
)
def beats_first_open(house_bot: Any) -> None:
    """It wins at least 10 of 200 games, clearly above first_open."""
    # The short run is the start of the long one, and is enough for most bots.
    if _house_wins(house_bot, 40) < 10 and (_wins := _house_wins(house_bot, 200)) < 10:
        fail(
            f"Your bot won {_wins} of the 200 games in "
            f"`simulate_house_of_cards(house_bot, 200, seed={SEED})`."
        )


@house_bot.mistake(look=_uncalled("is_joker|is_closed"))
def house_method_not_called(house_bot: Any, source: str) -> str:
    """A method is named but not called."""
    return _explain_uncalled(source, "is_joker|is_closed")


@house_bot.mistake()
def no_suit(house_bot: Any, error: object) -> bool:
    """Sometimes the bot returns nothing. When none of your `if`s is true, the function ends
    without reaching a `return`. It needs a last resort.
    """
    return _returned_none(error)


@house_bot.mistake()
def house_for_suit(house_bot: Any, error: object) -> bool:
    """The bot returns a house, not its suit. Every house has a `suit`."""
    return isinstance(error, ValueError) and " returned <House of " in str(error)


@house_bot.mistake(look=r"\bin\s+\w+\.houses\s*[:\]]")
def suit_for_house(house_bot: Any, error: object) -> bool:
    """A suit is used as if it were a house. A loop over `game.houses` gives the keys, which are
    the suits. The house itself is `game.houses[suit]`.
    """
    pattern = r"'str' object has no attribute '(total|is_closed|cards)'"
    return isinstance(error, AttributeError) and re.match(pattern, str(error)) is not None


@house_bot.mistake()
def joker_on_closed_house(house_bot: Any, error: object) -> bool:
    """A joker is sent to its own house after that has closed. The game is lost either way, but
    the bot must still name an open house.
    """
    pattern = r"returned '(\w+)' in game \d+, with (Joker.) to place.*That house is closed"
    found = re.search(pattern, str(error))
    return found is not None and found[2] == str(Card("joker", found[1]))


def _first_slip(bot: Any, is_better: Callable[[Card, House, House], bool]) -> str:
    """Describe the first move for which `is_better(card, other, chosen)` finds an open house."""
    slips: list[str] = []

    def watched(game: GameView) -> Any:
        # Taken first, since a bot may try out moves on its copy of the table.
        card, houses = game.card, GameView(game, []).houses
        assert card is not None
        suit = bot(game)
        slips.extend(
            f"it put {card} on {suit} (total {houses[suit].total}), "
            f"when {other.suit} was open with a total of {other.total}"
            for other in houses.values()
            if not other.is_closed() and is_better(card, other, houses[suit])
        )
        return suit

    _fix_luck()
    simulate_house_of_cards(watched, 3, SEED)
    return f"In one game {slips[0]}." if slips else ""


@house_bot.mistake(beats_first_open)
def joker_astray(house_bot: Any) -> str:
    """A joker goes to the wrong house."""
    slip = _first_slip(
        house_bot,
        lambda card, other, chosen: card.is_joker() and chosen.suit != card.suit == other.suit,
    )
    return slip and f"A joker on the wrong house loses at once. {slip}"


def _closes(card: Card, house: House) -> bool:
    return house.total + card.points > TARGET


def _makes_31(card: Card, house: House) -> bool:
    return house.total + card.points == TARGET


@house_bot.mistake(beats_first_open)
def closes_needlessly(house_bot: Any) -> str:
    """A house is closed while another has room."""
    slip = _first_slip(
        house_bot, lambda card, other, chosen: _closes(card, chosen) and not _closes(card, other)
    )
    return slip and f"Your bot closes a house while another has room. {slip}"


@house_bot.mistake(beats_first_open)
def passes_up_31(house_bot: Any) -> str:
    """A chance to make 31 is passed up."""
    slip = _first_slip(
        house_bot,
        lambda card, other, chosen: _makes_31(card, other) and not _makes_31(card, chosen),
    )
    return slip and f"Your bot passes up chances to make 31, which would empty a house. {slip}"
