"""Draws a diagram on its own sheet of paper, so that it reads the same in any theme."""

from itertools import pairwise

from cardlib.art import svg
from cardlib.ui._diagrams.boxes import FONT_SIZE, PADDING, ROW, TITLE, Box, Row, text_width
from cardlib.ui._diagrams.layout import INDENT, Arrow, Point, arrange, children_of

_MARGIN = 18
_FAINT = "#626a78"
_FILLS = {"name": "#ffe9a8", "object": "#d5e5fb", "container": "#d6efdd", "class": "#e6dcf7"}
_FILLS["frame"] = _FILLS["name"]
_IS_A = "#6a3fb5"
_SELF = "#c2410c"
_NEW = "#b9f0c5"
_SPACES = 'xml:space="preserve"'


def draw(boxes: list[Box], label: str, legend: dict[str, str]) -> str:
    """Lay the boxes out and draw them. ``legend`` explains kinds of arrow, if they are used."""
    arrows = arrange(boxes)
    body = "".join(_box(box) + _family_lines(box, boxes) for box in boxes)
    body += "".join(_arrow(arrow) for arrow in arrows)
    corners = [at for b in boxes for at in ((b.x, b.y), (b.x + b.width, b.y + b.height))]
    xs, ys = zip(*corners, *(point for arrow in arrows for point in arrow.points), strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)

    used = {arrow.row.arrow for arrow in arrows} | {"is a" for box in boxes if box.parent}
    for place, kind in enumerate(kind for kind in legend if kind in used):
        bottom += ROW + (8 if place == 0 else 0)
        body += _styled(kind, f"M{svg.number(left)} {bottom - 6:g}h36", (left + 36, bottom - 6))
        body += svg.text(legend[kind], left + 46, bottom - 2, 12, _FAINT)
        right = max(right, left + 46 + text_width(legend[kind]) * 12 / FONT_SIZE)
    return sheet(svg.moved(typewritten(body), -left, -top), right - left, bottom - top, label)


def sheet(body: str, width: float, height: float, label: str) -> str:
    """Put shapes on paper, with a margin."""
    paper = '<rect width="100%" height="100%" rx="10" fill="#f4f6f9"/>'
    size = (width + 2 * _MARGIN, height + 2 * _MARGIN)
    return svg.document(paper + svg.moved(body, _MARGIN, _MARGIN), size, label)


def typewritten(shapes: str) -> str:
    """Set the text among these shapes in a fixed-width font, from the left."""
    font = "Menlo,Consolas,DejaVu Sans Mono,monospace"
    return f'<g font-family="{font}" font-weight="400" text-anchor="start">{shapes}</g>'


def _box(box: Box) -> str:
    width = svg.number(box.width)
    shape = f'<rect width="{width}" rx="{10 if box.kind in ("name", "frame") else 4}"'
    parts = [
        f'{shape} height="{box.height}" fill="#fff"/>',
        f'{shape} height="{TITLE if box.title else ROW}" fill="{_FILLS[box.kind]}"/>',
        *(_new_mark(box, index) for index, row in enumerate(box.rows) if row.is_new),
        f'{shape} height="{box.height}" fill="none" stroke="#7b8494"/>',
    ]
    if box.title:
        parts.append(svg.text(box.title, PADDING, 18, FONT_SIZE, svg.INK, 'font-weight="700"'))
    parts += [_row(box, row, box.row_top(index)) for index, row in enumerate(box.rows)]
    return svg.moved("".join(parts), box.x, box.y)


def _new_mark(box: Box, index: int) -> str:
    size = f'width="{svg.number(box.width - 6)}" height="{ROW - 4}"'
    return f'<rect x="3" y="{box.row_top(index) + 2}" {size} rx="7" fill="{_NEW}"/>'


def _row(box: Box, row: Row, top: float) -> str:
    name = f"{row.name} =" if box.kind == "name" and row.value else row.name
    shapes = svg.text(name, PADDING, top + 15, FONT_SIZE, _FAINT if row.faint else svg.INK, _SPACES)
    if row.starts_section:
        shapes += svg.line(f"M0 {top}h{svg.number(box.width)}", "#b9c0cb", 1)
    if row.value:
        ink = svg.RED if row.value.endswith(("♥", "♦")) else svg.BLUE
        right = box.width - PADDING
        shapes += svg.text(
            row.value, right, top + 15, FONT_SIZE, ink, f'text-anchor="end" {_SPACES}'
        )
    return shapes


def _family_lines(box: Box, boxes: list[Box]) -> str:
    """Join the classes that extend this one to it, with one hollow arrowhead."""
    children = children_of(box, boxes)
    if not children:
        return ""
    bottom = box.y + box.height
    if len(children) == 1:
        x = box.x + min(box.width, children[0].width) / 2
        outline = f"M{x:g} {bottom:g}V{children[0].y:g}"
    else:
        x = box.x + INDENT / 2
        outline = "".join(f"M{x:g} {bottom:g}V{c.y + 6:g}H{c.x:g}" for c in children)
    return svg.line(outline, _IS_A, 1.5) + _hollow(f"M{x:g} {bottom + 1:g}l8 13h-16z")


def _arrow(arrow: Arrow) -> str:
    x, y = arrow.points[0]
    outline = f"M{x:g} {y:g}"
    for (x0, y0), (x1, y1) in pairwise(arrow.points):
        if arrow.goes_back or y0 == y1:
            outline += f"L{x1:g} {y1:g}"
        else:
            middle = (x0 + x1) / 2
            outline += f"C{middle:g} {y0:g} {middle:g} {y1:g} {x1:g} {y1:g}"
    tail = f'<circle cx="{x:g}" cy="{y:g}" r="3" fill="{svg.INK}"/>'
    is_self = arrow.source.kind == "frame" and arrow.row.name == "self"
    return _styled("self" if is_self else arrow.row.arrow, outline, arrow.points[-1]) + tail


def _styled(kind: str, outline: str, tip: Point) -> str:
    at = f"M{tip[0]:g} {tip[1]:g}"
    if kind == "is a":
        return svg.line(outline, _IS_A, 1.5) + _hollow(f"{at}l-13 7v-14z")
    head = f"{at}l-9 4.5v-9z" + ("m-8 0l-9 4.5v-9z" if kind == "holds many" else "")
    if kind == "self":
        return svg.line(outline, _SELF, 2.4) + svg.path(head, _SELF)
    dashes = "5 4" if kind == "instance of" else ""
    return svg.line(outline, svg.INK, 1.4, dashes) + svg.path(head, svg.INK)


def _hollow(outline: str) -> str:
    return f'<path d="{outline}" fill="#fff" stroke="{_IS_A}" stroke-width="1.5"/>'
