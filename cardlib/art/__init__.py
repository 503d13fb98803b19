"""Drawings of cards as SVG text. Anything with a ``rank`` and a ``suit`` counts as a card."""

from cardlib.art.pictures import (
    back_svg,
    card_svg,
    deck_svg,
    fan_svg,
    hand_svg,
    house_svg,
    suit_svg,
)

__all__ = [
    "back_svg",
    "card_svg",
    "deck_svg",
    "fan_svg",
    "hand_svg",
    "house_svg",
    "suit_svg",
]
