"""Games and pictures for notebooks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlib.ui._any_game.table import play_game as play_game
    from cardlib.ui._blackjack.table import play_blackjack as play_blackjack
    from cardlib.ui._deck_table import play_deck as play_deck
    from cardlib.ui._house_of_cards.table import play_house_of_cards as play_house_of_cards
    from cardlib.ui._pictures import show_cards as show_cards
    from cardlib.ui._pictures import show_classes as show_classes
    from cardlib.ui._pictures import show_objects as show_objects
    from cardlib.ui._steps.stepper import step_through as step_through

_MODULES = {
    "play_blackjack": "_blackjack.table",
    "play_deck": "_deck_table",
    "play_game": "_any_game.table",
    "play_house_of_cards": "_house_of_cards.table",
    "show_cards": "_pictures",
    "show_classes": "_pictures",
    "show_objects": "_pictures",
    "step_through": "_steps.stepper",
}
__all__ = [*_MODULES]


def __getattr__(name: str) -> object:
    # These are slow to import, and the terminal games and the grader never need them.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
