import pytest

from cardlib import Deck
from cardlib.ui import play_deck
from tests.cardlib.ui import students
from tests.cardlib.ui.player import press, text


@pytest.mark.parametrize("deck_class", [Deck, students.Deck])
def test_dealing_to_the_end_and_starting_again(deck_class):
    table = play_deck(deck_class)
    press(table, "Deal")
    assert "Dealt the 2 of spades" in text(table)
    press(table, *["Deal"] * 52)
    assert "deal() raised IndexError, as it should." in text(table)
    assert repr(table) == "<Deck table: 0 left, 52 dealt, last A♥>"
    press(table, "New deck")
    assert repr(table) == "<Deck table: 52 left, 0 dealt>"


def test_a_seed_repeats_the_shuffle():
    tables = [play_deck(students.Deck, seed=seed) for seed in (1, 1, 2)]
    for table in tables:
        press(table, "Shuffle", "Deal")
    assert repr(tables[0]) == repr(tables[1]) != repr(tables[2])


def test_a_deal_that_returns_nothing_is_explained():
    class Forgetful(Deck):
        def deal(self):
            super().deal()

    table = play_deck(Forgetful)
    press(table, "Deal")
    assert "What Forgetful.deal() returns should be a card, but it is None." in text(table)
    assert repr(table) == "<Deck table: 51 left, 0 dealt, TypeError>"


def test_an_unwritten_deck_shows_its_error_whatever_is_clicked():
    class Unwritten:
        def __init__(self):
            raise NotImplementedError

    table = play_deck(Unwritten)
    press(table, "Deal", "Shuffle", "New deck")
    assert "raise NotImplementedError" in text(table)
