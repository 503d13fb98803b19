"""Measure how long a click takes to reach the screen, in JupyterLab in Chromium.

    python benchmarks/redraw.py [--clicks 1000]

A click is timed in the page, until the frame after the last change that it causes. Look inside
is open, which is the slower case. Exits with 1 if a median is over 50 ms or the widgets grew.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from tests.browser.games import Table
from tests.browser.jupyter import JupyterServer, Notebook, chromium

MOST_MILLISECONDS = 50
COUNT_WIDGETS = "from ipywidgets.widgets import widget\nlen(widget._instances)"
# The code for each table, and its buttons: the first group that has a live one is played.
TABLES = {
    "House of Cards": ("play_house_of_cards(seed=1)", ["^Place on", "^Replay"]),
    "Blackjack, seven seats": (
        "play_blackjack(list('ABCDEFG'), seed=1)",
        ["^(Hit|Stand)$", "^Play again"],
    ),
}
TIME_A_CLICK = """async (table, [groups, turn]) => {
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


def meets_targets(notebook: Notebook, name: str, buttons: list[str], clicks: int) -> bool:
    table = Table(notebook.run(0))
    table.press("Look inside")
    table.root.get_by_label("Look inside").wait_for()
    before = int(notebook.run(1).locator("pre").inner_text())
    times = [table.root.evaluate(TIME_A_CLICK, [buttons, turn]) for turn in range(clicks)]
    after = int(notebook.run(1).locator("pre").inner_text())
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms; "
        f"{before} widgets before {clicks} clicks and {after} after"
    )
    return median <= MOST_MILLISECONDS and after <= before


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the tables' redraws.")
    parser.add_argument("--clicks", type=int, default=1000)
    clicks = parser.parse_args().clicks
    met = []
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        JupyterServer(Path(folder)) as server,
    ):
        for name, (code, buttons) in TABLES.items():
            cells = [f"from cardlib.ui import *\n{code}", COUNT_WIDGETS]
            notebook = Notebook(browser, server, cells)
            met.append(meets_targets(notebook, name, buttons, clicks))
            notebook.close()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
