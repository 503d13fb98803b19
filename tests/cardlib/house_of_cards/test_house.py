from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import SUITS, Card, Deck, House, JokerRule, Outcome, SixCardRule, parse_cards


def fill(house, text):
    return [house.add(card) for card in parse_cards(text)]


def rule(answer):
    return SimpleNamespace(apply=lambda house, card: answer)


def test_thirty_leaves_the_house_open():
    house = House("clubs")
    assert fill(house, "KS QS JS") == [0, 0, 0]
    assert (house.cards, house.total, house.is_closed()) == (parse_cards("KS QS JS"), 30, False)


@pytest.mark.parametrize(("suit", "bonus"), list(zip(SUITS, [10, 20, 30, 40], strict=True)))
def test_thirty_one_pays_by_the_house_and_empties_it(suit, bonus):
    house = House(suit)
    assert fill(house, "KS QS AS") == [0, 0, bonus]
    assert (house.cards, house.total, house.is_closed()) == ([], 0, False)


def test_thirty_two_closes_the_house_for_good():
    house = House("clubs")
    assert fill(house, "KS AS AH") == [0, 0, 0]
    with pytest.raises(ValueError, match="clubs house is closed"):
        fill(house, "2S")
    assert (house.cards, house.total, house.is_closed()) == (parse_cards("KS AS AH"), 32, True)
    assert repr(house) == "<House of clubs: K♠ A♠ A♥, total 32, closed>"


def test_a_plain_house_has_no_joker_or_six_card_rule():
    house = House("hearts")
    assert fill(house, "2S 2C 2D 2H *S *H") == [0] * 6
    assert len(house.cards) == 6


def test_changing_the_cards_it_hands_out_leaves_the_house_alone():
    house = House("clubs")
    house.cards.append(Card("A", "clubs"))
    assert house.cards == []


def test_the_first_outcome_wins_and_comes_before_the_basic_rules():
    house = House("clubs", [rule(None), rule(Outcome(7, "close")), rule(Outcome(8, "empty"))])
    assert (fill(house, "2S"), house.is_closed()) == ([7], True)
    at_31 = SimpleNamespace(apply=lambda h, card: Outcome(1, "empty") if h.total == 31 else None)
    assert fill(House("clubs", [at_31]), "KS QS AS") == [0, 0, 1]


@pytest.mark.parametrize(
    ("rules", "card", "message"),
    [
        ([], "AS", "'AS' is not a card"),
        ([rule(50)], Card("A", "spades"), "returned 50"),
        ([SimpleNamespace(apply=lambda house: None)], Card("A", "spades"), "argument"),
    ],
)
def test_a_failed_move_changes_nothing(rules, card, message):
    house = House("clubs", rules)
    with pytest.raises(TypeError, match=message):
        house.add(card)
    assert house.cards == []


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (["club"], ValueError, "Unknown suit 'club'"),
        (["clubs", [JokerRule]], TypeError, r"Make a rule from it: JokerRule\(\)"),
        (["clubs", ["joker"]], TypeError, "no apply"),
        (["clubs", SixCardRule()], TypeError, r"list of rules, such as \[SixCardRule\(\)\]"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        House(*arguments)


@given(st.lists(st.sampled_from(list(Deck())), max_size=30))
def test_an_open_house_is_always_under_31_and_six_cards(cards):
    house = House("spades", [SixCardRule()])
    for card in cards:
        before = house.cards
        points = house.add(card)
        assert house.cards == ([] if points else [*before, card])
        assert house.total == sum(each.points for each in house.cards)
        if house.is_closed():
            assert house.total > 31
            break
        assert house.total < 31
        assert len(house.cards) < 6
