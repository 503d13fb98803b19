"""An evening's marking of the sample term, by keyboard."""

import signal
import zipfile

from playwright.sync_api import expect

from tests.browser.jupyter import SCREENSHOTS
from tests.courses import add_the_sample, gradebook, marking


def picture(page, name):
    page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def add_item(page, text, points):
    page.keyboard.press("n")
    expect(page.locator("#item-text")).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Tab")
    page.keyboard.type(f"{points}\n")
    expect(page.locator(".item", has_text=text)).to_be_visible()


def test_marking_undoing_and_starting_again(browser, tmp_path):
    add_the_sample(course := tmp_path / "term")
    page, errors = browser.new_page(viewport={"width": 1366, "height": 700}), []
    page.on("pageerror", errors.append)
    score, status = page.locator("#score"), page.locator("#status")
    with marking(course, stop=signal.SIGKILL) as address:
        page.goto(address)
        picture(page, "marking-overview")
        page.keyboard.press("r")
        expect(page.locator(".cg-warning").first).to_contain_text("syntax error")
        page.locator(".listing>span", has_text="def deal(self)").click()
        page.keyboard.type("A colon <b>goes</b> here.\n")
        expect(page.locator(".remark")).to_have_text("A colon <b>goes</b> here. — Pat")
        page.locator("#new-score").fill("19")
        page.keyboard.press("Enter")
        expect(status).to_contain_text("needs a comment")
        page.locator("#comment").fill("Only a colon was missing.")
        picture(page, "marking-review")
        page.keyboard.press("Enter")
        expect(page.locator("h2")).to_contain_text("Nothing is left")

        page.keyboard.press("Enter")
        page.get_by_role("link", name="A card could be the list").click()
        page.wait_for_url("**/answer?*")
        add_item(page, "Says why", 4)
        add_item(page, "Names a gain", 1)
        page.keyboard.type("0\n2\n")  # faster than the pages come
        expect(page.locator("#progress")).to_have_text("4 of 7 marked")
        page.keyboard.type("1")
        expect(score).to_have_text("4 of 4 marks")
        page.keyboard.press("u")
        expect(score).to_have_text("Not marked")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("h3").first).to_have_text("3 students gave this answer")
        picture(page, "marking-answer")
        page.keyboard.type("hcWhich methods?")  # the words are no shortcuts, however soon they come
        expect(page.locator(".members")).not_to_contain_text("Okafor")
        expect(page.locator("#comment")).to_have_value("Which methods?")
        page.keyboard.press("Enter")
        expect(status).to_have_text("Saved")

    with marking(course) as address:
        page.goto(f"{address}answer?lesson=01_card&question=class_or_list")
        expect(page.locator("#progress")).to_have_text("4 of 7 marked")
        page.get_by_text("Change the items").click()
        page.get_by_label("Marks of item 2").fill("2,0")
        page.keyboard.press("Enter")
        expect(page.locator(".item", has_text="Names a gain")).to_contain_text("+2")
        for path in ("", "similar?lesson=03_deck", "answer?lesson=03_deck&question=whole-code"):
            page.goto(address + path)
            for width in (360, 1366):
                page.set_viewport_size({"width": width, "height": 700})
                picture(page, f"marking-{path.partition('?')[0]}-{width}")
                assert fits(page), (path, width)

    assert gradebook(course, "Lab 1 (5511)")["Okafor, Bo"] == "8.33"  # 18 + 2, of 24
    assert gradebook(course, "Lab 3 (5513)")["Haddad, Farah"] == "9.5"
    with zipfile.ZipFile(course / "return" / "01_card.zip") as returned:
        assert b"Which methods?" in returned.read("okaforbo_4802_10701_01_card.ipynb")
    for name in ("report.html", "feedback/haddadfarah.html"):
        page.goto((course / name).as_uri())
        for width in (360, 1366):
            page.set_viewport_size({"width": width, "height": 700})
            picture(page, f"term-{name[:6]}-{width}")
            assert fits(page), (name, width)
    expect(page.locator(".remark")).to_have_text("A colon <b>goes</b> here.")
    page.close()
    assert errors == []
