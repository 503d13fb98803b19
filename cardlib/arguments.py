"""Checks on what callers pass in, so that a slip is explained on the line that made it."""

from collections.abc import Iterable
from typing import Any


def require_card(card: object) -> None:
    """Raise an error unless this acts like a card. A student's own Card is welcome."""
    if not (hasattr(card, "rank") and hasattr(card, "suit") and hasattr(card, "points")):
        raise TypeError(
            f"{card!r} is not a card. A card has a rank, a suit and points: Card('10', 'hearts')."
        )


def list_of_cards(cards: Iterable[Any]) -> list[Any]:
    """Copy some cards into a new list, and raise an error if they are not cards."""
    if isinstance(cards, str):
        raise TypeError(f"{cards!r} is text. To make cards of it, use parse_cards({cards!r}).")
    try:
        one_by_one = iter(cards)
    except TypeError:
        raise TypeError(f"Expected a list of cards, not {cards!r}.") from None
    copy = list(one_by_one)
    for card in copy:
        require_card(card)
    return copy


def list_of_rules(rules: Iterable[Any]) -> list[Any]:
    """Copy some rules into a new list, and raise an error if they are not rule objects."""
    if not isinstance(rules, Iterable):
        raise TypeError(f"Expected a list of rules, such as [SixCardRule()], not {rules!r}.")
    copy = list(rules)
    for rule in copy:
        if isinstance(rule, type):
            raise TypeError(f"{rule.__name__} is a class. Make a rule from it: {rule.__name__}().")
        if not callable(getattr(rule, "apply", None)):
            raise TypeError(f"{rule!r} is not a rule: it has no apply(house, card) method.")
    return copy


def require_seed(seed: object) -> None:
    if seed is not None and not isinstance(seed, int):
        raise TypeError(f"A seed is a whole number, such as 7, not {seed!r}.")


def require_switches(**switches: object) -> None:
    for name, switch in switches.items():
        if switch not in (True, False):
            raise TypeError(f"{name} is True or False, not {switch!r}.")
