"""Notebooks as they look after an afternoon of pasting, trying and tidying."""

import pytest

from grading.catalog import load_lessons
from grading.submission.notebook_file import Cell
from grading.submission.process.pool import Pool, Settings
from tests.lesson_cells import cell_defining
from tests.submissions import DECK, FULL_MARKS, SHUFFLE, cells_of, not_passed, submission

WITH_TOP = DECK.replace("pop(0)", "pop(TOP)")


def verdict(outcome):
    return outcome.score, outcome.needs_review


@pytest.mark.parametrize(
    "cells",
    [
        submission(WITH_TOP, after=['if check.ready("encore"):\n    TOP = 0\n    play_deck(Deck)']),
        submission(
            "if check.ready():\n" + DECK.replace("\n", "\n    ").replace("class", "    class")
        ),
        submission(before=["Deck.deal = None"]),
        submission(WITH_TOP, before=["TOP = len(Deck()) - 1"], after=["TOP = 0"]),
        submission(
            DECK.replace("pop(0)", "pop(top())"), ["TOP = 0", "def top(): return TOP"], ["TOP = 3"]
        ),
        [*submission(), Cell("code", f"{DECK}\nlist = list(Deck())\nrandom = Deck().deal()")],
        submission(before=[DECK.replace(SHUFFLE, "if")]),
        submission(
            'if __name__ == "__main__":\n'
            + "".join(f"    {line}\n" for line in [*DECK.split("\n"), "while True: pass"])
        ),
        [cell for cell in submission() if "= lesson(" not in cell.source],
    ],
)
def test_right_work_keeps_its_marks(grade, cells):
    outcome = grade(cells)
    assert verdict(outcome) == (FULL_MARKS, False), outcome.notes


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    def deal", "     def deal"),
        ("    def deal", "   def deal"),
        ("    def __len__", "def __len__"),
        ("    def __init__", "     def __init__"),
        ("    def __init__", "   def __init__"),
        ("    def deal", "TODO fix this\n    def deal"),
        ("    def deal", '"""\nold try\n"""\n    def deal'),
        ("    def deal", "    @property\n    # later\n    def top(self):\n        (\n    def deal"),
        (
            "    def deal",
            "    @__len__.setter\n    def __len__(self, n):\n        n =\n    def deal",
        ),
    ],
)
def test_a_slip_between_methods_spoils_none_of_them(grade, old, new):
    outcome = grade(submission(DECK.replace(old, new)))
    assert verdict(outcome) == (FULL_MARKS, True)
    assert len(outcome.notes) == 2, outcome.notes


def test_tabs_among_spaces(grade):
    deck = DECK.replace("        return len", "\t\treturn len")
    assert grade(submission(deck)).score == FULL_MARKS


def test_a_legal_line_at_the_left_edge_does_not_end_a_damaged_class(grade):
    deck = DECK.replace("class Deck:\n", 'class Deck:\n    """A deck\nof cards."""\n')
    broken, raising = (grade(submission(deck.replace(SHUFFLE, body))) for body in ("if", "1 / 0"))
    assert not_passed(broken) == not_passed(raising)


def test_work_that_could_not_be_checked_is_flagged(grade):
    outcome = grade(submission(f"{DECK}    print(Deck())"))
    assert outcome.needs_review
    assert "did not run to its end" in " ".join(outcome.notes)


def test_an_import_above_an_untouched_starter_accuses_nobody(grade):
    outcome = grade([Cell("code", "from cardlib import *"), *cells_of("lessons")])
    assert verdict(outcome) == (0, False)


@pytest.fixture(scope="module")
def grade_with():
    with Pool(load_lessons(), Settings()) as pool:
        yield lambda lesson, *more: pool.grade(
            lesson, [*cells_of("solutions", lesson), *(Cell("code", code) for code in more)]
        )


TEST = "def test_mine(Hand):\n    assert Hand(parse_cards('2S 3S')).total == 5"


@pytest.mark.parametrize(
    "later", ["parse_cards = parse_cards('AS')", "test_mine = 3", "def test_mine(Hand): ..."]
)
def test_a_students_tests_survive_later_cells(grade_with, later):
    assert verdict(grade_with("07_hand", TEST, later)) == (FULL_MARKS, False)


def test_a_test_that_is_pasted_again_and_broken_is_flagged(grade_with):
    outcome = grade_with("07_hand", TEST, TEST.replace("== 5", "== 6"))
    assert outcome.score < FULL_MARKS
    assert outcome.needs_review


def test_a_subclass_and_a_parent_that_is_defined_again(grade_with):
    player, dealer = (cell_defining(name, "08_dealer") for name in ("Player", "Dealer"))
    patched = dealer.replace("16", "Dealer.LIMIT").replace("17", "Dealer.LIMIT + 1")
    assert "LIMIT" in patched
    outcome = grade_with("08_dealer", patched + "Dealer.LIMIT = 16", player)
    assert verdict(outcome) == (FULL_MARKS, False)


@pytest.mark.parametrize(
    ("deck", "line"),
    [
        ("# mine was wrong\nfrom cardlib import Deck", 2),
        ("from cardlib import *", 1),
        ("import cardlib\nDeck = cardlib.Deck", 2),
        ("import cardlib\nclass Deck:\n    deal = cardlib.Deck.deal", 3),
        ("# my deck\n" + DECK.replace("deal(self):", "deal(self)"), 16),
        (DECK.replace("class Deck:", "class Deck"), 1),
        (DECK.replace("class Deck:", "Class Deck:"), 1),
    ],
)
def test_borrowed_or_unreadable_work_shows_the_students_own_line(grade, deck, line):
    result = next(each for each in grade(submission(deck)).exercises if each.id == "deck")
    assert result.code in deck
    written = deck.split("\n")[line - 1]
    assert result.code.split("\n")[line - result.first_line] == written
    assert [(note.line.number, note.line.text) for note in result.notes] == [
        (line, written.strip())
    ]
