from collections import Counter
from itertools import islice, product

import pytest

from cardlib import Blackjack, Card, Dealer, Deck, Hand, Player, simulate_blackjack
from cardlib._trials import random_numbers
from cardlib.blackjack import simulation


def varied(hand, upcard):
    return hand.total < 12 + upcard.points % 6 + 4 * hand.is_soft()


def always(hand, upcard):
    return True


def never(hand, upcard):
    return False


def recorded(strategy, questions):
    def recording(hand, upcard):
        assert isinstance(hand, Hand)
        questions.append((hand.cards, hand.total, hand.is_soft(), hand.is_bust(), upcard))
        return strategy(hand, upcard)

    return recording


def on_the_real_class(strategy, deal, both_bust_ties=True, hits_soft_17=False):
    class Bot(Player):
        def wants_card(self, upcard):
            return strategy(self.hand, upcard)

    deck, dealer = [card for card, _ in deal], Dealer(hits_soft_17)
    return Blackjack([Bot("Bot")], deck, both_bust_ties=both_bust_ties, dealer=dealer).results[
        "Bot"
    ]


def counts(results):
    return results.count("win"), results.count("tie"), results.count("lose")


def deals(seed, count):
    return islice(simulation._deals(random_numbers(seed)), count)


@pytest.mark.parametrize("strategy", [varied, always, never])
@pytest.mark.parametrize(("ties", "soft"), list(product((True, False), repeat=2)))
def test_each_round_agrees_with_the_real_class(strategy, ties, soft):
    rules = {"both_bust_ties": ties, "hits_soft_17": soft}
    for seed in range(300):
        fast, real = [], []
        summary = simulate_blackjack(recorded(strategy, fast), 1, seed, **rules)
        result = on_the_real_class(recorded(strategy, real), next(deals(seed, 1)), **rules)
        assert fast == real
        assert (summary.wins, summary.ties, summary.losses) == counts([result])


def test_a_long_run_agrees_with_the_real_class():
    fast, real = [], []
    summary = simulate_blackjack(recorded(varied, fast), 1000, 7)
    results = [on_the_real_class(recorded(varied, real), deal) for deal in deals(7, 1000)]
    assert fast == real
    assert (summary.wins, summary.ties, summary.losses) == counts(results)


def test_no_round_can_need_more_cards_than_a_deal_holds():
    lowest_first = sorted(1 if card.rank == "A" else card.points for card in Deck())
    assert sum(lowest_first[: simulation.MOST_CARDS - 1]) > 21 + 16


def test_deals_are_fair_and_repeat_no_card():
    decks = [[card for card, _ in deal] for deal in deals(1, 2600)]
    assert all(len(set(deck)) == simulation.MOST_CARDS for deck in decks)
    for place in (0, 3, simulation.MOST_CARDS - 1):
        seen = Counter(deck[place] for deck in decks)
        assert sum((seen[card] - 50) ** 2 / 50 for card in Deck()) < 88  # chi-squared, p = 0.001


def test_every_strategy_meets_the_same_deals():
    cautious, greedy = [], []
    simulate_blackjack(recorded(never, cautious), 200, 4)
    simulate_blackjack(recorded(always, greedy), 200, 4)
    assert [question for question in greedy if len(question[0]) == 2] == cautious


def test_a_seed_gives_this_result_for_good():
    summary = simulate_blackjack(varied, 1000, 1)
    assert (summary.wins, summary.ties, summary.losses) == (396, 153, 451)


def test_the_hand_is_a_working_copy():
    def meddling(hand, upcard):
        answer, plain = varied(hand, upcard), Hand(hand.cards)
        for rank in ("A", "5", "K"):
            hand.add(Card(rank, "clubs"))
            plain.add(Card(rank, "clubs"))
            assert (repr(hand), hand.is_soft()) == (repr(plain), plain.is_soft())
            assert hand.is_bust() == plain.is_bust()
        return answer

    assert simulate_blackjack(meddling, 100, 1) == simulate_blackjack(varied, 100, 1)


@pytest.mark.parametrize("answer", [None, "stand", 17])
def test_a_bad_answer_names_the_strategy_and_the_position(answer):
    def my_bot(hand, upcard):
        return answer

    pattern = rf"my_bot returned {answer!r} in round 1, holding \S+ \S+ \(total \d+\) against "
    with pytest.raises(ValueError, match=pattern):
        simulate_blackjack(my_bot, 1, 1)


def test_a_strategys_own_error_keeps_its_type_and_gains_the_position():
    with pytest.raises(AttributeError, match="'Hand' object has no attribute 'sum'") as caught:
        simulate_blackjack(lambda hand, upcard: hand.sum, 1, 1)
    assert caught.value.__notes__[0].startswith("Your strategy was in round 1, holding ")


def test_a_switch_must_be_true_or_false():
    with pytest.raises(TypeError, match="hits_soft_17 is True or False, not 'no'"):
        simulate_blackjack(never, 1, hits_soft_17="no")
