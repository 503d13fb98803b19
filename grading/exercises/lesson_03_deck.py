"""Lesson 3: composition, the container protocol, aliasing and seeded randomness."""

import random
from collections import Counter
from typing import Any

import cardlib
from cardlib import SUITS, Card, parse_cards
from grading import Lesson, assume, expect, expect_error, fail
from grading.exercises import _03_mistakes as mistakes
from grading.exercises._03_warm_ups import add_warm_ups

LESSON = Lesson("03_deck", "A deck of cards", edition=1)
add_warm_ups(LESSON)
deck = LESSON.exercise("deck", "Deck", reference=cardlib.Deck)

_FULL_SET = list(cardlib.Deck())
_JOKERS = [Card("joker", suit) for suit in SUITS]
_LOOP = "__iter__|__getitem__"


def _piles(rng: random.Random) -> list[dict[str, Any]]:
    fixed = [parse_cards("KH 2S 9D"), parse_cards("7C 7C *H 7C AS")]
    return [{"cards": cards} for cards in [*fixed, rng.sample(_FULL_SET, rng.randint(6, 9))]]


def _expect_cards(actual: list[Any], wanted: list[Card]) -> None:
    """Compare two piles in any order, and name the first card that differs."""
    for item in actual:
        if not (hasattr(item, "rank") and hasattr(item, "suit")):
            fail(f"The deck holds a `{type(item).__name__}` where a `Card` should be.")
    held = Counter((card.rank, card.suit) for card in actual)
    for (rank, suit), count in Counter((card.rank, card.suit) for card in wanted).items():
        if held[rank, suit] != count:
            fail(f"The deck should hold {count} of {Card(rank, suit)}, and has {held[rank, suit]}.")
    expect(len(actual), len(wanted), "A loop over the deck gives too many cards.")


def _expect_every_order(Deck: Any) -> None:
    # A fair shuffle misses an order in 200 tries less than once in 10**15 runs.
    orders = set()
    for _ in range(200):
        deck = Deck(_FULL_SET[:3])
        deck.shuffle()
        orders.add(tuple(deck))
        if len(orders) == 6:
            return
    fail(f"Three cards have 6 orders, and 200 shuffles gave only {len(orders)} of them.")


@deck.check(
    cases=_piles,
    needs="__len__",
    hints=[
        "`__init__` keeps the cards in a list on `self`. `__len__` asks that list for its length.",
        "Compare with `Playlist`: what does it store, and what does its `__len__` return?",
    ],
)
def counts_cards(Deck: Any, cards: list[Card]) -> None:
    """len() counts the cards that a deck was given."""
    assume(cards)
    _count = len(cards)
    expect(len(Deck(cards)), _count)


@deck.check(
    needs="__len__",
    hints=[
        "`=` gives a list a second name. It does not make a second list.",
        "Store a copy. You made one in `with_encore`.",
    ],
)
def copies_list(Deck: Any) -> None:
    """The deck keeps its own copy of the list."""
    cards = parse_cards("KH 2S")
    deck = Deck(cards)
    cards.pop()
    expect(len(deck), 2)


@deck.check(
    cases=_piles,
    needs=_LOOP,
    hints=[
        "A `for` loop, and `list(deck)`, call `__iter__`. Looking must not change the deck.",
        "Your list already knows how to be looped over. See how `Playlist` hands that job on.",
    ],
)
def loops_in_order(Deck: Any, cards: list[Card]) -> None:
    """A loop sees the cards first to last, as often as you like."""
    assume(cards)
    _given = list(cards)
    deck = Deck(cards)
    expect(list(deck), _given)
    expect(list(deck), _given, "The first loop was right, and the second was not.")


@deck.check(
    needs=f"{_LOOP}|__contains__",
    hints=[
        "Once `__iter__` works, Python can answer `in` by itself.",
        "If you wrote `__contains__`, it must look at every card, with `==`, before it says no.",
    ],
)
def finds_card(Deck: Any) -> None:
    """`in` tells whether a card is in the deck."""
    deck = Deck(parse_cards("KH 2S"))
    expect(Card("2", "spades") in deck, True)
    expect(Card("K", "hearts") in deck, True)
    expect(Card("K", "spades") in deck, False)


@deck.check(
    points=2,
    needs=["__len__", _LOOP],
    hints=[
        "When `cards is None`, the deck makes its own: every rank in every suit.",
        "Start with an empty list. One loop goes inside another, as with the sizes and colours.",
    ],
)
def one_of_each(Deck: Any) -> None:
    """A new deck holds 52 different cards."""
    deck = Deck()
    expect(len(deck), 52)
    cards = list(deck)
    _expect_cards(cards, _FULL_SET)
    another = Deck(jokers=False)
    expect(len(another), 52)


@deck.check(
    needs=["__len__", _LOOP],
    hints=[
        'A joker is a card with the rank `"joker"` and a suit. `RANKS` does not include it.',
        "Add the jokers only `if jokers:`, once for each suit, outside the loop over the ranks.",
    ],
)
def four_jokers(Deck: Any) -> None:
    """jokers=True adds a joker of each suit."""
    deck = Deck(jokers=True)
    expect(len(deck), 56)
    cards = list(deck)
    _expect_cards(cards, _FULL_SET + _JOKERS)


@deck.check(
    needs="__len__",
    hints=[
        "Being given an empty list is not the same as being given nothing.",
        "An `if` counts both `[]` and `None` as false. Which test tells them apart?",
    ],
)
def empty_list(Deck: Any) -> None:
    """An empty list makes an empty deck."""
    expect(len(Deck([])), 0)
    expect(len(Deck(parse_cards("KH"))), 1)


@deck.check(
    points=2,
    cases=_piles,
    needs=["deal()", "__len__"],
    hints=[
        "`deal` has two jobs: take the top card out of the deck, and return it.",
        "The top card is the first in the list. One list method does both jobs, given a position.",
    ],
)
def deals_top_card(Deck: Any, cards: list[Card]) -> None:
    """deal() takes off the top card and returns it."""
    assume(len(cards) >= 2)
    _given = list(cards)
    deck = Deck(cards)
    expect(deck.deal(), _given[0])
    expect(len(deck), len(_given) - 1)
    expect(deck.deal(), _given[1])
    for _card in _given[2:]:
        expect(deck.deal(), _card, "The deals after these went wrong.")
    expect(len(deck), 0, "With every card dealt, the deck's length is wrong.")


@deck.check(
    needs="deal()",
    hints=[
        "With no card to return, `deal` must raise an error. It must not print or return `None`.",
        "Try `[].pop(0)` in a new cell, and read the name of the error.",
    ],
)
def runs_out(Deck: Any) -> None:
    """Dealing from an empty deck raises IndexError."""
    deck = Deck(parse_cards("KH"))
    expect(deck.deal(), Card("K", "hearts"))
    with expect_error(IndexError):
        deck.deal()


@deck.check(
    needs=["deal()", "__len__"],
    hints=[
        "Where is your list made? That line must run again for every new deck.",
        "A list in the `class` body or the `def` line is made once. Make it inside `__init__`.",
    ],
)
def own_cards(Deck: Any) -> None:
    """Each deck has its own cards."""
    first = Deck()
    second = Deck()
    _size = len(second)
    first.deal()
    expect(len(second), _size)
    expect(len(first), _size - 1)


@deck.check(
    needs=["shuffle()", _LOOP],
    hints=[
        "With no `rng`, use the `random` module itself.",
        "`random.shuffle` changes the very list that you hand it, and returns `None`.",
    ],
)
def mixes_cards(Deck: Any) -> None:
    """shuffle() puts the cards in a random order."""
    deck = Deck(parse_cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"))
    before = list(deck)
    deck.shuffle()
    expect(list(deck) == before, False)
    _expect_every_order(Deck)


@deck.check(
    needs=["shuffle()", "deal()", "__len__", _LOOP],
    hints=[
        "Shuffling changes the order and nothing else. A card that was dealt stays out.",
        "Shuffle the list that the deck has now. Do not make any cards in `shuffle`.",
    ],
)
def keeps_cards(Deck: Any) -> None:
    """shuffle() mixes just the cards that are left."""
    deck = Deck(parse_cards("AH AH AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"))
    deck.deal()
    before = list(deck)
    deck.shuffle()
    expect(len(deck), 14)
    after = list(deck)
    _expect_cards(after, before)
    expect(after == before, False)


@deck.check(
    needs=["shuffle()", _LOOP],
    hints=[
        "When `shuffle` is given an `rng`, all its randomness must come from that object.",
        "An `rng` has the same methods as the `random` module. Which did `pick_winner` ask?",
    ],
)
def same_seed(Deck: Any) -> None:
    """The same seed gives the same shuffle."""
    cards = parse_cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")
    first = Deck(list(cards))
    second = Deck(list(cards))
    first.shuffle(random.Random(7))
    second.shuffle(random.Random(7))
    expect(list(first) == list(second), True)
    third = Deck(list(cards))
    third.shuffle(random.Random(8))
    expect(list(first) == list(third), False, "Another seed should give another order.")


_SIZES = (counts_cards, one_of_each, empty_list, own_cards)
deck.mistake(*_SIZES, look=r"^\s*\w*(cards|deck|pile)\w*\s*(:.*)?=")(mistakes.list_on_class)
deck.mistake(*_SIZES, look="def __init__")(mistakes.list_as_default)
deck.mistake(*_SIZES)(mistakes.list_outside_class)
deck.mistake(copies_list, look=r"self\.\w+\s*=\s*cards\s*$")(mistakes.keeps_callers_list)
deck.mistake(counts_cards, loops_in_order)(mistakes.ignores_cards)
deck.mistake(look=r"def __iter__")(mistakes.iter_returns_list)
deck.mistake(loops_in_order)(mistakes.loop_uses_up_deck)
deck.mistake(one_of_each, four_jokers)(mistakes.no_full_set)
deck.mistake(one_of_each, four_jokers, look=r"Card\(")(mistakes.rank_and_suit_swapped)
deck.mistake(one_of_each)(mistakes.one_card_a_suit)
deck.mistake(one_of_each)(mistakes.one_card_a_rank)
deck.mistake(one_of_each)(mistakes.rank_left_out)
deck.mistake(one_of_each)(mistakes.jokers_always)
deck.mistake(four_jokers, stage="stage 3")(mistakes.jokers_not_begun)
deck.mistake(four_jokers)(mistakes.wrong_number_of_jokers)
deck.mistake(empty_list, look=r"if (not )?cards\b|\bcards or\b")(mistakes.empty_taken_for_none)
deck.mistake(deals_top_card, runs_out, own_cards, look="def deal")(mistakes.deal_peeks)
deck.mistake(deals_top_card, runs_out, look="def deal")(mistakes.deal_returns_nothing)
deck.mistake(deals_top_card, look=r"\.pop\((-1)?\)")(mistakes.deals_from_bottom)
deck.mistake(runs_out, look="def deal")(mistakes.empty_deal_returns)

_SHUFFLES = (mixes_cards, keeps_cards, same_seed)
deck.mistake(*_SHUFFLES, look=mistakes.STORED_SHUFFLE)(mistakes.stores_shuffle_result)
deck.mistake(mixes_cards, keeps_cards)(mistakes.no_rng_given)
deck.mistake(*_SHUFFLES, look=mistakes.MIXING)(mistakes.shuffles_a_copy)
deck.mistake(*_SHUFFLES, look=r"\.shuffle\(self\)")(mistakes.shuffles_the_deck_object)
deck.mistake(keeps_cards, look="def shuffle")(mistakes.shuffle_rebuilds)
deck.mistake(same_seed, look=r"\brandom\.\w+\(")(mistakes.ignores_rng)
deck.mistake(mixes_cards, same_seed, look=mistakes.FIXED_SEED)(mistakes.fixed_seed)
