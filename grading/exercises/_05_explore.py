"""The three short exercises that lead up to HouseOfCards."""

import random
import re
from typing import Any

from cardlib import Card, Deck, parse_cards
from grading import Lesson, assume, expect
from grading.checking.declarations import Case
from grading.exercises import piles as _piles

LESSON = Lesson("05_house_of_cards", "Objects that work together", edition=1)
LESSON.prediction(
    "asked_to_sell",
    1,
    "The machine passed the job to its nuts shelf, and the shelf changed its own count.",
)
LESSON.prediction(
    "one_shelf_twice",
    2,
    "`Shelf(3, 2)` ran only once, so both keys lead to the same shelf.",
)
LESSON.prediction(
    "refused_sale",
    2,
    "The shelf raised the error, and that stopped `buy` too, before it reached the takings.",
)

deck_each = LESSON.exercise("deck_each", "deck_each")


def _names(rng: random.Random) -> list[Case]:
    return [{"names": ["Ada", "Bo"]}, {"names": [f"Team {n}" for n in rng.sample(range(99), 3)]}]


@deck_each.check(
    cases=_names,
    hints=[
        "Start with an empty dictionary, fill it in a loop, and return it after the loop.",
        "Each call of `Deck()` makes one deck. How many times does your call run?",
    ],
)
def one_deck_a_name(deck_each: Any, names: list[str]) -> None:
    """Each name gets a full deck of its own."""
    _names_given = list(names)
    assume(names)
    decks = deck_each(names)
    expect(sorted(decks), sorted(_names_given))
    for name in decks:
        expect(len(decks[name]), 52)
        decks[name].deal()


@deck_each.mistake(look=r"Deck\(\)")
def one_deck_for_all(deck_each: Any) -> bool:
    """Every name leads to the same deck. Dealing from one player's deck took a card from the
    next player's too, because only one deck was made.
    """
    decks = deck_each(["Ada", "Bo"])
    return isinstance(decks["Ada"], Deck) and decks["Ada"] is decks["Bo"]


@deck_each.mistake(look=r"\bDeck\b(?!\()")
def class_for_deck(deck_each: Any) -> bool:
    """The dictionary holds the class, not a deck. It takes parentheses, `Deck()`, to make one."""
    return deck_each(["Ada"])["Ada"] is Deck


@deck_each.mistake(look=r"=\s*\[\]")
def list_for_dictionary(deck_each: Any, error: BaseException | None) -> bool:
    """A list is used as a dictionary. A list has positions, and no keys. An empty dictionary is
    written with braces.
    """
    return isinstance(error, TypeError) and "list indices must be integers" in str(error)


@deck_each.mistake(look=r"\breturn\b")
def stops_after_one_name(deck_each: Any) -> bool:
    """Only the first name gets a deck. A `return` inside a loop ends the loop there."""
    return list(deck_each(["Ada", "Bo"])) == ["Ada"] and list(deck_each(["Bo", "Ada"])) == ["Bo"]


all_empty = LESSON.exercise("all_empty", "all_empty")


@all_empty.check(
    points=2,
    cases=[{"name": name} for name in ("Ada", "Bo", "Cy")],
    hints=[
        "One deck with a card in it settles the question. One empty deck does not.",
        "Loop over `decks.values()`. You can only be sure of `True` after the loop has ended.",
    ],
)
def asks_every_deck(all_empty: Any, name: str) -> None:
    """It is True only when every deck is empty."""
    decks = {"Ada": Deck([]), "Bo": Deck([]), "Cy": Deck([])}
    expect(all_empty(decks), True)
    decks[name] = Deck(parse_cards("7H"))
    expect(all_empty(decks), False)


@all_empty.mistake()
def asks_one_deck(all_empty: Any) -> bool | str:
    """One deck decides the answer. Every deck has to be asked before you can say `True`."""
    empty, full = Deck([]), Deck()
    pairs = [(empty, empty), (empty, full), (full, empty), (full, full)]
    answers = [all_empty({"Ada": first, "Bo": second}) for first, second in pairs]
    if answers == [True, True, False, False]:
        return "Only the first deck is asked. A `return` inside a loop ends the loop there."
    return answers in ([True, False, True, False], [True, True, True, False])


@all_empty.mistake(look=r"for\s+\w+\s+in\s+decks\b(?!\.)")
def measures_the_keys(all_empty: Any) -> bool:
    """The loop looks at the names, not the decks. A loop over a dictionary gives its keys, and
    `.values()` gives what they lead to.
    """
    return all_empty({"": Deck()}) is True and all_empty({"Ada": Deck([])}) is False


@all_empty.mistake(look=r"\.values\b(?!\()")
def values_not_called(answer: Any, error: BaseException | None, source: str) -> bool:
    """`values` is named but not called. It is a method, so it needs its parentheses."""
    return isinstance(error, TypeError) and bool(re.search(r"\.values\b(?!\()", source))


next_card = LESSON.exercise("next_card", "next_card")


def _two_cards(rng: random.Random) -> list[Case]:
    pairs = [parse_cards("7H KS"), _piles.worth(rng, rng.randint(5, 21), 2)]
    return [{"top": top, "bottom": bottom} for top, bottom in pairs]


@next_card.check(
    cases=_two_cards,
    hints=[
        "An empty deck raises `IndexError` if you deal from it, so ask first.",
        "`len(deck)` tells you whether a card is left. Return what `deal()` gives you.",
    ],
)
def card_or_none(next_card: Any, top: Card, bottom: Card) -> None:
    """It deals the top card, or gives None when there is none."""
    deck = Deck([top, bottom])
    expect(next_card(deck), top)
    expect(next_card(deck), bottom)
    expect(next_card(deck), None)


@all_empty.mistake(look=r"[=!]=\s*\[\]")
@next_card.mistake(look=r"[=!]=\s*\[\]")
def deck_compared_with_list(answer: Any, source: str) -> bool:
    """A deck is compared with `[]`. A `Deck` is not a list, so the two are never equal, even when
    it is empty. Count its cards instead.
    """
    return "list(" not in source and bool(re.search(r"\s[\w\[\]]+\s*[=!]=\s*\[\]", source))


@next_card.mistake(look=r"\.deal\b(?!\()")
def deal_not_called(next_card: Any) -> bool:
    """`deal` is named but not called. Without parentheses you get the method, not a card."""
    deck = Deck()
    return bool(next_card(deck) == deck.deal)


@next_card.mistake(look=r"\.deal\(")
def deals_twice(next_card: Any) -> bool:
    """Two cards are dealt. Every call of `deal()` takes another one, so call it only once."""
    deck = Deck(parse_cards("7H KS 2D"))
    next_card(deck)
    return len(deck) == 1
