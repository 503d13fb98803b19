"""The class report and a student's feedback, on a phone, a tablet and a laptop."""

import pytest
from playwright.sync_api import expect

from grading.results import Remark, WrittenAnswer
from tests.browser.games import expect_legible
from tests.browser.jupyter import SCREENSHOTS
from tests.grading import made_up_results as made_up
from tests.grading.classroom.pretend import write_reports

COMMENT = "A list that is made here belongs to the class, so every deck shares it. " * 2


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    run = made_up.made_up_class(8, ["01_card", "02_comparing_cards", "03_deck"])
    by_hand = {
        "remarks": [Remark("deck", 2, COMMENT)],
        "written": [WrittenAnswer("why", "Why a `Deck`?", "It deals.", 1, 2, [COMMENT])],
    }
    run.grades.append(made_up.grade("ana", made_up.label(True), made_up.deck(), **by_hand))
    write_reports(run, folder := tmp_path_factory.mktemp("reports"))
    return folder


@pytest.fixture
def page(browser):
    with browser.new_page() as opened:
        yield opened


@pytest.mark.parametrize("name", ["report", "feedback/ana"])
def test_nothing_is_cut_off_or_broken(page, out, name):
    page.goto((out / f"{name}.html").as_uri())
    for width in (1366, 768, 390, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        expect_legible(page.locator("body"))


def test_a_phone_keeps_the_codes_indentation_and_shows_a_comment_whole(page, out):
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto((out / "feedback" / "ana.html").as_uri())
    lines = page.locator(".listing:visible > span")
    assert len({round(line.bounding_box()["height"]) for line in lines.all()}) == 1
    expect(page.locator(".blamed")).to_have_text("cards = []")
    remark = page.locator(".remark")
    remark.evaluate("remark => remark.scrollIntoView({block: 'center'})")
    expect(remark).to_be_in_viewport(ratio=1)
    page.screenshot(path=SCREENSHOTS / "feedback-360.png")
