"""What `check` says when the code in memory is not the code in the cells."""

import os
import time

import pytest

from tests.lesson_cells import cell_defining
from tests.programs import code_cells
from tests.submissions import DECK, submission, write_notebook

TEST = "def test_total(Hand):\n    assert Hand(parse_cards('2S 3H')).total == 5\n"
PLAYER, DEALER = (cell_defining(name, "08_dealer") for name in ("Player", "Dealer"))
TOP = DECK.replace("pop(0)", "pop(top())")


@pytest.mark.parametrize("spoil", ["{}\n)", "1 / 0\n{}"], ids=["syntax", "error above"])
@pytest.mark.parametrize(
    ("lesson", "exercise", "cells", "name"),
    [
        ("07_hand", "tests", [TEST], "test_total"),
        ("00_play", "lucky_card", ["lucky_card = Card('7', 'hearts')"], "lucky_card"),
        ("08_dealer", "dealer", [PLAYER, DEALER], "Player"),
        ("03_deck", "deck", ["def top(): return 0", TOP], "top"),
        ("03_deck", "deck", ["FIRST = 0", "def top(): return FIRST", TOP], "FIRST"),
    ],
    ids=["tests", "variable", "parent", "helper", "a helper's constant"],
)
def test_a_failed_cell_that_the_answer_relies_on_is_named(
    run, lesson, exercise, cells, name, spoil
):
    run(code_cells("solutions", lesson)[0])
    for number, cell in enumerate(cells):
        run(cell, id=f"cell {number}")
    assert "older version" not in run(f'check("{exercise}")')
    run(spoil.format(cells[0]), id="cell 0")
    for call in (f'check("{exercise}")', "check()"):
        shown = run(call)
        assert f"The cell that defines `{name}` stopped with an error" in shown
        assert "Well done" not in shown
    for number, cell in enumerate(cells):
        run(f"{cell}\n1 / 0", id=f"cell {number}")
    assert "older version" not in run(f'check("{exercise}")')


def test_a_test_that_was_removed_is_named_until_it_is_forgotten(run):
    run(code_cells("solutions", "07_hand")[0])
    run(TEST, id="tests")
    run(TEST.replace("test_total", "test_sum"), id="tests")
    assert "`del test_total`" in run('check("tests")')
    run("del test_total")
    assert "older version" not in run('check("tests")')


@pytest.mark.parametrize("start", [" ", "\n\n ", "\n"])
def test_a_stray_indent_that_jupyter_forgives_gets_no_note(run, start):
    run(start + DECK.lstrip(), id="class")
    assert "Note:" not in (shown := run('check("deck")'))
    assert "Well done" in shown


def test_after_a_restart_it_says_to_run_the_cells(run, tmp_path):
    write_notebook(tmp_path / "03_deck.ipynb", submission())
    shown = run("check()")
    assert "Run All Cells" in shown
    assert ("0 of 20" in shown, "not started" in shown) == (False, False)
    run(DECK)
    assert "13 of 20" in (shown := run("check()"))
    assert "Run All Cells" in shown


def save(path, deck, seconds_ago=0):
    write_notebook(path, submission(deck))
    os.utime(path, (time.time() - seconds_ago,) * 2)


def test_a_fix_that_is_saved_and_not_run_gets_a_reminder(run, tmp_path):
    wrong, path = DECK.replace("pop(0)", "pop()"), tmp_path / "03_deck.ipynb"
    run(wrong, id="class")
    for saved, seconds_ago, reminds in [
        (DECK, 0, True),
        (DECK.replace("deal(self):", "deal(self)"), 0, True),
        (DECK, 60, False),  # the cell was changed and run after the last save
        (DECK, -60, False),  # the disk's clock is ahead
        (f"# My deck\n{wrong}\nDeck()", 0, False),
    ]:
        save(path, saved, seconds_ago)
        assert ("have not run it since" in run('check("deck")')) == reminds
    save(path, DECK)
    run(DECK, id="class")
    assert "Well done" in run('check("deck")')


def test_an_exercise_with_only_private_checks_gets_no_praise(run, tmp_path):
    (tmp_path / "dice_checks.py").write_text(
        "from grading import Lesson\nLESSON = Lesson('dice', 'Dice')\nLESSON.exercise('die', 'Die')"
    )
    run("check = lesson('dice')\nclass Die: pass")
    for shown in (run("check()"), run('check("die")')):
        assert "checked after" in shown
        assert ("0 of 0" in shown, "Well done" in shown) == (False, False)
