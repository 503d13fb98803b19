"""Games and pictures for notebooks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlib.ui._blackjack.table import play_blackjack
    from cardlib.ui._deck_table import play_deck
    from cardlib.ui._house_of_cards.table import play_house_of_cards
    from cardlib.ui._pictures import show_cards, show_classes, show_objects

__all__ = [
    "play_blackjack",
    "play_deck",
    "play_house_of_cards",
    "show_cards",
    "show_classes",
    "show_objects",
]

_HOMES = {
    "play_blackjack": "_blackjack.table",
    "play_deck": "_deck_table",
    "play_house_of_cards": "_house_of_cards.table",
    "show_cards": "_pictures",
    "show_classes": "_pictures",
    "show_objects": "_pictures",
}


def __getattr__(name: str) -> object:
    # Widgets are slow to import, and the terminal games and the grader never need them.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
