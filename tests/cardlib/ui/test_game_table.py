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
