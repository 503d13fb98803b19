"""Measure how long a click takes to reach the screen, in JupyterLab in Chromium.

    python benchmarks/redraw.py [--clicks 200]

A click waits for the cards to stop moving, as a player does, and is timed in the page until the
frame after the last change that it causes. A lone button that changes a number shows how much of
that is Jupyter's own. Exits with 1 if a median is over 50 ms or the widgets grew.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator

from tests.browser.games import Table
from tests.browser.jupyter import JupyterServer, Notebook, chromium

MOST_MILLISECONDS = 50
COUNT_WIDGETS = "from ipywidgets.widgets import widget\nlen(widget._instances)"
LONE_BUTTON = """\
from ipywidgets import HTML, Button, VBox
button, number = Button(description="Count"), HTML("0")
button.on_click(lambda _: setattr(number, "value", str(int(number.value) + 1)))
VBox([button, number])
"""
# The code for each table, and its buttons: the first group that has a live one is played.
TABLES = {
    "House of Cards": ("play_house_of_cards(seed=1)", ["^Place on", "^Replay"]),
    "Blackjack, seven seats": (
        "play_blackjack(list('ABCDEFG'), seed=1)",
        ["^(Hit|Stand)$", "^Play again"],
    ),
}
TIME_A_CLICK = """async (table, [groups, turn]) => {
    await Promise.all(table.getAnimations({subtree: true}).map(animation => animation.finished));
    const live = [...table.querySelectorAll("button:not(.cl-off)")];
    const buttons = groups
        .map(group => live.filter(button => new RegExp(group).test(button.textContent.trim())))
        .find(found => found.length);
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const idle = new Promise(done => kernel.statusChanged.connect(function heard(_, status) {
        if (status === "idle") { kernel.statusChanged.disconnect(heard); done(); }
    }));
    let end = null;
    const observer = new MutationObserver(() => { end = painted().then(() => performance.now()); });
    observer.observe(table, {subtree: true, childList: true, attributes: true});
    const start = performance.now();
    buttons[turn % buttons.length].click();
    await idle;
    await painted();
    await painted();
    observer.disconnect();
    if (end === null) throw new Error("The click changed nothing.");
    return await end - start;
}"""


def is_quick(name: str, widget: Locator, buttons: list[str], clicks: int) -> bool:
    times = [widget.evaluate(TIME_A_CLICK, [buttons, turn]) for turn in range(clicks)]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    return median <= MOST_MILLISECONDS


def meets_targets(notebook: Notebook, name: str, buttons: list[str], clicks: int) -> bool:
    table = Table(notebook.run(0))
    before = int(notebook.run(1).locator("pre").inner_text())
    met = [is_quick(name, table.root, buttons, clicks)]
    table.press("Look inside")
    table.root.get_by_label("Look inside").wait_for()
    met.append(is_quick(f"{name}, Look inside open", table.root, buttons, clicks))
    after = int(notebook.run(1).locator("pre").inner_text())
    print(f"{name}: {before} widgets before and {after} after")
    return all(met) and after <= before


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the tables' redraws.")
    parser.add_argument("--clicks", type=int, default=200)
    clicks = parser.parse_args().clicks
    met = []
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        JupyterServer(Path(folder)) as server,
    ):
        notebook = Notebook(browser, server, [LONE_BUTTON])
        output = notebook.run(0)
        output.get_by_role("button", name="Count").wait_for()
        is_quick("A lone button", output, ["^Count"], clicks)
        notebook.close()
        for name, (code, buttons) in TABLES.items():
            cells = [f"from cardlib.ui import *\n{code}", COUNT_WIDGETS]
            notebook = Notebook(browser, server, cells)
            met.append(meets_targets(notebook, name, buttons, clicks))
            notebook.close()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
