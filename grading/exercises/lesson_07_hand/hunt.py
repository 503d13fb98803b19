"""The picture of what a student's tests catch."""

from typing import Any

from markupsafe import Markup

from cardlib import art
from grading.checking.attempt import nobody_watching
from grading.checking.members import is_blank
from grading.checking.workspace import MISSING, Workspace
from grading.display import View, markup, message_view, style
from grading.display.escaping import html, prose_html, visible

from .hands import FAULTS, first_catch

_ROW = (
    '<div style="display:flex;gap:1em;align-items:center;margin:.5em 0">'
    '<div style="flex:0 0 100px;line-height:0">%s</div><div><b>%s</b><br>%s</div></div>'
)


def show_hunt(names: dict[str, Any]) -> View:
    """Run a notebook's tests on each faulty hand, and show the wrong answer that they noticed."""
    tests = Workspace(names).answer("test_*")
    if tests is MISSING or is_blank(tests):
        return message_view("Waiting for your first test. Write one, then run this cell again.")
    with nobody_watching(names):
        catches = {fault: first_catch(tests, fault) for fault in FAULTS}
    score = f"{sum(catch is not None for catch in catches.values())} of {len(FAULTS)} caught"
    lines = [f"The hunt: {score}"]
    parts = [markup.heading("The hunt", score)]
    for fault, catch in catches.items():
        title = f"{'✓' if catch else '○'} The hand that {FAULTS[fault]}"
        if catch:
            name, answer = catch
            story = f"Caught by `{name}`.\n{answer}. It should be `{answer.right}`."
            drawing = art.fan_svg(answer.cards, width=48, max_width=100)
        else:
            story, drawing = "Not caught yet.", art.card_svg(None, width=48)
        lines.append(f"  {title}\n      {' '.join(story.splitlines())}")
        parts.append(html(_ROW, Markup(drawing), prose_html(title), prose_html(story)))
    panel = markup.panel(markup.box(parts), style.CHECKLIST)
    return View(panel, visible("\n".join(lines)))
