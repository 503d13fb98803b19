import re

import pytest
from playwright.sync_api import expect

from cardlib import HouseOfCards
from cardlib.house_of_cards.coach import best_house
from tests.browser.games import HASTE, IMPORTS, Table

WAYS = [("mouse", "light"), ("keyboard", "dark")]


def open_table(open_notebook, code, by="mouse", theme="light", **options):
    notebook = open_notebook([IMPORTS + HASTE + code], **options)
    if theme != "light":
        notebook.set_theme(theme)
    return notebook, Table(notebook.run(0), by)


def figure(table, name):
    return table.root.locator(".cl-figure", has_text=name).locator("b")


def test_a_whole_game_of_house_of_cards_by_mouse(open_notebook):
    notebook, table = open_table(open_notebook, "play_house_of_cards(seed=3)")
    game = HouseOfCards(seed=3)
    table.press("Look inside")
    while game.card:
        expect(figure(table, "Cards left")).to_have_text(str(game.cards_left))
        if game.cards_left == 38:
            expect(table.root.get_by_label("Look inside")).to_contain_text("game.place(")
            notebook.screenshot("house-light", table.root)
            table.press("Hint")
            expect(table.root).to_contain_text("to win")
            notebook.screenshot("house-hint", table.root)
        suit = best_house(game)
        game.place(suit)
        table.press(f"Place on {suit}")
    expect(table.news).to_contain_text(f"You won with a score of {game.score}!")
    notebook.screenshot("house-won", table.root)


def test_house_of_cards_by_keyboard_into_the_hall_of_fame(open_notebook):
    # Only an unchosen deal may enter, so the shuffle itself is rigged.
    code = """from cardlib.ui._house_of_cards import session
session.deck_for_game = lambda *_: parse_cards("AS AC AD 2C *D KH QH AH")
play_house_of_cards()"""
    notebook, table = open_table(open_notebook, code, "keyboard", "dark", width=700)
    moves = ["spades"] * 3 + ["clubs", "diamonds"] + ["hearts"] * 3
    for number, suit in enumerate(moves):
        expect(figure(table, "Cards left")).to_have_text(str(len(moves) - number - 1))
        if number == 7:
            expect(table.root.get_by_role("img", name="ace of hearts")).to_be_visible()
            table.expect_no_overflow()
            notebook.screenshot("house-dark-700", table.root)
        if number:
            table.expect_focus_kept()  # also on a house that has just closed
        table.press(f"Place on {suit}")
    expect(table.news).to_contain_text("You won with a score of 140!")
    table.tab_to(table.root.get_by_label("Your name"))
    notebook.page.keyboard.insert_text("<b>x</b>")
    notebook.page.keyboard.press("Enter")
    expect(table.root.get_by_role("row").last).to_contain_text("<b>x</b>140")
    expect(table.button("New game")).to_be_focused()
    notebook.screenshot("house-fame", table.root)
    assert notebook.sources() == [IMPORTS + HASTE + code]


@pytest.mark.parametrize(("by", "theme"), WAYS)
def test_blackjack_with_seven_seats_at_700_pixels(open_notebook, by, theme):
    notebook, table = open_table(
        open_notebook, "play_blackjack(seed=4)", by, theme, width=700, height=1200
    )
    names = ["Ana", "<b>x</b>", "Robo", "张三", "Maximiliana Featherstone", "Bo", "Hal"]
    for number, name in enumerate(names, 1):
        if number > 1:
            table.press("Add a seat")
        table.root.get_by_label(f"Seat {number}").fill(name)
    for bot in (2, 6):
        table.root.get_by_label("Bot", exact=True).nth(bot).press("Space")
    notebook.screenshot(f"blackjack-seats-{theme}", table.root)
    table.press(re.compile("Deal$"))
    expect(table.button("Hit")).to_be_focused()
    expect(table.root.get_by_role("img", name="face-down card")).to_have_count(1)
    expect(table.root.get_by_role("group", name="<b>x</b>")).to_contain_text("<b>x</b>")
    statuses = table.root.locator(".cl-status:visible")
    for name in ["Ana", "<b>x</b>", "张三", "Maximiliana Featherstone", "Bo"]:
        done, to_come = names.index(name), names[::-1].index(name)
        expect(statuses).to_have_text(["Stood"] * done + ["▶ To play"] + ["Waiting"] * to_come)
        if name == "<b>x</b>":
            table.press("Hit")
            expect(table.news).to_contain_text("<b>x</b> took the king of hearts.")
            notebook.screenshot(f"blackjack-turn-700-{theme}", table.root)
        table.expect_focus_kept()
        table.press("Stand")
    expect(table.root.get_by_text(re.compile("✓ Won|= Tied|✗ Lost"))).to_have_count(7)
    expect(table.root.get_by_role("img", name="face-down card")).to_have_count(0)
    table.expect_focus_kept()
    table.expect_no_overflow()
    notebook.screenshot(f"blackjack-over-700-{theme}", table.root)
    table.press("Play again")
    expect(figure(table, "Round")).to_have_text("2")


def test_blackjack_in_notebook_7(open_notebook):
    code = "play_blackjack(['张三', '李四'], deck=parse_cards('7H JH 10D JD 3H 7C 10C'), lang='zh')"
    notebook, table = open_table(open_notebook, code, app="notebook")
    table.press("查看内部")
    expect(table.root).to_contain_text("dealer.take(（隐藏）)")
    assert not re.search("方块10|'10', 'diamonds'", notebook.page.content())
    table.press("停牌")
    expect(table.news).to_contain_text("李四：要牌还是停牌？")
    table.press("要牌")
    expect(table.root.get_by_role("group", name="张三")).to_contain_text("双方都是17点")
    expect(table.root.get_by_role("img", name="方块10")).to_be_visible()
    notebook.screenshot("blackjack-notebook-7")
