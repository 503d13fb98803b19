import re
from types import SimpleNamespace

import pytest
from ipywidgets.widgets import widget

from cardlib import SUITS, Deck, HouseOfCards, Outcome, SixCardRule, parse_cards
from cardlib.house_of_cards.coach import best_house
from cardlib.ui import play_house_of_cards
from cardlib.ui._house_of_cards import session
from tests.cardlib.ui import students
from tests.cardlib.ui.player import control, labelled, markup, place, press, text


def table_of(cards, **options):
    return play_house_of_cards(deck=parse_cards(cards), **options)


@pytest.fixture
def short_shuffles(monkeypatch):
    """Every deal is three cards that make 31, whether or not a player chose it."""
    monkeypatch.setattr(session, "deck_for_game", lambda *_: Deck(parse_cards("AS KS QS")))


@pytest.mark.parametrize(
    ("cards", "moves", "news"),
    [
        ("9C 2S", 1, "Placed the 9 of clubs The hearts house is at 9."),
        ("AS KS QS 2S", 3, "Exactly 31! The hearts house pays 40 and empties."),
        ("AS AC AD 2S", 3, "Over 31 The hearts house closes at 33."),
        ("2S 2C 2D 2H 3S 3C 4S", 6, "Six cards! The hearts house pays 50 and empties."),
        ("5S 5C 5D 5H 6S 5S 4S", 6, "Exactly 31! The hearts house pays 40"),
        ("*H 2S", 1, "The joker is home! The hearts house pays 100 and empties."),
        ("*S 2S", 1, "You lost The joker of spades went on the hearts house."),
        (
            "AS KS QS",
            3,
            "You won with a score of 40! The hearts house pays 40 and empties. Every card",
        ),
    ],
)
def test_the_table_says_what_just_happened(cards, moves, news):
    table = table_of(cards)
    place(table, *["hearts"] * moves)
    assert news in text(table)


def test_closing_the_last_house_on_the_last_card_loses():
    table = table_of("AS " * 12)
    place(table, *SUITS * 3)
    assert "You lost The hearts house closes at 33. All four houses are closed." in text(table)
    assert repr(table) == "<House of Cards table: lost, score 0>"


def test_a_house_shows_its_cards_total_and_bonus():
    table = table_of("9C KD 2S *C")
    place(table, "clubs", "clubs")
    assert "Cards left 1" in text(table)
    house = "Clubs 31 pays 20 [9 of clubs][king of diamonds] 19 / 31 2 cards ★ joker to come"
    assert house in text(table)


def test_a_joker_of_a_students_own_class_is_shown_as_to_come():
    joker = SimpleNamespace(rank="joker", suit="clubs", points=0)
    table = play_house_of_cards(deck=[*parse_cards("2S"), joker])
    assert "[clubs] 0 / 31 0 cards ★ joker to come" in text(table)
    assert text(table).count("joker to come") == 1


@pytest.mark.parametrize(
    ("cards", "position"),
    [
        ("AS AC AD 9C QH", "Card to place: queen of hearts. Spades at 0. Clubs at 9. Hearts at 0."),
        ("AS AC AD 9C", ""),
    ],
)
def test_a_screen_reader_is_told_the_next_card_and_the_open_houses(cards, position):
    table = table_of(cards)
    place(table, *["diamonds"] * 3, "clubs")
    [alert] = re.findall(r'role="alert">(.*?)</div>', markup(table))
    assert "".join(re.findall(r'"cl-spoken"> ([^<]*)', alert)) == position


def test_an_ordinary_move_sends_only_the_next_card_and_the_house_that_changed(sent):
    table = table_of("9C KD 2S 3S")
    place(table, "hearts")
    sent.clear()
    place(table, "clubs")
    cards = [re.findall(r'<svg[^>]*aria-label="([^"]*)"', str(each)) for each in sent]
    assert cards == [["2 of spades"], ["king of diamonds"]]


def test_a_closed_house_refuses_a_card():
    table = table_of("AS AC AD 2S")
    place(table, *["hearts"] * 3)
    press(table, "The hearts house is closed")
    assert "Choose an open house." in text(table)
    assert repr(table) == "<House of Cards table: 2♠ to place, 0 left, score 0>"


@pytest.mark.parametrize("jokers", [True, False])
def test_a_seeded_table_plays_the_seeded_game(jokers):
    table, game = play_house_of_cards(seed=5, jokers=jokers), HouseOfCards(seed=5, jokers=jokers)
    while game.card:
        assert f"{game.card} to place, {game.cards_left} left, score {game.score}" in repr(table)
        suit = best_house(game)
        game.place(suit)
        place(table, suit)
    assert repr(table) == f"<House of Cards table: {game.status}, score {game.score}>"


def test_an_unseeded_table_has_a_stable_repr():
    assert (
        repr(play_house_of_cards()) == "<House of Cards table: a card to place, 55 left, score 0>"
    )


def test_replay_deals_the_same_cards_and_new_game_does_not():
    table = table_of("2S 3S 4S")
    place(table, "hearts")
    press(table, "Replay")
    assert "2♠ to place, 2 left" in repr(table)
    press(table, "New game")
    assert "55 left" in repr(table)


def test_a_switch_never_throws_away_a_game_in_progress():
    table = play_house_of_cards(seed=1)
    control(table, "Jokers").value = False
    assert "51 left" in repr(table)
    place(table, "hearts")
    control(table, "Jokers").value = True
    assert "50 left" in repr(table)
    assert "They apply from the next new game." in text(table)
    press(table, "New game")
    assert "55 left" in repr(table)


def test_the_rules_page_follows_the_switches():
    table = play_house_of_cards(jokers=False)
    press(table, "Rules")
    assert "Six cards that total" in text(table)
    assert "A joker pays" not in text(table)
    press(table, "Rules")
    assert "Six cards that total" not in text(table)


def test_a_hint_rates_each_open_house_until_the_next_move():
    table = table_of("AS AC AD *C 2S")
    place(table, *["hearts"] * 3)
    press(table, "Hint")
    assert "The coach would choose clubs" in text(table)
    assert text(table).count("to win") == 3
    assert "spades 0.0% to win" in text(table)
    place(table, "clubs")
    assert "to win" not in text(table)


def test_closing_a_house_before_its_joker_comes_is_called_hopeless():
    table = table_of("AS AC AD 2S *H")
    place(table, *["hearts"] * 3)
    assert "Its joker is still to come, and will lose the game." in text(table)
    press(table, "Hint")
    assert "The coach sees no way to win" in text(table)


def test_a_win_enters_the_hall_of_fame_once(short_shuffles):
    table = play_house_of_cards()
    place(table, *["hearts"] * 3)
    press(table, "Enter the hall")
    assert "Type a name first" in text(table)
    control(table, "Your name").value = "<b>x</b>"
    press(table, "Enter the hall")
    assert "You are number 1 in the hall of fame." in text(table)
    assert "1 ★ <b>x</b> 40" in text(table)
    assert "<b>x</b>" not in markup(table)
    assert not labelled(table, "Enter the hall")


@pytest.mark.parametrize(
    ("options", "first", "reason"),
    [
        ({}, ["Hint", "Hint"], "A game with hints does not enter"),
        ({}, ["Replay"], "A chosen or replayed deal does not enter"),
        ({"seed": 0}, [], "A chosen or replayed deal does not enter"),
        ({"deck": Deck()}, [], "A chosen or replayed deal does not enter"),
        ({"house_class": students.House}, [], ""),
        ({"game_class": students.HouseOfCards}, [], ""),
        ({"extra_rules": [SixCardRule()]}, [], ""),
    ],
)
def test_a_helped_win_stays_out_of_the_hall_of_fame(short_shuffles, options, first, reason):
    table = play_house_of_cards(**options)
    press(table, *first)
    place(table, *["hearts"] * 3)
    assert "You won" in text(table)
    assert reason in text(table)
    assert not labelled(table, "Enter the hall")


def test_the_first_press_of_hint_only_says_what_a_hint_costs(short_shuffles):
    table = play_house_of_cards()
    press(table, "Hint")
    assert "does not enter the hall of fame" in text(table)
    assert "to win" not in text(table)
    place(table, *["hearts"] * 3)
    assert labelled(table, "Enter the hall")
    press(table, "New game", "Hint")
    assert "to win" not in text(table)
    press(table, "Hint")
    assert "to win" in text(table)


def test_a_new_game_after_a_seeded_one_may_enter(short_shuffles):
    table = play_house_of_cards(seed=1)
    press(table, "Hint", "New game")
    place(table, *["hearts"] * 3)
    assert labelled(table, "Enter the hall")


def test_a_hall_that_cannot_be_written_does_not_stop_the_game(
    short_shuffles, tmp_path, monkeypatch
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDLIB_HOME", str(tmp_path / "file" / "home"))
    table = play_house_of_cards()
    place(table, *["hearts"] * 3)
    if labelled(table, "Your name"):  # Windows finds out only when it writes
        control(table, "Your name").value = "Ana"
        press(table, "Enter the hall")
    assert "is unavailable" in text(table)
    press(table, "New game")
    assert "2 left" in repr(table)


@pytest.mark.parametrize(
    "options", [{"house_class": students.House}, {"game_class": students.HouseOfCards}]
)
def test_a_students_classes_play_by_the_basic_rules(options):
    assert "51 left" in repr(play_house_of_cards(**options))
    table = table_of("2S 2C 2D 2H 3S 3C 7S KS", **options)
    place(table, *["hearts"] * 8)
    assert repr(table) == "<House of Cards table: won, score 40>"
    assert not labelled(table, "Hint") + labelled(table, "Hall") + labelled(table, "Jokers")


def test_a_students_joker_rule_brings_the_jokers():
    options = {"jokers": False, "six_cards": False}
    assert "55 left" in repr(play_house_of_cards(extra_rules=[students.JokerRule()], **options))
    assert "51 left" in repr(play_house_of_cards(extra_rules=[SixCardRule()], **options))
    table = table_of("*H 2S", extra_rules=[students.JokerRule()], **options)
    place(table, "hearts")
    assert "The joker is home!" in text(table)


@pytest.mark.parametrize(
    ("outcome", "news"),
    [
        (Outcome(7, "empty"), "Lucky applies The hearts house pays 7 and empties."),
        (Outcome(-5, "close"), "Lucky applies The hearts house closes at 7. The move scores -5."),
        (Outcome(0, "lose"), "You lost Lucky ended the game."),
    ],
)
def test_an_invented_rule_is_named(outcome, news):
    class Lucky:
        """Sevens are <special>."""

        def apply(self, house, card):
            return outcome

    table = table_of("7S 2S", extra_rules=[Lucky()])
    place(table, "hearts")
    press(table, "Rules")
    assert news in text(table)
    assert "Extra rule: Lucky. Sevens are <special>." in text(table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "de"}, "Unknown language 'de'"),
        ({"seed": 1, "deck": Deck()}, "not both"),
        ({"seed": "7"}, "whole number"),
        ({"deck": []}, "deck is empty"),
        ({"deck": "AS"}, "parse_cards"),
        ({"extra_rules": SixCardRule()}, "square brackets"),
        ({"extra_rules": [SixCardRule]}, "is a class"),
        ({"house_class": students.House("hearts")}, "no parentheses"),
        ({"house_class": students.House, "game_class": students.HouseOfCards}, "not both"),
        ({"house_class": students.House, "extra_rules": [SixCardRule()]}, "basic rules"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        play_house_of_cards(**options)


def test_a_thousand_moves_make_no_widgets():
    table = play_house_of_cards(seed=1)
    doors, replay = labelled(table, "Place on"), control(table, "Replay")
    before = set(widget._instances)
    for _ in range(1000):
        if "to place" not in repr(table):
            replay.click()
        next(door for door in doors if "closed" not in door.description).click()
    assert set(widget._instances) <= before
