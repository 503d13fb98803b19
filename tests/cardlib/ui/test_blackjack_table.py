import json
import re

import pytest
from ipywidgets.widgets import widget

from cardlib import Dealer, Player, parse_cards
from cardlib.ui import play_blackjack
from tests.cardlib.ui import students
from tests.cardlib.ui.player import control, labelled, markup, press, text

WORKED_ROUND = "7H JH 10D JD 3H 7C 10C"


def table_of(players, cards, **options):
    return play_blackjack(players, deck=parse_cards(cards), **options)


class Careful(Player):
    def wants_card(self, upcard):
        return self.hand.total < 14


class Gossip(students.Blackjack):
    """A correct game whose inner workings touch the hidden card."""

    def hit(self):
        self.worth(self.dealer.hand.cards[0])
        self.dealer_total()
        print(self.dealer.hand.cards[0])
        super().hit()

    def worth(self, card):
        return card.points

    def dealer_total(self):
        return self.dealer.hand.total


class BrokenDealer(Dealer):
    def wants_card(self, upcard):
        raise KeyError(self.hand.total and self.hand.cards[0])


@pytest.mark.parametrize("options", [{}, {"game_class": students.Blackjack}])
def test_the_worked_round(options):
    table = table_of(["张三", "李四"], WORKED_ROUND, **options)
    assert repr(table) == "<Blackjack table: 张三 to play on 17, dealer shows 7♣>"
    assert "Dealer ? [face-down card][7 of clubs]" in text(table)
    press(table, "Stand")
    assert "李四: hit or stand? 张三 stood on 17." in text(table)
    press(table, "Hit")
    assert "The dealer stood on 17 李四 went bust with 23." in text(table)
    assert "= Tied both have 17 won 0, tied 1, lost 0" in text(table)
    assert "✗ Lost bust with 23 won 0, tied 0, lost 1" in text(table)
    assert repr(table) == "<Blackjack table: dealer 17, 张三 tie, 李四 lose>"


@pytest.mark.parametrize(
    ("cards", "move", "options", "verdict"),
    [
        ("KS KC QS 9C", "Stand", {}, "Won 20 beats 19"),
        ("KS KC 8S 9C", "Stand", {}, "Lost 18 is under 19"),
        ("KS KC 8S 6C QD", "Stand", {}, "Won the dealer is bust"),
        ("KS KC 8S 6C QD", "Stand", {}, "The dealer drew the queen of diamonds."),
        ("KS KC 8S 6C QD JD", "Hit", {}, "Tied both are bust"),
        ("KS KC 8S 6C QD JD", "Hit", {"both_bust_ties": False}, "Lost bust with 28"),
        ("KS AC 8S 6C 2D", "Stand", {}, "Won 18 beats 17"),
        ("KS AC 8S 6C 2D", "Stand", {"hits_soft_17": True}, "Lost 18 is under 19"),
    ],
)
def test_each_result_has_its_reason(cards, move, options, verdict):
    table = table_of(["Ana"], cards, **options)
    press(table, move)
    assert verdict in text(table)


def test_a_move_sends_no_cards_but_the_hand_that_changed(sent):
    table = table_of(["Ana", "Bo", "Cy"], "2S 3S 4S 5S 6S 7S 8S 9S AD")

    def cards_in_each_message(move):
        sent.clear()
        press(table, move)
        return [re.findall(r'<svg[^>]*aria-label="([^"]*)"', str(each)) for each in sent]

    assert cards_in_each_message("Stand") == [[]]
    assert cards_in_each_message("Hit") == [[], ["3 of spades", "7 of spades", "ace of diamonds"]]


@pytest.mark.parametrize("options", [{}, {"game_class": Gossip}, {"dealer_class": BrokenDealer}])
def test_the_page_is_sent_the_same_whatever_the_hidden_card(options, sent):
    def everything_sent(hidden, rest):
        sent.clear()
        table = table_of(["Ana", "Bo"], f"2S 3S {hidden} 4S 5S 9C 2C {rest}", **options)
        if not options:
            press(table, "Look inside", "Hint")
        press(table, "Hit", "Stand")
        if "dealer_class" in options:
            press(table, "Stand")
            assert "KeyError" in text(table)
        states = [msg["state"].get("value") for msg in sent if "state" in msg]
        return json.dumps([states, markup(table), repr(table)])

    first = everything_sent("KD", "3H 8D")
    assert "2 of clubs" in first
    assert "game.stand()" in first
    assert first == everything_sent("3H", "8D KD")


def test_seats_are_set_up_by_name_as_people_or_bots():
    table = play_blackjack(seed=1)
    assert repr(table) == "<Blackjack table: choosing seats>"
    press(table, *["Add a seat"] * 9)
    assert len(labelled(table, "Seat")) == 7
    press(table, *["Remove a seat"] * 5)
    control(table, "Seat 1").value = " Player  2 "
    press(table, "Deal")
    assert "Player 2 already has a seat." in text(table)
    control(table, "Seat 1").value = "<b>x</b>"
    labelled(table, "Bot")[0].value = True
    press(table, "Deal")
    assert "Player 2: hit or stand?" in text(table)
    assert "<b>x</b> Bot" in text(table)
    assert "<b>x</b>" not in markup(table)


def test_the_tally_counts_each_finished_round_once_and_survives_new_seats():
    table = table_of(["Ana"], "KS KC QS 9C")
    press(table, "Stand", "Stand", "Hit", "Hint", "Play again", "New round", "Change seats")
    press(table, "Add a seat", "Deal")
    assert "Round 4" in text(table)
    assert text(table).count("won 1, tied 0, lost 0") == 1
    assert text(table).count("won 0, tied 0, lost 0") == 1


def test_a_switch_applies_from_the_next_round():
    table = table_of(["Ana"], "KS AC 8S 6C 2D")
    control(table, "Dealer hits soft 17").value = True
    press(table, "Stand", "Rules")
    assert "18 beats 17" in text(table)
    press(table, "Play again")
    assert "and on a soft 17" in text(table)


def test_a_hint_gives_the_exact_bust_chance():
    table = table_of(["Ana"], "KS 2C QS 9C AD 5D 6D")
    press(table, "Hint")
    assert "The coach would stand Chance that one more card busts: 75.0%." in text(table)


@pytest.mark.parametrize("options", [{}, {"game_class": students.Blackjack}])
def test_bots_play_themselves_round_after_round(options):
    table = play_blackjack([Careful("Hal"), "Ana", Careful("Eve")], seed=3, **options)
    twin = play_blackjack([Careful("Hal"), "Ana", Careful("Eve")], seed=3)
    for _ in range(5):
        assert "Ana to play" in repr(table)
        for each in (table, twin):
            press(each, "Stand")
        assert repr(table) == repr(twin)
        assert "Eve" in repr(table)
        for each in (table, twin):
            press(each, "Play again")


def test_a_students_dealer_decides_for_itself():
    class Greedy(Player):
        def __init__(self):
            super().__init__("Dealer")

        def wants_card(self, upcard):
            return self.hand.total <= 17

    table = table_of(["Ana"], "KS KC 8S 7C 2D", dealer_class=Greedy)
    assert not labelled(table, "Hint")
    press(table, "Stand")
    assert repr(table) == "<Blackjack table: dealer 19, Ana lose>"


def test_a_wrong_result_is_shown_beside_the_right_one():
    class Generous(students.Blackjack):
        def judge(self, player):
            return "win"

    table = table_of(["Ana"], "KS KC 8S 9C", game_class=Generous)
    press(table, "Stand")
    assert "Won 18 against 19: the rules say 'lose'" in text(table)


def test_a_turn_that_never_ends_for_a_bot_is_stopped():
    class Stuck(students.Blackjack):
        def stand(self):
            pass

    assert "still Hal's turn" in text(play_blackjack([Player("Hal")], game_class=Stuck))


def test_a_deck_that_runs_out_leaves_the_table_usable():
    table = table_of(["Ana"], "2S KC 3S 9C")
    press(table, "Hint", "Hit")
    assert "The deck is empty" in text(table)
    press(table, "Stand")
    assert repr(table) == "<Blackjack table: dealer 19, Ana lose>"


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ("Ana", {}, "Give a list"),
        ([], {}, "1 to 7 players"),
        (list("abcdefgh"), {}, "1 to 7 players"),
        (["Ana", Player("Ana")], {}, "Two players are called"),
        ([Careful], {}, "is a class"),
        ([3], {}, "has no name"),
        (None, {"seed": 1.5}, "whole number"),
        (None, {"dealer_class": Dealer()}, "no parentheses"),
        (None, {"dealer_class": BrokenDealer, "hits_soft_17": True}, "decides for itself"),
        (None, {"game_class": Gossip, "both_bust_ties": False}, "its own dealer and results"),
    ],
)
def test_a_bad_argument_is_named(players, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        play_blackjack(players, **options)


def test_a_thousand_moves_make_no_widgets():
    table = play_blackjack(["Ana", "Bo"], seed=1)
    hit, stand, again = (control(table, label) for label in ("Hit", "Stand", "New round"))
    before = set(widget._instances)
    for _ in range(250):
        for button in (stand, hit, stand, again):
            button.click()
    assert "Round 251" in text(table)
    assert set(widget._instances) <= before
