"""A student's own game on the table: a fault, its repair, and play to the end."""

from playwright.sync_api import expect

from tests.browser.games import HASTE, IMPORTS, Table
from tests.grading.exercises.own_games import SEVEN_TRICKS


def test_a_game_is_repaired_and_played_to_its_end_by_keyboard(open_notebook):
    faulty = SEVEN_TRICKS.replace("hand.discard(", "hand.discrad(")
    cells = [IMPORTS + HASTE + faulty, "play_game(MyGame, seed=2)", SEVEN_TRICKS]
    notebook = open_notebook(cells, width=700, height=1300)
    notebook.run(0)
    table = Table(notebook.run(1), "keyboard")
    moves = table.root.locator(".cl-move:visible")
    hand = table.root.get_by_role("group", name="You", exact=True)
    expect(moves).to_have_count(7)
    expect(table.root.get_by_role("group", name="Computer")).to_contain_text("7 cards")

    table.press(moves.last.inner_text())
    expect(table.root.get_by_role("alert").last).to_contain_text("discrad")
    notebook.screenshot("own-game-fault", table.root)
    notebook.run(2)
    table.press("Try again")

    for left in range(6, 0, -1):
        expect(hand).to_contain_text(f"{left} card")
        if left == 4:
            table.expect_focus_kept()
            table.expect_no_overflow()
            notebook.screenshot("own-game-700", table.root)
        table.press(moves.last.inner_text())
    expect(moves).to_have_count(0)
    expect(table.button("New game")).to_be_focused()
    score = int(table.root.locator(".cl-figure b").inner_text())
    expect(table.news).to_contain_text("You won!" if score >= 4 else "You lost")
    expect(table.root).not_to_contain_text("⚠")
