"""Counting a House of Cards bot's wins, and the mistakes that such a bot invites."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlib import SUITS, Card, House, simulate_house_of_cards
from cardlib.house_of_cards.rules import TARGET
from cardlib.house_of_cards.view import GameView
from grading.exercises.lesson_10_strategies import bots
from grading.exercises.lesson_10_strategies.bots import SEED, fix_luck

UNCALLED = bots.uncalled("is_joker|is_closed")
LOOP_OVER_HOUSES = r"\bin\s+\w+\.houses\s*[:\]]"


def wins_of(bot: Any, games: int) -> int:
    """Count the bot's wins. Where it has no legal answer, the baseline moves for it."""

    def forgiven(game: GameView) -> str:
        open_suits = [suit for suit in SUITS if not game.houses[suit].is_closed()]
        with suppress(AttributeError, LookupError, NameError, StopIteration, TypeError, ValueError):
            return open_suits[open_suits.index(bot(game))]
        return open_suits[0]

    fix_luck()
    return simulate_house_of_cards(forgiven, games, SEED).wins


def house_method_not_called(answer: Any, source: str) -> str:
    """A method is named but not called."""
    return bots.explain_uncalled(source, "is_joker|is_closed")


def function_for_suit(answer: Any, error: object) -> bool:
    """The bot returns a function, not that function's answer. To get the answer, call it with
    the game in parentheses.
    """
    return bots.returned(error, "<function ")


def card_for_points(answer: Any, error: object) -> bool:
    """A whole card is added to a number. The number to add is the card's `points`."""
    return bool(re.search(r"for \+: ('int' and 'Card'|'Card' and 'int')", str(error)))


def no_suit(answer: Any, error: object) -> bool:
    """Sometimes the bot returns nothing. When none of your `if`s is true, the function ends
    without reaching a `return`. It needs a last one, outside every `if` and loop.
    """
    return bots.returned(error, "None in ")


def house_for_suit(answer: Any, error: object) -> bool:
    """The bot returns a house, not its suit. Every house has a `suit`."""
    return bots.returned(error, "<House of ")


def suit_for_house(answer: Any, error: object) -> bool:
    """A suit is used as if it were a house. A loop over `game.houses` gives the keys, which are
    the suits. The house itself is `game.houses[suit]`.
    """
    pattern = r"'str' object has no attribute '(total|is_closed|cards)'"
    return isinstance(error, AttributeError) and re.match(pattern, str(error)) is not None


def joker_on_closed_house(answer: Any, error: object) -> bool:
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

    fix_luck()
    simulate_house_of_cards(watched, 3, SEED)
    return f"In one game {slips[0]}." if slips else ""


def _room_after(card: Card, house: House) -> int:
    return TARGET - house.total - card.points


def closes_needlessly(answer: Any) -> str:
    """A house is closed while another has room."""
    slip = _first_slip(
        answer(21),
        lambda card, other, chosen: _room_after(card, chosen) < 0 <= _room_after(card, other),
    )
    return slip and f"Your bot closes a house while another has room. {slip}"
