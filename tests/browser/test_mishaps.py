"""What goes wrong at a table: hasty clicks, a busy or restarted kernel, a faulty class."""

import re

import pytest
from playwright.sync_api import expect

from cardlib import HouseOfCards, best_house, parse_cards
from cardlib.ui._timing import READING_SECONDS
from tests.browser.games import IMPORTS, Table
from tests.browser.jupyter import Notebook
from tests.cardlib.ui.test_faults import HOUSE, NO_RETURN, PROPERTY

# Only an unchosen deal may enter the hall of fame, so the shuffle itself is rigged.
SHORT_GAME = """from cardlib.ui._house_of_cards import session
shuffle = session.deck_for_game
session.deck_for_game = lambda deck, *_: shuffle(deck or parse_cards("AS KD QC"), None, False)"""


@pytest.fixture(scope="module")
def notebook(browser, jupyter):
    opened = Notebook(browser, jupyter, [IMPORTS + SHORT_GAME, "", ""], width=1366, height=660)
    opened.run(0)
    yield opened
    opened.close()


def table_of(notebook, code):
    return Table(notebook.run(2, code))


def read(notebook):
    """Look at the last move for as long as a person does, after which another is accepted."""
    notebook.settle()
    notebook.page.wait_for_timeout(READING_SECONDS * 1000)


def test_a_card_gets_one_move_and_a_name_is_saved_whole(notebook):
    table = table_of(notebook, "play_house_of_cards(jokers=False)")
    table.button("Place on hearts").dblclick()
    read(notebook)
    expect(table.news).to_contain_text("The hearts house is at 11")
    with notebook.busy():
        table.press("Place on hearts")
        notebook.page.wait_for_timeout(READING_SECONDS * 1000)
        table.press("Place on clubs")
    expect(table.news).to_contain_text("The hearts house is at 21")
    read(notebook)
    table.press("Place on hearts")

    name, keys = table.root.get_by_placeholder("up to 24 characters"), notebook.page.keyboard
    name.fill("Maximiliana Featherstonehaugh")
    keys.press("Enter")
    expect(table.news).to_contain_text("That name has 29 characters. The most is 24.")
    with notebook.busy():
        keys.press("ControlOrMeta+a")
        keys.type("Maximiliana Featherstone\n")
    expect(table.root.locator(".cl-yours")).to_contain_text("Maximiliana Featherstone40")


def test_hint_and_switches_agree_with_the_game(notebook):
    cards = "KS QS 6S AC 2D"
    table = table_of(notebook, f"play_house_of_cards(deck=parse_cards('{cards}'))")
    game = HouseOfCards(parse_cards(cards))
    for _ in range(2):
        suit = best_house(game)
        table.press("Hint")
        expect(table.news).to_contain_text(f"The coach would choose {suit}")
        expect(table.root.locator(".cl-best")).to_contain_text(suit)
        game.place(suit)
        table.press(f"Place on {suit}")
        read(notebook)
    switch = table.root.get_by_label("Six cards")
    switch.uncheck()
    expect(table.root).to_contain_text("from the next game")
    table.press("Replay this deal")
    expect(table.news).to_contain_text("The switches are back as they were")
    expect(switch).to_be_checked()


def test_enter_seats_a_player_and_a_left_round_is_announced(notebook):
    table = table_of(notebook, "play_blackjack(deck=parse_cards('2S 3S 4S 5S 6S 7S 8S'))")
    table.root.get_by_label("Seat 1").click()
    notebook.page.keyboard.type("Ana\n")
    expect(table.news).to_contain_text("Ana: hit or stand?")
    read(notebook)
    table.button("Hit").dblclick()
    read(notebook)
    expect(table.root.get_by_role("group", name="Ana").get_by_role("img")).to_have_count(3)
    table.press("New round")
    expect(table.news).to_contain_text("Round 1 was not finished, so it does not count.")


def test_a_bust_passes_the_turn_and_a_new_round_takes_it_back(notebook):
    code = "play_blackjack(['Ana', 'Bo'], deck=parse_cards('KS 2S 3S QS 4S 5S JS'))"
    table = table_of(notebook, code)
    statuses = table.root.locator(".cl-status:visible")
    table.press("Hit")
    expect(statuses).to_have_text(["✗ Bust", "▶ To play"])
    read(notebook)
    table.press("New round")
    expect(statuses).to_have_text(["▶ To play", "Waiting"])


def test_a_faulty_house_gets_its_line_and_another_try(notebook):
    notebook.run(1, f"{NO_RETURN}\nfrom grading import lesson\ncheck = lesson('04_house')")
    table = table_of(notebook, "play_house_of_cards(house_class=House)")
    problem = table.root.locator(".cl-problem")
    table.press("Place on hearts")
    expect(problem).to_contain_text(re.compile(r"meets no return.*House\.add, line \d+"))
    for cell, said in [
        (PROPERTY, r"no @property.*15def is_closed"),
        (HOUSE.replace("list(self._cards)", "self.crads"), r"cards, line 8return self\.crads"),
    ]:
        notebook.run(1, cell)
        table.press("Try again")
        expect(problem).to_contain_text(re.compile(said))
    notebook.run(1, HOUSE)
    table.press("Try again")
    expect(table.news).to_contain_text("The hearts house is at 11")
    expect(problem).to_have_count(0)


def test_a_students_endless_loop_leaves_the_table_usable(notebook):
    code = """class MyDeck(Deck):
    def shuffle(self, rng=None):
        while len(self) > 0: pass

play_deck(MyDeck)"""
    table = table_of(notebook, code)
    table.press("Shuffle")
    problem = table.root.locator(".cl-problem")
    expect(problem).to_contain_text("MyDeck.shuffle, line 3")
    expect(problem).to_contain_text("while len(self) > 0: pass")
    notebook.screenshot("deck-endless-loop", table.root)
    table.press(re.compile("Deal$"))
    expect(table.news).to_contain_text("Dealt the 2 of spades")
    expect(problem).to_have_count(0)


def test_a_table_says_that_its_kernel_has_gone(notebook):
    """The last test here, since the kernel forgets everything."""
    stepper = notebook.run(1, "step_through('x = 1')")
    table = table_of(notebook, "play_blackjack(['Ana'], seed=1)")
    notice = table.root.get_by_text("run this cell again")
    expect(notice).to_be_hidden()
    notebook.restart()
    expect(stepper.get_by_text("run this cell again")).to_be_visible()
    table.button("Stand").evaluate("button => button.scrollIntoView({block: 'center'})")
    expect(table.root.locator(".cl-dealer")).not_to_be_in_viewport(ratio=1)
    expect(notice).to_be_in_viewport(ratio=1)
    notebook.screenshot("kernel-gone")
