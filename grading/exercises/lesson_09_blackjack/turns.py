"""A mistake in keeping track of turns, which `Rota` and `Blackjack` both invite."""

from typing import Any

from grading.checking.attempt import trace_of


def past_the_end(answer: Any, error: object) -> bool:
    """`current` looks past the end of the list. After the last turn there is nobody at that
    position, so test for that first and return `None`."""
    if not isinstance(error, IndexError) or "list index" not in str(error):
        return False
    return [line.function for line in trace_of(error)[-1:]] == ["current"]
