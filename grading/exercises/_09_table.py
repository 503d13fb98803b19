"""The checks of lesson 9's Blackjack class."""

from typing import Any

import cardlib
from cardlib import Card, parse_cards
from grading.checking.expectations import assume, expect, expect_error
from grading.exercises import _09_cases as _cases
from grading.exercises._09_cases import StackedDeck as Deck
from grading.exercises._09_warm_ups import LESSON

blackjack = LESSON.exercise("blackjack", "Blackjack", reference=cardlib.Blackjack)
_RealDeck = cardlib.Deck

# Outside the checks of the deal itself, each stacked deck gives the same totals whether cards go
# round one or two at a time. So a wrong deal does not cost the later checks as well.


@blackjack.check(
    needs=["players", "dealer"],
    cases=_cases.tables,
    hints=[
        "`players` arrives as a list of names. The attribute must hold `Player` objects.",
        "Make one `Player` for each name, in the same order, and one `Dealer` beside that list.",
    ],
)
def seats(Blackjack: Any, names: list[str]) -> None:
    """There is a Player for each name, in order, and a Dealer."""
    assume(names)
    _names = list(names)
    game = Blackjack(names, Deck())
    expect([player.name for player in game.players], _names)
    expect(game.dealer.name, "Dealer")


@blackjack.check(
    needs=["players", "dealer"],
    cases=_cases.deals,
    hints=[
        "Deal it with real cards: one each, ending with the dealer, and then round again.",
        "Use a loop inside a loop. The outer one runs twice. Do not shuffle.",
    ],
)
def deal(Blackjack: Any, names: list[str], cards: list[Card]) -> None:
    """Cards go round twice: the players in order, then the dealer."""
    _seats = len(names) + 1
    assume(names and len(cards) >= 2 * _seats)
    _hands = [[cards[seat], cards[seat + _seats]] for seat in range(_seats)]
    Deck = _RealDeck
    game = Blackjack(names, Deck(cards))
    expect([list(player.hand.cards) for player in game.players], _hands[:-1])
    expect(game.dealer.hand.cards, _hands[-1])


@blackjack.check(
    needs="upcard",
    cases=[{"deck": "2S 3H 4D 5C"}, {"deck": "9S KH 8D 7C"}],
    hints=["The dealer's hand has a list of `cards`.", "Positions in a list count from 0."],
)
def upcard(Blackjack: Any, deck: str) -> None:
    """upcard is the dealer's second card."""
    game = Blackjack(["Ana"], Deck(parse_cards(deck)))
    expect(game.upcard, game.dealer.hand.cards[1])


@blackjack.check(
    needs="__init__",
    hints=[
        "Test the number of names at the top of `__init__`, and `raise ValueError(...)`.",
        "There are two boundaries. Both 1 and 7 are allowed.",
    ],
)
def table_size(Blackjack: Any) -> None:
    """Fewer than 1 or more than 7 players is a ValueError."""
    with expect_error(ValueError):
        Blackjack([], Deck())
    with expect_error(ValueError):
        Blackjack(["A", "B", "C", "D", "E", "F", "G", "H"], Deck())
    Blackjack(["A"], Deck())
    Blackjack(["A", "B", "C", "D", "E", "F", "G"], Deck())


@blackjack.check(
    needs="__init__",
    cases=[{"names": ["Ana", "Ana"]}, {"names": ["Ana", "Bo", "Chidi", "Bo"]}],
    hints=[
        "`results` has one entry for each name, so two players cannot share one.",
        "`names.count(name)` tells how many times a name is in a list.",
    ],
)
def different_names(Blackjack: Any, names: list[str]) -> None:
    """Two players with the same name is a ValueError."""
    assume(len(set(names)) < len(names))
    with expect_error(ValueError):
        Blackjack(names, Deck())
    Blackjack(["Ana", "Bo"], Deck())


@blackjack.check(
    needs=["current", "stand()"],
    hints=[
        "This is your `Rota` again, with `Player` objects in place of names.",
        "Keep a seat number. `stand` moves it on, and `current` is `None` past the last seat.",
    ],
)
def standing(Blackjack: Any) -> None:
    """stand() passes the turn on, and current is None after the last."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards("KS KH KD QS QH QD 2C 3C")))
    expect(game.current.name, "Ana")
    game.stand()
    expect(game.current.name, "Bo")
    game.stand()
    expect(game.current, None)


@blackjack.check(
    needs=["current", "hit()", "stand()"],
    hints=[
        "Keep the deck on `self`, so that `hit` can deal from it.",
        "The card goes to `self.current`, who may then hit again.",
    ],
)
def hitting(Blackjack: Any) -> None:
    """hit() gives the current player a card, and the turn goes on."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards("9S 9H 9D 9C 9S 9H 2C AC 3C 4C")))
    game.hit()
    expect([player.hand.total for player in game.players], [20, 18])
    expect(game.current is game.players[0], True)
    game.stand()
    game.hit()
    expect([player.hand.total for player in game.players], [20, 19])


@blackjack.check(
    needs=["current", "hit()"],
    hints=[
        "Only two things end a turn: standing, and going bust.",
        "The hand can tell you whether it is bust. There is no need to compare totals here.",
    ],
)
def twenty_one(Blackjack: Any) -> None:
    """Reaching 21 does not end a turn."""
    game = Blackjack(["Ana"], Deck(parse_cards("KS KH QS QH AC 2C 3C")))
    game.hit()
    expect(game.players[0].hand.total, 21)
    expect(game.current is None, False)
    game = Blackjack(["Ana"], Deck(parse_cards("AS KS KH AH 2C 3C")))
    expect(game.current is None, False)


@blackjack.check(
    needs=["current", "hit()"],
    hints=[
        "After the card is taken, ask the player's hand a question.",
        "Going bust does just what standing does. Can both use the same method?",
    ],
)
def going_bust(Blackjack: Any) -> None:
    """Going bust ends a turn."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards("KS KH KD QS QH QD 2C 9C 3C 4C")))
    game.hit()
    expect(game.current.name, "Bo")
    game.hit()
    expect(game.current, None)


@blackjack.check(
    points=2,
    needs="stand()",
    cases=[
        {"deck": "10S 6S 6H 10H 2C 3C 4C", "total": 18},
        {"deck": "10S 7S 7H 10H 2C 3C 4C", "total": 17},
        {"deck": "2S 3S 3H 2H 4C 5C 6C 7C 8C", "total": 20},
        {"deck": "AS 6S 6H AH 2C 3C 4C", "total": 17},
        {"deck": "AS 2S 2H AH KC 3C 9C 4C 5C", "total": 25},
    ],
    hints=[
        "The dealer plays inside the call that ends the last turn, and may need several cards.",
        "`Dealer` already knows the rule. Keep dealing while it says that it wants a card.",
    ],
)
def dealer_plays(Blackjack: Any, deck: str, total: int) -> None:
    """After the last turn, the dealer draws to 17 or more."""
    game = Blackjack(["Ana"], Deck(parse_cards(deck)))
    expect(len(game.dealer.hand.cards), 2)
    game.stand()
    expect(game.dealer.hand.total, total)


@blackjack.check(
    needs="hit()",
    hints=[
        "The last turn can end in `hit` as well as in `stand`.",
        "Put everything that happens at the end of a turn in one method, and call it from both.",
    ],
)
def dealer_always_plays(Blackjack: Any) -> None:
    """The dealer plays even when every player is bust."""
    game = Blackjack(["Ana"], Deck(parse_cards("10S 6S 6H 10H KC 4C 2C 3C")))
    game.hit()
    expect(game.dealer.hand.total, 20)


@blackjack.check(
    needs=["results", "hit()", "stand()"],
    cases=[
        {"deck": "9S 9H 9D 9C 9S 9H 2C 3C 4C", "results": {"Ana": "win", "Bo": "tie"}},
        {"deck": "8S 8H 8D 8C 8S 8H 4C 3C 2C", "results": {"Ana": "win", "Bo": "lose"}},
        {"deck": "8S 8H 8D 8C 8S 8H 4C 4D 2C", "results": {"Ana": "tie", "Bo": "lose"}},
    ],
    hints=[
        "`results` is an empty dictionary until the dealer has played.",
        'Then each player\'s name gets one of "win", "tie" and "lose".',
    ],
)
def higher_total_wins(Blackjack: Any, deck: str, results: dict[str, str]) -> None:
    """results is empty until the end, and then compares the totals."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards(deck)))
    game.hit()
    game.stand()
    expect(game.results, {})
    game.stand()
    expect(game.results, results)


@blackjack.check(
    needs=["results", "hit()", "stand()"],
    hints=[
        "A total of 26 is higher than 20, but it is not better.",
        "Ask who is bust first. Compare totals only when nobody is.",
    ],
)
def one_side_bust(Blackjack: Any) -> None:
    """When only one side is bust, the other side wins."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards("KS KH KD QS QH QD 2C 3C 4C")))
    game.hit()
    game.stand()
    expect(game.results, {"Ana": "lose", "Bo": "tie"})
    game = Blackjack(["Ana"], Deck(parse_cards("10S 6S 6H 10H 6C 2C 3C")))
    game.stand()
    expect(game.results, {"Ana": "win"})


@blackjack.check(
    needs=["results", "hit()", "stand()"],
    cases=[
        {"deck": "10S 6S 10H 6H 10D 6D KC 7C 2C"},
        {"deck": "10S 6S 10H 6H 10D 6D 7C KC 2C"},
    ],
    hints=[
        "Read the table of results again. One row differs from a casino's rules.",
        "The order of your `if`s matters: test for both being bust before either alone.",
    ],
)
def both_bust(Blackjack: Any, deck: str) -> None:
    """A bust player ties with a bust dealer."""
    game = Blackjack(["Ana", "Bo"], Deck(parse_cards(deck)))
    game.hit()
    game.stand()
    expect(game.results, {"Ana": "tie", "Bo": "win"})


@blackjack.check(
    needs=["hit()", "stand()", "results"],
    hints=[
        "What is `current` once the round is over?",
        "Test for that on the first line of both methods, before any card is dealt.",
    ],
)
def round_is_over(Blackjack: Any) -> None:
    """Once the round is over, hit() and stand() raise ValueError."""
    game = Blackjack(["Ana"], Deck(parse_cards("KS KH QS QH 2C 3C 4C")))
    game.stand()
    with expect_error(ValueError):
        game.hit()
    with expect_error(ValueError):
        game.stand()
    expect(len(game.players[0].hand.cards), 2)
    expect(game.current, None)


@blackjack.check(
    needs=["results", "hit()", "stand()"],
    cases=_cases.rounds,
    hints=[
        "Paste the example into a new cell, and look at each hand after each move.",
        "Does the dealer wait for the last player? Does each game start with nothing left over?",
    ],
)
def whole_rounds(Blackjack: Any, names: list[str], cards: list[Card], moves: list[str]) -> None:
    """Whole rounds come out right, for any number of players."""
    _right = _cases.finished_round(names, cards, moves)
    assume(_right)
    assert _right is not None
    Deck = _RealDeck
    game = Blackjack(names, Deck(cards))
    for move in moves:
        if move == "hit":
            game.hit()
        else:
            game.stand()
    expect(game.dealer.hand.cards, _right.dealer.hand.cards)
    expect(game.upcard, _right.upcard)
    expect(game.results, _right.results)
