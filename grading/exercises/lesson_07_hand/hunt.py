"""The picture of what a student's tests catch."""

from typing import Any

from cardlib import art
from grading.checking.attempt import nobody_watching
from grading.checking.members import is_blank
from grading.checking.workspace import MISSING, Workspace
from grading.display import View, markup, message_view, style
from grading.display.escaping import prose_html, visible

from .hands import FAULTS, first_catch


def show_hunt(names: dict[str, Any]) -> View:
    """Run a notebook's tests on each faulty hand, and show the wrong answer that they noticed."""
    tests = Workspace(names).answer("test_*")
    if tests is MISSING or is_blank(tests):
        return message_view("Waiting for your first test. Write one, then run this cell again.")
    with nobody_watching(names):
        catches = {fault: first_catch(tests, fault) for fault in FAULTS}
    score = f"{sum(catch is not None for catch in catches.values())} of {len(FAULTS)} caught"
    lines = [f"The hunt: {score}"]
    html = f'<div class="cg-head"><b>The hunt</b><span class="cg-score">{score}</span></div>'
    for fault, catch in catches.items():
        title = f"{'✓' if catch else '○'} The hand that {FAULTS[fault]}"
        if catch:
            name, answer = catch
            story = f"Caught by `{name}`.\n{answer}. It should be `{answer.right}`."
            drawing = art.fan_svg(answer.cards, width=48, max_width=100)
        else:
            story, drawing = "Not caught yet.", art.card_svg(None, width=48)
        lines.append(f"  {title}\n      {' '.join(story.splitlines())}")
        html += (
            '<div style="display:flex;gap:1em;align-items:center;margin:.5em 0">'
            f'<div style="flex:0 0 100px;line-height:0">{drawing}</div>'
            f"<div><b>{prose_html(title)}</b><br>{prose_html(story)}</div></div>"
        )
    panel = markup.panel(f'<div class="cg-box">{html}</div>', style.CHECKLIST)
    return View(panel, visible("\n".join(lines)))
