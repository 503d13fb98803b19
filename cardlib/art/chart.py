"""A chart of percentages, each with its confidence interval.

It brings its own background: a notebook shows SVG as an image, which cannot see the theme.
"""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple
from unicodedata import east_asian_width

from cardlib.art.svg import FELT, GOLD, PAPER, document, line, number, text

WIDTH = 660
MARGIN = 20
TOP = 46
ROW_HEIGHT = 46
BARS_LEFT, DOTS_LEFT, PLOT_RIGHT = 170, 265, 530
PALE = "#cfe6da"
GRID = "#3f7560"
BAR = "#4a9c7b"
TICK_STEPS = (1, 2, 5, 10, 20, 25)
MOST_STEPS = 5
NAME_EMS = 14

LEFT, RIGHT, LIGHT = 'text-anchor="start"', 'text-anchor="end"', 'font-weight="400"'


class Row(NamedTuple):
    """One line of the chart. The three numbers run from 0 to 1."""

    name: str
    detail: str
    share: float
    low: float
    high: float


def chart_svg(title: str, rows: Sequence[Row], zoom: bool = False) -> str:
    """Draw bars from 0 to 100%, or with ``zoom`` only dots, on an axis that just holds them."""
    ticks = _ticks_around(rows) if zoom else range(0, 101, 25)
    left = DOTS_LEFT if zoom else BARS_LEFT

    def x_of(share: float) -> float:
        along = (100 * share - ticks[0]) / (ticks[-1] - ticks[0])
        return left + along * (PLOT_RIGHT - left)

    bottom = TOP + ROW_HEIGHT * len(rows)
    height = bottom + 62
    parts = [
        f'<rect width="{WIDTH}" height="{height}" rx="12" fill="{FELT}"/>',
        text(title, MARGIN, 31, 18, PAPER, LEFT),
    ]
    for tick in ticks:
        parts.append(line(f"M{number(x_of(tick / 100))} {TOP}V{bottom}", GRID, 1))
        parts.append(text(f"{tick}%", x_of(tick / 100), bottom + 17, 12, PALE, LIGHT))
    for index, row in enumerate(rows):
        parts.append(_row(row, TOP + ROW_HEIGHT * (index + 0.5), x_of, bar=not zoom))
    advice = "Where two overlap, the order may be luck." if zoom else "More games make it shorter."
    note = f"Each yellow line is a 95% confidence interval. {advice}"
    parts.append(text(note, MARGIN, height - 16, 13, PALE, f"{LEFT} {LIGHT}"))
    spoken = " ".join(f"{row.name}: {row.share:.1%}, likely {_span(row)}." for row in rows)
    return document("".join(parts), (WIDTH, height), f"{title}. {spoken}")


def _row(row: Row, y: float, x_of: Callable[[float], float], bar: bool) -> str:
    x, low, high = x_of(row.share), number(x_of(row.low)), number(x_of(row.high))
    whisker = line(f"M{low} {number(y - 7)}v14m0-7H{high}m0-7v14", GOLD, 2)
    if bar:
        mark = line(f"M{BARS_LEFT} {number(y)}H{number(x)}", BAR, 22) + whisker
    else:
        mark = f'{whisker}<circle cx="{number(x)}" cy="{number(y)}" r="3.5" fill="{PAPER}"/>'
    return "".join(
        [
            text(_shortened(row.name), MARGIN, y - 2, 15, PAPER, LEFT),
            text(row.detail, MARGIN, y + 14, 11.5, PALE, f"{LEFT} {LIGHT}"),
            mark,
            text(f"{row.share:.1%}", WIDTH - MARGIN, y - 2, 15, PAPER, RIGHT),
            text(_span(row), WIDTH - MARGIN, y + 14, 11.5, PALE, f"{RIGHT} {LIGHT}"),
        ]
    )


def _span(row: Row) -> str:
    return f"{row.low:.1%} to {row.high:.1%}"


def _ticks_around(rows: Sequence[Row]) -> range:
    """Choose round percentages that take in every interval."""
    low, high = 100 * min(row.low for row in rows), 100 * max(row.high for row in rows)
    choices = (
        range(floor(low / step) * step, ceil(high / step) * step + 1, step) for step in TICK_STEPS
    )
    return next(ticks for ticks in choices if len(ticks) <= MOST_STEPS + 1)


def _shortened(name: str) -> str:
    """Cut a name that would run into the plot, going by rough widths of letters."""
    ems = 0.0
    for index, letter in enumerate(name):
        wide = east_asian_width(letter) in "WF" or letter in "MWmw@"
        ems += 1 if wide else 0.72 if letter.isupper() else 0.55
        if ems > NAME_EMS:
            return name[:index] + "…"
    return name
