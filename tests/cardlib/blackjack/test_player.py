from fractions import Fraction
from functools import cache

import pytest

from cardlib import Card, Dealer, Player, parse_cards

UPCARD = Card("7", "clubs")
# Published by Wizard of Odds, for one deck with only the up card removed.
BUST_CHANCES = {
    "A": "0.116540",
    "2": "0.352973",
    "3": "0.375588",
    "4": "0.402803",
    "5": "0.428905",
    "6": "0.420823",
    "7": "0.259854",
    "8": "0.238627",
    "9": "0.233442",
}
CARDS_OF_RANK = {**dict.fromkeys("A23456789", 4), "10": 16}


def holding(player, cards):
    for card in cards:
        player.take(card)
    return player


@cache
def bust_chance(ranks):
    """Follow every card the dealer could draw next, weighted by its exact chance."""
    dealer = holding(Dealer(), [Card(rank, "spades") for rank in ranks])
    if not dealer.wants_card(UPCARD):
        return Fraction(dealer.hand.is_bust())
    return sum(
        Fraction(count - ranks.count(rank), 52 - len(ranks))
        * bust_chance(tuple(sorted((*ranks, rank))))
        for rank, count in CARDS_OF_RANK.items()
        if count > ranks.count(rank)
    )


@pytest.mark.parametrize(("upcard", "published"), BUST_CHANCES.items())
def test_the_dealer_busts_as_often_as_published(upcard, published):
    assert f"{float(bust_chance((upcard,))):.6f}" == published


def test_a_plain_player_holds_cards_and_always_stands():
    player = holding(Player("Ana"), parse_cards("2S 3H"))
    assert repr(player) == "<Player 'Ana': 2♠ 3♥>"
    assert not player.wants_card(UPCARD)
    assert Player("Bo").hand.cards == []


def test_the_dealer_is_a_player():
    assert isinstance(Dealer(), Player)
    assert Dealer().name == "Dealer"


@pytest.mark.parametrize(
    ("cards", "usually", "hitting_soft_17"),
    [
        ("KS 6H", True, True),
        ("KS 7H", False, False),
        ("AS 5H", True, True),
        ("AS 6H", False, True),
        ("AS 7H", False, False),
        ("AS 6H KD", False, False),
    ],
)
def test_when_the_dealer_draws(cards, usually, hitting_soft_17):
    dealers = [Dealer(), Dealer(hits_soft_17=True)]
    wants = [holding(dealer, parse_cards(cards)).wants_card(UPCARD) for dealer in dealers]
    assert wants == [usually, hitting_soft_17]


@pytest.mark.parametrize("name", ["", "  ", None])
def test_a_player_needs_a_name(name):
    with pytest.raises(ValueError, match="needs a name"):
        Player(name)


def test_the_dealer_takes_no_name():
    with pytest.raises(TypeError, match="True or False, not 'Sam'"):
        Dealer("Sam")
