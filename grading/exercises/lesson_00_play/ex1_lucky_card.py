"""Making one object."""

from typing import Any

from cardlib import Card
from grading.checking import Exercise, expect

lucky = Exercise("lucky_card", "lucky_card")


@lucky.check(points=0)
def red_card(lucky_card: Any) -> None:
    """It is a red card.

    Hint: Make a card just as the lesson made `card`, with a rank and then a suit.
    Hint: The red suits are `"hearts"` and `"diamonds"`.
    """
    expect(lucky_card.is_red(), True)


@lucky.check(points=0)
def eleven_points(lucky_card: Any) -> None:
    """It has 11 points.

    Hint: Only one rank has 11 points.
    Hint: The rank of an ace is written `"A"`.
    """
    expect(lucky_card.points, 11)


@lucky.mistake(wrong=["lucky_card = 'ace of hearts'", {"Card(": "("}])
def not_a_card(lucky_card: Any) -> bool:
    """This is text, not a card. To make a card, call `Card(...)` with a rank and a suit."""
    parts = lucky_card if isinstance(lucky_card, tuple | list) else [lucky_card]
    return all(isinstance(part, str) for part in parts)


@lucky.mistake(wrong="lucky_card = parse_cards('AH')")
def card_in_a_list(lucky_card: Any) -> bool:
    """This is a list with a card in it. The answer is the card itself."""
    return isinstance(lucky_card, list) and any(isinstance(item, Card) for item in lucky_card)


@lucky.mistake(wrong="lucky_card = Card")
def class_not_called(lucky_card: Any) -> bool:
    """This is the class itself, not one card. Call it, with a rank and a suit in parentheses."""
    return lucky_card is Card
