import gc

import pytest

from cardlib import SUITS, Deck, HouseOfCards, best_house, simulate_house_of_cards


def lowest(game):
    open_houses = [house for house in game.houses.values() if not house.is_closed()]
    return min(open_houses, key=lambda house: house.total).suit


def cards_met(strategy, games, seed):
    deals = []

    def watching(game):
        if game.cards_left == 55:
            deals.append([])
        deals[-1].append(str(game.card))
        return strategy(game)

    simulate_house_of_cards(watching, games, seed)
    return deals


def test_every_strategy_meets_the_same_deals():
    short, long = cards_met(lowest, 8, 2), cards_met(best_house, 8, 2)
    assert sum(map(len, short)) < sum(map(len, long))
    assert [deal[: len(start)] for deal, start in zip(long, short, strict=True)] == short


def test_a_seed_gives_these_deals_for_good():
    assert [deal[0] for deal in cards_met(lowest, 4, 1)] == ["J♠", "K♥", "Joker♦", "4♥"]


def test_no_seed_gives_new_deals():
    assert cards_met(lowest, 5, None) != cards_met(lowest, 5, None)


@pytest.mark.parametrize("jokers", [True, False])
@pytest.mark.parametrize("six_cards", [True, False])
def test_what_a_strategy_sees_replays_on_the_real_game(jokers, six_cards):
    games = []

    def recording(game):
        if game.cards_left == len(Deck(jokers=jokers)) - 1:
            games.append([])
        suit = best_house(game) if len(games) % 2 else lowest(game)
        games[-1].append((game, suit))
        return suit

    summary = simulate_house_of_cards(recording, 4, 1, jokers=jokers, six_cards=six_cards)
    wins = 0
    for moves in games:
        deck = [view.card for view, _ in moves] + moves[-1][0].unseen_cards
        real = HouseOfCards(deck, jokers=jokers, six_cards=six_cards)
        for view, suit in moves:
            assert (view.score, view.status) == (real.score, "playing")
            assert (view.cards_left, view.unseen_cards) == (real.cards_left, sorted(real._deck))
            assert repr(view.houses) == repr(real.houses)
            real.place(suit)
        assert real.status != "playing"
        wins += real.status == "won"
    assert 0 < wins < 4
    assert (summary.wins, summary.ties, summary.losses) == (wins, 0, 4 - wins)


def test_a_strategy_cannot_change_the_game():
    def meddling(game):
        suit = best_house(game)
        for house in game.houses.values():
            while not house.is_closed():
                house.add(next(card for card in Deck() if card.rank == "K"))
            house._rules.clear()
        game.houses.clear()
        game.unseen_cards.clear()
        game.status, game.card = "lost", None
        return suit

    assert simulate_house_of_cards(meddling, 2, 1) == simulate_house_of_cards(best_house, 2, 1)


def test_no_deck_can_be_reached_from_the_view():
    def searching(game):
        found = [game]
        for thing in found:
            assert not isinstance(thing, Deck | HouseOfCards)
            found += [each for each in gc.get_referents(thing) if not isinstance(each, type)]
        assert game.card in found
        return lowest(game)

    simulate_house_of_cards(searching, 1, 1)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [(None, "must end in `return`"), ("Hearts", "open house: 'spades' or"), ([], "open house")],
)
def test_a_bad_answer_names_the_strategy_and_the_position(answer, advice):
    def my_bot(game):
        return answer

    with pytest.raises(ValueError, match=advice) as caught:
        simulate_house_of_cards(my_bot, 1, 1)
    assert f"my_bot returned {answer!r} in game 1, with " in str(caught.value)
    assert "55 left (spades 0, clubs 0, diamonds 0, hearts 0)" in str(caught.value)


def test_a_closed_house_is_refused():
    with pytest.raises(ValueError, match=r"spades closed.*is closed\. Return 'clubs' or"):
        simulate_house_of_cards(lambda game: SUITS[0], 1, 1, jokers=False)


def test_placing_the_card_is_explained_and_the_position_noted():
    with pytest.raises(TypeError, match="Write: return 'hearts'") as caught:
        simulate_house_of_cards(lambda game: game.place("hearts"), 1, 1)
    assert caught.value.__notes__[0].startswith("Your strategy was in game 1, with ")
