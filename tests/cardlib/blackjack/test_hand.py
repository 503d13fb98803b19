from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Card, Deck, Hand, parse_cards


@pytest.mark.parametrize(
    ("cards", "total", "soft", "bust"),
    [
        ("", 0, False, False),
        ("AS", 11, True, False),
        ("AS AH", 12, True, False),
        ("AS KH", 21, True, False),
        ("AS 5H 6D", 12, False, False),
        ("AS AH AD AC 7S", 21, True, False),
        ("JS QH AD", 21, False, False),
        ("JS QH AD AC", 22, False, True),
    ],
)
def test_totals(cards, total, soft, bust):
    hand = Hand(parse_cards(cards))
    assert (hand.total, hand.is_soft(), hand.is_bust()) == (total, soft, bust)


@given(st.lists(st.sampled_from(list(Deck())), max_size=8))
def test_the_total_is_the_best_of_every_way_to_count_the_aces(cards):
    ways = product(*([1, 11] if card.rank == "A" else [card.points] for card in cards))
    totals = {sum(way) for way in ways}
    best = max((total for total in totals if total <= 21), default=min(totals))
    hand = Hand(cards)
    assert (hand.total, hand.is_soft(), hand.is_bust()) == (best, best > min(totals), best > 21)


def test_a_hand_keeps_its_own_list():
    cards = parse_cards("AS")
    hand = Hand(cards)
    cards.clear()
    hand.cards.clear()
    hand.add(Card("6", "hearts"))
    assert repr(hand) == "<Hand: A♠ 6♥, total 17>"
    assert Hand().cards == []


@pytest.mark.parametrize(
    ("card", "error", "message"),
    [(Card("joker", "clubs"), ValueError, "without jokers"), (10, TypeError, "10 is not a card")],
)
def test_a_refused_card_changes_nothing(card, error, message):
    hand = Hand()
    with pytest.raises(error, match=message):
        hand.add(card)
    assert hand.cards == []
