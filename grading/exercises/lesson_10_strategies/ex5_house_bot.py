"""house_bot: a strategy for House of Cards that beats taking the first open house."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cardlib
from cardlib import SUITS, Card, House, HouseOfCards, simulate_house_of_cards
from cardlib.house_of_cards.rules import TARGET
from cardlib.house_of_cards.view import GameView
from grading.checking import Exercise, fail
from grading.exercises.lesson_10_strategies import bots
from grading.exercises.lesson_10_strategies.bots import SEED, SPEED_HINT
from grading.exercises.lesson_10_strategies.bots import fix_luck as _fix_luck  # not in examples

house_bot = Exercise("house_bot", "house_bot", reference=(cardlib.best_house, cardlib.win_chances))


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


@house_bot.mistake(look=bots.uncalled("is_joker|is_closed"), wrong={"is_joker()": "is_joker"})
def house_method_not_called(house_bot: Any, source: str) -> str:
    """A method is named but not called."""
    return bots.explain_uncalled(source, "is_joker|is_closed")


@house_bot.mistake(
    picks_open_houses,
    look=r"\.add\(",
    wrong="def house_bot(game): game.houses['spades'].add(game.card)",
)
def places_the_card(house_bot: Any, error: object) -> bool:
    """The bot puts the card on a house itself, and sometimes gives no suit. That changes only
    its own copy of the table, where it can even close the last house. The bot only has to choose:
    always return a suit, and the game places the card.
    """
    if not bots.returned(error, "None in "):
        return False
    game = GameView(HouseOfCards(seed=SEED), [])
    house_bot(game)
    return any(house.cards for house in game.houses.values())


@house_bot.mistake(look=r"return first_open *$", wrong={"first_open(game)": "first_open"})
def function_for_suit(house_bot: Any, error: object) -> bool:
    """The bot returns a function, not that function's answer. To get the answer, call it with
    the game in parentheses.
    """
    return bots.returned(error, "<function ")


@house_bot.mistake(wrong={".points ==": " =="})
def card_for_points(house_bot: Any, error: object) -> bool:
    """A whole card is added to a number. The number to add is the card's `points`."""
    return bool(re.search(r"for \+: ('int' and 'Card'|'Card' and 'int')", str(error)))


@house_bot.mistake(look=bots.NUMBER_CALLED, wrong={"points ==": "points() =="})
def house_number_called(house_bot: Any, error: object, source: str) -> bool:
    """A property is called like a method. `total` and `points` take no parentheses."""
    return bots.calls_a_number(error, source)


@house_bot.mistake(wrong={"return first_open(game)": ""})
def no_suit(house_bot: Any, error: object) -> bool:
    """Sometimes the bot returns nothing. When none of your `if`s is true, the function ends
    without reaching a `return`. It needs a last resort.
    """
    return bots.returned(error, "None in ")


@house_bot.mistake(wrong={"return card.suit": "return game.houses[card.suit]"})
def house_for_suit(house_bot: Any, error: object) -> bool:
    """The bot returns a house, not its suit. Every house has a `suit`."""
    return bots.returned(error, "<House of ")


@house_bot.mistake(
    look=r"\bin\s+\w+\.houses\s*[:\]]",
    wrong={"game.houses[suit].total + card.points ==": "suit.total =="},
)
def suit_for_house(house_bot: Any, error: object) -> bool:
    """A suit is used as if it were a house. A loop over `game.houses` gives the keys, which are
    the suits. The house itself is `game.houses[suit]`.
    """
    pattern = r"'str' object has no attribute '(total|is_closed|cards)'"
    return isinstance(error, AttributeError) and re.match(pattern, str(error)) is not None


@house_bot.mistake(wrong={" and not game.houses[card.suit].is_closed()": ""})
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


@house_bot.mistake(beats_first_open, wrong={"card.is_joker()": "False"})
def joker_astray(house_bot: Any) -> str:
    """A joker goes to the wrong house."""
    slip = _first_slip(
        house_bot,
        lambda card, other, chosen: card.is_joker() and chosen.suit != card.suit == other.suit,
    )
    return slip and f"A joker on the wrong house loses at once. {slip}"


def _room_after(card: Card, house: House) -> int:
    return TARGET - house.total - card.points


@house_bot.mistake(beats_first_open, wrong={"< 31": "< 0"})
def closes_needlessly(house_bot: Any) -> str:
    """A house is closed while another has room."""
    slip = _first_slip(
        house_bot,
        lambda card, other, chosen: _room_after(card, chosen) < 0 <= _room_after(card, other),
    )
    return slip and f"Your bot closes a house while another has room. {slip}"


@house_bot.mistake(
    beats_first_open,
    wrong={
        "== 31": "< 0",
        "first_open(game)": "min(SUITS, key=lambda suit: game.houses[suit].total)",
        "< 31": "< 0",
    },
)
def passes_up_31(house_bot: Any) -> str:
    """A chance to make 31 is passed up."""
    slip = _first_slip(
        house_bot,
        lambda card, other, chosen: _room_after(card, other) == 0 != _room_after(card, chosen),
    )
    return slip and f"Your bot passes up chances to make 31, which would empty a house. {slip}"
