"""Probes for the usual mistakes in a Deck. Each docstring is what the student reads."""

import random
from contextlib import suppress
from typing import Any

from cardlib import RANKS, SUITS, parse_cards
from grading.checking.members import names_used
from grading.checking.values import same
from grading.checking.workspace import Source

STORED_SHUFFLE = r"[^=]=\s*[\w.()]+\.shuffle\("
MIXING = r"\.(shuffle|sample)\("
FIXED_SEED = r"\b(seed|Random)\(\d+\)"
_SPADES = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"


def _shared_list(Deck: Any) -> list[Any] | None:
    """The list through which making or dealing one deck changes another, if there is one."""
    first = Deck()
    size = len(first)
    second = Deck()
    with suppress(Exception):  # deal may be unwritten
        if len(first) == size:
            second.deal()
    if len(first) == size:
        return None
    for name in dir(first):
        held = getattr(first, name, None)
        if type(held) is list and len(held) == len(first) and held is getattr(second, name, None):
            return held
    return None


def list_on_class(Deck: Any) -> bool:
    """All decks share one list, kept on the class. A list made in the `class` body is made only
    once, so changing one deck changes the others. Give each deck its own in `__init__`."""
    shared = _shared_list(Deck)
    return shared is not None and any(value is shared for value in vars(Deck).values())


def list_as_default(Deck: Any) -> bool:
    """All decks share one list, the default argument. A list in the `def` line is made only
    once, so changing one deck changes the others. Use `None` as the default."""
    shared = _shared_list(Deck)
    return shared is not None and any(value is shared for value in Deck.__init__.__defaults__)


def list_outside_class(Deck: Any) -> bool:
    """All decks share one list, made elsewhere in the notebook. Storing it on `self` gives it
    another name and copies nothing, so changing one deck changes the others."""
    shared = _shared_list(Deck)
    notebook = Deck.__init__.__globals__
    return shared is not None and any(value is shared for value in notebook.values())


def keeps_callers_list(Deck: Any) -> bool:
    """The deck keeps the caller's list, not a copy. One list now has two names, so a change
    made outside the deck changes the deck too."""
    cards = parse_cards("KH 2S")
    deck = Deck(cards)
    size = len(deck)
    cards.pop()
    return (size, len(deck)) == (2, 1)


def ignores_cards(Deck: Any) -> bool:
    """The deck makes all 52 cards even when it is given some. It should make its own only when
    `cards is None`."""
    return len(list(Deck(parse_cards("KH 2S")))) in (52, 54)


def iter_returns_list(Deck: Any, error: object) -> bool:
    """`__iter__` returns the list itself. A loop needs an iterator, which is a bookmark that
    moves through a list. The built-in `iter(...)` makes one."""
    return "iter() returned non-iterator of type 'list'" in str(error)


def loop_uses_up_deck(Deck: Any) -> bool:
    """One loop uses the deck up. The next loop finds nothing. `__iter__` should start afresh
    each time, and take no card out."""
    deck = Deck(parse_cards("KH 2S"))
    return [len(list(deck)), len(list(deck))] == [2, 0]


def no_full_set(Deck: Any, error: object) -> bool:
    """`Deck()` treats `None` as a list of cards. When no cards are given, `cards` is `None`, and
    the deck must make its own 52. That is the second half of stage 2."""
    return isinstance(error, TypeError) and "NoneType" in str(error) and _fails_alone(Deck)


def _fails_alone(Deck: Any) -> bool:
    len(Deck(parse_cards("KH")))
    try:
        Deck()
    except TypeError:
        return True
    return False


def rank_and_suit_swapped(Deck: Any, error: object) -> bool:
    """The suit is given where the rank belongs. A card is made as `Card(rank, suit)`."""
    return any(f"Unknown rank {suit!r}" in str(error) for suit in SUITS)


def one_card_a_suit(Deck: Any) -> bool:
    """The deck has only 4 cards, one of each suit. A card must be added for every rank as well:
    check that the loops are one inside the other, and the line that adds is inside both."""
    return sorted(card.suit for card in Deck()) == sorted(SUITS)


def one_card_a_rank(Deck: Any) -> bool:
    """The deck has only 13 cards, one of each rank. Check that the loops are one inside the
    other, that the line that adds is inside both, and that the list is started before both."""
    return sorted(card.rank for card in Deck()) == sorted(RANKS)


def rank_left_out(Deck: Any) -> str:
    """The deck has 48 cards, because one rank is left out."""
    ranks = [card.rank for card in Deck()]
    missing = [rank for rank in RANKS if rank not in ranks]
    if len(ranks) != 48 or len(missing) != 1:
        return ""
    return (
        f'The deck has 48 cards, because the rank `"{missing[0]}"` is left out. Looping over '
        "`RANKS` itself gives all 13."
    )


def _count_jokers(deck: Any) -> int:
    return sum(card.rank == "joker" for card in deck)


def jokers_always(Deck: Any) -> bool:
    """The deck has jokers that nobody asked for. Add them only when `jokers` is true."""
    return _count_jokers(Deck(jokers=False)) > 0


def jokers_not_begun(Deck: Any) -> bool:
    """Nothing uses `jokers` yet."""
    unused = "jokers" not in names_used(Deck.__init__.__code__, "LOAD_")
    return unused and len(Deck(jokers=True)) == 52


def wrong_number_of_jokers(Deck: Any) -> str:
    """The deck does not get exactly four jokers."""
    count = _count_jokers(Deck(jokers=True))
    if count == 4 or len(Deck(jokers=True)) != 52 + count:
        return ""
    return f"The 52 ordinary cards are there. It should also have 4 jokers, and it has {count}."


def empty_taken_for_none(Deck: Any) -> bool:
    """An empty list is taken for no list at all. So `Deck([])` fills itself with 52 cards.
    Only `cards is None` means that nothing was given."""
    return len(Deck([])) == 52 and len(Deck(parse_cards("KH"))) == 1


def deal_peeks(Deck: Any) -> bool:
    """`deal` returns a card but leaves it in the deck. The same card comes up every time."""
    deck = Deck(parse_cards("KH 2S"))
    card = deck.deal()
    return hasattr(card, "rank") and deck.deal() is card and len(deck) == 2


def deal_returns_nothing(Deck: Any) -> bool:
    """`deal` takes a card out but does not return it. A method that reaches its end with no
    `return` gives `None`, and so does a list's `remove`."""
    deck = Deck(parse_cards("KH 2S"))
    return deck.deal() is None and len(deck) == 1


def deals_from_bottom(Deck: Any) -> bool:
    """`deal` takes the last card, not the first. The top of the deck is the start of the list."""
    deck = Deck(parse_cards("KH 2S 9D"))
    return same([deck.deal() for _ in range(3)], parse_cards("9D 2S KH"))


def empty_deal_returns(Deck: Any) -> bool:
    """An empty deck returns something when it should raise. The game would carry on with that
    as if it were a card. An `IndexError` stops it where the trouble starts."""
    deck = Deck(parse_cards("KH"))
    return hasattr(deck.deal(), "rank") and not hasattr(deck.deal(), "rank")


def stores_shuffle_result(Deck: Any, source: str, error: object) -> bool:
    """The result of `shuffle` is stored, and that result is `None`. It mixes the list in place
    and returns nothing, so the `=` throws your cards away."""
    return "NoneType" in str(error) and Source(source).find(STORED_SHUFFLE) is not None


def no_rng_given(Deck: Any, error: object) -> bool:
    """`shuffle` uses `rng` even when it is `None`. When no `rng` is given, fall back on the
    `random` module."""
    Deck(parse_cards("KH 2S")).shuffle(random.Random(1))
    return isinstance(error, AttributeError) and "'NoneType' object" in str(error)


def shuffles_the_deck_object(Deck: Any, source: str, error: object) -> bool:
    """`shuffle` is handed the deck itself. It can only mix a list, so hand it the list that the
    deck keeps."""
    return isinstance(error, TypeError) and ".shuffle(self)" in source and "'Deck'" in str(error)


def _shuffled(Deck: Any, *rng: random.Random) -> list[Any]:
    deck = Deck(parse_cards(_SPADES))
    deck.shuffle(*rng)
    return list(deck)


def shuffles_a_copy(Deck: Any, source: str) -> bool:
    """`shuffle` mixes a copy of the cards. The deck's own list stays as it was."""
    cards = parse_cards(_SPADES)
    unmoved = same(_shuffled(Deck), cards) and same(_shuffled(Deck, random.Random(1)), cards)
    signs = [r"list\(self|\.copy\(|\[:\]|\.sample\(", MIXING]
    return unmoved and all(map(Source(source).find, signs))


def shuffle_rebuilds(Deck: Any) -> bool:
    """`shuffle` builds the deck again. Cards that were dealt come back, or new ones appear."""
    deck = Deck(parse_cards("KH 2S"))
    deck.deal()
    size = len(deck)
    deck.shuffle()
    return size == 1 and len(deck) > 1


def ignores_rng(Deck: Any) -> bool:
    """`shuffle` ignores the `rng` that it is given. Its randomness comes from somewhere else,
    so the seed makes no difference."""
    rng = random.Random(7)
    untouched = rng.getstate()
    mixed = not same(_shuffled(Deck, rng), parse_cards(_SPADES))
    return mixed and rng.getstate() == untouched


def fixed_seed(Deck: Any, source: str) -> bool:
    """`shuffle` sets a seed of its own. Every shuffle then comes out the same. Choosing a seed
    is the caller's business."""
    return Source(source).find(FIXED_SEED) is not None and _shuffled(Deck) == _shuffled(Deck)
