import linecache
import sys

import pytest

from cardlib.ui import step_through
from cardlib.ui._diagrams.objects import describe
from cardlib.ui._steps import recording
from tests.cardlib.ui.player import markup, press, text

CELL = """
from dataclasses import dataclass
import cardlib

class Player:
    def __init__(self, name):
        self.name = name
        self.cards = []

    def take(self, card):
        self.cards.append(card)
        return sum([1 for card in self.cards],
                   start=0)

    def __iter__(self):
        yield from self.cards

    def __repr__(self):
        raise RuntimeError("never called")

class Dealer(Player):
    def __init__(self):
        super().__init__("Dealer")

class Bot(cardlib.Player):
    pass

@dataclass
class Point:
    x: int

def spin():
    while True:
        try:
            while True: pass
        except: pass

def dive(n):
    return dive(n + 1)
"""


@pytest.fixture
def notebook(monkeypatch):
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, CELL.splitlines(True), "<cell>"))
    names = {"__name__": "__main__", "step_through": step_through}
    exec(compile(CELL, "<cell>", "exec"), names)
    return names


def start(notebook, lines):
    return eval(f"step_through({lines!r})", notebook)


def stories(stepper):
    told = []
    for _ in stepper._recording.steps:
        told.append(
            text(stepper).partition("of ")[2].partition(" Your lines")[0].lstrip("0123456789")
        )
        press(stepper, "Next")
    return told


def picture(stepper):
    return describe(stepper._recording.steps[stepper._index].boxes).splitlines()


def test_super_runs_on_the_same_object(notebook):
    assert stories(start(notebook, "\n    dealer = Dealer()\n")) == [
        "Nothing has run yet. Line 1 runs next.",
        "Python makes a new Dealer object, and calls Dealer.__init__. self is that new object.",
        "Line 23 of Dealer.__init__ runs next.",
        "Python calls Player.__init__. Its self is the same object: the Dealer.",
        "Line 7 of Player.__init__ runs next.",
        "Line 8 of Player.__init__ runs next.",
        "Player.__init__ is finished. Its names go away, and the object stays.",
        "Dealer.__init__ is finished. Its names go away, and the object stays.",
        "All the lines have run.",
    ]


def test_each_step_keeps_the_objects_as_they_were(notebook):
    stepper = start(notebook, "dealer = Dealer()")
    press(stepper, "End", "Back", "Back", "Back")
    assert picture(stepper) == [
        "Dealer.__init__: self → Dealer",
        "Player.__init__: self → Dealer, name = 'Dealer'",
        "Dealer: name = 'Dealer'",
    ]
    assert "▶ 8 self.cards = []" in text(stepper)
    assert repr(stepper) == "<Step through 1 line: at step 6>"
    press(stepper, "Start", "Back")
    assert picture(stepper) == []


def test_an_alias_is_self_too_and_a_statement_is_one_step(notebook):
    notebook["ana"] = notebook["Player"]("Ana")
    stepper = start(notebook, "same = ana\nsame.take(7)")
    assert stories(stepper)[2:-1] == [
        "Python calls Player.take. self is the same object as ana and same.",
        "Line 11 of Player.take runs next.",
        "Line 12 of Player.take runs next.",
        "Player.take is finished, and returns 1.",
    ]
    press(stepper, "Start", "Next", "End")
    assert notebook["ana"].cards == [7]


def test_names_that_the_lines_assign_are_taken_back(notebook):
    notebook.update(old="kept", count=1)
    before = dict(notebook)
    stepper = start(notebook, "old = 2\ncount += 1\nnew = 3\ndel Point\nimport os\n1 / 0")
    assert picture(stepper) == ["count = 1"]
    press(stepper, "End")
    assert picture(stepper) == ["old = 2", "count = 2", "new = 3"]
    assert notebook == before


def test_it_enters_inherited_methods_and_no_other_library_code(notebook):
    told = stories(start(notebook, "bot = Bot('B')\ncardlib.Player('P')\npoint = Point(1)"))
    assert [each for each in told if "calls" in each] == [
        "Python makes a new Bot object, and calls Player.__init__. self is that new object."
    ]


def test_a_class_can_be_written_in_the_lines(notebook):
    lines = "class Die:\n    made = 0\n    def __init__(self):\n        Die.made += 1\nDie()"
    stepper = start(notebook, lines)
    assert "Line 4 of Die.__init__ runs next." in stories(stepper)
    assert picture(stepper) == ["Die → class Die", "class Die: made = 1"]


def test_a_generator_and_a_caught_error(notebook):
    notebook["ana"] = notebook["Player"]("Ana")
    lines = "ana.cards = [7]\nlist(ana)\ntry:\n    ana.take()\nexcept TypeError:\n    print('<b>')"
    stepper = start(notebook, lines)
    told = stories(stepper)
    assert "Player.__iter__ hands out 7, and waits." in told
    assert any(each.startswith("There is an error at line 4.TypeError") for each in told)
    assert "Printed <b>" in text(stepper)
    assert "&lt;b&gt;" in markup(stepper)
    press(stepper, "Start")
    assert "Printed" not in text(stepper)


@pytest.mark.parametrize(
    ("lines", "kind", "said"),
    [
        ("p = Player('A')\np.cards = None\np.take(1)", "AttributeError", "line 11 of Player.take"),
        ("x = 1\ny = = 2", "SyntaxError", "stopped at line 2"),
        ("Nobody()", "NameError", "'Nobody' is not defined"),
        ("input()", "RuntimeError", "input() cannot be answered"),
        ("raise SystemExit", "SystemExit", "stopped at line 1"),
        ("dive(0)", "RecursionError", "more calls are waiting"),
        ("while True: pass", "EndlessLoop", "still running at line 1"),
        ("spin()", "EndlessLoop", "of spin, so it was stopped"),
        ("n = 0\nwhile n >= 0:\n    n += 1", "EndlessLoop", "Only the first"),
    ],
)
def test_it_survives(notebook, monkeypatch, short_patience, lines, kind, said):
    monkeypatch.setattr(recording, "SECONDS", 0.2 if kind == "EndlessLoop" else 5)
    tracer = sys.gettrace()
    stepper = start(notebook, lines)
    assert sys.gettrace() is tracer
    assert f"ending in {kind}: at step 1>" in repr(stepper)
    press(stepper, "Next", "End", "Back", "Next")
    assert said in text(stepper)


def test_a_long_run_still_reaches_its_end(notebook):
    stepper = start(notebook, "total = 0\nfor n in range(1000):\n    total += n")
    press(stepper, "End")
    assert picture(stepper) == ["total = 499500", "n = 999"]


@pytest.mark.parametrize(
    ("given", "said"), [(print, "quotation marks"), (" \n", "no lines"), ("x\n" * 61, "up to 60")]
)
def test_what_is_not_a_few_lines_is_refused(given, said):
    with pytest.raises((TypeError, ValueError), match=said):
        step_through(given)


def test_an_object_keeps_its_number_at_every_step(notebook):
    lines = (
        "row = [Player('A'), Player('B')]\nlast = row[1]\nlast.take(1)\n"
        "row.pop(0)\nrow.append(Player('C'))"
    )
    numbers = {
        (box.rows[0].value, box.title)
        for step in start(notebook, lines)._recording.steps
        for box in step.boxes
        if box.title.startswith("Player #") and box.rows
    }
    assert numbers == {("'A'", "Player #1"), ("'B'", "Player #2"), ("'C'", "Player #3")}
