"""The checks of House, in the order that the lesson builds it."""

import random
from typing import Any

import cardlib
from cardlib import SUITS, Card, parse_cards
from cardlib.house_of_cards.rules import BONUSES
from grading import assume, expect, expect_error
from grading.checking.declarations import Case
from grading.exercises import piles as _piles
from grading.exercises._04_explore import LESSON

house = LESSON.exercise("house", "House", reference=cardlib.House)

_EACH_SUIT = [{"suit": suit} for suit in SUITS]


def _under_31(rng: random.Random) -> list[Case]:
    texts = ["9C 5D", "AS 2H", "KS QD JC", "4H 4H", "2S 3S 2C 3C 2D 3D 4H"]
    piles = [*map(parse_cards, texts), _piles.worth(rng, rng.randint(12, 29), 4)]
    return [{"cards": cards} for cards in piles]


def _ending(suit: str, pile: list[Card]) -> Case:
    return {"suit": suit, "cards": pile[:-1], "last": pile[-1]}


def _exactly_31(rng: random.Random) -> list[Case]:
    texts = ["KC QD AH", "AS AH 9D", "KH 8S 7C 6S", "5S 5C 5D 5H 6S 5C"]
    fixed = [_ending(suit, parse_cards(text)) for suit, text in zip(SUITS, texts, strict=True)]
    return [*fixed, _ending(rng.choice(SUITS), _piles.worth(rng, 31, 4))]


def _over_31(rng: random.Random) -> list[Case]:
    texts = ["KC QD JS 5H", "AS AH KD", "KS KC KD AH"]
    piles = [*map(parse_cards, texts), _piles.worth(rng, 29, 4) + _piles.worth(rng, 7, 1)]
    return [_ending(suit, pile) for suit, pile in zip(SUITS, piles, strict=True)]


@house.check(
    cases=_EACH_SUIT,
    needs="suit",
    hints=[
        "`__init__` is handed the suit. It has to keep it.",
        "A value outlives `__init__` only if you store it on `self`.",
    ],
)
def knows_its_suit(House: Any, suit: str) -> None:
    """A house knows its suit."""
    house = House(suit)
    expect(house.suit, suit)


@house.check(
    needs=["cards", "total", "is_closed()"],
    hints=[
        "`__init__` makes a private, empty list. `cards` and `total` both look at that list.",
        "`is_closed()` must return `False` or `True`. Which total means that a house is closed?",
    ],
)
def starts_empty(House: Any) -> None:
    """A new house is empty and open."""
    house = House("hearts")
    expect(house.cards, [])
    expect(house.total, 0)
    expect(house.is_closed(), False)


@house.check(
    cases=_under_31,
    needs=["add()", "cards"],
    hints=[
        "Keep the card itself, not its points. The newest card goes last.",
        "Inside the class, change the private list. `self.cards` is only a copy of it.",
    ],
)
def keeps_cards(House: Any, cards: list[Card]) -> None:
    """add() puts a card on the house."""
    assume(cards)
    house = House("hearts")
    for card in cards:
        house.add(card)
    expect(house.cards, cards)


@house.check(
    needs=["add()", "cards"],
    hints=[
        "Where is your list made? That line must run again for every new house.",
        "Make the list inside `__init__`, and store it on `self`.",
    ],
)
def own_cards(House: Any) -> None:
    """Each house has its own cards."""
    first = House("hearts")
    second = House("clubs")
    first.add(Card("9", "clubs"))
    expect(second.cards, [])
    expect(first.cards, [Card("9", "clubs")])


@house.check(
    points=2,
    cases=_under_31,
    needs=["add()", "total"],
    hints=[
        "Every card knows what it is worth: `card.points`.",
        "Start a local variable at 0, loop over the cards, and return it after the loop.",
    ],
)
def adds_up(House: Any, cards: list[Card]) -> None:
    """total adds up the points of the cards."""
    assume(cards)
    house = House("hearts")
    for card in cards:
        house.add(card)
    expect(house.total, _piles.total(cards))
    expect(house.total, _piles.total(cards), "Reading `total` must not change it.")


@house.check(
    needs=["add()", "cards"],
    hints=[
        "This is the gatecrasher problem from `GuestList`.",
        "Keep the real list under a private name. Let the `cards` property return a new list.",
    ],
)
def guards_its_list(House: Any) -> None:
    """Changing what cards returns leaves the house alone."""
    house = House("hearts")
    house.add(Card("9", "clubs"))
    expect(house.cards, [Card("9", "clubs")])
    assume(hasattr(house.cards, "clear"))
    house.cards.clear()
    expect(house.cards, [Card("9", "clubs")])


@house.check(
    cases=_under_31,
    needs=["add()", "is_closed()"],
    hints=[
        "`add` returns the points that the player earns, and most cards earn none.",
        "Follow `add` with a total of 9. Which `return` does it reach?",
    ],
)
def under_31(House: Any, cards: list[Card]) -> None:
    """Under 31, add() returns 0 and the house stays open."""
    assume(cards)
    house = House("hearts")
    for card in cards:
        expect(house.add(card), 0)
    expect(house.is_closed(), False)


@house.check(
    points=2,
    cases=_exactly_31,
    needs="add()",
    hints=[
        "Put the card on the house first. Then look at the total.",
        "Look up the bonus in `BONUSES`. Whose suit decides it: the card's or the house's?",
    ],
)
def pays_at_31(House: Any, suit: str, cards: list[Card], last: Card) -> None:
    """Exactly 31 earns the bonus of the house's suit."""
    assume(_piles.total([*cards, last]) == 31)
    house = House(suit)
    for card in cards:
        house.add(card)
    expect(house.add(last), BONUSES[suit])


@house.check(
    points=2,
    cases=_exactly_31,
    needs=["add()", "cards", "total", "is_closed()"],
    hints=[
        "After 31, the house should be just like a new one.",
        "Empty the private list before you return. Nothing after a `return` runs.",
    ],
)
def empties_at_31(House: Any, suit: str, cards: list[Card], last: Card) -> None:
    """After 31 the house is empty, and ready for more."""
    assume(_piles.total([*cards, last]) == 31)
    house = House(suit)
    for card in cards:
        house.add(card)
    house.add(last)
    expect(house.cards, [])
    expect(house.total, 0)
    expect(house.is_closed(), False)
    for card in cards:
        house.add(card)
    expect(house.cards, cards)
    house.add(last)
    expect(house.cards, [])


@house.check(
    points=2,
    cases=_over_31,
    needs=["add()", "cards", "is_closed()"],
    hints=[
        "The card that goes over 31 is accepted. It stays on the house and earns nothing.",
        "A closed house keeps its cards, so its total stays over 31. `is_closed` can use that.",
    ],
)
def closes_over_31(House: Any, suit: str, cards: list[Card], last: Card) -> None:
    """Over 31 earns 0, and the house closes and keeps its cards."""
    assume(_piles.total([*cards, last]) > 31)
    house = House(suit)
    for card in cards:
        house.add(card)
    expect(house.add(last), 0)
    expect(house.is_closed(), True)
    expect(house.cards, [*cards, last])
    expect(house.total, _piles.total([*cards, last]))
    expect(House(suit).is_closed(), False, "Closing one house must not close the others.")


@house.check(
    cases=[{"text": "KC QD JS 5H"}, {"text": "AS AH KD"}],
    needs="add()",
    hints=[
        "Your house already has a method that says whether it is closed.",
        "Start `add` with an `if`, and `raise` inside it, as you did in `Lift`.",
    ],
)
def refuses_when_closed(House: Any, text: str) -> None:
    """A closed house raises ValueError."""
    house = House("hearts")
    for card in parse_cards(text):
        house.add(card)
    with expect_error(ValueError):
        house.add(Card("2", "clubs"))


@house.check(
    needs=["add()", "cards", "total", "is_closed()"],
    hints=[
        "`raise` does not undo the lines that ran before it.",
        "Check first, change afterwards: which of the two does your `add` do first?",
    ],
)
def refusal_changes_nothing(House: Any) -> None:
    """A refused card changes nothing."""
    house = House("hearts")
    for card in parse_cards("AS AH KD"):
        house.add(card)
    with expect_error(ValueError):
        house.add(Card("2", "clubs"))
    expect(house.cards, parse_cards("AS AH KD"))
    expect(house.total, 32)
    expect(house.is_closed(), True)
