"""Answers that are laid out wrongly in their cells, as `check` meets them in a live shell."""

import textwrap

import pytest

from grading.catalog import load_lessons
from grading.checking.workspace import Workspace
from grading.diagnosis.structure import Layout
from tests.grading.notebook.conftest import run, shell  # noqa: F401
from tests.programs import code_cells
from tests.submissions import DECK

DEAL = "    def deal(self):\n        return self.cards.pop(0)\n"
START = "class Deck:\n    def __init__(self, cards=()):\n        self.cards = list(cards)\n"
CHECK = 'check("deck")'
LAYOUTS = {
    "small letter": ([DECK.replace("class Deck", "class deck")], "There is a class `deck`"),
    "own name": (["class Deck: ...", DECK.replace("class Deck", "class MyDeck")], "`MyDeck`, but"),
    "capital keyword": ([DECK.replace("class Deck", "Class Deck")], "The word is `class`"),
    "fused self": ([DECK.replace("__init__(self, ", "__init__self(")], "has `__init__self`"),
    "twice": ([START + DEAL + "    def deal(self): ...\n"], "the one on line 4 never runs"),
    "own cell": ([START, textwrap.dedent(DEAL)], "`def deal` is outside the class"),
    "own cell, indented": ([START, DEAL], "`def deal` is outside the class"),
    "class for each stage": ([START, "class Deck:\n" + DEAL], "so `__init__` is gone"),
    "both in one cell": ([START + "class Deck:\n" + DEAL], "so `__init__` is gone"),
    "trial lines": ([START + "    mine = Deck()\n"], "Look at line 4, `mine = Deck()`"),
    "curly quotes": ([DECK.replace('"joker"', "“joker”")], 'Type the plain `"`'),
    "wide colon": ([START.replace("Deck:", "Deck\uff1a")], "Type the plain `:`"),
    "wide space": ([START.replace("= list", "=\u3000list")], "a special space"),
    "def in __init__": (
        [START + textwrap.indent(DEAL, "    ") + "    def deal(self): ...\n"],
        "Line its `def` up with `def __init__`. Look at line 4",
    ),
}


@pytest.mark.parametrize(("cells", "words"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_mistake_of_layout_is_named(run, cells, words):  # noqa: F811
    for number, cell in enumerate(cells):
        run(cell, id=str(number))
    shown = run(CHECK, id="check")
    assert words in shown
    assert "has not met" not in shown


def test_a_method_in_its_own_cell_is_named_after_the_class_has_run_again(run):  # noqa: F811
    for cell, id in ((START, "class"), (DEAL, "method"), (START, "class")):
        run(cell, id=id)
    assert "`def deal` is in a cell of its own" in run(CHECK)
    run(START + DEAL, id="class")
    assert "cell of its own" not in run(CHECK)


def test_a_class_under_its_check_is_told_so_each_time(run):  # noqa: F811
    for _ in range(2):
        shown = run(f"{CHECK}\n{DECK}", id="both")
        assert "`check` runs before Python reads" in shown
        assert "stopped with an error" not in shown
    assert "runs before" not in run(f"{DECK}\n{CHECK}", id="both")


def test_a_cell_that_was_edited_is_not_taken_for_a_second_class(run):  # noqa: F811
    run(DECK, id="class")
    run(START + DEAL, id="class")
    assert "A second" not in run(CHECK)


@pytest.mark.parametrize("folder", ["lessons", "solutions"])
def test_no_cell_of_a_lesson_is_taken_for_such_a_mistake(folder):
    for name, lesson in load_lessons().items():
        cells, exercises = code_cells(folder, name), lesson.exercises.values()
        for exercise in [exercise for exercise in exercises if not exercise.file]:
            layout = Layout(exercise, Workspace({}, cells), cells, exercises)
            assert layout.put_before([], []) == [], name
