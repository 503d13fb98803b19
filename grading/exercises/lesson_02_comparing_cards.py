"""Lesson 2: identity and equality, hashing, order and raise."""

import random
from itertools import combinations, pairwise
from typing import Any

import cardlib
from cardlib import RANKS, SUITS
from grading import Lesson, assume, expect, expect_error
from grading.exercises import _02_mistakes as mistakes
from grading.exercises import _02_warm_ups as warm_ups
from grading.exercises.refusals import NOT_RAISED, error_not_raised

LESSON = Lesson("02_comparing_cards", "Comparing cards", edition=1)
warm_ups.add_warm_ups(LESSON)
card = LESSON.exercise("card", "Card", reference=cardlib.Card)


def _hands(rng: random.Random) -> list[dict[str, Any]]:
    cards = list(cardlib.Deck())
    fixed = cardlib.parse_cards("KH *H 10S 2H AC KS 9D *S QD 10H JC 9D *D")
    return [{"cards": hand} for hand in (fixed, rng.sample(cards, 8))]


@card.check(
    points=2,
    cases=[
        {"rank": rank, "suit": suit, "other_rank": other_rank, "other_suit": other_suit}
        for rank, suit, other_rank, other_suit in [
            ("7", "hearts", "8", "spades"),
            ("8", "spades", "7", "hearts"),
            ("K", "diamonds", "Q", "hearts"),
            ("10", "clubs", "J", "spades"),
            ("joker", "hearts", "J", "diamonds"),
        ]
    ],
    needs="__eq__",
    hints=[
        "Add a method `__eq__(self, other)`, lined up with the other methods.",
        "It has the same shape as your `Square.__eq__`. Which two attributes must both match?",
    ],
)
def equal_cards(Card: Any, rank: str, suit: str, other_rank: str, other_suit: str) -> None:
    """Cards are equal when rank and suit both match."""
    card = Card(rank, suit)
    expect(card == Card(rank, suit), True)
    expect(card == Card(rank, other_suit), False)
    expect(card == Card(other_rank, suit), False)
    expect(card != Card(rank, suit), False)
    expect(Card(str(10), "HEARTS".lower()) == Card("10", "hearts"), True)


@card.check(
    needs="__eq__",
    hints=[
        "`other` can be anything at all, and only cards have a rank.",
        "Start `__eq__` with the `isinstance` test, as `Time` does.",
    ],
)
def other_things(Card: Any) -> None:
    """A card equals its twin, and nothing that is not a card."""
    card = Card("10", "hearts")
    expect(card == Card("10", "hearts"), True)
    expect(card == None, False)  # noqa: E711
    expect(card == "10", False)
    expect(card == "10♥", False)
    expect(card == 10, False)


@card.check(
    points=2,
    cases=[{"rank": "10", "suit": "hearts"}, {"rank": "joker", "suit": "clubs"}],
    needs="__hash__",
    hints=[
        "Equal cards must have equal hashes, so hash just what `__eq__` compares.",
        "Copy the line from `Time.__hash__`, double parentheses and all. Change the attributes.",
    ],
)
def fits_in_a_set(Card: Any, rank: str, suit: str) -> None:
    """Equal cards have the same hash, so a set keeps one."""
    card = Card(rank, suit)
    twin = Card(rank, suit)
    expect(hash(card) == hash(twin), True)
    expect(len({card, twin, Card("2", "spades")}), 2)


@card.check(
    points=2,
    cases=[{"low": low, "high": high} for low, high in [*pairwise(RANKS), ("2", "A")]],
    needs="__lt__",
    hints=[
        "Neither the text of a rank nor its points give the right order. Its position does.",
        "`RANK_ORDER.index(...)` gives the position, as `METALS.index(...)` did for medals.",
    ],
)
def rank_order(Card: Any, low: str, high: str) -> None:
    """< puts the lower rank first, whatever the suits."""
    expect(Card(low, "clubs") < Card(high, "clubs"), True)
    expect(Card(high, "clubs") < Card(low, "clubs"), False)
    expect(Card(low, "hearts") < Card(high, "spades"), True)
    expect(Card(high, "spades") < Card(low, "hearts"), False)


@card.check(
    cases=[{"rank": "A"}, {"rank": "2"}],
    needs="__lt__",
    hints=[
        "`RANKS` stops at the ace. The joker comes after it.",
        "`RANK_ORDER`, at the top of your cell, has all fourteen ranks in order.",
    ],
)
def joker_highest(Card: Any, rank: str) -> None:
    """The joker is the highest rank."""
    expect(Card(rank, "hearts") < Card("joker", "spades"), True)
    expect(Card("joker", "spades") < Card(rank, "hearts"), False)


@card.check(
    points=2,
    cases=[
        {"rank": rank, "low": low, "high": high}
        for rank in ("7", "A")
        for low, high in combinations(SUITS, 2)
    ],
    needs="__lt__",
    hints=[
        "The suits matter only when the ranks are the same. Their order is the one in `SUITS`.",
        "Make a tuple of two positions for each card, rank first. Then compare the tuples.",
    ],
)
def suit_order(Card: Any, rank: str, low: str, high: str) -> None:
    """With equal ranks, the suit decides."""
    expect(Card(rank, low) < Card(rank, high), True)
    expect(Card(rank, high) < Card(rank, low), False)


@card.check(
    cases=[{"rank": "7", "suit": suit} for suit in SUITS],
    needs="__lt__",
    hints=[
        "`<` means strictly less. What should two equal cards give?",
        "Look for a `<=`, or for an `else` that returns `True` when nothing differs.",
    ],
)
def twins_are_level(Card: Any, rank: str, suit: str) -> None:
    """A card is not less than its twin."""
    expect(Card(rank, suit) < Card(rank, suit), False)
    expect(Card(rank, suit) < Card("8", suit), True)


@card.check(
    cases=_hands,
    needs="__lt__",
    hints=[
        "`sorted` only uses your `<`, so get the checks above to pass first.",
        "Take two cards that came out in the wrong order, and try `<` on them both ways round.",
    ],
)
def sorts_itself(Card: Any, cards: list[cardlib.Card]) -> None:
    """sorted() puts a hand in order."""
    assume(cards)
    hand = [Card(card.rank, card.suit) for card in cards]
    expect(sorted(hand), sorted(cards))


@card.check(
    cases=[{"rank": rank} for rank in ("11", "1", "0", "Z", "k", "", "JQ", 10)],
    needs="validate()",
    hints=[
        "Write `validate`, and call it in `__init__` as `self.validate()`.",
        "`not in` tells you that something is missing from a list. Which list has every rank?",
    ],
)
def unknown_rank(Card: Any, rank: object) -> None:
    """An unknown rank raises ValueError."""
    with expect_error(ValueError):
        Card(rank, "hearts")
    for known in [*RANKS, "joker"]:
        expect(Card(known, "hearts").rank, known)


@card.check(
    cases=[
        {"rank": rank, "suit": suit}
        for rank in ("7", "joker")
        for suit in ("stars", "heart", "Hearts", "")
    ],
    needs="validate()",
    hints=[
        "A good rank with a bad suit is still a bad card.",
        "Give the suit an `if` and a `raise` of its own. `SUITS` has every suit.",
    ],
)
def unknown_suit(Card: Any, rank: str, suit: str) -> None:
    """An unknown suit raises ValueError."""
    with expect_error(ValueError):
        Card(rank, suit)
    for known in SUITS:
        expect(Card("7", known).suit, known)


card.mistake(equal_cards, unwritten=True)(mistakes.no_eq)
card.mistake(equal_cards, look=r"other\b.*\bor\b")(mistakes.eq_uses_or)
card.mistake(equal_cards, look="def __eq__")(mistakes.eq_ignores_a_field)
card.mistake(equal_cards, look=r"other\.points")(mistakes.eq_compares_points)
card.mistake(equal_cards, other_things, look=r"==\s*other\b(?!\.)|\bother\s*==")(
    mistakes.card_compared_with_rank
)
card.mistake(equal_cards, look=mistakes.IS_FOR_EQUALS)(mistakes.is_for_equals)
card.mistake(other_things, look="def __eq__")(warm_ups.eq_assumes_same_class)
card.mistake(fits_in_a_set, unwritten=True)(mistakes.no_hash)
card.mistake(fits_in_a_set, look="def __hash__")(mistakes.hash_at_odds_with_eq)
card.mistake(fits_in_a_set, look=r"\bhash\(")(mistakes.hash_needs_a_tuple)
card.mistake(rank_order, joker_highest, sorts_itself, look="def __lt__")(mistakes.ranks_as_text)
card.mistake(rank_order, joker_highest, sorts_itself, look=r"other\.points")(
    mistakes.ranks_by_points
)
card.mistake(rank_order, look="def __lt__")(mistakes.order_reversed)
card.mistake(rank_order, look="def __lt__")(mistakes.suit_before_rank)
card.mistake(joker_highest, look=r"\bRANKS\.index")(mistakes.joker_not_in_ranks)
card.mistake(suit_order, look="def __lt__")(mistakes.suits_not_in_order)
card.mistake(suit_order, twins_are_level, look="<=")(mistakes.less_than_twin)
card.mistake(fits_in_a_set, look="def __hash__")(mistakes.hash_returns_the_tuple)
card.mistake(rank_order, joker_highest, suit_order, look=warm_ups.WHOLE_OBJECT)(
    warm_ups.whole_object_looked_up
)
warm_ups.add_eq_mistakes(card, equal_cards, other_things)

_REFUSALS = (unknown_rank, unknown_suit)
card.mistake(*_REFUSALS, look=NOT_RAISED, unwritten=True)(error_not_raised)
card.mistake(*_REFUSALS, look="def validate")(mistakes.validate_not_called)
card.mistake(look=r"not in RANKS\b")(mistakes.joker_refused)
card.mistake(*_REFUSALS, look=mistakes.BOTH_BAD, unwritten=True)(mistakes.refuses_only_both)
card.mistake(*_REFUSALS, look=r"\braise\b", unwritten=True)(mistakes.lets_a_bad_card_through)
card.mistake(look=r"\.validate\(")(mistakes.validate_not_written)
