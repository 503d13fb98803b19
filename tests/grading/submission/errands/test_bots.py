"""Bots play a tournament's deals in the sandbox."""

from dataclasses import replace

import pytest

from grading.catalog import load_lessons
from grading.submission.errands import bots
from grading.submission.job import Errand, Job, Limits
from grading.submission.notebook_file import Cell
from grading.submission.process.pool import Pool, Settings

LESSON = "10_strategies"
BLACKJACK = replace(bots.CONTESTS["blackjack"], games=300)


def bot_that(on_twenty):
    names = {}
    exec(
        "def bot(hand, upcard):\n"
        f"    if hand.total == 20:\n        {on_twenty}\n"
        "    return hand.total < 17",
        names,
    )
    return bots.guarded(BLACKJACK, names["bot"])


def test_the_same_bot_meets_the_same_deals():
    first, second, other = (bots.play(BLACKJACK, bot_that("pass"), seed) for seed in (1, 1, 2))
    assert first == second != other
    assert first.forfeits == 0 < first.wins


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return None", "blackjack_bot returned None"),
        ("raise SystemExit", "SystemExit"),
        ("while True: hand = hand", "still running"),
    ],
)
def test_a_slip_loses_only_the_games_where_it_happens(slip, cause, monkeypatch):
    monkeypatch.setattr(bots, "LINES_A_DECISION", 500)
    twenties = []

    def counting(hand, upcard):
        twenties.append(hand.total == 20)
        return hand.total < 17

    sound = bots.play(BLACKJACK, counting, 1)
    tally = bots.play(BLACKJACK, bot_that(slip), 1)
    assert tally.forfeits == sum(twenties) > 0
    assert sound.wins - tally.forfeits <= tally.wins < sound.wins
    assert cause in tally.cause


def test_a_bot_that_keeps_looping_forfeits_the_rest(monkeypatch):
    monkeypatch.setattr(bots, "LINES_A_DECISION", 500)
    monkeypatch.setattr(bots, "MOST_STOPS", 2)
    assert 200 < bots.play(BLACKJACK, bot_that("while True: hand = hand"), 1).forfeits < 300


def found_in(*sources):
    with Pool(load_lessons(only=LESSON), Settings()) as pool:
        job = Job(LESSON, [Cell("code", source) for source in sources], Limits(), 0)
        return pool.run_errand(job, Errand("bots", 1)).found


def test_a_bot_that_ends_python_forfeits_only_its_own_contest():
    found = found_in(
        "import os\ndef blackjack_bot(hand, upcard):\n    os._exit(0)",
        "class AimingBot:\n"
        "    def __init__(self, aim):\n        self.aim = aim\n"
        "    def __call__(self, game):\n"
        "        return next(s for s, house in game.houses.items() if not house.is_closed())",
    )
    assert found["blackjack"]["forfeits"] == bots.CONTESTS["blackjack"].games
    assert found["house_of_cards"]["forfeits"] == 0


def test_a_bot_that_asks_the_coach_is_not_entered():
    source = "import cardlib\ndef blackjack_bot(*table):\n    return cardlib.should_hit(*table)"
    assert found_in(source) == {}
