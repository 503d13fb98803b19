"""Marking in a browser: the sample term, a team with a large class, and slips of the hand."""

import random
import signal
import zipfile
from contextlib import ExitStack, contextmanager
from decimal import ROUND_HALF_UP, Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import SCREENSHOTS
from tests.courses import Marker, add_the_sample, marking, table
from tests.grading.classroom import pretend
from tests.grading.classroom.pretend import QUESTION, THREE, notebook

ANSWERS = f"answer?lesson={THREE}&question={QUESTION[THREE]}"


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.setattr("grading.classroom.run.Pool", pretend.Pool)
    with ExitStack() as stack:
        yield pretend.Term(tmp_path, stack)


@pytest.fixture
def open_page(browser):
    """Gives a marker's own browser, at an address."""
    errors = []

    def open_one(address, name):
        page = stack.enter_context(browser.new_context()).new_page()
        page.set_viewport_size({"width": 1366, "height": 700})
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Marker", exact=True)).to_have_value(name)
        return page

    with ExitStack() as stack:
        yield open_one
    assert errors == []


def settle(page):
    """Wait until the page has done all that it was asked."""
    page.evaluate("async () => { for (let seen; seen !== work; ) await (seen = work); }")


def look(page, name):
    if page.url.startswith("http"):
        settle(page)
    for width in (360, 1366):
        page.set_viewport_size({"width": width, "height": 700})
        path = SCREENSHOTS / f"marking-{name}-{width}.png"
        page.screenshot(path=path, full_page=True, animations="disabled")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (name, width)


def add_item(page, text, points):
    page.keyboard.type(f"n{text}")
    settle(page)
    page.keyboard.press("Tab")
    page.keyboard.type(f"{points}\n")
    expect(page.locator(".item", has_text=text)).to_be_visible()


@contextmanager
def slow_server(page):
    """No answer reaches the page until the end of the block."""
    page.evaluate("""() => {
      const gate = new Promise(resolve => window.openGate = resolve), real = fetch;
      window.fetch = (...given) => real(...given).then(response => gate.then(() => response));
    }""")
    yield
    page.evaluate("openGate()")
    settle(page)


def test_an_evening_with_the_sample_term(open_page, tmp_path):
    add_the_sample(course := tmp_path / "term")
    with marking(course, stop=signal.SIGKILL) as address:
        page = open_page(address, "Pat")
        score, status = page.locator("#score"), page.locator("#status")
        look(page, "overview")
        page.keyboard.press("r")
        expect(page.locator(".cg-warning").first).to_contain_text("may be late")
        page.keyboard.press("Enter")
        expect(page.locator(".cg-warning").first).to_contain_text("syntax error")
        page.locator(".listing>span", has_text="def deal(self)").click()
        page.keyboard.type("A colon <b>goes</b> here.\n")
        expect(page.locator(".remark")).to_have_text("A colon <b>goes</b> here. — Pat")
        page.keyboard.type("s19")
        settle(page)
        page.keyboard.press("Enter")
        expect(status).to_contain_text("needs a comment")
        page.locator("#comment").fill("Only a colon was missing.")
        look(page, "review")
        page.keyboard.press("Enter")
        expect(page.locator("h2")).to_contain_text("Nothing is left")

        page.keyboard.press("Enter")
        page.get_by_role("link", name="A card could be the list").click()
        look(page, "no-rubric")
        page.get_by_role("button", name="Use the lesson’s rubric").click()
        settle(page)
        page.keyboard.type("0\n2\n")  # faster than the pages come
        expect(page.locator("#progress")).to_contain_text("4 of 7 marked")
        page.keyboard.type("12")
        expect(score).to_have_text("2 of 2 marks")
        page.keyboard.type("uu")
        expect(score).to_have_text("Not marked")
        page.keyboard.type("U")
        expect(score).to_have_text("1 of 2 marks")
        page.keyboard.type("u")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("h3").first).to_have_text("3 students gave this answer")
        look(page, "answer")
        page.keyboard.type("hcWhich methods?")  # the words are no shortcuts, however soon they come
        expect(page.locator(".members")).not_to_contain_text("Okafor")
        expect(page.locator("#comment")).to_have_value("Which methods?")
        page.keyboard.press("Enter")
        settle(page)

    with marking(course) as address:
        page.goto(f"{address}answer?lesson=01_card&question=class_or_list")
        expect(page.get_by_label("Marker", exact=True)).to_have_value("Pat")
        expect(page.locator("#progress")).to_contain_text("4 of 7 marked")
        page.keyboard.type("h12\n12\n12\n")
        expect(page.get_by_text("Every answer is marked")).to_be_visible()
        page.get_by_text("Change the items").click()
        page.get_by_label("Marks of item 2").fill("1,5")
        page.keyboard.press("Enter")
        settle(page)
        look(page, "finished")
        page.get_by_role("link", name="Compare the marks").click()
        page.get_by_role("link", name="what a card can do").click()
        look(page, "consistency")
        for path in ("similar", "everyone", "shares", "answer"):
            page.goto(f"{address}{path}?lesson=03_deck&question=whole-code")
            look(page, f"{path}-of-code")

    rows = table(course / "gradebook.csv")[1:]
    assert [list(row.values())[-4:] for row in rows] == [
        ["10", "10", "10", "100"],  # 20 + 2 of 22, as 1 + 1.5 stops at 2
        ["8.86", "8", "8", "84.52"],  # 18 + 1.5 of 22; then 19.5 + 16 of 42
        ["9.09", "10", "10", "100"],  # 20 + 0 of 22, which is dropped
        ["9.77", "7", "4.5", "84.52"],  # 20 + 1.5 of 22; 11 - 2 for lateness; 21.5 + 14 of 42
        ["10", "10", "10", "100"],
        ["8.86", "9", "9.5", "92.5"],  # 19 was set by hand; 18 + 19 of 40
        ["8.18", "10", "", "90.48"],  # 18 + 0 of 22 for no answer; 18 + 20 of 42
        ["10", "9", "10", "100"],
    ]
    with zipfile.ZipFile(course / "return" / "01_card.zip") as returned:
        assert b"Which methods?" in returned.read("okaforbo_4802_10701_01_card.ipynb")
    for name in ("report", "feedback/haddadfarah"):
        page.goto((course / f"{name}.html").as_uri())
        look(page, name.partition("/")[0])
    expect(page.locator(".remark")).to_have_text("A colon <b>goes</b> here.")


def test_three_markers_one_on_a_copy_mark_a_class_of_200(term, open_page):
    """An answer says which keys it deserves, so the right gradebook is known beforehand."""
    rng = random.Random(24)
    class_ = [(rng.randint(8, 20), rng.choice(["0", "1", "2", "12"]), rng.randrange(20))
              for _ in range(198)]  # fmt: skip
    works = [
        notebook(earns=earns, words=f"Keys {keys} wording {wording}", flagged=earns == 8)
        for earns, keys, wording in class_
    ]
    term.add_class([*works, notebook(earns=20), None], sections="ABCD")
    with marking(term.folder) as address:
        pat = open_page(address + ANSWERS, "Pat")
        pat.get_by_role("button", name="Use the lesson’s rubric").click()
        settle(pat)
        pat.goto(f"{address}shares?lesson={THREE}")
        pat.get_by_label("The markers").fill("Pat, Sam, Lee")
        pat.get_by_role("button", name="Split").click()
        look(pat, "shares")
    copy = term.copy("lees")

    with marking(term.folder) as address, marking(copy.folder) as at_home:
        pat.goto(address + ANSWERS)
        pages = [pat, open_page(address + ANSWERS, "Sam"), open_page(at_home + ANSWERS, "Lee")]
        seen, answer = [], ".written:not(.model)"
        while busy := [page for page in pages if page.locator(answer).count()]:
            for page in busy:
                seen.append(page.locator(answer).inner_text())
                page.keyboard.type(f"{seen[-1].split()[1]}\n")
            for page in busy:
                settle(page)
                assert page.locator("#status").inner_text() == "Saved"
        assert len(seen) == len(set(seen)) == len({answer[1:] for answer in class_})
        look(pat, "share-done")
        lee = pages[2]
        lee.keyboard.type("or")
        settle(lee)
        by_hand = int(lee.locator("h2").first.inner_text().removeprefix("S"))
        lee.keyboard.type("s11")
        settle(lee)
        lee.locator("#comment").fill("Only a colon.")
        lee.keyboard.press("Enter")
        settle(lee)

        said = term.merge(copy)  # while Pat's page is open
        assert "differently" not in said
        pat.keyboard.type("o")
        look(pat, "team")
        pat.keyboard.type("a")
        look(pat, "causes")
        pat.get_by_role("button", name="Accept all").click()
        expect(pat.get_by_text("No rows are left")).to_be_visible()
        pat.goto(f"{address}review?share=Lee")
        expect(pat.locator(".cg-warning")).to_contain_text("the lesson is now out of 22")
        pat.keyboard.press("Enter")
        expect(pat.get_by_text("Nothing is left to review")).to_be_visible()

    sums = [earns + len(keys.strip("0")) for earns, keys, _ in class_] + [20]
    sums[by_hand - 1] = 11
    cells = [(Decimal(sum_) * 10 / 22).quantize(Decimal("0.01"), ROUND_HALF_UP) for sum_ in sums]
    assert [cell and Decimal(cell) for cell in term.column("Lab")] == [*cells, ""]


@pytest.fixture
def site(term, open_page):
    """Pat's page, on a class where s1 needs a review and has two attempts, and six say the same."""
    works = [notebook(earns=16, flagged=True, words="Mine", note="first try")]
    term.add_class([*works, *[notebook(words="Same", flagged=True)] * 6])
    term.run(term.put("s1.ipynb", notebook(earns=12, words="Mine", note="second try")))
    with marking(term.folder) as address:
        page = open_page(address, "Pat")
        page.address = address
        yield page


def go(page, path):
    page.goto(page.address + path)
    return page


def line(page, number):
    return page.locator(".listing:visible").first.locator(f"[data-line='{number}']")


def test_typed_text_is_never_lost(site):
    page = go(site, "review")
    page.locator("#new-score").fill("13")
    page.locator("#comment").fill("Half a thought")
    line(page, 1).click()
    page.keyboard.type("On a line\n")
    expect(page.locator(".remark:visible")).to_contain_text("On a line")
    for action in (
        lambda: page.keyboard.press("h"),
        lambda: page.keyboard.type("uU"),
        lambda: (page.get_by_role("button", name="Skip").click(), settle(page), page.go_back()),
    ):
        action()
        expect(page.locator("#new-score")).to_have_value("13")
        settle(page)
        assert page.locator("#comment").input_value() == "Half a thought"

    sam = Marker(page.address, "Sam")
    sam.open(page.url.removeprefix(page.address))
    sam.submit("review", comment="Sam was first")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.locator("#status")).to_contain_text("Not saved. Sam")
    assert page.locator("#comment").input_value() == "Half a thought"
    page.locator("#review .main").click()
    expect(page.locator("#status")).to_have_text("Saved")

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="A deck holds").click()
    page.locator("#item-text").fill("Half an item")
    page.get_by_label("Following answer").click()
    expect(page.get_by_text("6 students gave this answer")).to_be_visible()
    assert page.locator("#item-text").input_value() == "Half an item"


def test_a_second_line_gets_a_second_comment(site):
    page = go(site, "review")
    line(page, 1).click()
    page.keyboard.type("First")
    with slow_server(page):
        line(page, 2).click()
        page.keyboard.type("use pop")
    page.keyboard.type(", here")
    look(page, "line")
    line(page, 3).click()
    settle(page)
    page.keyboard.type("Third\n")
    remarks = page.locator(".remark:visible")
    expect(remarks).to_have_text(["First — Pat", "use pop, here — Pat", "Third — Pat"])

    page.route("**/line", lambda route: route.abort())
    line(page, 1).click()
    page.keyboard.press("End")
    page.keyboard.type(" and more")
    line(page, 2).click()
    expect(page.locator("#status")).to_contain_text("cannot reach")
    page.unroute("**/line")
    page.locator(".pick-line:visible").first.fill("1")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(remarks.first).to_have_text("First and more — Pat")


def test_an_item_that_another_marker_has_given_is_not_undone(site):
    page, sam = go(site, ANSWERS), Marker(site.address, "Sam")
    add_item(page, "Says why", 2)
    sam.open(ANSWERS)
    sam.submit("mark", action=sam.button("Says why"))
    page.keyboard.press("u")
    expect(page.locator("#status")).to_contain_text("Sam gave that item to 6 answers, so it stays")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#score")).to_have_text("2 of 2 marks")


def test_an_item_without_marks_is_only_a_comment(site):
    page = go(site, ANSWERS)
    add_item(page, "Says why", 2)
    add_item(page, "See me", "")
    page.keyboard.press("2")
    expect(page.locator(".item[aria-pressed=true]")).to_contain_text("See me")
    expect(page.locator("#score")).to_have_text("Not marked")
    expect(page.locator("#progress")).to_have_text("0 of 7 marked")


def test_a_quick_action_is_done_or_says_why_not(site):
    page, sam = go(site, ANSWERS), Marker(site.address, "Sam")
    score, status = page.locator("#score"), page.locator("#status")
    for text, points in (("Says why", 2), ("Names a gain", 1), ("Clear", 0.5)):
        add_item(page, text, points)
    for delay, out_of, wanted in ((0, "5", "2 of 5 marks"), (600, "6", "Not marked")):
        page.get_by_label("Out of").fill(out_of)
        page.locator(".item", has_text="Says why").click(delay=delay)
        expect(score).to_have_text(wanted)
    page.get_by_label("Out of").fill("six")
    with slow_server(page):
        page.locator(".item", has_text="Says why").click()
    expect(status).to_contain_text("Not saved. “six” is not a number")
    expect(page.locator("#worth")).to_have_class("inline refused")

    page.get_by_text("Change the items").click()
    with slow_server(page):
        page.get_by_label("Remove item 1").click()
        page.keyboard.press("1")
    expect(status).to_have_text("Not saved. There is no item 1.")
    sam.open(ANSWERS)
    sam.submit("item-" + sam.button("Names a gain").split()[1], action="remove")
    page.keyboard.press("2")
    expect(status).to_contain_text("That item has been removed")
    expect(score).to_have_text("Not marked")
    page.keyboard.press("3")
    expect(score).to_have_text("0.5 of 6 marks")


@pytest.mark.parametrize("is_slow", [True, False])
def test_a_double_click_is_one_action(site, is_slow):
    def double_click(button):
        if is_slow:
            with slow_server(page):
                button.dblclick()
        else:  # the next page has come before the second click
            button.hover()
            for count in (1, 2):
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
                settle(page)
        assert page.locator("#status").inner_text() == "Saved"

    page = go(site, ANSWERS)
    page.locator("#item-text").fill("Says why")
    page.locator("#item-points").fill("2")
    double_click(page.get_by_role("button", name="Add"))
    double_click(page.locator(".item", has_text="Says why"))
    expect(page.locator("#score")).to_have_text("2 of 2 marks")
    go(page, "review")
    for left in (6, 5):
        double_click(page.get_by_role("button", name="Save and go on"))
        assert page.get_by_text(f"{left} to review").is_visible()


def test_attempts_can_be_compared_before_one_is_chosen(site):
    page, code = go(site, "review"), site.locator(".listing:visible").first
    expect(code).to_contain_text("first try")
    page.get_by_label("12 from the checks").check()
    expect(code).to_contain_text("second try")
    look(page, "attempts")
    assert "Score: 16 of 20" in Marker(page.address, "Sam").open(
        page.url.removeprefix(page.address)
    )
    page.get_by_role("button", name="Save and go on").click()
    settle(page)
    go(page, f"everyone?lesson={THREE}")
    expect(page.get_by_role("row", name="S1 ")).to_contain_text("12 of 20")


def test_names_and_differences_are_settled(term, open_page):
    term.add_class([notebook(words="It hides the list."), notebook(words="No idea"), None])
    term.run(term.put("homework final.ipynb", notebook(earns=18)))
    term.marker().add_item("Says why", 2)
    copy = term.copy("sams")
    term.marker().give("s1", "Says why")
    copy.marker("Sam").give("s1", "no item applies", comment="Which list?")
    term.merge(copy)
    with marking(term.folder) as address:
        page = open_page(address, "Lee")
        page.keyboard.press("w")
        look(page, "names")
        page.get_by_role("button", name="S3").click()
        page.keyboard.type("od")
        look(page, "disputes")
        page.get_by_role("button", name="Says why").click()
        expect(page.get_by_text("The markers agree")).to_be_visible()
    assert term.column("Lab") == ["10", "10", "9"]
