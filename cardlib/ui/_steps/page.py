"""Writes one step as HTML."""

import re
from textwrap import dedent

from markupsafe import Markup

from cardlib.ui._diagrams import objects
from cardlib.ui._diagrams.boxes import Box, Row
from cardlib.ui._diagrams.drawing import draw
from cardlib.ui._html import macros
from cardlib.ui._steps.recording import RESULT, Recording, Step
from cardlib.ui._steps.source import Place

LINES_AROUND = 7
SMALLEST_SCALE = 0.8  # a diagram that would have to shrink further scrolls
_page = macros("_steps/page.html")


def step_html(recording: Recording, index: int) -> tuple[str, str, str]:
    """What happens, the code, and the objects."""
    step = recording.steps[index]
    story = _story(step)
    if index == 0 and recording.skipped:
        story = f"The {len(recording.skipped)} steps before this one are not shown. {story}"
    elif index == 0 and step.kind == "line":
        story = f"Nothing has run yet. {story}"
    if step.kind == "end" and recording.is_cut_short:
        which = "" if recording.skipped else "the first "
        story += f" Only {which}{index} steps and this last one are shown."
    code = _page.code(step, [_listing(place, step) for place in step.places])
    earlier = recording.steps[index - 1].boxes if index else step.boxes
    return _page.story(story, step.problem), code, _diagram_html(step.boxes, earlier)


def _story(step: Step) -> str:
    place = step.places[-1]
    name, line = f"`{place.title}`", f"line {place.statement.start}"
    where = f"{line} of {name}" if place.title else line
    if step.problem and step.problem.is_endless_loop:
        return (
            f"The code was still running at {where}, so it was stopped. "
            "Look for a loop whose condition never becomes false."
        )
    if step.problem:
        if step.kind == "raise":
            return f"There is an error at {where}."
        return f"Python stopped at {where}, because of an error."
    if step.kind == "end":
        return "All the lines have run."
    if step.kind == "line":
        return f"{where[0].upper()}{where[1:]} runs next."
    frame = [box for box in step.boxes if box.kind == "frame"][-1]
    rows = {row.name: row for row in frame.rows}
    if step.kind == "call":
        return _call_story(step, name, rows.get("self"))
    if RESULT not in rows:
        return f"{name} is finished. Its names go away, and the object stays."
    if step.kind == "yield":
        return f"{name} hands out {_value(rows[RESULT])}, and waits."
    return f"{name} is finished, and returns {_value(rows[RESULT])}."


def _call_story(step: Step, name: str, own: Row | None) -> str:
    if own is None or own.target is None:
        return f"Python calls {name}. The yellow box with that title holds its names."
    callers = [box for box in step.boxes if box.kind == "frame"][-2:-1]
    if any(row.name == "self" and row.target is own.target for box in callers for row in box.rows):
        return f"Python calls {name}. Its `self` is the same object: {_value(own)}."
    if name.endswith(".__init__`"):
        kind = own.target.title.partition(" #")[0]
        return f"Python makes a new `{kind}` object, and calls {name}. `self` is that new object."
    names = [
        b.rows[0].name for b in step.boxes if b.kind == "name" and b.rows[0].target is own.target
    ]
    if names:
        return f"Python calls {name}. `self` is the same object as `{'` and `'.join(names)}`."
    return f"Python calls {name}. `self` is {_value(own)}."


def _value(row: Row) -> str:
    if row.target is None:
        return f"`{row.value}`"
    return f"`{row.target.title}`" if " #" in row.target.title else f"the `{row.target.title}`"


def _listing(place: Place, step: Step) -> tuple[Place, str, str, list[tuple[int | None, str]]]:
    """How to mark the line that a function has reached, and its lines. A gap has no number."""
    is_running = place is step.places[-1]
    state, sign = ("cl-here", "▶") if is_running else ("cl-waits", "▷")
    if is_running and step.problem:
        state, sign = "cl-broke", "✗"
    elif is_running and step.kind in ("return", "yield"):
        state, sign = "cl-leaves", "↩"
    lines = dedent("\n".join(place.lines[number - 1] for number in place.body)).split("\n")
    rows: list[tuple[int | None, str]] = []
    for number, line in zip(place.body, lines, strict=True):
        is_near = abs(number - place.statement.start) <= LINES_AROUND
        if is_near or number == place.body.start or not place.title:
            rows.append((number, line))
        elif rows[-1][0] is not None:
            rows.append((None, ""))
    return place, state, sign, rows


def _diagram_html(boxes: list[Box], earlier: list[Box]) -> str:
    if not boxes:
        return _page.diagram("", 0, False)
    known = {_fact(box, row) for box in earlier for row in box.rows}
    for box in boxes:
        for row in box.rows:
            row.is_new = not row.faint and _fact(box, row) not in known
    drawing = draw(boxes, f"Object diagram. {objects.describe(boxes)}", objects.LEGEND)
    width = float(re.findall(r' width="([\d.]+)"', drawing)[0])
    has_news = any(row.is_new for box in boxes for row in box.rows)
    return _page.diagram(Markup(drawing), round(width * SMALLEST_SCALE), has_news)


def _fact(box: Box, row: Row) -> tuple[object, ...]:
    return box.identity, row.name, row.value, row.target and row.target.identity
