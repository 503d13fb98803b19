from dataclasses import dataclass

import pytest

from cardlib import Deck, parse_cards
from cardlib.ui import play_game
from tests.cardlib.ui.player import labelled, markup, press, text
from tests.cardlib.ui.students import HigherOrLower

RISING = parse_cards("2S 3S 4S 5S 6S 7S 8S 9S 10S KH")


class Shedding:
    def __init__(self, deck):
        self.hand, self.theirs, self.played = [deck.deal(), deck.deal()], list(deck), []
        self.status = "playing"

    @property
    def piles(self):
        return {"<b>You</b>": tuple(self.hand), "Them": Deck(self.theirs), "Played": self.played}

    def legal_moves(self):
        return self.hand

    def play(self, card):
        self.hand.remove(card)
        self.played.append(card)
        self.theirs.reverse()
        self.status = "playing" if self.hand else "tied"


def test_a_whole_game_and_its_replay():
    table = play_game(HigherOrLower, deck=RISING)
    press(table, "Higher", "Rules")
    assert "3♠: you were right." in text(table)
    assert "Score 1" in text(table)
    assert "game.play('Higher')" in text(table)
    assert "Get 6 of 8 right to win." in text(table)
    press(table, *["Higher"] * 7)
    assert repr(table) == "<HigherOrLower table: won after 8 moves>"
    assert "You won!" in text(table)
    assert labelled(table, "Higher") == []
    press(table, "Replay", *["Lower"] * 8)
    assert repr(table) == "<HigherOrLower table: lost after 8 moves>"
    assert len(table._moves.children) == 2


def test_a_seed_gives_one_deal_and_a_new_game_another():
    first, second = play_game(HigherOrLower, seed=5), play_game(HigherOrLower, seed=5)
    assert first._session.view == second._session.view
    press(second, "New game")
    assert first._session.view != second._session.view


def test_cards_are_moves_and_a_deck_keeps_its_secrets():
    table = play_game(Shedding, deck=parse_cards("QH 3C 9D KD"), lang="fr")
    assert [button.description for button in table._moves.children] == ["D♥", "3♣"]
    table._moves.children[0].click()
    assert "Played[dame de cœur] 1 carte" in text(table)
    assert "<b>You</b>" in text(table)
    assert "<b>You</b>" not in markup(table)
    assert "carreau" not in markup(table)
    assert "diamonds" not in markup(table)
    table._moves.children[0].click()
    assert "Égalité" in text(table)


def test_a_card_that_vanishes_or_appears_is_named():
    class Careless(HigherOrLower):
        def play(self, move):
            self.deck.deal()
            self.shown.append(self.shown[0])

    table = play_game(Careless, deck=RISING)
    assert "⚠" not in text(table)
    press(table, "Higher")
    assert "Cards that are in no pile: 3♠" in text(table)
    assert "Cards that are there too often: 2♠" in text(table)


def fixed(value):
    return property(lambda _: value, lambda *_: None)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"status": fixed("over")}, "Game.status should be one of"),
        ({"piles": lambda self: {}}, "Game.piles is a method"),
        ({"piles": []}, "Game.piles should be a dict"),
        ({"piles": {"Top": RISING[0]}}, "Put a single card in square brackets"),
        ({"piles": {"Top": None}}, "Game.piles['Top'] should give cards, but it gives None"),
        ({"legal_moves": ["Go"]}, "Game.legal_moves should be a method"),
        ({"legal_moves": lambda self: None}, "should return a list of moves"),
        ({"legal_moves": lambda self: []}, "status is still 'playing'"),
        ({"legal_moves": lambda self: range(10**9)}, "more than 60 moves"),
        ({"legal_moves": lambda self: [self]}, "A Game needs a __str__"),
        ({"score": fixed("3")}, "Game.score should be a number"),
        ({"message": property(lambda self: self.typo, lambda *_: None)}, "no attribute 'typo'"),
    ],
)
def test_a_wrong_member_is_named(members, message):
    table = play_game(type("Game", (HigherOrLower,), members))
    assert message in text(table)
    press(table, "Try again", "New game")
    assert repr(table).startswith("<Game table: no game, ")


def test_an_object_in_place_of_the_class_is_refused():
    with pytest.raises(TypeError, match="no parentheses"):
        play_game(HigherOrLower(Deck()))


def game_with(**members):
    return type("Game", (HigherOrLower,), members)


def test_a_set_of_moves_has_one_order_and_red_cards_are_red():
    moves = {"Pass", 10, 2, *parse_cards("KH 3C 10D")}
    buttons = play_game(game_with(legal_moves=lambda self: moves))._moves.children
    assert [button.description for button in buttons] == ["3♣", "10♦", "K♥", "2", "10", "Pass"]
    assert [each.description for each in buttons if "cl-red" in each._dom_classes] == ["10♦", "K♥"]


@pytest.mark.parametrize(("score", "shown"), [(0, "0"), (1234567, "1234567"), (2.50, "2.5")])
def test_a_score_is_written_as_people_write_it(score, shown):
    assert f"Score {shown} " in text(play_game(game_with(score=fixed(score))))


def test_a_dataclass_with_no_docstring_has_no_rules():
    table = play_game(dataclass(init=False)(game_with()))
    press(table, "Rules")
    assert "Write the rules in the docstring" in text(table)


def test_a_games_own_words_stay_text():
    table = play_game(game_with(__doc__="<i>rules</i>", message=fixed("<i>news</i>")))
    press(table, "Rules")
    assert "<i>rules</i>" in text(table)
    assert "<i>news</i>" in text(table)
    assert "<i>" not in markup(table)


def test_an_endless_move_is_stopped_and_the_table_lives_on(short_patience):
    class Stuck(HigherOrLower):
        def play(self, move):
            while move == "Lower":
                pass
            super().play(move)

    table = play_game(Stuck, deck=RISING)
    press(table, "Lower")
    assert "still running, so it was stopped" in text(table)
    press(table, "Higher")
    assert repr(table) == "<Stuck table: playing after 1 move>"


def test_look_inside_does_not_name_a_card_that_went_to_a_hidden_hand():
    class Dealing(Shedding):
        def play(self, card):
            self.theirs.append(self.theirs.pop(0))
            self.best = max(self.theirs)

    table = play_game(Dealing, deck=parse_cards("QH 3C 9D KD"))
    press(table, "3")
    assert "game.best (not set) → (hidden)" in text(table)
    assert "diamonds" not in markup(table)
