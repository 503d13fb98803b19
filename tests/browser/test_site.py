"""Builds the no-install site, and uses it as a student would."""

import csv
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.games import Table
from tests.browser.jupyter import PATIENCE_SECONDS, Notebook
from tests.lesson_cells import cell_defining
from tests.programs import code_cells

pytestmark = pytest.mark.install

LESSON = "04_house"
BASKET = """\
class Basket:
    def __init__(self): self.prices = []
    def add(self, price): self.prices.append(price)
    def __str__(self): return f"{self}"
    cost = property(lambda self: %s)
"""
RUNAWAY_CLICK = """\
import cardlib
class Echo(cardlib.House):
    def __repr__(self): return "{}".format([Echo("hearts")])
    def add(self, card): repr(self)
play_house_of_cards(house_class=Echo)
"""
HALL_OF_FAME = """\
from cardlib.ui._house_of_cards.fame import HallOfFame
hall = HallOfFame(True, True, str.format)
"""


class SiteNotebook(Notebook):
    """A lesson opened from the site's list of files."""

    def __init__(self, page, lesson):
        self.page = page
        page.locator(".jp-DirListing-item", has_text=f"{lesson}.ipynb").dblclick()
        page.wait_for_function(
            """name => {
                const panel = jupyterapp.shell.currentWidget;
                return panel?.context?.path === name && panel.sessionContext.session?.kernel;
            }""",
            arg=f"{lesson}.ipynb",
        )

    def run_with(self, text):
        return self.run(self.find(text))

    def replace(self, text, source):
        """Put `source` in the cell that holds `text`, and run it."""
        index = self._in_panel(
            """const cells = panel.content.widgets.map(cell => cell.model.sharedModel);
            const index = cells.findIndex(
                cell => cell.cell_type === "code" && cell.getSource().includes(value.text));
            cells[index].setSource(value.source);
            return index;""",
            {"text": text, "source": source},
        )
        return self.run(index)

    def add(self, source):
        """Run `source` in a new cell at the end."""
        self._in_panel(
            'panel.model.sharedModel.addCell({cell_type: "code", source: value})', source
        )
        return self.run(len(self.sources()) - 1)


@pytest.fixture
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


def test_a_student_solves_plays_and_hands_in(page, address, tmp_path):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    notebook = SiteNotebook(page, LESSON)
    notebook.run_with("check = lesson(")

    for mistake, feedback in [
        ("[0 for _ in iter(int, 1) if False]", "the check stopped it"),
        ("str(self)", "RecursionError"),  # at Python's usual limit, this kills the kernel
    ]:
        notebook.replace("class Basket", BASKET % mistake)
        expect(notebook.run_with('check("basket")')).to_contain_text(feedback)

    [house] = [cell for cell in code_cells("solutions", LESSON) if "class House:" in cell]
    notebook.replace("class House:", house)
    expect(notebook.run_with('check("house")')).to_contain_text("✓")
    table = Table(notebook.run_with("house_class=House"))
    table.press("Place on hearts")
    expect(table.news).to_contain_text("The hearts house is at")
    notebook.screenshot("site")

    output = notebook.add(RUNAWAY_CLICK)
    Table(output).press("Place on hearts")
    expect(output).to_contain_text("RecursionError")

    table = Table(notebook.add("cardlib.ui.play_blackjack(['Ana'], seed=7)"))
    table.press("Stand")
    expect(table.button("Play again")).to_be_visible()
    expect(notebook.add("check.fresh()")).to_contain_text("cannot run inside a browser")
    notebook.add(f"{HALL_OF_FAME}hall.add('Ana', 140)")
    assert page.evaluate("jupyterapp.serviceManager.contents.get('.cardlib/hall-of-fame.sqlite3')")

    # With autosave off, only the button itself can have saved this last answer.
    page.evaluate("jupyterapp.commands.execute('docmanager:toggle-autosave')")
    notebook.replace("class Basket", BASKET % "sum(self.prices)")
    page.set_viewport_size({"width": 768, "height": 1000})
    expect(page.locator(".jp-DirListing")).to_be_visible()
    expect(page.locator(".jp-NotebookPanel .jp-Toolbar-responsive-opener")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "ana" / download.value.suggested_filename)
    assert grade(tmp_path / "ana", tmp_path / "grades") == {"basket", "house"}

    assert any(url.endswith(".whl") for url in requests), "the kernel's requests went unseen"
    origin = address.removesuffix("course/")
    assert [url for url in requests if not url.removeprefix("blob:").startswith(origin)] == []


def test_a_top_ten_is_kept_in_the_browser_and_no_check_changes_it(page, address):
    page.goto(address)
    notebook = SiteNotebook(page, "11_hall_of_fame")
    notebook.run_with("check = lesson(")
    notebook.run_with("class Entry")
    too_low, hall = (
        cell_defining(name, "11_hall_of_fame") for name in ("ScoreTooLow", "HallOfFame")
    )
    notebook.replace("class HallOfFame", too_low + hall)
    expect(notebook.run_with('check("hall")')).to_contain_text("12 of 12")
    notebook.run_with("def remember")
    notebook.add("remember('张三', 140)")

    for path in ['"my_top_ten.txt"', "MINE"]:
        careless = hall.replace('open(path, "w"', f'open({path}, "w"')
        notebook.replace("class HallOfFame", f"MINE = Path('my_top_ten.txt').resolve()\n{careless}")
        expect(notebook.run_with('check("hall")')).to_contain_text("11 of 12")
    page.evaluate("jupyterapp.commands.execute('filebrowser:refresh')")
    page.locator(".jp-DirListing-item", has_text="my_top_ten.txt").dblclick()
    expect(page.locator(".jp-FileEditor .cm-content")).to_have_text("140 张三")


def test_an_instructors_lesson_works_over_plain_http(page, site):
    """A laptop's address is no secure origin, so the kernel cannot see the site's files."""

    def from_disk(route):
        path = site / unquote(urlsplit(route.request.url).path).lstrip("/")
        if path.is_file():
            route.fulfill(path=path)
        else:
            route.fulfill(status=404)

    page.context.route("**/*", from_disk)
    page.goto("http://laptop.test/course/lab/index.html")
    assert not page.evaluate("isSecureContext")
    notebook = SiteNotebook(page, "chips")
    notebook.run_with("check = lesson(")
    [answer] = [cell for cell in code_cells("examples/chips", "chips") if "class ChipStack" in cell]
    notebook.replace("class ChipStack", answer)
    expect(notebook.run_with('check("stack")')).to_contain_text("3 of 3 marks")


def grade(submission, out):
    """The exercises for which `cardgrade run` gives full marks."""
    command = shutil.which("cardgrade", path=Path(sys.executable).parent)
    subprocess.run([command, "run", submission, "--out", out], check=True)
    with (out / "exercises.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["exercise"] for row in csv.DictReader(file) if row["score"] == row["max_score"]}
