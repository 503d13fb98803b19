import random
from collections import defaultdict
from itertools import permutations, product

import pytest

from cardlib import (
    Blackjack,
    Dealer,
    Deck,
    Hand,
    Player,
    parse_cards,
    should_hit,
    simulate_blackjack,
)
from cardlib.blackjack.coach import advise

WORTH = {"win": 1, "tie": 0, "lose": -1}


def table(held, upcard, unseen=None, players=("Ana",), ties=True, soft=False):
    """Ana holds the first two of `held`, and draws the rest."""
    held, (upcard,) = parse_cards(held), parse_cards(upcard)
    if unseen is None:
        unseen = [card for card in Deck() if card not in [*held, upcard]]
    deck = [held[0], unseen[0], held[1], upcard, *held[2:], *unseen[1:]]
    game = Blackjack(players, deck, both_bust_ties=ties, dealer=Dealer(soft))
    for _ in held[2:]:
        game.hit()
    return game


def brute_force(start, orders, hits=0):
    """Play every order on the real class. Give the summed worth of a hit and of a stand."""

    def play(order, moves):
        game = start(order)
        try:
            for move in moves:
                getattr(game, move)()
        except IndexError:  # the deck ran out
            return 0
        return WORTH[game.results["Ana"]] if game.results else None

    stand = sum(play(order, ["hit"] * hits + ["stand"]) for order in orders)
    if hits + 1 == len(orders[0]):
        return float("-inf"), stand
    by_next_card = defaultdict(list)
    for order in orders:
        by_next_card[order[hits + 1]].append(order)
    hit = 0
    for alike in by_next_card.values():
        worths = [play(order, ["hit"] * (hits + 1)) for order in alike]
        hit += max(brute_force(start, alike, hits + 1)) if None in worths else sum(worths)
    return hit, stand


@pytest.mark.parametrize(("ties", "soft"), list(product((True, False), repeat=2)))
@pytest.mark.parametrize(
    ("held", "upcard", "unseen"),
    [
        ("KH 6S", "6C", "AS 5D KD QD 9C"),
        ("AH 6S", "AC", "6D 4D KD 10S 8C"),
        ("9H 3S", "KC", "2D 4D KD 6S AS"),
        ("2H 3S", "2C", "AD 4D 9D 7S"),
        ("KH 9S", "4C", "2D QD KD"),
        ("AH KS", "7C", "AD 9D 5S KD"),
    ],
)
def test_advice_equals_brute_force(held, upcard, unseen, ties, soft):
    def start(order):
        return table(held, upcard, order, ties=ties, soft=soft)

    orders = list(permutations(parse_cards(unseen)))
    hit, stand = brute_force(start, orders)
    busts = sum(Hand([*parse_cards(held), order[1]]).is_bust() for order in orders)
    expected = (busts / len(orders), hit > stand, hit / len(orders), stand / len(orders))
    assert tuple(advise(start(orders[0]))) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("upcard", "busts"), [("AC", 0.116540), ("2C", 0.352973), ("6C", 0.420823), ("9C", 0.233442)]
)
def test_the_dealer_busts_as_often_as_published(upcard, busts):
    # Figures from Wizard of Odds. Ana's cards come from another deck, and win only on a bust.
    unseen = [card for card in Deck() if [card] != parse_cards(upcard)]
    stand_value = advise(table("KH 6S", upcard, unseen)).stand_value
    assert (stand_value + 1) / 2 == pytest.approx(busts, abs=1e-6)


def test_the_hidden_card_and_the_order_change_nothing():
    unseen = [card for card in Deck() if card not in parse_cards("9H 5S 7C")]
    answers = set()
    for seed in range(5):
        deck = Deck(unseen)
        deck.shuffle(random.Random(seed))
        answers.add(advise(table("9H 5S", "7C", list(deck))))
    assert len(answers) == 1


def test_other_players_cards_count_as_seen():
    game = Blackjack(["张三", "李四"], parse_cards("7H JH 10D JD 3H 7C 10C 8S"))
    game.stand()
    assert advise(game).bust_chance == pytest.approx(2 / 3)


def test_the_tables_rules_change_the_move():
    assert advise(table("KH 3S", "5C")).take_card
    assert not advise(table("KH 3S", "5C", ties=False)).take_card


@pytest.mark.parametrize(("ties", "soft"), [(True, False), (False, True)])
def test_should_hit_gives_the_same_move_as_the_advice(ties, soft):
    hands = ["KH 2S", "KH 5S", "KH 6S", "4H 5S 7D", "9H 8S", "AH 7S", "AH 2S 5D", "AH KS"]
    for held, upcard in product(hands, ["3C", "6C", "QC", "AC"]):
        move = should_hit(
            Hand(parse_cards(held)), *parse_cards(upcard), both_bust_ties=ties, hits_soft_17=soft
        )
        assert move == advise(table(held, upcard, ties=ties, soft=soft)).take_card


def test_should_hit_beats_copying_the_dealer():
    coach = simulate_blackjack(should_hit, 20_000, 1)
    copycat = simulate_blackjack(lambda hand, upcard: hand.total < 17, 20_000, 1)
    assert coach.wins - coach.losses > copycat.wins - copycat.losses


@pytest.mark.parametrize(
    ("held", "move"), [("", True), ("AS AS AS AS AS", True), ("KS KS", False), ("KS QS JS", False)]
)
def test_should_hit_takes_any_hand(held, move):
    assert should_hit(Hand(parse_cards(held)), *parse_cards("KC")) is move


def test_what_the_coach_cannot_judge_is_explained():
    finished = Blackjack(["Ana"], seed=1)
    finished.stand()
    with pytest.raises(ValueError, match="round is over"):
        advise(finished)
    with pytest.raises(ValueError, match="own Dealer"):
        advise(Blackjack(["Ana"], seed=1, dealer=Player("Lazy")))
    with pytest.raises(ValueError, match="deck is empty"):
        advise(Blackjack(["Ana"], parse_cards("2S KS 3S KC")))
    with pytest.raises(TypeError, match="own Blackjack"):
        advise(object())
    with pytest.raises(TypeError, match="needs a Hand, not 16"):
        should_hit(16, *parse_cards("KC"))
    with pytest.raises(ValueError, match="without jokers"):
        should_hit(Hand(), *parse_cards("*C"))
