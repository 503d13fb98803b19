"""Drawings of cards as SVG text. Anything with a ``rank`` and a ``suit`` counts as a card."""

from collections.abc import Iterable, Sequence

from cardlib.art.faces import HEIGHT, INDEX_WIDTH, WIDTH, draw, empty_slot, name_of
from cardlib.art.suits import pips
from cardlib.art.svg import FELT, GOLD, PAPER, document, moved, text

CARD_WIDTH = 80  # in pixels
_ROOMY_STEP = 30
_DECK_ROW = 26
_DECK_MOST = 4 * _DECK_ROW
_MARGIN = 14
_HEADING = 44


def card_svg(card: object, *, label: str | None = None, width: float = CARD_WIDTH) -> str:
    """Draw a card ``width`` pixels wide, or for None its back."""
    return fan_svg([card], label=label, width=width)


def fan_svg(
    cards: Iterable[object],
    *,
    label: str | None = None,
    width: float = CARD_WIDTH,
    max_width: float | None = None,
) -> str:
    """Draw cards in an overlapping row. None is a face-down card, and ``width`` is one card's.

    To fit ``max_width`` the cards first close up as far as their indexes, and then shrink.
    """
    row = list(cards)
    scale, step = width / WIDTH, float(_ROOMY_STEP)
    if max_width is not None and len(row) > 1:
        step = max(INDEX_WIDTH, min(step, (max_width / scale - WIDTH) / (len(row) - 1)))
    length = _fan_length(len(row), step)
    if max_width is not None:
        scale = min(scale, max_width / length)
    return document(
        _fan(row, step), (length, HEIGHT), _names(row) if label is None else label, scale
    )


def suit_svg(suit: str, size: float) -> str:
    """Draw a suit's sign. A pale edge keeps it clear on a dark page."""
    edge = f'stroke="{PAPER}" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'
    return document(f"<g {edge}>{pips(suit, [(12, 12, 20)])}</g>", (24, 24), suit, size / 24)


def deck_svg(cards: Iterable[object]) -> str:
    """Draw a deck spread out in dealing order."""
    every = list(cards)
    shown = every[:_DECK_MOST]
    heading = f"{len(every)} card{'' if len(every) == 1 else 's'}"
    if len(every) > 1:
        heading += ", dealt from the left"
    if len(every) > len(shown):
        heading += f" (the first {len(shown)} are shown)"
    per_row = 28 if len(shown) == 56 else _DECK_ROW
    rows = [shown[start : start + per_row] for start in range(0, len(shown), per_row)] or [[]]
    return _on_felt(rows, INDEX_WIDTH + 2, heading, f"Deck of {heading}: {_names(shown)}")


def house_svg(suit: str, cards: Iterable[object], total: int, closed: bool) -> str:
    """Draw a house with its suit, its total and whether it is closed."""
    row = list(cards)
    heading = f"{suit.capitalize()}: {total}{', closed' if closed else ''}"
    label = f"House of {suit}, total {total}{', closed' if closed else ''}: {_names(row)}"
    return _on_felt([row], _ROOMY_STEP, heading, label, suit, "#4a4f57" if closed else FELT)


def hand_svg(cards: Iterable[object], total: int, soft: bool) -> str:
    """Draw a Blackjack hand with its total."""
    row = list(cards)
    heading = f"Total {total}{', soft' if soft else ''}{', bust' if total > 21 else ''}"
    return _on_felt([row], _ROOMY_STEP, heading, f"Hand, {heading.lower()}: {_names(row)}")


def _names(cards: Sequence[object]) -> str:
    return ", ".join(name_of(card) for card in cards) or "no cards"


def _fan_length(count: int, step: float) -> float:
    return WIDTH + step * max(count - 1, 0)


def _fan(cards: Sequence[object], step: float) -> str:
    if not cards:
        return empty_slot()
    last = len(cards) - 1
    return "".join(moved(draw(card, i < last), i * step) for i, card in enumerate(cards))


def _on_felt(
    rows: Sequence[Sequence[object]],
    step: float,
    heading: str,
    label: str,
    suit: str | None = None,
    cloth: str = FELT,
) -> str:
    """Lay rows of cards on a cloth, which keeps the heading readable on any page."""
    indent = 32 if suit else 0
    width = 2 * _MARGIN + max(_fan_length(len(rows[0]), step), indent + 10.5 * len(heading))
    height = _HEADING + len(rows) * (HEIGHT + _MARGIN)
    body = f'<rect width="100%" height="100%" rx="14" fill="{cloth}"/>'
    if suit:
        badge = f'<circle r="13" fill="{PAPER}" stroke="{GOLD}"/>' + pips(suit, [(0, 0, 16)])
        body += moved(badge, _MARGIN + 12, 23)
    body += text(heading, _MARGIN + indent, 30, 19, PAPER, 'text-anchor="start"')
    for i, row in enumerate(rows):
        body += moved(_fan(row, step), _MARGIN, _HEADING + i * (HEIGHT + _MARGIN))
    return document(body, (width, height), label, CARD_WIDTH / WIDTH)
