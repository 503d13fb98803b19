"""Places boxes in columns, left to right, and finds each arrow a way between them."""

from dataclasses import dataclass, field

from cardlib.ui._diagrams.boxes import ROW, TITLE, Box, Row

GUTTER = 54
INDENT = 34
_GAP = 16
_CHILD_GAP = 38
_LANE = 9

Point = tuple[float, float]


@dataclass(eq=False)
class Arrow:
    """A row's arrow. It runs through ``points``, curving where it must unless it goes back."""

    source: Box
    row: Row
    target: Box
    goes_back: bool = False
    points: list[Point] = field(default_factory=list)

    def start(self) -> Point:
        """Give the middle of the row's right edge."""
        top = self.source.y + self.source.row_top(self.source.rows.index(self.row))
        return self.source.x + self.source.width, top + ROW / 2


def arrange(boxes: list[Box]) -> list[Arrow]:
    """Give every box its place, and return the arrows. No arrow passes through a box."""
    arrows = [Arrow(box, row, row.target) for box in boxes for row in box.rows if row.target]
    column_of = _columns(boxes, arrows)
    forward = [arrow for arrow in arrows if not arrow.goes_back]
    backward = [arrow for arrow in arrows if arrow.goes_back]
    edges, left = [], 0.0
    for column in range(max(column_of.values()) + 1):
        members = [box for box in boxes if column_of[box] == column]
        crossing = [a for a in forward if column_of[a.source] < column < column_of[a.target]]
        right = _fill_column(members, crossing, forward, boxes, left, _LANE * len(backward))
        for arrow in forward:
            if arrow.source in members:
                arrow.points = [arrow.start(), (right, arrow.start()[1])]
        edges.append((left, right))
        left = right + GUTTER
    for lane, arrow in enumerate(backward):
        # Back along a lane of its own, above every box.
        reach, height = 14 + 6 * (lane % 4), _LANE * (lane - 1)
        out, back = edges[column_of[arrow.source]][1] + reach, edges[column_of[arrow.target]][0]
        turns = [(out, arrow.start()[1]), (out, height), (back - reach - 6, height)]
        arrow.points = [arrow.start(), *turns]
    for box in boxes:
        _land([a for a in arrows if a.target is box], box, edges[column_of[box]][0])
    return arrows


def children_of(parent: Box, boxes: list[Box]) -> list[Box]:
    """List the boxes drawn straight below this one."""
    return [box for box in boxes if box.parent is parent]


def _head(box: Box) -> Box:
    return box if box.parent is None else _head(box.parent)


def _columns(boxes: list[Box], arrows: list[Arrow]) -> dict[Box, int]:
    """Put each family right of all that point to it. An arrow that closes a circle goes back."""
    finished: list[Box] = []

    def visit(head: Box, path: list[Box]) -> None:
        for arrow in arrows:
            if _head(arrow.source) is head:
                target = _head(arrow.target)
                if target in path:
                    arrow.goes_back = True
                elif target not in finished:
                    visit(target, [*path, target])
        finished.append(head)

    for head in map(_head, boxes):
        if head not in finished:
            visit(head, [head])
    column = dict.fromkeys(finished, 0)
    for head in reversed(finished):
        for arrow in arrows:
            if _head(arrow.source) is head and not arrow.goes_back:
                target = _head(arrow.target)
                column[target] = max(column[target], column[head] + 1)
    return {box: column[_head(box)] for box in boxes}


def _fill_column(
    members: list[Box],
    crossing: list[Arrow],
    forward: list[Arrow],
    boxes: list[Box],
    left: float,
    top: float,
) -> float:
    """Stack a column's boxes and passing arrows, each level with its source. Return its edge."""

    def wanted(item: Box | Arrow) -> float:
        if isinstance(item, Arrow):
            return item.points[-1][1]
        heights = [a.points[-1][1] for a in forward if _head(a.target) is item]
        return sum(heights) / len(heights) - TITLE / 2 if heights else top

    items: list[Box | Arrow] = [*(box for box in members if box.parent is None), *crossing]
    passes = []
    y = top
    for item in sorted(items, key=wanted):
        y = max(y, wanted(item))
        if isinstance(item, Arrow):
            passes.append((item, y))
            y += _GAP
        else:
            y = _place_family(item, boxes, left, y) + _GAP
    right = max(box.x + box.width for box in members)
    for arrow, y in passes:
        arrow.points += [(left, y), (right, y)]
    return right


def _place_family(box: Box, boxes: list[Box], x: float, y: float) -> float:
    box.x, box.y = x, y
    bottom = y + box.height
    children = children_of(box, boxes)
    for child in children:
        indent = INDENT if len(children) > 1 else 0
        gap = _CHILD_GAP if child is children[0] else _GAP
        bottom = _place_family(child, boxes, x + indent, bottom + gap)
    return bottom


def _land(arrows: list[Arrow], box: Box, column_left: float) -> None:
    """Give each arrow its own spot on the box, so that two never look like one."""
    step = min(15, (box.height - TITLE / 2 - 3) / max(len(arrows) - 1, 1))
    for place, arrow in enumerate(sorted(arrows, key=lambda arrow: arrow.points[-1][1])):
        y = box.y + TITLE / 2 + place * step
        x = arrow.points[-1][0] if arrow.goes_back else column_left - 12
        arrow.points += [(x, y), (box.x, y)]
