"""Probes for the usual mistakes in comparing cards. Each docstring is what the student reads."""

from itertools import pairwise
from typing import Any

from cardlib import RANKS, SUITS
from grading.checking.workspace import Source


def no_eq(Card: Any) -> bool:
    """The class has no `__eq__`. So `==` still asks whether two cards are the very same object,
    and twins are not."""
    has_moved_on = "__lt__" in vars(Card) or "__hash__" in vars(Card)
    return Card.__eq__ is object.__eq__ and has_moved_on


def _matches(Card: Any) -> list[bool]:
    """Whether a card equals: its twin, the same rank, the same suit, and a card with neither."""
    others = [("K", "hearts"), ("K", "clubs"), ("2", "hearts"), ("2", "clubs")]
    return [bool(Card("K", "hearts") == Card(*other)) for other in others]


def eq_uses_or(Card: Any) -> bool:
    """`__eq__` is content when the rank or the suit matches. Both must match."""
    return _matches(Card) == [True, True, True, False]


def eq_ignores_a_field(Card: Any) -> str:
    """`__eq__` ignores the rank or the suit."""
    matches = _matches(Card)
    if matches == [True, True, False, False]:
        return "`__eq__` ignores the suit, so all four kings are equal."
    if matches == [True, False, True, False]:
        return "`__eq__` ignores the rank, so all the hearts are equal."
    return ""


def eq_compares_points(Card: Any) -> bool:
    """`__eq__` compares points, not ranks. A king and a queen have the same points."""
    king = Card("K", "hearts")
    return bool(king == Card("Q", "hearts")) and not _matches(Card)[2]


def card_compared_with_rank(Card: Any, source: str) -> bool:
    """A rank is compared with a whole card. `other` is the other card, and its rank is
    `other.rank`."""
    return bool(Source(source).find(r"self\.rank\s*==\s*other\b(?!\.)|\bother\s*==\s*self\.rank"))


IS_FOR_EQUALS = r"\.(rank|suit)\s+is\s+(other|self)\."


def is_for_equals(Card: Any, source: str) -> bool:
    """Text is compared with `is`. Two equal pieces of text need not be the same object, so this
    works only by luck. Use `==`."""
    return Source(source).find(IS_FOR_EQUALS) is not None


def no_hash(Card: Any) -> bool:
    """The class has `__eq__` but no `__hash__`. Writing `__eq__` takes Python's own hash away,
    so your next step is to give the class a new one."""
    return Card.__hash__ is None


def hash_at_odds_with_eq(Card: Any) -> bool:
    """Equal cards get different hashes. A set then looks for them in different places, and
    keeps both. Build the hash only from what `__eq__` compares."""
    card, twin = Card("10", "hearts"), Card("10", "hearts")
    return bool(card == twin) and hash(card) != hash(twin)


def hash_needs_a_tuple(Card: Any, error: object) -> bool:
    """`hash` is given two things, or a list. It takes one tuple, which needs its own pair of
    parentheses inside those of the call."""
    return any(text in str(error) for text in ("hash() takes exactly one", "type: 'list'"))


def _is_less(Card: Any, first: str, second: str) -> bool:
    return bool(Card(first, "clubs") < Card(second, "clubs"))


def ranks_as_text(Card: Any) -> bool:
    """The ranks are compared as text. Letter by letter, `"10"` comes before `"9"`, and `"A"`
    before `"K"`. Compare their positions."""
    return all(_is_less(Card, *pair) for pair in [("2", "3"), ("10", "9"), ("A", "K")])


def ranks_by_points(Card: Any, source: str) -> bool:
    """The cards are ordered by their points. 10, J, Q and K all have the same points, and the
    joker has none. Compare the positions of the ranks."""
    return ".points" in source.partition("def __lt__")[2] and _is_less(Card, "joker", "2")


def order_reversed(Card: Any) -> bool:
    """The order is back to front. In `a < b`, `self` is `a` and `other` is `b`."""
    return all(_is_less(Card, b, a) and not _is_less(Card, a, b) for a, b in pairwise(RANKS))


def suit_before_rank(Card: Any) -> bool:
    """The suit is allowed to overrule the rank. It should count only when the ranks are equal."""
    in_one_suit = all(_is_less(Card, *pair) for pair in pairwise(RANKS))
    return in_one_suit and bool(Card("3", "spades") < Card("2", "hearts"))


def joker_not_in_ranks(Card: Any, source: str, error: object) -> bool:
    """The joker is looked up in `RANKS`, which does not hold it. `RANK_ORDER` does."""
    return isinstance(error, ValueError) and "RANKS.index" in source and "not in" in str(error)


def suits_not_in_order(Card: Any) -> str:
    """The suits do not settle a tie in the order of `SUITS`."""
    pairs = [(a, b) for a in SUITS for b in SUITS if a != b]
    answers = [bool(Card("7", a) < Card("7", b)) for a, b in pairs]
    if answers == [a < b for a, b in pairs]:
        return "The suits are compared as text, which is alphabetical. Use their order in `SUITS`."
    if not any(answers) and _is_less(Card, "2", "3"):
        return "`__lt__` never lets the suit settle a tie, so no seven comes before another."
    return ""


def less_than_twin(Card: Any) -> bool:
    """`<` is true for equal cards. It means strictly less, so twins must give `False`."""
    return _is_less(Card, "7", "7") and not _is_less(Card, "8", "7")


def validate_not_called(Card: Any, source: str) -> bool:
    """`validate` is written but never called. Python calls only the special methods by itself.
    `__init__` has to call this one."""
    return "validate" in vars(Card) and Source(source).find(r"\.validate\b") is None


def joker_refused(Card: Any, source: str, error: object) -> bool:
    """A joker is refused as an unknown rank. `RANKS` does not hold it, and `RANK_ORDER` does."""
    Card("A", "hearts")
    try:
        Card("joker", "hearts")
    except ValueError as refusal:
        return isinstance(error, ValueError) and "in RANKS" in source and refusal.args == error.args
    return False


def hash_returns_the_tuple(Card: Any, error: object) -> bool:
    """`__hash__` does not return a number. The built-in `hash(...)` turns a tuple into one."""
    return "__hash__ method should return an integer" in str(error)


def validate_not_written(Card: Any, error: object) -> bool:
    """`__init__` calls `validate`, which is not written yet. No card can be made until it is.
    Write it now, or take the call out until stage 4."""
    return isinstance(error, AttributeError) and "no attribute 'validate'" in str(error)


def _refuses(Card: Any, rank: str, suit: str) -> bool:
    try:
        Card(rank, suit)
    except ValueError:
        return True
    return False


BOTH_BAD = r"\bnot in\b.*\band\b.*\bnot in\b"


def refuses_only_both(Card: Any) -> bool:
    """A card is refused only when its rank and its suit are both bad. Either is enough."""
    cards = [("11", "stars"), ("11", "hearts"), ("7", "stars")]
    return [_refuses(Card, *card) for card in cards] == [True, False, False]


def lets_a_bad_card_through(Card: Any, source: str, error: object) -> bool:
    """The class has a `raise`, but this card gets past it. Follow your `if` by hand, with this
    rank and this suit."""
    # Refusing without a `validate` is work begun too, so it must not read as "not started".
    raises = Source(source).find(r"\braise\b") is not None
    return error is None and raises and not hasattr(Card, "validate")
