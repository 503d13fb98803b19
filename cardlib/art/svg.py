"""The colours and the few SVG pieces that every drawing shares.

Nothing here has an id or a style sheet, so any number of drawings can sit in one page.
"""

from dataclasses import dataclass
from html import escape

INK = "#1d2230"
RED = "#c4162a"
BLUE = "#24508f"
GREEN = "#1f7355"
GOLD = "#f0bc42"
SKIN = "#fde3c8"
PAPER = "#fffefa"
FELT = "#17553c"
FONT = "Arial,Helvetica,sans-serif"


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing for a notebook, which says the same in words wherever it cannot be drawn."""

    words: str
    drawing: str

    def __repr__(self) -> str:
        return self.words

    def _repr_svg_(self) -> str:
        return self.drawing


def number(value: float) -> str:
    """Write a coordinate in as few characters as the eye needs."""
    return f"{round(value, 2) + 0:g}"


def plain(words: object) -> str:
    """Make any text safe in SVG, which has no way to write most control characters."""
    return escape("".join(c if c.isprintable() else " " for c in str(words)))


def document(body: str, size: tuple[float, float], label: str, scale: float = 1) -> str:
    """Wrap shapes as a picture that a screen reader can name and a narrow page can shrink."""
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{plain(label)}" '
        f'viewBox="0 0 {number(width)} {number(height)}" '
        f'width="{number(width * scale)}" height="{number(height * scale)}" '
        f'font-family="{FONT}" font-weight="700" text-anchor="middle" '
        f'style="max-width:100%;height:auto">{body}</svg>'
    )


def moved(shapes: str, x: float, y: float = 0, scale: float = 1) -> str:
    """Put shapes somewhere else, at another size if wanted."""
    if (x, y, scale) == (0, 0, 1):
        return shapes
    resize = "" if scale == 1 else f"scale({number(scale)})"
    return f'<g transform="translate({number(x)} {number(y)}){resize}">{shapes}</g>'


def upside_down(shapes: str) -> str:
    """Turn shapes half way round the origin."""
    return f'<g transform="scale(-1)">{shapes}</g>'


def path(outline: str, fill: str) -> str:
    """Fill an outline."""
    return f'<path d="{outline}" fill="{fill}"/>'


def line(outline: str, colour: str, width: float, dashes: str = "") -> str:
    """Stroke an outline."""
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"{dashed}/>'


def text(words: object, x: float, y: float, size: float, fill: str, extra: str = "") -> str:
    """Write one line, with its baseline at ``y``."""
    return (
        f'<text x="{number(x)}" y="{number(y)}" font-size="{number(size)}" fill="{fill}"'
        f"{' ' if extra else ''}{extra}>{plain(words)}</text>"
    )
