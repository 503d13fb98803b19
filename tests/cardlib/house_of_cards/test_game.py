from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import SUITS, Deck, House, HouseOfCards, Outcome, SixCardRule, parse_cards

CLOSING = "KS AS AH "


def play(cards, suits, **switches):
    game = HouseOfCards(parse_cards(cards), **switches)
    for suit in suits:
        game.place(suit)
    return game


def state(game):
    houses = [(house.cards, house.is_closed()) for house in game.houses.values()]
    return game.card, game.cards_left, game.score, game.status, houses


@pytest.mark.parametrize(
    ("cards", "switches", "score", "left_on_house", "closed", "status"),
    [
        ("KS *H", {}, 100, 0, False, "playing"),
        ("KS *D", {}, 0, 2, False, "lost"),
        ("KS AS AH", {}, 0, 3, True, "playing"),
        ("KS QS AS", {}, 40, 0, False, "playing"),
        ("5S 5C 5D 5H 4S 6S", {}, 50, 0, False, "playing"),
        # A sixth card that also matches an earlier row of the table follows that row.
        ("5S 5C 5D 5H 4S 7S", {}, 40, 0, False, "playing"),
        ("5S 5C 5D 5H 4S 8S", {}, 0, 6, True, "playing"),
        ("5S 5C 5D 5H 4S *H", {}, 100, 0, False, "playing"),
        ("5S 5C 5D 5H 4S *D", {}, 0, 6, False, "lost"),
        ("5S 5C 5D 5H 4S 6S", {"six_cards": False}, 0, 6, False, "playing"),
        ("5S 5C 5D 5H 4S 6S", {"jokers": False}, 50, 0, False, "playing"),
        ("KS *H", {"six_cards": False}, 100, 0, False, "playing"),
        ("*D *H", {"jokers": False}, 0, 2, False, "playing"),
    ],
)
def test_the_rule_table(cards, switches, score, left_on_house, closed, status):
    game = play(f"{cards} 2C", ["hearts"] * len(cards.split()), **switches)
    house = game.houses["hearts"]
    assert (game.score, game.status) == (score, status)
    assert (len(house.cards), house.is_closed()) == (left_on_house, closed)


def test_the_joker_switch_sets_the_size_of_the_deck():
    assert (HouseOfCards().cards_left, HouseOfCards(jokers=False).cards_left) == (55, 51)


def test_placing_the_last_card_wins_even_if_it_closes_a_house():
    game = play(CLOSING, ["clubs"] * 3)
    assert (game.status, game.card, repr(game)) == ("won", None, "<HouseOfCards: won, score 0>")


@pytest.mark.parametrize("rest", ["", "2C"])
def test_closing_the_fourth_house_loses_even_on_the_last_card(rest):
    game = play(CLOSING * 4 + rest, [suit for suit in SUITS for _ in range(3)])
    assert (game.status, game.card) == ("lost", None)


def test_a_joker_whose_house_is_closed_has_to_lose():
    game = play(CLOSING + "*H", ["hearts"] * 3)
    with pytest.raises(ValueError, match="hearts house is closed"):
        game.place("hearts")
    game.place("clubs")
    assert game.status == "lost"


def test_a_seed_gives_the_same_deal_for_good():
    game = HouseOfCards(seed=7)
    for suit in SUITS:
        game.place(suit)
    assert [game.houses[suit].cards[0] for suit in SUITS] == parse_cards("6D AD QS KD")


def test_a_given_deck_is_neither_shuffled_nor_used_up():
    deck = Deck()
    game = HouseOfCards(deck)
    game.place("clubs")
    assert (game.card, len(deck)) == (list(Deck())[1], 52)


def test_extra_rules_come_after_the_switches():
    always = SimpleNamespace(apply=lambda house, card: Outcome(1, "empty"))
    assert play("*H 2C", ["hearts"] * 2, extra_rules=[always]).score == 101


def test_a_students_house_plays_by_the_basic_rules():
    class MyHouse(House):
        pass

    game = play("2S 2C 2D 2H 3S 3C", ["clubs"] * 6, house_class=MyHouse)
    assert (type(game.houses["clubs"]), game.score) == (MyHouse, 0)
    assert HouseOfCards(house_class=MyHouse).cards_left == 51


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"deck": []}, ValueError, "deck is empty"),
        ({"deck": Deck(), "seed": 1}, ValueError, "a deck or a seed"),
        ({"seed": "7"}, TypeError, "whole number"),
        ({"house_class": House("clubs")}, TypeError, "must be a class"),
        ({"house_class": str, "extra_rules": [SixCardRule()]}, ValueError, "basic rules"),
        ({"extra_rules": SixCardRule()}, TypeError, "list of rules"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        HouseOfCards(**arguments)


@given(
    st.permutations(list(Deck(jokers=True))),
    st.booleans(),
    st.booleans(),
    st.lists(st.sampled_from([*SUITS, "stars"]), min_size=30, max_size=80),
)
def test_cards_and_points_add_up_and_a_refused_move_changes_nothing(deck, jokers, six, moves):
    game = HouseOfCards(deck, jokers=jokers, six_cards=six)
    cleared, placed, score = [], 0, 0
    for suit in moves:
        before = state(game)
        if game.status != "playing" or suit == "stars" or game.houses[suit].is_closed():
            with pytest.raises(ValueError, match=r"game is over|Unknown suit|is closed"):
                game.place(suit)
            assert state(game) == before
            continue
        pile = [*game.houses[suit].cards, game.card]
        points = game.place(suit)
        cleared += pile if points else []
        placed, score = placed + 1, score + points
        on_houses = [card for house in game.houses.values() for card in house.cards]
        assert Counter(cleared + on_houses) == Counter(deck[:placed])
        assert placed + (game.card is not None) + game.cards_left == len(deck)
        assert game.score == score
