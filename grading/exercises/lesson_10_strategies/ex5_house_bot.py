"""house_bot: edition 1's strategy for House of Cards, which was a function."""

from typing import Any

import cardlib
from cardlib import simulate_house_of_cards
from grading.checking import Exercise, fail
from grading.exercises.lesson_10_strategies import bots
from grading.exercises.lesson_10_strategies import house_slips as slips
from grading.exercises.lesson_10_strategies.bots import SEED, SPEED_HINT
from grading.exercises.lesson_10_strategies.bots import fix_luck as _fix_luck  # not in examples
from grading.exercises.lesson_10_strategies.house_slips import wins_of as _house_wins

house_bot = Exercise(
    "house_bot", "house_bot", reference=(cardlib.best_house, cardlib.win_chances), retired=True
)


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


house_bot.mistake(look=slips.UNCALLED, wrong={"is_joker()": "is_joker"})(
    slips.house_method_not_called
)
house_bot.mistake(
    picks_open_houses,
    look=r"\.add\(",
    wrong="def house_bot(game): game.houses['spades'].add(game.card)",
)(slips.places_the_card)
house_bot.mistake(look=r"return first_open *$", wrong={"first_open(game)": "first_open"})(
    slips.function_for_suit
)
house_bot.mistake(wrong={".points ==": " =="})(slips.card_for_points)
house_bot.mistake(look=bots.NUMBER_CALLED, wrong={"points ==": "points() =="})(
    slips.house_number_called
)
house_bot.mistake(wrong={"return first_open(game)": ""})(slips.no_suit)
house_bot.mistake(wrong={"return card.suit": "return game.houses[card.suit]"})(slips.house_for_suit)
house_bot.mistake(
    look=slips.LOOP_OVER_HOUSES,
    wrong={"game.houses[suit].total + card.points ==": "suit.total =="},
)(slips.suit_for_house)
house_bot.mistake(wrong={" and not game.houses[card.suit].is_closed()": ""})(
    slips.joker_on_closed_house
)
house_bot.mistake(beats_first_open, wrong={"card.is_joker()": "False"})(slips.joker_astray)
house_bot.mistake(beats_first_open, wrong={"< 31": "< 0"})(slips.closes_needlessly)
house_bot.mistake(
    beats_first_open,
    wrong={
        "== 31": "< 0",
        "first_open(game)": "min(SUITS, key=lambda suit: game.houses[suit].total)",
        "< 31": "< 0",
    },
)(slips.passes_up_31)
