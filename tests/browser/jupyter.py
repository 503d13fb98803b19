"""Drives a real Jupyter server in Chromium. Nothing here sleeps for a fixed time in hope."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
PATIENCE_SECONDS = 120  # for a busy machine; a passing test never waits this long
CHROMIUM_ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    # Every cell stays in the page, on screen or not.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class NoChromium(Exception):
    pass


def find_chromium(playwright):
    """The system's Chromium, or else the one that Playwright installed."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    if not Path(path).exists():
        raise NoChromium("Chromium is not installed: run `playwright install chromium`.")
    return path


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)
        yield browser
        browser.close()


class JupyterServer:
    """A server on loopback that keeps its notebooks, settings and data inside ``folder``."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "notebooks"
        self.home = folder / "cardlib"
        self.token = secrets.token_hex(16)

    def __enter__(self):
        self.root.mkdir()
        self.reset_settings()
        private = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
            "CARDLIB_HOME": self.home,
        }
        environment = {name: str(self.folder / place) for name, place in private.items()}
        log = self.folder / "server.log"
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                [
                    *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                    *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={self.root}"),
                    "--LabApp.expose_app_in_browser=True",
                    "--JupyterNotebookApp.expose_app_in_browser=True",
                    "--LabApp.extension_manager=readonly",
                    "--LabApp.news_url=None",
                    "--LanguageServerManager.autodetect=False",
                ],
                env={**os.environ, **environment, "JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError(f"Jupyter did not start:\n{log.read_text(encoding='utf-8')}")
            time.sleep(0.1)
        return self

    def __exit__(self, *exception):
        self._process.terminate()  # the server stops its kernels first
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _answers(self):
        try:
            [info] = (self.folder / "runtime").glob("jpserver-*.json")
            self.url = f"http://127.0.0.1:{json.loads(info.read_bytes())['port']}"
            return bool(self.request("status"))
        except (OSError, ValueError):
            return False

    def request(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", headers=headers, method=method)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=PATIENCE_SECONDS) as response:
            return json.loads(response.read() or "null")

    def reset_settings(self):
        """Undo what a page saved, such as its theme."""
        shutil.rmtree(self.folder / "settings", ignore_errors=True)
        for plugin, values in SETTINGS.items():
            file = self.folder / "settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")


class Notebook:
    """An open notebook with a ready kernel. Cells are counted from 0, Markdown cells too."""

    def __init__(self, browser, server, source, app="lab", width=1280, height=1000):
        self._server = server
        folder = secrets.token_hex(4)
        self.path = server.root / folder / getattr(source, "name", "test.ipynb")
        self.path.parent.mkdir()
        if isinstance(source, Path):
            shutil.copy(source, self.path)
        else:
            cells = [nbformat.v4.new_code_cell(code) for code in source]
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
            nbformat.write(notebook, self.path)
        self._name = f"{folder}/{self.path.name}"
        server.reset_settings()
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        route = f"lab/workspaces/{folder}/tree" if app == "lab" else "notebooks"
        self.page.goto(f"{server.url}/{route}/{self._name}?token={server.token}")
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context.isReady && kernel?.connectionStatus === "connected";
            }"""
        )
        self._in_panel("await jupyterapp.restored; await panel.sessionContext.session.kernel.info;")
        if app == "lab":
            self.page.evaluate("jupyterapp.shell.collapseLeft()")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def _in_panel(self, script, value=None):
        return self.page.evaluate(
            f"async value => {{ const panel = jupyterapp.shell.currentWidget; {script} }}", value
        )

    def sources(self):
        return self._in_panel(
            "return panel.content.widgets.map(cell => cell.model.sharedModel.getSource());"
        )

    def find(self, text):
        """The number of the first cell that holds this text."""
        return next(index for index, source in enumerate(self.sources()) if text in source)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def edit(self, index, source):
        """Replace a cell's text through its editor, as pasting would."""
        self.cell(index).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, index, source=None):
        """Run a cell to its end, with a new source if one is given, and give its output area."""
        if source is not None:
            self._in_panel(
                f"panel.content.widgets[{index}].model.sharedModel.setSource(value);", source
            )
        self._in_panel(
            """panel.content.deselectAll();
            panel.content.activeCellIndex = value;
            await jupyterapp.commands.execute("notebook:run-cell");""",
            index,
        )
        return self.output(index)

    @contextmanager
    def busy(self):
        """Keep the kernel at work until the block ends."""
        flag = self.path.with_name("busy")
        code = (
            f"import pathlib, time; flag = pathlib.Path({str(flag)!r}); flag.touch()\n"
            "while flag.exists(): time.sleep(0.02)"
        )
        self._in_panel("panel.sessionContext.session.kernel.requestExecute({code: value});", code)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not flag.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        try:
            yield
        finally:
            flag.unlink()
        self.settle()

    def settle(self):
        """Wait until the kernel has dealt with all that the page has sent."""
        self._in_panel('await panel.sessionContext.session.kernel.requestExecute({code: ""}).done;')

    def restart(self):
        self._in_panel("await panel.sessionContext.restartKernel();")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(
            "width => jupyterapp.shell.currentWidget.node.offsetWidth > width - 100"
            " && jupyterapp.shell.currentWidget.node.offsetWidth < width",
            arg=width,
        )

    def save(self):
        self._in_panel("await panel.context.save();")

    def run_all(self):
        self._in_panel('await jupyterapp.commands.execute("notebook:run-all-cells");')

    def set_theme(self, theme):
        """Switch to "light" or "dark"."""
        name = f"JupyterLab {theme.title()}"
        self._in_panel(
            'jupyterapp.commands.execute("apputils:change-theme", {theme: value});', name
        )
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def screenshot(self, name, part=None):
        """Save the window, or one locator, as screenshots/NAME.png."""
        (part or self.page).screenshot(path=SCREENSHOTS / f"{name}.png", animations="disabled")

    def close(self):
        self.page.close()
        for session in self._server.request("sessions"):
            if session["path"] == self._name:
                self._server.request(f"sessions/{session['id']}", "DELETE")
