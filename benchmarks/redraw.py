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

from playwright.sync_api import sync_playwright

from benchmarks.unwatched import UnwatchedChromium
from tests.browser.games import HASTE, IMPORTS, Table
from tests.browser.jupyter import JupyterServer, Notebook
from tests.lesson_cells import cell_defining

MOST_MILLISECONDS = 50
COUNT_WIDGETS = "from ipywidgets.widgets import widget\nlen(widget._instances)"
LONE_BUTTON = """\
from ipywidgets import HTML, Button, VBox
button, number = Button(description="Count"), HTML("0")
button.on_click(lambda _: setattr(number, "value", str(int(number.value) + 1)))
VBox([button, number])
"""
# The first group of buttons that has a live one is played.
HOUSE_BUTTONS = ["^Place on", "^Replay"]
BLACKJACK_BUTTONS = ["^(Hit|Stand)$", "^Play again"]
TABLES = {
    "House of Cards": ("play_house_of_cards(seed=1)", HOUSE_BUTTONS),
    "Blackjack, seven seats": ("play_blackjack(list('ABCDEFG'), seed=1)", BLACKJACK_BUTTONS),
    "House of Cards, the lesson's class": (
        cell_defining("HouseOfCards", "05_house_of_cards")
        + "play_house_of_cards(seed=1, game_class=HouseOfCards)",
        HOUSE_BUTTONS,
    ),
    "Blackjack, seven seats, the lesson's class": (
        cell_defining("Blackjack", "09_blackjack")
        + "play_blackjack(list('ABCDEFG'), seed=1, game_class=Blackjack)",
        BLACKJACK_BUTTONS,
    ),
}
TIME_CLICKS = """(table, [groups, clicks, done]) => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const pause = ms => new Promise(over => setTimeout(over, ms));
    const painted = () => new Promise(over => requestAnimationFrame(() => setTimeout(over)));
    async function timeClick(turn) {
        await Promise.all(table.getAnimations({subtree: true}).map(each => each.finished));
        await pause(100 + turn * 7 % 17);  // so that clicks fall on every part of a frame
        const live = [...table.querySelectorAll("button:not(.cl-off)")];
        const buttons = groups
            .map(group => live.filter(button => new RegExp(group).test(button.textContent.trim())))
            .find(found => found.length);
        const idle = new Promise(over => kernel.statusChanged.connect(function heard(_, status) {
            if (status === "idle") { kernel.statusChanged.disconnect(heard); over(); }
        }));
        let end = null;
        const observer = new MutationObserver(() => end = painted().then(() => performance.now()));
        observer.observe(table, {subtree: true, childList: true, attributes: true});
        const start = performance.now();
        buttons[turn % buttons.length].click();
        await idle;
        await painted();
        await painted();
        observer.disconnect();
        if (end === null) throw new Error("The click changed nothing.");
        if (table.querySelector(".cl-problem")) throw new Error("The game ran into a problem.");
        return await end - start;
    }
    window.times = pause(1000).then(async () => {
        const times = [];
        for (let turn = 0; turn < clicks; turn++) times.push(await timeClick(turn));
        return times;
    });
    const empty = {type: "file", format: "text", content: ""};
    window.times.finally(() => jupyterapp.serviceManager.contents.save(done, empty));
}"""


class Bench:
    def __init__(self, browser: UnwatchedChromium, server: JupyterServer, clicks: int) -> None:
        self._browser, self._server, self._clicks = browser, server, clicks

    def time_lone_button(self) -> None:
        notebook = Notebook(self._browser, self._server, [LONE_BUTTON])
        notebook.run(0).get_by_role("button", name="Count").wait_for()
        self._is_quick("A lone button", notebook, ["^Count"])
        notebook.close()

    def meets_targets(self, name: str, code: str, buttons: list[str]) -> bool:
        cells = [IMPORTS + HASTE + code, COUNT_WIDGETS]
        notebook = Notebook(self._browser, self._server, cells)
        table = Table(notebook.run(0))  # waits until it is drawn
        before = int(notebook.run(1).locator("pre").inner_text())
        met = []
        if not table.root.get_by_label("Look inside").is_visible():  # a student's class opens it
            met.append(self._is_quick(name, notebook, buttons))
            table = Table(notebook.output(0))
            table.press("Look inside")
            table.root.get_by_label("Look inside").wait_for()
        met.append(self._is_quick(f"{name}, Look inside open", notebook, buttons))
        after = int(notebook.run(1).locator("pre").inner_text())
        print(f"{name}: {before} widgets before and {after} after")
        notebook.close()
        return all(met) and after <= before

    def _is_quick(self, name: str, notebook: Notebook, buttons: list[str]) -> bool:
        done = self._server.root / "done.txt"
        done.unlink(missing_ok=True)
        widget = notebook.output(0).locator(".widget-vbox").first
        widget.evaluate(TIME_CLICKS, [buttons, self._clicks, done.name])
        notebook.page = self._browser.look_away(until=done.exists)
        times = notebook.page.evaluate("window.times")
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
        return bool(median <= MOST_MILLISECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the tables' redraws.")
    parser.add_argument("--clicks", type=int, default=200)
    clicks = parser.parse_args().clicks
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        sync_playwright() as playwright,
        UnwatchedChromium(playwright, Path(folder) / "chromium") as browser,
        JupyterServer(Path(folder)) as server,
    ):
        bench = Bench(browser, server, clicks)
        bench.time_lone_button()
        met = [bench.meets_targets(name, *table) for name, table in TABLES.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
