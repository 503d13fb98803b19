import copy
import random
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import (
    SUITS,
    Card,
    Deck,
    House,
    HouseOfCards,
    SixCardRule,
    best_house,
    parse_cards,
    simulate_house_of_cards,
    win_chances,
)
from cardlib.house_of_cards import _values
from cardlib.house_of_cards.view import GameView

RULES = [{"jokers": j, "six_cards": s} for j, s in product((True, False), repeat=2)]
any_card = st.sampled_from(list(Deck(jokers=True)))


def open_suits(game):
    return [suit for suit in SUITS if not game.houses[suit].is_closed()]


def position(houses, cards, **rules):
    """A game with these cards on the four houses, and `cards` to come."""
    piles = [parse_cards(house) for house in houses]
    game = HouseOfCards([card for pile in piles for card in pile] + parse_cards(cards), **rules)
    for suit, pile in zip(SUITS, piles, strict=True):
        for _ in pile:
            game.place(suit)
    return game


def brute_force(game, suit):
    """The chance of winning with the best play, found on the real classes."""
    unseen, total = list(game._deck), 0
    for index in range(max(len(unseen), 1)):
        after = copy.deepcopy(game)
        after._deck = Deck(unseen[index:] + unseen[:index])
        after.place(suit)
        if after.status == "playing":
            total += max(brute_force(after, choice) for choice in open_suits(after))
        else:
            total += after.status == "won"
    return total / max(len(unseen), 1)


@pytest.mark.parametrize(("rules", "least"), list(zip(RULES, [94, 92, 90, 88], strict=True)))
def test_the_coach_wins_nearly_every_game(rules, least):
    assert simulate_house_of_cards(best_house, 100, seed=5, **rules).wins >= least


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("houses", "cards"),
    [
        (["KS KC 9S", "KD KH 8S", "QS QC 5S", "JS JC JD 2S"], "2H 3H 6H 4C"),
        (["KS KC 9S", "KD KH KH AS", "QS QC QD 2D", "2S 2C 2D 2H 3S"], "4H AH KH 9D"),
        (["KS KC 9S", "KD KH 9C", "QS QC 9D", "JS JC 9H"], "5H *S *H 7C"),
        (["KS KC KD", "KD KH KS", "QS QC QD", "JS JC JD"], "*S 9H *S 5C"),
        (["KS KC KD 5S", "KD KH KS 5C", "QS QC QD 5D", "JS 9C"], "AH 2C 9D AS 10C"),
        (["KS KC KD 5S", "KD KH KS 5C", "QS QC QD 5D", "JS JC 9C"], "3H"),
    ],
)
def test_the_last_cards_are_exact(houses, cards, rules):
    game = position(houses, cards, **rules)
    expected = {suit: brute_force(game, suit) for suit in open_suits(game)}
    assert win_chances(game) == pytest.approx(expected)


@pytest.mark.parametrize("rules", RULES)
def test_the_order_of_the_deck_changes_nothing(rules):
    game, rng = HouseOfCards(seed=3, **rules), random.Random(3)
    while game.status == "playing":
        twin = copy.deepcopy(game)
        twin._deck.shuffle(rng)
        assert win_chances(twin) == win_chances(game)
        assert best_house(twin) == best_house(game)
        assert win_chances(GameView(game, sorted(game._deck))) == win_chances(game)
        game.place(best_house(game))


def test_the_order_changes_nothing_even_when_peeking_would_win():
    houses = ["KS KC 9S", "KD KH 8S", "QS QC QD 5S", "JS JC JD 2S"]
    answers = {
        tuple(win_chances(position(houses, "9H " + " ".join(order))).items())
        for order in permutations(["2H", "3H", "KH"])
    }
    assert len(answers) == 1


def test_which_cards_remain_matters():
    houses = ["KS KC 9S", "KD KH KH AS", "QS QC QD 5S", "JS JC 5D"]
    twos = win_chances(position(houses, "4H" + " 2C" * 4 + " 9C" * 4))["hearts"]
    fives = win_chances(position(houses, "4H" + " 5C" * 4 + " 9C" * 4))["hearts"]
    assert twos > fives + 0.2


def test_the_first_chance_is_near_the_real_win_rate():
    shown = [max(win_chances(HouseOfCards(seed=seed)).values()) for seed in range(50)]
    assert 0.96 < sum(shown) / len(shown) < 0.995


@settings(max_examples=60)
@given(st.lists(any_card, min_size=1, max_size=70), st.sampled_from(RULES), st.randoms())
def test_any_deck_gets_a_chance_for_each_open_house(cards, rules, rng):
    game = HouseOfCards(cards, **rules)
    while game.status == "playing":
        before = repr(game), repr(game.houses), list(game._deck)
        chances, suit = win_chances(game), best_house(game)
        assert list(chances) == open_suits(game)
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert chances[suit] == max(chances.values())
        assert (repr(game), repr(game.houses), list(game._deck)) == before
        game.place(suit if rng.random() < 0.8 else rng.choice(list(chances)))


@pytest.mark.parametrize("card", ["KS", "2S", "AS", "*S"])
def test_a_long_deck_of_one_card_is_played_well(card):
    game = HouseOfCards(parse_cards(card) * (11 if card in ("KS", "AS") else 120))
    while game.status == "playing":
        game.place(best_house(game))
    assert game.status == "won"


def test_a_joker_belongs_on_its_own_house():
    chances = win_chances(HouseOfCards([Card("joker", "clubs"), *Deck()]))
    assert [suit for suit in SUITS if chances[suit] > 0] == ["clubs"]


def test_closing_a_house_before_its_joker_comes_is_hopeless():
    game = position(["KS KC KD", "", "", ""], "9H *S 2C 3C 4C 5C 6C 7C")
    assert win_chances(game)["spades"] == 0
    game.place("spades")
    assert win_chances(game) == {"clubs": 0, "diamonds": 0, "hearts": 0}
    assert best_house(game) in open_suits(game)


def test_points_settle_a_tie():
    assert best_house(position(["", "KS KC 2S", "KD KH KS", ""], "9H")) == "clubs"
    assert best_house(position(["", "KS KC 3S", "KD KH KS", "QS QC QD"], "9H")) == "spades"


@pytest.mark.parametrize("ask", [win_chances, best_house])
def test_games_that_the_coach_cannot_judge_are_explained(ask):
    class MyHouse(House):
        pass

    class MyGame:
        card = Card("2", "clubs")

    class MyCard:
        rank, suit, points = "K", "clubs", 13

    finished = HouseOfCards(parse_cards("2C"))
    finished.place("clubs")
    with pytest.raises(ValueError, match="over: you won"):
        ask(finished)
    with pytest.raises(ValueError, match="extra rules"):
        ask(HouseOfCards(extra_rules=[SixCardRule()]))
    with pytest.raises(ValueError, match="house_class"):
        ask(HouseOfCards(house_class=MyHouse))
    with pytest.raises(TypeError, match="cardlib's own HouseOfCards"):
        ask(MyGame())
    with pytest.raises(ValueError, match="has 13"):
        ask(HouseOfCards([MyCard()]))


@pytest.mark.parametrize(
    "data", [b"", b"cardlib coach values, format 2\n", _values.HEADER + b"not compressed"]
)
def test_a_damaged_or_newer_table_is_refused(data):
    with pytest.raises(RuntimeError, match="damaged or of another version"):
        _values.decode(data)
