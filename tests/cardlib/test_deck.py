import random
from collections import Counter
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Card, Deck, parse_cards


@pytest.mark.parametrize(("jokers", "size"), [(False, 52), (True, 56)])
def test_a_new_deck_has_one_of_each(jokers, size):
    deck = Deck(jokers=jokers)
    assert len(deck) == len(set(deck)) == size
    assert (Card("joker", "clubs") in deck) is jokers


def test_given_cards_are_copied_and_dealt_first_to_last():
    cards = parse_cards("AS 2H AS")
    deck = Deck(cards)
    assert [deck.deal() for _ in range(3)] == cards == parse_cards("AS 2H AS")
    with pytest.raises(IndexError, match="empty"):
        deck.deal()


def test_no_cards_is_not_the_same_as_a_new_deck():
    assert len(Deck([])) == 0


def test_each_deck_has_its_own_cards():
    first, second = Deck(), Deck()
    card = first.deal()
    assert (card in first, card in second) == (False, True)
    assert (repr(first), repr(Deck([card]))) == ("<Deck of 51 cards>", "<Deck of 1 card>")


def test_dealing_inside_a_loop_skips_nothing():
    deck = Deck()
    assert [(card, deck.deal()) for card in deck] == [(card, card) for card in Deck()]


def test_a_seeded_shuffle_is_the_same_for_good():
    deck = Deck()
    deck.shuffle(random.Random(7))
    assert list(deck)[:8] == parse_cards("KS JS 2S 4H 5D 4C JD 9H")


def test_a_shuffle_makes_every_order_equally_likely():
    orders = Counter()
    for numbers in product([(n + 0.5) / 12 for n in range(12)], repeat=3):
        deck = Deck(parse_cards("2S 3S 4S 5S"))
        deck.shuffle(SimpleNamespace(random=iter(numbers).__next__))
        orders[tuple(deck)] += 1
    assert list(orders.values()) == [12**3 // 24] * 24


def test_a_shuffle_with_no_generator_still_shuffles():
    deck = Deck()
    deck.shuffle()
    assert list(deck) != list(Deck())


@given(st.lists(st.sampled_from(list(Deck(jokers=True)))), st.integers(), st.integers(0, 20))
def test_no_card_is_lost_or_doubled(cards, seed, deals):
    deck = Deck(cards)
    dealt = [deck.deal() for _ in range(min(deals, len(cards)))]
    deck.shuffle(random.Random(seed))
    assert Counter([*dealt, *deck]) == Counter(cards)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Deck("AS 2H"), "use parse_cards"),
        (lambda: Deck(["AS"]), "'AS' is not a card"),
        (lambda: Deck(True), "list of cards, not True"),
        (lambda: Deck().shuffle(7), r"random.Random\(7\), not 7"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()
