"""Builds the no-install site, and uses it as a student would."""

import csv
import json
import re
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
from tests.programs import ROOT, code_cells
from tests.submissions import cells_of

pytestmark = pytest.mark.install

LESSON, PROGRAM = "04_house", "12_your_program"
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

    def fill_with_solution(self, lesson):
        sources = [cell.source for cell in cells_of("solutions", lesson)]
        assert len(sources) == len(self.sources())
        self._in_panel(
            "panel.model.sharedModel.cells.forEach((cell, n) => cell.setSource(value[n]))",
            sources,
        )

    def run_as(self, solution):
        """Save a solution over its lesson, and run its code in this kernel, with names forgotten.

        Give the text of each cell's outputs, by its id. An error starts with ERROR.
        """
        content = json.loads(solution.read_bytes())
        cells = [cell for cell in content["cells"] if cell["cell_type"] == "code"]
        code = {cell["id"]: "".join(cell["source"]) for cell in cells}
        outputs = self._in_panel(
            """const { name, content, cells } = value, outputs = {};
            await jupyterapp.serviceManager.contents.save(
                name, { type: "notebook", format: "json", content });
            for (const [id, code] of cells) {
                const running = panel.sessionContext.session.kernel.requestExecute({ code });
                outputs[id] = [];
                running.onIOPub = ({ header, content }) => {
                    if (!header.msg_type.startsWith("comm")) outputs[id].push(content);
                };
                await running.done;
            }
            return JSON.stringify(outputs);""",
            {
                "name": solution.name,
                "content": content,
                "cells": [["forget", "%reset -f"], *map(list, code.items()), ["end", "check()"]],
            },
        )
        return {id: "".join(map(_text_of, parts)) for id, parts in json.loads(outputs).items()}

    def close(self):
        self._in_panel(
            "await panel.context.save(); await panel.sessionContext.shutdown(); panel.dispose();"
        )


def _text_of(output):
    if "ename" in output:
        return f"ERROR {output['ename']}: {output['evalue']}"
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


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

    practice = notebook.run_with("check.practice()")
    practice.get_by_role("button", name=re.compile("^(A|Show an answer)$")).click()
    expect(practice).to_contain_text("Step 1 of")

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
    download(page, page.get_by_role("button", name="Download"), tmp_path / "ana")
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


def test_every_solution_runs_to_its_end(page, address):
    """They share a kernel, since starting one takes longer than running a lesson."""
    page.goto(address)
    notebook, faults = SiteNotebook(page, "chips"), {}
    for path in sorted((ROOT / "solutions").glob("*.ipynb")):
        shown = notebook.run_as(path)
        for id, text in shown.items():
            if "ERROR" in text or "Waiting for" in text:
                faults[path.stem, id] = text
        if path.stem != "00_play" and "20 of 20" not in shown["end"]:
            faults[path.stem] = shown["end"]
        if path.stem == PROGRAM:
            program = shown
    assert faults == {}
    assert " 3 passed in " in program["run-tests"]
    assert "`Card` is yours, from `02_comparing_cards.ipynb`" in program["my-classes"]


def test_a_file_that_is_mended_in_the_editor_is_handed_in(browser, page, address, tmp_path):
    page.goto(address)
    notebook = SiteNotebook(page, PROGRAM)
    notebook.fill_with_solution(PROGRAM)
    game = notebook.find("class Round:")
    notebook.run_with("check = lesson(")
    notebook.run(game, notebook.sources()[game].replace("return 50", "return 40"))
    for index, source in enumerate(notebook.sources()):
        if source.startswith("%%savefile"):
            notebook.run(index)
    expect(notebook.run_with('check("game")')).to_contain_text("3 of 4")

    edit_file(page, "my_program/game.py", "return 40", "return 50")
    notebook = SiteNotebook(page, PROGRAM)
    expect(notebook.run(game)).to_contain_text("so the file counts")
    notebook.screenshot("site-edited-file")
    progress = notebook.add("check()")
    expect(progress).to_contain_text("20 of 20")
    expect(progress).to_contain_text("lack what is now in game.py")
    notebook.screenshot("site-edited-file-check")

    # No cell runs after this edit, so only the Download button can have put it in.
    edit_file(page, "my_program/bot.py", "return 0", "return None")
    SiteNotebook(page, PROGRAM)
    handed_in = download(page, page.get_by_role("button", name="Download"), tmp_path / "ana")
    full_marks = {"questions", "cards", "game", "tests", "main", "odds"}
    assert grade(tmp_path / "ana", tmp_path / "grades") == full_marks

    with browser.new_context() as elsewhere:
        page = elsewhere.new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(address)
        expect(page.locator(".jp-DirListing-item").first).to_be_visible()
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(handed_in)
        page.get_by_role("button", name="Overwrite").click()
        expect(page.locator(".jp-Notebook")).to_be_visible()  # an upload opens by itself
        notebook = SiteNotebook(page, PROGRAM)
        expect(notebook.run_with("check = lesson(")).to_contain_text("bot.py, game.py")
        notebook.run_with("class Deck:")
        expect(notebook.run_with('check("game")')).to_contain_text("4 of 4")
        expect(page.locator("#not-downloaded")).to_contain_text(PROGRAM)


def test_work_that_was_never_downloaded_is_pointed_out(page, address, tmp_path):
    page.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    page.goto(address)
    reminder = page.locator("#not-downloaded[data-ready]")
    notebook = SiteNotebook(page, LESSON)
    notebook.save()
    expect(reminder).to_be_attached()
    expect(reminder).to_be_hidden()

    notebook.edit(1, "# my work")
    expect(reminder).to_contain_text(LESSON)
    assert page.evaluate("window.askedToKeep")
    notebook.screenshot("site-reminder")
    notebook.close()
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    assert warnings == ["beforeunload"]
    saved = download(page, reminder.get_by_role("button", name=LESSON), tmp_path)
    assert "# my work" in saved.read_text(encoding="utf-8")
    expect(reminder).to_be_hidden()

    page.reload()
    expect(reminder).to_be_attached()
    expect(reminder).to_be_hidden()
    SiteNotebook(page, LESSON).edit(1, "# more work")
    expect(reminder).to_be_visible()
    download(page, page.get_by_role("button", name="Download"), tmp_path)
    expect(reminder).to_be_hidden()


def test_two_saves_at_once_are_no_conflict(page, address):
    page.goto(address)
    notebook = SiteNotebook(page, LESSON)
    outcome = notebook._in_panel(
        """await panel.context.ready;
        const { contents } = jupyterapp.serviceManager, save = contents.save.bind(contents);
        const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        const written = Promise.withResolvers();
        contents.save = async (...parts) => {
            await pause(600);
            const saved = await save(...parts);
            written.resolve();
            await pause(600);
            return saved;
        };
        const asked = (async () => {
            while (!document.querySelector(".jp-Dialog")) await pause(50);
            return "a dialog";
        })();
        panel.context.save();
        await written.promise;
        return Promise.race([asked, panel.context.save().then(() => "saved")]);"""
    )
    assert outcome == "saved"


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


def edit_file(page, path, old, new):
    """Open a file in the editor, type over it, and save it with the keyboard."""
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", path)
    editor = page.locator(".jp-FileEditor .cm-content:visible", has_text="class")
    page.wait_for_function(
        "path => jupyterapp.shell.currentWidget.context?.path === path", arg=path
    )
    editor.click()
    text = page.evaluate("jupyterapp.shell.currentWidget.context.model.toString()")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text.replace(old, new))
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def grade(submission, out):
    """The exercises for which `cardgrade run` gives full marks."""
    command = shutil.which("cardgrade", path=Path(sys.executable).parent)
    subprocess.run([command, "run", submission, "--out", out], check=True)
    with (out / "exercises.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["exercise"] for row in csv.DictReader(file) if row["score"] == row["max_score"]}
