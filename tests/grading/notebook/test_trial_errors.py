"""The sentence under the traceback of a student's own cell."""

import pytest
from IPython.utils.capture import capture_output

from tests.submissions import DECK

SIZED = DECK.rstrip() + "\n\n    @property\n    def size(self):\n        return len(self)\n"


@pytest.fixture
def said(run, shell):
    def said(*cells):
        for cell in cells[:-1]:
            run(cell)
        with capture_output() as captured:
            assert not shell.run_cell(cells[-1], store_history=True).success
        return " ".join(output.data["text/plain"] for output in captured.outputs)

    return said


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([DECK.replace("self.cards.pop", "cards.pop"), "Deck().deal()"], "`return cards.pop(0)`"),
        ([DECK.replace("deal(self)", "deal()"), "Deck().deal()"], "`def deal():`"),
        ([DECK, "mine = Deck()", SIZED, "mine.size"], "made before you last ran the `Deck` cell"),
        ([DECK.replace(".pop(0)", ".pip"), "mine = Deck()", DECK, "mine.deal()"], "made before"),
        ([DECK + ")", "Deck()"], "The cell that defines `Deck` stopped with an error"),
        ([DECK, "Deck.deal()"], "`Deck` is the class"),
        ([DECK, "Deck.cards"], "`Deck` is the class"),
        ([SIZED, "mine = Deck()\nmine.size()"], "`size` is a value"),
        ([DECK, "mine = Deck()\nfor card in mine.deal: pass"], "`mine.deal()`"),
    ],
    ids=range(9),
)
def test_a_known_cause_is_named(said, cells, words):
    assert words in said(*cells)


@pytest.mark.parametrize(
    "cells",
    [
        [DECK, "Deck([]).deal()"],
        [DECK.replace("pop(0)", "pop()"), "Deck([]).deal()"],
        [DECK.replace("self.cards.pop", "cards.pop"), "len(Deck()) / 0"],
        [DECK, "mine = Deck([])", SIZED, "mine.deal()"],
        [DECK, "mine = Deck()", DECK, "mine.colour"],
        [DECK, "mine = Deck()\nmine.deal()()"],
        [DECK, "Dekc()"],
        [DECK, "Deck("],
        [DECK, "raise KeyboardInterrupt"],
    ],
    ids=range(9),
)
def test_nothing_is_said_when_the_cause_is_not_known(said, cells):
    assert said(*cells) == ""
