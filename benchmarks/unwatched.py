"""A Chromium that Playwright can let go of while something is timed.

Playwright has the browser copy every WebSocket message to it, and passes each through two more
processes. A student's browser does none of that work.
"""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from playwright.sync_api import Page, Playwright, ViewportSize

from tests.browser.jupyter import CHROMIUM_ARGUMENTS, find_chromium

PATIENCE_SECONDS = 900


def wait_until(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Chromium did not answer in {PATIENCE_SECONDS} seconds.")
        time.sleep(0.5)


class UnwatchedChromium:
    """Use it in a ``with`` statement. It keeps its profile in ``folder``."""

    def __init__(self, playwright: Playwright, folder: Path) -> None:
        self._playwright = playwright
        self._folder = folder

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [
                find_chromium(self._playwright),
                *CHROMIUM_ARGUMENTS,
                *("--headless", "--no-sandbox", "--remote-debugging-port=0"),
                "--window-size=1280,1143",  # tall enough to show a whole table
                f"--user-data-dir={self._folder}",
                "about:blank",
            ],
            stderr=subprocess.DEVNULL,
        )
        try:
            port_file = self._folder / "DevToolsActivePort"
            wait_until(lambda: port_file.exists() or self._process.poll() is not None)
            self._address = f"http://127.0.0.1:{port_file.read_text(encoding='utf-8').split()[0]}"
            self._connect()
        except BaseException:
            self._process.terminate()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.terminate()
        self._process.wait()

    def _connect(self) -> None:
        self._browser = self._playwright.chromium.connect_over_cdp(self._address)

    def new_page(self, viewport: ViewportSize) -> Page:
        """Open a page in the browser's own window, since only such a page outlives Playwright."""
        return self._browser.contexts[0].new_page()

    def look_away(self, until: Callable[[], bool]) -> Page:
        """Disconnect for a while, and give back the open notebook's page."""
        self._browser.close()
        wait_until(until)
        self._connect()
        [page] = [each for each in self._browser.contexts[0].pages if each.url != "about:blank"]
        return page
