"""Tells whether a method refuses with a ValueError."""

from collections.abc import Callable


def refuses(method: Callable[..., object], *arguments: object) -> bool:
    try:
        method(*arguments)
    except ValueError:
        return True
    return False
