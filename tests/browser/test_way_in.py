"""From a failed check or a trial cell's error to its cause, in JupyterLab."""

from playwright.sync_api import expect

from tests.programs import code_cells
from tests.submissions import DECK

TOP_LAST = DECK.replace("pop(0)", "pop()")


def test_a_failure_leads_to_the_stepper_and_an_error_to_its_cause(open_notebook):
    first = code_cells("solutions", "03_deck")[0]
    notebook = open_notebook([first, TOP_LAST, 'check("deck")', "Deck().deal()"], width=1000)
    notebook.run(0)
    expect(notebook.run(3, "check()")).to_contain_text("Nothing is lost")
    notebook.screenshot("check-not-run", notebook.output(3))

    notebook.run(1)
    feedback = notebook.run(2)
    feedback.get_by_role("button", name="Step through this example").click()
    expect(feedback).to_contain_text("of Deck.deal runs next")
    notebook.screenshot("check-stepper", feedback)

    notebook.resize(360, 1000)
    scrolled = "part => part.scrollLeft"
    diagram = feedback.locator(".cl-objects")
    diagram.evaluate("part => { part.scrollLeft = 20; }")
    feedback.get_by_role("button", name="Next").click()
    expect(feedback).to_contain_text("is finished, and returns")
    assert diagram.evaluate(scrolled) == 20
    notebook.screenshot("check-stepper-360", feedback)
    notebook.resize(1000, 1000)

    notebook.edit(1, DECK)
    notebook.save()
    expect(notebook.run(2)).to_contain_text("have not run it since")
    notebook.screenshot("check-saved-not-run", notebook.output(2))

    notebook.run(1, DECK.replace("self.cards.pop", "cards.pop"))
    error = notebook.run(3, "Deck().deal()")
    expect(error.locator(".jp-OutputArea-child").last).to_contain_text('run check("deck") for more')
    notebook.screenshot("trial-error", error)
