"""The inline tables, played through a real room."""

import asyncio

import pytest

from cardlib import SUITS, Player
from grading.room.student import carrier
from tests.cardlib.ui.player import labelled, press, text
from tests.rooms import RunningRoom, eventually

STACKED = """\
from cardlib import parse_cards
from cardlib.ui._blackjack import session
from grading.room.host import games
games.TURN_SECONDS = games.DEAL_SECONDS = 600
session.deck_for_game = lambda *_: parse_cards("7H JH 10D JD 3H 7C 10C")
"""


class Bold(Player):
    def wants_card(self, upcard):
        assert str(upcard) == "7♣"
        return self.hand.total < 17


def endless(hand, upcard):
    while True:
        pass


@pytest.mark.parametrize("bot", [Bold("Bot"), endless])
def test_a_bot_plays_its_owners_seat_and_a_broken_one_hands_it_back(student, bot, monkeypatch):
    monkeypatch.setattr("cardlib.ui._inside.watch.CLICK_SECONDS", 0.3)
    with RunningRoom(before=STACKED) as room:
        anas = student(room, "Ana").room.play_blackjack()
        eventually(lambda: "Seated: Ana." in text(anas))
        bos = student(room, "Bo").room.play_blackjack(bot)
        eventually(lambda: "Seated: Ana, Bo." in text(anas))
        press(anas, "Deal")
        press(bos, "Deal")
        eventually(lambda: "Your turn" in text(anas))
        assert "[face-down card][7 of clubs]" in text(anas)
        press(anas, "Stand")
        if bot is endless:
            eventually(lambda: "so it was stopped" in text(bos))
            press(bos, "Hit")
        eventually(lambda: "both have 17" in text(anas) and "bust with 23" in text(anas))
    eventually(lambda: "You are not in the room" in text(anas))


def test_what_is_no_bot_is_refused(room, student):
    ana = student(room)
    for bot, reason in [(Bold, "is a class"), ("Bold", "A bot is a Player")]:
        with pytest.raises(ValueError, match=reason):
            ana.room.play_blackjack(bot)


def test_a_race_is_played_to_its_end_and_dealt_again(room, student):
    ana = student(room)
    table = ana.room.play_house_of_cards()
    eventually(lambda: "Cards left 55" in text(table))
    assert not labelled(table, "Hint") and not labelled(table, "New game")
    for count in range(1, 57):
        before = text(table)
        press(table, next(f"Place on {s}" for s in SUITS if labelled(table, f"Place on {s}")))
        eventually(lambda: len(ana.news["race"]["moves"]) == count)  # noqa: B023
        carrier.start(asyncio.sleep(0)).result()  # by then it is drawn
        assert text(table) != before
        if "You lost" in text(table):
            break
    assert f"1 lost Nobody has won yet. The longest game has placed {count} " in room.projector()
    room.press("New deal")
    eventually(lambda: "Cards left 55" in text(table))
