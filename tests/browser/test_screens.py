"""Every table on a phone, a tablet and a laptop, in the language with the longest words too."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import IMPORTS, Table, expect_legible
from tests.browser.jupyter import Notebook
from tests.programs import ROOT

SET_UP = f"""{IMPORTS}import sys; sys.path.append({str(ROOT)!r})
from tests.cardlib.ui.students import HigherOrLower

def houses(lang):
    cards = parse_cards("2S 3H 2D 4C 10H KS QS 5D 9D 9C *H 3S 3D 4D 5C *S 8D")
    table = play_house_of_cards(deck=cards, six_cards=False, lang=lang)
    for suit in ["spades"] * 5 + ["clubs"] * 4 + ["diamonds", "hearts"]:
        table._doors[suit].click()
    table._hall.add("Maximiliana Featherstone", 90)
    table._page_buttons[table._fame_page].click()
    table._hint_button.click()
    return table

def seats(lang):
    names = ["Ana", "Bo", "Robo", "张三", "Maximiliana Featherstone", "Jean-Luc", "Hal"]
    return play_blackjack(names, seed=4, lang=lang)
"""
TABLES = [
    "houses('en')",
    "houses('fr')",
    "seats('en')",
    "seats('fr')",
    "play_blackjack(lang='fr')",
    "table = play_deck(); table._act(table._deal); table",
    "play_game(HigherOrLower, lang='zh')",
]
STEPPER = "step_through('hand = Hand()')"


@pytest.fixture(scope="module")
def notebook(browser, jupyter):
    opened = Notebook(browser, jupyter, [*TABLES, STEPPER, SET_UP])
    for index in (len(TABLES) + 1, *range(len(TABLES) + 1)):
        opened.run(index)
    yield opened
    opened.close()


@pytest.mark.parametrize("width", [360, 390, 768, 1366])
def test_nothing_is_cut_off_or_broken(notebook, width):
    notebook.resize(width, 900)
    for index in range(len(TABLES)):
        table = Table(notebook.output(index))
        table.root.scroll_into_view_if_needed()
        table.expect_no_overflow()
        expect_legible(table.root)
    expect_legible(notebook.output(len(TABLES)))


def test_the_cards_on_a_house_can_be_counted_on_a_phone(notebook):
    notebook.resize(360, 900)
    house = notebook.output(0).locator(".cl-house").first
    expect(house).to_contain_text("5 cards")
    lefts = [card.bounding_box()["x"] for card in house.get_by_role("img").all()]
    assert len(lefts) == 5
    assert lefts[1] - lefts[0] > 10
    notebook.screenshot("house-360", notebook.output(0))


def test_a_laptop_shows_the_dealer_seven_seats_and_the_buttons_together(notebook):
    notebook.resize(1366, 660)
    table = Table(notebook.output(TABLES.index("seats('en')")))
    table.root.evaluate("table => table.scrollIntoView()")
    expect(table.root).to_be_in_viewport(ratio=1)
    notebook.screenshot("blackjack-laptop")

    # The least room: the file list on one side and Look inside on the other.
    notebook.page.evaluate("jupyterapp.shell.expandLeft()")
    table.press("Look inside")
    expect(table.root.locator(".cl-inside")).to_be_visible()
    table.root.evaluate("table => table.scrollIntoView()")
    expect(table.root.locator(".cl-dealer")).to_be_in_viewport(ratio=1)
    expect(table.button("Stand")).to_be_in_viewport(ratio=1)
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
