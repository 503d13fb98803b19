"""A student's first try at a lesson, in the real editors."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import expect_legible
from tests.programs import ROOT
from tests.submissions import DECK

SHARED_LIST = DECK.replace("class Deck:\n", "class Deck:\n    cards = []\n\n").replace(
    "self.cards = list(cards)", "self.cards[:] = cards"
)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_from_not_started_to_handing_in(open_notebook, app):
    notebook = open_notebook(ROOT / "lessons" / "03_deck.ipynb", app=app, width=1000, height=1200)
    answer = notebook.find("class Deck:")
    check = notebook.sources().index('check("deck")')
    notebook.run(notebook.find("check = lesson("))

    def try_out(code=None):
        if code:
            notebook.edit(answer, code)
        notebook.run(answer)
        return notebook.run(check)

    expect(try_out()).to_contain_text("not started")
    expect(try_out(DECK.replace("return self.cards.pop(0)", "while True: pass"))).to_contain_text(
        "still running"
    )

    feedback = try_out(SHARED_LIST)
    expect(feedback).to_contain_text("expected 52, got 51")
    expect(feedback).to_contain_text("All decks share one list")
    expect(feedback.get_by_text("Hint 2")).to_be_hidden()
    feedback.get_by_text("Hint 1").click()
    expect(feedback.get_by_text("Hint 2")).to_be_visible()
    notebook.screenshot(f"check-{app}", feedback)
    if app == "lab":
        notebook.set_theme("dark")
        notebook.screenshot("check-dark", feedback)
        feedback = try_out(DECK.replace("pop(0)", "pop()"))
        expect(feedback).to_contain_text("got Card('9', 'diamonds')")
        for width in (360, 768, 1000):
            notebook.resize(width, 1200)
            expect_legible(feedback)

        try_out(DECK)
        feedback = try_out(DECK.replace("deal(self):", "deal(self)"))
        expect(feedback).to_contain_text("for an older version")
        expect(feedback).not_to_contain_text("Every check passes")
        notebook.screenshot("check-older-version", feedback)
        for call in ("check()", 'check.ready("deck")'):
            feedback = notebook.run(check, call)
            expect(feedback.locator(".cg-note").first).to_contain_text("an older version")
            expect(feedback).not_to_contain_text("Well done")
        expect(feedback).to_contain_text("False")
        notebook.run(check, 'check("deck")')

    expect(try_out(DECK)).to_contain_text("13 of 13")

    notebook.save()
    last = notebook.find("# check.fresh()")
    notebook.edit(last, "check.fresh()")
    expect(notebook.run(last)).to_contain_text("13 of 20")
    notebook.screenshot(f"fresh-{app}", notebook.output(last))
