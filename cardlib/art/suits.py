"""The four suit shapes, drawn as outlines so that no font is needed."""

import re
from collections.abc import Iterable
from functools import cache

from cardlib.art.svg import INK, RED, number, path

# Each is about 20 units tall, starts from its centre and uses only relative steps.
_OUTLINES = {
    "spades": "m0-10c-3 5-9 8-9 12.5 0 4.5 6 5.5 8.2 1.5q-.2 4-2.7 6h7q-2.5-2-2.7-6"
    "c2.2 4 8.2 3 8.2-1.5 0-4.5-6-7.5-9-12.5z",
    "clubs": "m0-10c-5 0-6 5.5-2.5 8.5-3.5-2-7-.1-7 3.5 0 5 6.5 6 8.7 1.5"
    "q-.2 4.5-2.7 6.5h7q-2.5-2-2.7-6.5c2.2 4.5 8.7 3.5 8.7-1.5 "
    "0-3.6-3.5-5.5-7-3.5 3.5-3 2.5-8.5-2.5-8.5z",
    "diamonds": "m0-10.5q3.5 6 8 10.5-4.5 4.5-8 10.5-3.5-6-8-10.5 4.5-4.5 8-10.5z",
    "hearts": "m0 10c-3-6-9.5-9-9.5-14.5 0-6 8-7 9.5-.5 1.5-6.5 9.5-5.5 9.5 .5 "
    "0 5.5-6.5 8.5-9.5 14.5z",
}
SUITS = tuple(_OUTLINES)


def colour_of(suit: str) -> str:
    """Give the ink that a suit is printed in."""
    return RED if suit in ("diamonds", "hearts") else INK


def outline(suit: str, x: float, y: float, size: float) -> str:
    """Give the outline of one suit shape, ``size`` tall. A negative size turns it over."""
    return f"M{number(x)} {number(y)}{_steps(suit, size)}"


@cache
def _steps(suit: str, size: float) -> str:
    def resize(match: re.Match[str]) -> str:
        return f" {round(float(match[0]) * size / 20, 1) + 0:g}"

    steps = re.sub(r" ?-?[\d.]+", resize, _OUTLINES[suit])
    return re.sub(r"(?<=[a-z]) | (?=-)|(?<![\d.])0(?=\.)", "", steps)


def pips(suit: str, places: Iterable[tuple[float, float, float]]) -> str:
    """Draw the suit at each ``(x, y, size)``."""
    return path("".join(outline(suit, *place) for place in places), colour_of(suit))
