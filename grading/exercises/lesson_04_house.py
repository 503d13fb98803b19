"""Lesson 4: encapsulation, properties and exceptions. Here are the known mistakes in House."""

import ast
import re
from typing import Any

from cardlib import SUITS, Card, parse_cards
from cardlib.house_of_cards.rules import BONUSES
from grading import assume
from grading.exercises import _04_house_checks as checks
from grading.exercises._04_explore import LESSON
from grading.exercises._04_house_checks import house
from grading.exercises.refusals import CAUGHT, NOT_RAISED, error_caught_inside, error_not_raised

__all__ = ["LESSON"]


def _after(House: Any, text: str, suit: str = "hearts") -> tuple[Any, Any]:
    """A new house with these cards added, and what the last `add` returned."""
    built = House(suit)
    assume(not getattr(built, "cards", None))  # or what follows is the work of an earlier house
    return built, [built.add(card) for card in parse_cards(text)][-1]


@house.mistake(look=r"^\s*_*cards\b[^=.]*=\s*(\[\]|list\(\))|def __init__.*=\s*\[\]")
def shared_list(House: Any) -> bool:
    """All houses share one list. A new house already holds the cards given to another. A list
    made right under `class`, or as a default in a `def` line, is made only once.
    """
    return any(isinstance(card, Card) for card in House("hearts").cards)


@house.mistake(checks.knows_its_suit, look=r"self\._suit\b", unwritten=True)
def private_suit(House: Any) -> bool:
    """The suit is private. The game reads `house.suit`, so that name has no underscore. Only the
    list needs guarding.
    """
    return hasattr(House("hearts"), "_suit") and not hasattr(House("hearts"), "suit")


@house.mistake(look=r"\bsum\(|\+=?\s*card\s*$")
def adds_up_cards(House: Any, error: BaseException | None) -> bool:
    """The total adds up cards, not numbers. A card is an object. What it is worth is in its
    attribute `points`.
    """
    return isinstance(error, TypeError) and "'int' and 'Card'" in str(error)


@house.mistake(look=r"\bBONUSES\(")
def calls_the_dictionary(House: Any, error: BaseException | None) -> bool:
    """A dictionary is called like a function. It takes square brackets to look up a key."""
    return isinstance(error, TypeError) and "'dict' object is not callable" in str(error)


@house.mistake(look=r"self\.BONUSES")
def bonuses_on_self(House: Any, error: BaseException | None) -> bool:
    """`BONUSES` is looked for on the house. It is made outside the class, so it needs no `self.`
    in front.
    """
    return isinstance(error, AttributeError) and error.name == "BONUSES"


@house.mistake(look=r"return\b.*\bself\.cards\b")
def property_reads_itself(House: Any, error: BaseException | None, source: str) -> bool:
    """The `cards` property reads itself. Inside it, `self.cards` runs the property again, without
    end. Read the private list, whose name starts with an underscore.
    """
    inside = re.search(r"def cards\(self\).*\n\s*return\b.*\bself\.cards\b", source)
    return isinstance(error, RecursionError) and inside is not None


@house.mistake(look=r"def is_closed|self\.is_closed\s*=")
def closed_is_no_method(House: Any, error: BaseException | None) -> bool:
    """`is_closed` is a value, and should be a method. It is a question, asked with parentheses
    as `house.is_closed()`, so it needs a plain `def` with no `@property` above it.
    """
    return isinstance(error, TypeError) and isinstance(House("hearts").is_closed, bool)


@house.mistake(look=r"self\.cards\.append")
def adds_to_the_copy(House: Any, source: str) -> bool:
    """The card is added to a copy. `self.cards` makes a new list each time, and that list is
    thrown away. Inside the class, change the private list.
    """
    return "self.cards.append" in source and len(_after(House, "9C")[0].cards) == 0


@house.mistake(checks.keeps_cards, look=r"append\(.*points")
def keeps_points(House: Any, error: BaseException | None, source: str) -> bool:
    """The house keeps each card's points instead of the card. The game needs the cards
    themselves, to draw them.
    """
    if isinstance(error, AttributeError) and error.name == "points":
        return isinstance(error.obj, int) and bool(re.search(r"append\(\w+\.points\)", source))
    return list(_after(House, "9C")[0].cards) == [9]


@house.mistake(checks.keeps_cards, checks.pays_at_31, look=r"total\s*\+\s*\w+\.points")
def counts_the_card_twice(House: Any) -> bool:
    """The new card is counted twice. Once it is in the list, `total` includes it already."""
    return _returns(House, "KC 5D 8H") == [0, 0, 40] and _returns(House, "KC QD AH")[-1] != 40


@house.mistake(look=r"self\.\w+\s*\+=.*points")
def total_grows(House: Any) -> bool:
    """The total grows each time it is read. The sum is kept on `self`, so it carries on from last
    time. Count in a local variable that starts at 0.
    """
    built, _ = _after(House, "2C")
    first, second = built.total, built.total
    return bool(second == first + 2)


@house.mistake(checks.adds_up)
def total_of_one_card(House: Any) -> bool:
    """The total counts only one card. Check that your loop adds with `+=`, and that the `return`
    comes after the loop, not inside it.
    """
    return _after(House, "9C 5D")[0].total in (9, 5) and _after(House, "7C")[0].total == 7


@house.mistake(checks.starts_empty, look=r"def total")
def total_returned_in_loop(House: Any, source: str) -> bool:
    """`total` returns nothing for an empty house. With no cards, the body of a loop never runs,
    so the `return` must come after the loop.
    """
    loops = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.For)]
    ends_a_loop = any(isinstance(loop.body[-1], ast.Return) for loop in loops)
    return ends_a_loop and House("hearts").total is None


@house.mistake(checks.guards_its_list, look=r"return\s+self\._\w*cards\s*(#.*)?$|self\.cards\s*=")
def hands_out_its_list(House: Any) -> bool:
    """The house hands out its own list. Whoever reads `cards` gets a second name for that list,
    and can change the house without calling `add`.
    """
    built, _ = _after(House, "9C")
    before = len(built.cards)
    built.cards.clear()
    return before == 1 and len(built.cards) == 0


@house.mistake(checks.under_31, checks.closes_over_31, look=r"def add")
def returns_nothing(House: Any, expected: object, got: object) -> bool:
    """`add` can end without returning anything. The caller then gets `None`, which cannot be
    added to a score. A card that earns nothing should return the number 0.
    """
    return got is None and type(expected) is int and None in _returns(House, "AS AH KD")


def _returns(House: Any, text: str) -> list[object]:
    built = House("hearts")
    return [built.add(card) for card in parse_cards(text)]


@house.mistake(checks.under_31, look=r"return\b.*\bcard\.points|return\s+self\._?total\s*$")
def returns_card_points(House: Any) -> bool:
    """`add` returns what the cards are worth. It should return what the player earns, and only
    a total of exactly 31 earns anything.
    """
    return _returns(House, "9C 5D") in ([9, 5], [9, 14])


@house.mistake(checks.pays_at_31, checks.empties_at_31, look=r">=\s*31|31\s*<=|>\s*30")
def closes_at_31(House: Any) -> bool:
    """The house closes at exactly 31. Only a total over 31 closes it, and `>=` also lets in 31
    itself.
    """
    built, points = _after(House, "KC QD AH")
    kept = len(built.cards) == 3
    unpaid = points == 0 or not kept
    return bool(built.is_closed() and unpaid and not _after(House, "KC QD JH")[0].is_closed())


@house.mistake(checks.pays_at_31, checks.empties_at_31)
def looks_before_adding(House: Any) -> bool:
    """The total is looked at before the new card counts. The bonus comes one card late. Put the
    card on the house first.
    """
    return _returns(House, "KC QD AH 2H") == [0, 0, 0, 40]


@house.mistake(checks.pays_at_31, look=r"\bcard\.suit")
def bonus_by_card_suit(House: Any) -> bool:
    """The bonus follows the card's suit. It should follow the suit of the house, whichever card
    makes the 31.
    """
    paid = [_after(House, f"KC QD A{suit[0]}")[1] for suit in SUITS]
    return paid == [BONUSES[suit] for suit in SUITS]


@house.mistake(checks.pays_at_31, stage="stage 4")
def never_pays(House: Any, source: str) -> bool:
    """Nothing happens at 31."""
    built, points = _after(House, "KC QD AH")
    return "BONUSES" not in source and points == 0 and len(built.cards) == 3


@house.mistake(checks.empties_at_31)
def not_emptied(House: Any, source: str) -> bool | str:
    """The house is not emptied after 31. It pays the bonus, but the cards stay on it."""
    built, points = _after(House, "KC QD AH")
    if not points or len(built.cards) != 3:
        return False
    if "self.cards.clear()" in source:
        return "`self.cards.clear()` empties only a copy. Empty the private list itself."
    return True


@house.mistake(checks.empties_at_31)
def stale_total(House: Any) -> bool:
    """The total stays at 31 after the house empties. A stored total can fall out of step, as the
    piggy bank's did. Work it out from the cards each time.
    """
    built, _ = _after(House, "KC QD AH")
    return len(built.cards) == 0 and built.total == 31


@house.mistake(checks.closes_over_31, look=r">=\s*31|31\s*<=|>\s*30")
def pays_over_31(House: Any) -> bool:
    """A total over 31 earns the bonus too. Only exactly 31 pays."""
    return bool(_after(House, "AS AH KD")[1] == 40 and _after(House, "KS")[1] != 40)


@house.mistake(checks.closes_over_31)
def refuses_the_closing_card(House: Any, error: BaseException | None) -> bool:
    """The card that goes over 31 is refused. Unlike the lift, a house takes that card, and then
    closes. Only the cards that come after it are refused.
    """
    built, _ = _after(House, "AS AH")
    return isinstance(error, ValueError) and _refuses(built, Card("K", "clubs"))


def _refuses(built: Any, card: Card) -> bool:
    try:
        built.add(card)
    except ValueError:
        return True
    return False


@house.mistake(checks.closes_over_31)
def emptied_over_31(House: Any) -> bool:
    """The house empties when it goes over 31. It should keep those cards, and stay closed."""
    return len(_after(House, "AS AH")[0].cards) == 2 and not _after(House, "AS AH KD")[0].cards


house.mistake(checks.refuses_when_closed, look=NOT_RAISED)(error_not_raised)
house.mistake(checks.refuses_when_closed, look=CAUGHT)(error_caught_inside)


@house.mistake(checks.refuses_when_closed, stage="stage 5")
def never_refuses(House: Any, source: str) -> bool:
    """A closed house still takes cards."""
    return "raise" not in source and len(_after(House, "AS AH KD 2C")[0].cards) == 4


@house.mistake(checks.refusal_changes_nothing, look=r"\.append\(")
def refused_card_kept(House: Any) -> bool:
    """A refused card still lands on the house. The card is added before the error is raised, and
    `raise` undoes nothing.
    """
    built, _ = _after(House, "AS AH KD")
    return _refuses(built, Card("2", "clubs")) and len(built.cards) == 4
