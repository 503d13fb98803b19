"""Lesson 10: a bot for each game, which must play legally and clearly beat a weak baseline.

The deals are fixed, so a grade never depends on the grader's seed. Each time factor allows
a bot at least 1,000 lines a decision, as the lesson promises. The bars forgive an illegal
answer, which has already cost the points for legal play.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlib import (
    SUITS,
    Card,
    House,
    HouseOfCards,
    best_house,
    simulate_house_of_cards,
    win_chances,
)
from cardlib.house_of_cards.rules import TARGET
from cardlib.house_of_cards.view import GameView
from grading import fail
from grading.exercises._10_blackjack import LESSON
from grading.exercises._10_bots import (
    NUMBER_CALLED,
    SEED,
    SPEED_HINT,
    calls_a_number,
    explain_uncalled,
    returned,
    uncalled,
)
from grading.exercises._10_bots import fix_luck as _fix_luck  # the _ hides it from examples

__all__ = ["LESSON"]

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
        "Add the three ideas one at a time, in order. Each goes above your last resort, "
        "which must not be indented into a loop.",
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


@house_bot.mistake(look=uncalled("is_joker|is_closed"))
def house_method_not_called(house_bot: Any, source: str) -> str:
    """A method is named but not called."""
    return explain_uncalled(source, "is_joker|is_closed")


@house_bot.mistake(picks_open_houses, look=r"\.add\(")
def places_the_card(house_bot: Any, error: object) -> bool:
    """The bot puts the card on a house itself, and sometimes gives no suit. That changes only
    its own copy of the table, where it can even close the last house. The bot only has to choose:
    always return a suit, and the game places the card.
    """
    if not returned(error, "None in "):
        return False
    game = GameView(HouseOfCards(seed=SEED), [])
    house_bot(game)
    return any(house.cards for house in game.houses.values())


@house_bot.mistake(look=r"return first_open *$")
def function_for_suit(house_bot: Any, error: object) -> bool:
    """The bot returns a function, not that function's answer. To get the answer, call it with
    the game in parentheses.
    """
    return returned(error, "<function ")


@house_bot.mistake()
def card_for_points(house_bot: Any, error: object) -> bool:
    """A whole card is added to a number. The number to add is the card's `points`."""
    return bool(re.search(r"for \+: ('int' and 'Card'|'Card' and 'int')", str(error)))


@house_bot.mistake(look=NUMBER_CALLED)
def house_number_called(house_bot: Any, error: object, source: str) -> bool:
    """A property is called like a method. `total` and `points` take no parentheses."""
    return calls_a_number(error, source)


@house_bot.mistake()
def no_suit(house_bot: Any, error: object) -> bool:
    """Sometimes the bot returns nothing. When none of your `if`s is true, the function ends
    without reaching a `return`. It needs a last resort.
    """
    return returned(error, "None in ")


@house_bot.mistake()
def house_for_suit(house_bot: Any, error: object) -> bool:
    """The bot returns a house, not its suit. Every house has a `suit`."""
    return returned(error, "<House of ")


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
