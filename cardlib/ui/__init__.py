"""Games and pictures for notebooks."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardlib.ui._pictures import show_cards, show_classes, show_objects

if TYPE_CHECKING:
    from cardlib.ui._any_game.table import play_game as play_game
    from cardlib.ui._blackjack.table import play_blackjack as play_blackjack
    from cardlib.ui._deck_table import play_deck as play_deck
    from cardlib.ui._house_of_cards.table import play_house_of_cards as play_house_of_cards
    from cardlib.ui._steps.stepper import step_through as step_through

_WIDGETS = {
    "play_blackjack": "_blackjack.table",
    "play_deck": "_deck_table",
    "play_game": "_any_game.table",
    "play_house_of_cards": "_house_of_cards.table",
    "step_through": "_steps.stepper",
}
__all__ = [*_WIDGETS, "show_cards", "show_classes", "show_objects"]


def __getattr__(name: str) -> object:
    # Widgets are slow to import, and the terminal games and the grader never need them.
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_WIDGETS[name]}"), name)
