"""One card, face up or face down, with its top left corner at the origin."""

from typing import Any

from cardlib.art.figures import court, jester
from cardlib.art.suits import SUITS, colour_of, outline, pips
from cardlib.art.svg import BLUE, GOLD, INK, PAPER, line, moved, path, text, upside_down

WIDTH, HEIGHT = 100, 140
INDEX_WIDTH = 21  # the strip of a card that names it

_SHAPE = '<rect x=".5" y=".5" width="99" height="139" rx="7"'
_BLANK = f'{_SHAPE} fill="{PAPER}" stroke="#858b96"/>'
_HALF_TURN = f'transform="rotate(180 {WIDTH // 2} {HEIGHT // 2})"'
_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", "joker": "joker"}

# For each number: the heights of the pips in both side columns, then in the middle one.
_PIP_ROWS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-42, 42)),
    "3": ((), (-42, 0, 42)),
    "4": ((-42, 42), ()),
    "5": ((-42, 42), (0,)),
    "6": ((-42, 0, 42), ()),
    "7": ((-42, 0, 42), (-21,)),
    "8": ((-42, 0, 42), (-21, 21)),
    "9": ((-45, -15, 15, 45), (0,)),
    "10": ((-45, -15, 15, 45), (-30, 30)),
}
RANKS = (*_PIP_ROWS, *_NAMES)


def _is_drawable(card: object) -> bool:
    """Tell whether this has a rank and a suit that exist."""
    return getattr(card, "rank", None) in RANKS and getattr(card, "suit", None) in SUITS


def name_of(card: Any) -> str:
    """Say a card in English."""
    if card is None:
        return "face-down card"
    if not _is_drawable(card):
        return "unknown card"
    return f"{_NAMES.get(card.rank, card.rank)} of {card.suit}"


def draw(card: Any, covered: bool = False) -> str:
    """Draw a card, or a back for None. Of a ``covered`` face only the index is drawn."""
    if card is None:
        return _back()
    if not _is_drawable(card):
        # A student's faulty card must not take the whole table down with it.
        return _BLANK + text("?", 11, 22, 20, INK) + text("?", 50, 90, 56, "#858b96")
    rank, suit = card.rank, card.suit
    x, y = 11, 71 if rank == "joker" else 34
    if covered:
        return _BLANK + _letters(rank, suit) + pips(suit, [(x, y, 14)])
    # One path holds every pip: a browser's work on a table grows with the number of elements.
    places = [(x, y, 14), (WIDTH - x, HEIGHT - y, -14), *_pip_places(rank)]
    letters = _letters(rank, suit) + _letters(rank, suit, _HALF_TURN)
    return _BLANK + letters + pips(suit, places) + _picture(rank, suit)


def empty_slot() -> str:
    """Draw the place where a card would lie."""
    return f'{_SHAPE} fill="#8882" stroke="#99a3a0" stroke-dasharray="6 4"/>'


def _letters(rank: str, suit: str, extra: str = "") -> str:
    ink = colour_of(suit)
    if rank == "joker":
        return "".join(text(c, 11, 15 + 11 * row, 12, ink, extra) for row, c in enumerate("JOKER"))
    squeeze = 'textLength="18" lengthAdjust="spacingAndGlyphs"' if rank == "10" else ""
    return text(rank, 11, 22, 20, ink, f"{squeeze} {extra}".strip())


def _pip_places(rank: str) -> list[tuple[float, float, float]]:
    sides, centre = _PIP_ROWS.get(rank, ((), ()))
    places = [(x, y) for x in (-18, 18) for y in sides] + [(0, y) for y in centre]
    size = 22 if len(places) < 7 else 20
    return [(WIDTH / 2 + x, HEIGHT / 2 + y, -size if y > 0 else size) for x, y in places]


def _picture(rank: str, suit: str) -> str:
    if rank in _PIP_ROWS:
        return ""
    if rank == "A":
        picture = _ace_of_spades() if suit == "spades" else pips(suit, [(0, 0, 46)])
    else:
        picture = jester(suit) if rank == "joker" else court(rank, suit)
    return moved(picture, WIDTH / 2, HEIGHT / 2)


def _ace_of_spades() -> str:
    curls = "M0 3c-3-12-14-10-14-2 0 6 8 6 8 1M0 3c3-12 14-10 14-2 0 6-8 6-8 1"
    scroll = "M0 42c-8-8-16 6-24 0-4-4 1-8 3-4M0 42c8-8 16 6 24 0 4-4-1-8-3-4"
    flourish = line(scroll, INK, 1) + path("M0 37l3 5-3 5-3-5z", INK)
    return (
        pips("spades", [(0, -1, 64)])
        + line("M0-25c-8 11-24 21-24 32 0 10 15 12 24-2 9 14 24 12 24 2 0-11-16-21-24-32z", GOLD, 1)
        + line(curls, PAPER, 1.2)
        + path("M0-17q6 7 0 14-6-7 0-14z", GOLD)
        + flourish
        + upside_down(flourish)
    )


def _back() -> str:
    # Zigzags that cross make a lattice; a <pattern> would need an id.
    lattice = "".join(
        f"M10 {y}l{'10 10 10-10 ' * 4}m0 10{'-10-10-10 10' * 4}" for y in range(10, 130, 10)
    )
    signs = [("spades", 0, -11), ("hearts", 11, 0), ("clubs", 0, 11), ("diamonds", -11, 0)]
    medallion = (
        f'<circle r="24" fill="{BLUE}" stroke="{GOLD}" stroke-width="2"/>'
        f'<circle r="20.5" fill="none" stroke="{PAPER}" stroke-width=".6"/>'
        + path("".join(outline(suit, x, y, 12) for suit, x, y in signs), PAPER)
    )
    return (
        f'{_BLANK}<rect x="5" y="5" width="90" height="130" rx="4" fill="{BLUE}"/>'
        + line(lattice, "#8fb0e0", 0.7)
        + line("M10 10h80v120h-80z", GOLD, 1.2)
        + moved(medallion, WIDTH / 2, HEIGHT / 2)
    )
