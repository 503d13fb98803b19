"""The checks of HouseOfCards, in the order that the lesson builds it."""

import random
from typing import Any

import cardlib
from cardlib import SUITS, Card, Deck, parse_cards
from grading import assume, expect, expect_error
from grading.checking.declarations import Case
from grading.exercises import piles as _piles
from grading.exercises._05_explore import LESSON

game = LESSON.exercise("game", "HouseOfCards", reference=cardlib.HouseOfCards)

# Four cards in a row close a house, so sixteen close them all.
CLOSING = "KS QS JS 2S KC QC JC 2C KD QD JD 2D KH QH JH 2H"
_EACH_SUIT = [{"suit": suit} for suit in SUITS]
_EACH_HOUSE_LAST = [
    {"text": f"{CLOSING} 5H", "others": tuple(s for s in SUITS if s != last), "last": last}
    for last in reversed(SUITS)
]


def _three_cards(rng: random.Random) -> list[Case]:
    piles = [parse_cards("7H KS 2D"), _piles.worth(rng, rng.randint(7, 30), 3)]
    return [dict(zip(("first", "second", "third"), pile, strict=True)) for pile in piles]


def _reference(cards: list[Card], moves: list[str]) -> cardlib.HouseOfCards:
    assume(cards)
    played = cardlib.HouseOfCards(cards, jokers=False, six_cards=False)
    for suit in moves:
        assume(played.status == "playing" and not played.houses[suit].is_closed())
        played.place(suit)
    return played


def _whole_games(rng: random.Random) -> list[Case]:
    # A bonus on the last card, and six cards that earn nothing under the basic rules.
    piles = map(parse_cards, ["KC QD AH", "2S 2C 2D 2H 3S 3C 4D"])
    fixed: list[Case] = [{"cards": pile, "moves": ["clubs"] * len(pile)} for pile in piles]
    cards = rng.sample(list(Deck()), 20)
    played, moves = _reference(cards, []), []
    while played.status == "playing":
        moves.append(rng.choice([suit for suit in SUITS if not played.houses[suit].is_closed()]))
        played.place(moves[-1])
    return [*fixed, {"cards": cards, "moves": moves}]


@game.check(
    needs=["score", "status"],
    hints=[
        "Both are plain attributes, set in `__init__`.",
        'The status is text, in lower case: `"playing"`.',
    ],
)
def starts_playing(HouseOfCards: Any) -> None:
    """A new game is playing, with a score of 0."""
    game = HouseOfCards(Deck())
    expect(game.score, 0)
    expect(game.status, "playing")


@game.check(
    needs="houses",
    hints=[
        "This is `deck_each` again, with suits for names and houses for decks.",
        "Loop over `SUITS`. Each key is a suit, and its value is a new `House` of that suit.",
    ],
)
def four_houses(HouseOfCards: Any) -> None:
    """houses holds an empty house for each suit."""
    game = HouseOfCards(Deck())
    expect(len(game.houses), 4)
    for suit in SUITS:
        expect(game.houses[suit].suit, suit)
        expect(game.houses[suit].cards, [])


@game.check(
    cases=_three_cards,
    needs="card",
    hints=[
        "Use the deck that you are given, just as it is. Do not shuffle it.",
        "`__init__` deals one card and keeps it. Keep the deck too: `place` will need it.",
    ],
)
def turns_up_a_card(HouseOfCards: Any, first: Card, second: Card, third: Card) -> None:
    """card is the top card of the deck."""
    game = HouseOfCards(Deck([first, second, third]))
    expect(game.card, first)
    expect(game.card, first, "Looking at `card` must not change it.")
    # A shuffle often leaves the top card of a small deck in place.
    for _ in range(3):
        expect(HouseOfCards(Deck()).card, Deck().deal())


@game.check(
    cases=_EACH_SUIT,
    needs=["place()", "houses"],
    hints=[
        "Look up the chosen house in your dictionary, and ask it to do the work.",
        "The house gets the card that is turned up now. Turn up the next one afterwards.",
    ],
)
def places_the_card(HouseOfCards: Any, suit: str) -> None:
    """place() puts the card on the chosen house."""
    game = HouseOfCards(Deck(parse_cards("7H KS 2D")))
    game.place(suit)
    expect(game.houses[suit].cards, parse_cards("7H"))
    for each in SUITS:
        expect(len(game.houses[each].cards), int(each == suit))


@game.check(
    cases=_three_cards,
    needs=["place()", "card"],
    hints=[
        "Once a card is placed, `card` must become the next one from the deck.",
        "Deal exactly once in each move, and store the card on `self`.",
    ],
)
def turns_up_the_next(HouseOfCards: Any, first: Card, second: Card, third: Card) -> None:
    """place() turns up the next card."""
    game = HouseOfCards(Deck([first, second, third]))
    game.place("clubs")
    expect(game.card, second)
    game.place("hearts")
    expect(game.card, third)


@game.check(
    needs=["place()", "houses", "card"],
    hints=[
        "Where is your dictionary made? That line must run again for every new game.",
        "Make the dictionary and its houses inside `__init__`, and keep everything on `self`.",
    ],
)
def own_houses(HouseOfCards: Any) -> None:
    """Each game has its own houses and deck."""
    first = HouseOfCards(Deck(parse_cards("7H KS 2D")))
    second = HouseOfCards(Deck(parse_cards("3C 4C 5C")))
    first.place("hearts")
    expect(second.houses["hearts"].cards, [])
    expect(first.houses["hearts"].cards, parse_cards("7H"))
    expect(first.card, Card("K", "spades"))


@game.check(
    cases=[{"suit": "spades", "bonus": 10}, {"suit": "hearts", "bonus": 40}],
    needs="place()",
    hints=[
        "The house's `add` returns the points. Keep them in a variable.",
        "Return the points of this one move, at the very end of `place`.",
    ],
)
def returns_points(HouseOfCards: Any, suit: str, bonus: int) -> None:
    """place() returns the points of that move."""
    game = HouseOfCards(Deck(parse_cards("KC QD AH 5S 2C")))
    expect(game.place(suit), 0)
    expect(game.place(suit), 0)
    expect(game.place(suit), bonus)
    expect(game.place(suit), 0)


@game.check(
    needs=["place()", "score"],
    hints=[
        "The score is all the points earned so far, not only the last move's.",
        "Call the house's `add` once, and add what it returns to the score.",
    ],
)
def keeps_score(HouseOfCards: Any) -> None:
    """score adds up the points of all moves."""
    game = HouseOfCards(Deck(parse_cards("KC QD AH AS AC 9D 2C")))
    for suit in ["hearts", "hearts", "hearts", "clubs", "clubs", "clubs"]:
        game.place(suit)
    expect(game.score, 60)


@game.check(
    needs=["place()", "status"],
    hints=[
        "The deck is empty while the last card is still turned up. The game is not over yet.",
        "After placing a card, ask whether the deck has another. If it has none, the player won.",
    ],
)
def wins(HouseOfCards: Any) -> None:
    """Placing the last card wins."""
    game = HouseOfCards(Deck(parse_cards("7H KS")))
    game.place("clubs")
    expect(game.status, "playing")
    game.place("clubs")
    expect(game.status, "won")
    game = HouseOfCards(Deck(parse_cards("AS AH KD")))
    for _ in range(3):
        game.place("clubs")
    expect(game.status, "won", "The last card closed one house, but three are still open.")


@game.check(
    cases=_EACH_HOUSE_LAST,
    needs=["place()", "status"],
    hints=[
        "This is `all_empty` again, with houses for decks.",
        "After each card is placed, ask every house `is_closed()`. One open house is enough.",
    ],
)
def loses(HouseOfCards: Any, text: str, others: tuple[str, ...], last: str) -> None:
    """Closing all four houses loses."""
    game = HouseOfCards(Deck(parse_cards(text)))
    for suit in others:
        for _ in range(4):
            game.place(suit)
    expect(game.status, "playing", "One house is still open.")
    for _ in range(4):
        game.place(last)
    expect(game.status, "lost")


@game.check(
    cases=[{"text": CLOSING}],
    needs=["place()", "status"],
    hints=[
        "Here both endings happen at once: no cards left, and no house open. Which one counts?",
        "Ask about losing first. Ask about winning only if the game is not lost.",
    ],
)
def loses_on_last_card(HouseOfCards: Any, text: str) -> None:
    """Closing the last house with the last card loses."""
    game = HouseOfCards(Deck(parse_cards(text)))
    for suit in SUITS:
        for _ in range(4):
            game.place(suit)
    expect(game.status, "lost")


@game.check(
    cases=[{"text": f"{CLOSING} 5H"}],
    needs=["place()", "card"],
    hints=[
        "A finished game has no card to place, even if the deck still has some.",
        "There are two endings. Follow each through `place`: what is `self.card` afterwards?",
    ],
)
def no_card_once_over(HouseOfCards: Any, text: str) -> None:
    """card is None once the game is over."""
    won = HouseOfCards(Deck(parse_cards("7H")))
    expect(won.card, Card("7", "hearts"))
    won.place("clubs")
    expect(won.card, None)
    lost = HouseOfCards(Deck(parse_cards(text)))
    for suit in SUITS:
        for _ in range(4):
            lost.place(suit)
    expect(lost.card, None)


@game.check(
    needs=["place()", "card"],
    hints=[
        "A closed house raises `ValueError` by itself. Let that error through: do not catch it.",
        "Change nothing, and deal nothing, until the house has accepted the card.",
    ],
)
def refuses_closed_house(HouseOfCards: Any) -> None:
    """A closed house raises ValueError and changes nothing."""
    game = HouseOfCards(Deck(parse_cards("AS AH KD 5C 6C 7C")))
    for _ in range(3):
        game.place("clubs")
    with expect_error(ValueError):
        game.place("clubs")
    expect(game.card, Card("5", "clubs"))
    expect(game.status, "playing")
    expect(game.score, 0)
    game.place("hearts")
    expect(game.card, Card("6", "clubs"))


@game.check(
    cases=[{"word": "stars"}, {"word": "heart"}],
    needs=["place()", "card"],
    hints=[
        "`in` and `not in` tell you whether a dictionary has a key.",
        "Ask before you look the suit up, and raise the error yourself.",
    ],
)
def refuses_unknown_suit(HouseOfCards: Any, word: str) -> None:
    """An unknown suit raises ValueError and changes nothing."""
    game = HouseOfCards(Deck(parse_cards("7H KS 2D")))
    with expect_error(ValueError):
        game.place(word)
    expect(game.card, Card("7", "hearts"))
    expect(game.status, "playing")
    expect(game.score, 0)
    game.place("hearts")
    expect(game.card, Card("K", "spades"))


@game.check(
    needs=["place()", "status"],
    hints=[
        "Which attribute tells you whether the game is still going?",
        "Make that the first question in `place`, before any house is given anything.",
    ],
)
def refuses_when_over(HouseOfCards: Any) -> None:
    """A finished game raises ValueError and changes nothing."""
    game = HouseOfCards(Deck(parse_cards("7H")))
    game.place("clubs")
    with expect_error(ValueError):
        game.place("hearts")
    expect(game.houses["hearts"].cards, [])
    expect(game.status, "won")


@game.check(
    cases=_whole_games,
    needs=["place()", "score", "status", "houses"],
    hints=[
        "Paste the example into a new cell, and print the status and score after each move.",
        "The last move counts like any other: its points are scored and returned.",
    ],
)
def whole_game(HouseOfCards: Any, cards: list[Card], moves: list[str]) -> None:
    """Whole games end with the right score."""
    _right = _reference(cards, moves)
    game = HouseOfCards(Deck(cards))
    _beside = _reference(cards, [])
    for suit in moves:
        expect(game.place(suit), _beside.place(suit))
    expect(game.score, _right.score)
    expect(game.status, _right.status)
    for suit in SUITS:
        expect(game.houses[suit].total, _right.houses[suit].total)
