"""The room's rules, on a clock that the test moves."""

import socket
from types import SimpleNamespace

import msgspec
import pytest

from cardlib import SUITS, HouseOfCards, best_house, parse_cards
from cardlib.deck import deck_for_game
from cardlib.ui._blackjack import session
from grading.catalog import load_lessons
from grading.room.host import address, games, meeting, members, overview
from grading.room.host.messages import Checked, Message, Report
from grading.room.protocol import Refusal

CODE = "ABC-DEF"


class Class:
    def __init__(self):
        self.time = members.now()
        self.meeting = meeting.Meeting(CODE, load_lessons(only="03_deck"))

    def say(self, name, move="", step=None, code=CODE, ip="ip", key=None, report=None):
        message = Message(code, key or name, name, move=move, report=report)
        member = self.meeting.members.admit(message, ip)
        member.listeners = 1
        table = self.meeting.news_for(member)["table"]
        message.step = step if step is not None else table["step"] if table else 0
        self.meeting.hear(member, message)
        return msgspec.json.decode(msgspec.json.encode(self.meeting.news_for(member)))

    def wait(self, seconds):
        self.time += seconds
        self.meeting.tick()

    def drop(self, key):
        self.meeting.members.by_key[key].listeners = 0
        self.wait(members.GRACE_SECONDS + 1)


@pytest.fixture
def class_(monkeypatch):
    made = Class()
    for module in (members, games, meeting, overview):
        monkeypatch.setattr(module, "now", lambda: made.time)
    deck = parse_cards("7H JH 10D JD 3H 7C 10C")
    monkeypatch.setattr(session, "deck_for_game", lambda *_: deck)
    made.meeting.race._cards = list(deck_for_game(None, 1, jokers=True))
    return made


def deal_to_ana_and_bo(class_):
    for name, move in [("Ana", "sit"), ("Bo", "sit"), ("Ana", "deal")]:
        assert class_.say(name, move)["table"]["round"] == 0
    return class_.say("Bo", "deal")


def results(news):
    return [seat["result"] for seat in news["table"]["view"]["seats"]]


def test_a_round_hides_the_dealers_card_and_nobody_moves_for_another(class_):
    hidden = str({"rank": "10", "suit": "diamonds"})
    dealt = deal_to_ana_and_bo(class_)
    assert class_.say("Bo", "hit") == dealt
    assert class_.say("Ana", "hit", step=0)["table"]["view"] == dealt["table"]["view"]
    stood = class_.say("Ana", "stand")
    assert hidden not in str([dealt, stood]) and stood["table"]["view"]["dealer"]["total"] is None
    over = class_.say("Bo", "hit")
    assert hidden in str(over) and results(over) == ["tie", "lose"]


def test_an_absent_player_stands_after_a_pause_and_loses_the_seat(class_):
    deal_to_ana_and_bo(class_)
    class_.drop("Ana")
    assert not class_.say("Bo")["table"]["is_mine"]
    class_.wait(games.TURN_SECONDS)
    assert results(class_.say("Bo", "hit")) == ["tie", "lose"]
    class_.wait(0)
    assert class_.say("Bo")["table"]["seated"] == ["Bo"]


def test_whoever_takes_a_name_over_gets_no_game_in_play(class_):
    deal_to_ana_and_bo(class_)
    class_.say("Ana", "race")
    class_.drop("Ana")
    assert class_.say("Ana", key="far", ip="other")["name"] == "Ana (2)"
    news = class_.say("Ana", "hit", step=1, key="near")
    assert (news["name"], news["table"], news["race"]["cards"]) == ("Ana", None, [])
    assert len(class_.say("Bo")["table"]["view"]["seats"][0]["cards"]) == 2


def test_a_round_starts_without_those_who_do_not_ask_for_it(class_):
    class_.say("Ana", "sit")
    class_.wait(60)
    assert class_.say("Bo", "deal")["table"]["round"] == 0
    class_.wait(games.DEAL_SECONDS)
    assert [seat["name"] for seat in class_.say("Ana")["table"]["view"]["seats"]] == ["Bo"]


def test_a_class_fills_as_many_tables_as_it_needs(class_):
    numbers = [class_.say(f"S{n}", "sit")["table"]["number"] for n in range(16)]
    assert numbers == [1] * 7 + [2] * 7 + [3] * 2


def race(class_, name, choose):
    game = HouseOfCards(seed=1)
    news = class_.say(name, "race")
    while game.card:
        step = len(news["race"]["moves"])
        assert len(news["race"]["cards"]) == step + 1
        assert news["race"]["cards"][-1] == {"rank": game.card.rank, "suit": game.card.suit}
        game.place(suit := choose(game))
        news = class_.say(name, suit, step)
    return game


def first_open(game):
    return next(suit for suit in SUITS if not game.houses[suit].is_closed())


def test_the_race_is_one_try_at_one_deal_and_only_winners_are_famous(class_):
    won, lost = race(class_, "Ana", best_house), race(class_, "Bo", first_open)
    assert (won.status, lost.status) == ("won", "lost")
    before = class_.say("Bo")
    assert class_.say("Bo", "race") == class_.say("Bo", "hearts", len(before["race"]["moves"]))
    [winner] = overview.Overview(class_.meeting).racers("won")
    assert (winner.name, winner.run.game.score) == ("Ana", won.score)
    class_.meeting.obey({"do": "new_race"})
    assert overview.Overview(class_.meeting).racers("won") == []


def test_the_race_takes_no_illegal_or_repeated_move(class_):
    class_.meeting.race._cards = parse_cards("KH KS KD KC 2H 3H")
    class_.say("Ana", "race")
    for suit, step in [
        ("hearts", 0),
        ("hearts", 0),
        ("cups", 1),
        *(("hearts", n) for n in (1, 2, 3, 4)),
    ]:
        news = class_.say("Ana", suit, step)
    assert news["race"]["moves"] == ["hearts"] * 4


def test_wrong_codes_shut_out_one_address_for_a_minute_but_no_member(class_):
    class_.say("Ana")
    for _ in range(members.MOST_WRONG_CODES):
        with pytest.raises(Refusal, match="is wrong"):
            class_.say("Bo", code="AAA-AAA")
    with pytest.raises(Refusal, match="Too many wrong codes"):
        class_.say("Bo")
    assert class_.say("Ana")["name"] == "Ana" and class_.say("Cy", ip="other")["name"] == "Cy"
    class_.wait(61)
    assert class_.say("Bo")["name"] == "Bo"


def test_a_full_room_says_so(class_):
    for number in range(members.MOST_MEMBERS):
        class_.say(f"S{number}")
    with pytest.raises(Refusal, match="holds 500"):
        class_.say("Ana")


def test_who_is_where_and_who_has_gone_quiet(class_):
    order = list(class_.meeting.lessons["03_deck"].exercises)
    for name, passed in [("Ana", []), ("Bo", order[1:2]), ("Cy", order[1:]), ("Di", order)]:
        done = dict.fromkeys(passed, Checked(1, 1))
        class_.say(name, report=Report("03_deck", "".join(passed[-1:]), done, []))
    class_.wait(overview.QUIET_MINUTES * 60 + 1)
    class_.say("Bo", report=Report("03_deck", "", {}, []))
    rows = overview.Overview(class_.meeting).rows
    assert [row.exercise for row in rows] == [order[0], order[2], order[0], ""]
    assert [row.is_quiet for row in rows] == [True, False, True, False]


def test_the_address_shown_is_the_wifis(monkeypatch):
    found = {"lo0": "127.0.0.1", "utun3": "10.8.0.2", "en0": "192.168.1.20", "en1": "10.0.0.9"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in found.items()}
    status = {name: SimpleNamespace(isup=name != "en1") for name in found}
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(address.psutil, "net_if_stats", lambda: status)
    assert address.network_addresses() == ["192.168.1.20", "10.8.0.2"]
