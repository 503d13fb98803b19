"""Practice in a real notebook, on a phone and on a laptop."""

import pytest
from playwright.sync_api import expect

START = """\
import random
from grading.families import families_of
from grading.practice.leaning import Leaning
from grading.practice.panel import Panel
def practice(number):
    return Panel(Leaning("05_house_of_cards", [families_of("05_house_of_cards")[number]]), random)
"""
PICTURE, WRITE = 0, 3


@pytest.mark.parametrize(("app", "width"), [("notebook", 360), ("lab", 1366)])
def test_a_student_chooses_types_and_moves_on(open_notebook, app, width):
    notebook = open_notebook([START, "pass"], app=app, width=width, height=700)
    notebook.run(0)
    output = notebook.run(1, f"practice({PICTURE})")
    expect(output.locator(".cp-choice svg")).to_have_count(4)
    output.locator(".cp-choice").nth(1).click()
    expect(output.locator(".cp-choice.cp-right")).to_have_count(1)
    expect(output).to_contain_text("Step 1 of")
    notebook.screenshot(f"practice-{width}")
    panel = output.locator(".cp-practice")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    output.get_by_role("button", name="Next question").click()
    expect(output.get_by_text("Question 2")).to_be_in_viewport(timeout=20_000)

    output = notebook.run(1, f"practice({WRITE})")
    output.get_by_label("Your code").click()
    notebook.page.keyboard.press("ControlOrMeta+End")
    notebook.page.keyboard.type("return 'maybe'")
    output.get_by_role("button", name="Check").click()
    expect(output.get_by_role("alert").last).to_contain_text("gives 'maybe'")
    notebook.screenshot(f"practice-write-{width}")
