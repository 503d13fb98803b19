import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Blackjack, Card, Dealer, Deck, Player, parse_cards


class Greedy(Player):
    def wants_card(self, upcard):
        return True


def hands(game):
    return [player.hand.cards for player in [*game.players, game.dealer]]


def state(game):
    return hands(game), game.current, dict(game.results)


def test_the_worked_round():
    game = Blackjack(["张三", "李四"], Deck(parse_cards("7H JH 10D JD 3H 7C 10C")))
    first, second = game.players
    assert game.upcard == Card("7", "clubs")
    assert (game.current, first.name, first.hand.total) == (first, "张三", 17)
    game.stand()
    assert (game.current, second.hand.total, game.results) == (second, 13, {})
    game.hit()
    assert (game.current, second.hand.total, game.dealer.hand.total) == (None, 23, 17)
    assert game.results == {"张三": "tie", "李四": "lose"}


@pytest.mark.parametrize(
    ("deck", "moves", "ours", "casinos"),
    [
        ("KS KH 8S 7H", "stand", "win", "win"),
        ("KS KH 7S 7H", "stand", "tie", "tie"),
        ("KS KH 6S 7H", "stand", "lose", "lose"),
        ("2S KH 2C 6H 6D", "stand", "win", "win"),
        ("KS KH QS 7H 2D", "hit", "lose", "lose"),
        ("KS KH QS 6H 2D 5D", "hit", "lose", "lose"),
        ("KS KH QS 6H 2D 6D", "hit", "tie", "lose"),
        ("KS KH QS 6H KD 6D", "hit", "tie", "lose"),
        ("AS KH KS 6H 5D", "stand", "tie", "tie"),  # a two-card 21 earns nothing extra
        ("KS KH 5S QH 6D", "hit stand", "win", "win"),  # reaching 21 does not end the turn
        ("KS 2H QS 2D 3D 4D 5D 2C", "stand", "win", "win"),  # the dealer draws on and on
    ],
)
def test_results(deck, moves, ours, casinos):
    for switches, result in [({}, ours), ({"both_bust_ties": False}, casinos)]:
        game = Blackjack(["Ana"], parse_cards(deck), **switches)
        for move in moves.split():
            getattr(game, move)()
        assert game.results == {"Ana": result}
        assert sum(map(len, hands(game))) == len(deck.split())


def test_another_dealer_can_be_given():
    game = Blackjack(["Ana"], parse_cards("KS AH 8S 6H 2D"), dealer=Dealer(hits_soft_17=True))
    game.stand()
    assert game.results == {"Ana": "lose"}


def test_a_seed_gives_the_same_deal_for_good():
    game = Blackjack(["Ana", "Bo"], seed=7)
    assert hands(game) == [parse_cards(text) for text in ("KS 4H", "JS 5D", "2S 4C")]


def test_the_repr_keeps_the_hidden_card_hidden():
    assert repr(Blackjack(["Ana", "Bo"], seed=7)) == "<Blackjack: Ana to play, dealer shows 4♣>"


def test_a_bot_plays_by_itself_and_starts_each_round_afresh():
    bot, deck = Greedy("Bot"), Deck(parse_cards("KS 2S KH QS 3S 7H 5D"))
    for _ in range(2):
        game = Blackjack([bot, "Ana"], deck)
        assert (bot.hand.cards, game.current.name) == (parse_cards("KS QS 5D"), "Ana")


def test_a_move_that_runs_out_of_cards_changes_nothing():
    game = Blackjack(["Ana"], parse_cards("KS 2H QS 2D 3D 4D"))
    before = state(game)
    for move in (game.hit, game.stand):
        with pytest.raises(IndexError, match="deck is empty"):
            move()
        assert state(game) == before


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ([], {}, "1 to 7 players, not 0"),
        (list("ABCDEFGH"), {}, "1 to 7 players, not 8"),
        (["Ana", Player("Ana")], {}, "Two players are called 'Ana'"),
        ("Ana", {}, "list of players"),
        (2, {}, "list of players"),
        ([""], {}, "needs a name"),
        ([Greedy], {}, "Greedy is a class"),
        ([7], {}, "7 cannot sit at the table"),
        (["Ana"], {"dealer": Dealer}, "Dealer is a class"),
        (["Ana"], {"deck": Deck(jokers=True)}, "without jokers"),
        (["Ana"], {"deck": parse_cards("2S 3S 4S")}, "needs 4 cards, but the deck has 3"),
        (["Ana"], {"deck": Deck(), "seed": 1}, "a deck or a seed"),
    ],
)
def test_a_bad_table_is_explained(players, options, message):
    with pytest.raises(ValueError, match=message):
        Blackjack(players, **options)


def test_the_dealer_cannot_take_a_seat_too():
    dealer = Dealer()
    with pytest.raises(ValueError, match="cannot also sit"):
        Blackjack([dealer], dealer=dealer)


@given(st.permutations(list(Deck())), st.integers(1, 7), st.lists(st.booleans(), max_size=25))
def test_any_round_deals_each_card_once_and_then_refuses_moves(deck, seats, hits):
    names = list("ABCDEFG"[:seats])
    game = Blackjack(names, deck)
    assert hands(game) == [[deck[i], deck[i + seats + 1]] for i in range(seats + 1)]
    choices = iter(hits)
    while game.current is not None:
        assert not game.current.hand.is_bust()
        assert game.results == {}
        (game.hit if next(choices, False) else game.stand)()

    drawn = [card for hand in hands(game) for card in hand[2:]]
    assert drawn == deck[2 * seats + 2 :][: len(drawn)]
    assert 17 <= game.dealer.hand.total <= 26
    assert list(game.results) == names
    before = state(game)
    for move in (game.hit, game.stand):
        with pytest.raises(ValueError, match="round is over"):
            move()
    assert state(game) == before
