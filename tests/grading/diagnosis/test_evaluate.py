import ast
import re
from collections import deque

import pytest

import cardlib
from cardlib import Card, parse_cards
from grading import Lesson, assume, expect, expect_error
from grading.catalog import find_lesson
from grading.checking.trial import CheckSettings
from grading.checking.values import same
from grading.diagnosis.evaluate import Evaluation
from tests.programs import ROOT, workspace_of

pile = Lesson("piles", "Piles").exercise("pile", "Pile")


def some_cards(rng):
    return [{"cards": rng.sample(list(cardlib.Deck()), 12), "extra": 3} for _ in range(20)]


@pile.check(cases=some_cards, needs="total", shrink=True)
def adds_up(Pile, cards, extra):
    """It adds up."""
    assume(cards)
    _wanted = sum(card.points for card in cards)
    first, second = Pile(cards), Pile([])
    expect(second.total, 0)
    expect(first.total + extra, _wanted + extra)


@pile.check(needs="take()")
def runs_out(Pile):
    """It runs out."""
    pile = Pile(parse_cards("AS 2H"))
    for card in parse_cards("AS 2H"):
        expect(pile.take(), card)
    with expect_error(IndexError):
        pile.take()


PILE = """\
class Pile:
    def __init__(self, cards):
        self.cards = list(cards)
    @property
    def total(self):
        return sum(card.points for card in self.cards)
    def take(self):
        return self.cards.pop(0)
"""


def checks_of(code, seed=0):
    return Evaluation(pile, workspace_of(code), CheckSettings(seed)).run().checks


def test_right_work_passes():
    assert [check.status for check in checks_of(PILE)] == ["passed", "passed"]


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_case_shrinks_to_the_fewest_cards(seed):
    failure = checks_of(PILE.replace("card.points", "min(card.points, 10)"), seed)[0].failure
    (row,) = failure.cards
    assert [card.rank for card in parse_cards(row.cards)] == ["A"]
    assert failure.example == [
        f"cards = parse_cards({row.cards!r})",
        "first, second = Pile(cards), Pile([])",
        "second.total",
        "first.total + 3    # expected 14, got 13",
    ]


def test_a_failure_in_a_loop_says_which_round():
    failure = checks_of(PILE.replace("pop(0)", "copy()[0]"))[1].failure
    assert failure.example[-1].endswith("got Card('A', 'spades') (when card is 2♥)")


def test_a_missing_error_is_shown_on_its_line():
    code = PILE.replace("pop(0)", "pop(0) if self.cards else None")
    assert (
        checks_of(code)[1].failure.example[-1]
        == "pile.take()    # expected IndexError, got no error"
    )


def test_a_traceback_holds_only_the_students_lines():
    code = "import random\n" + PILE.replace("self.cards.pop(0)", "random.choice([])")
    failure = checks_of(code)[1].failure
    assert [(line.number, line.function) for line in failure.trace] == [(9, "take")]
    assert failure.message.startswith("IndexError")
    assert failure.diagnosis is None


@pytest.mark.parametrize("body", ["...", "pass", "raise NotImplementedError()", '"""To do."""'])
def test_an_unwritten_method_is_not_a_failure(body):
    total, take = checks_of(PILE.replace("return self.cards.pop(0)", body))
    assert (total.status, take.status, take.waiting_for) == ("passed", "not_started", "take()")


@pytest.mark.parametrize(
    "start",
    [
        "    cards = []\n    def __init__(self, cards):\n        self.cards.extend(cards)\n",
        "    def __init__(self, cards, all=[]):\n        all += cards\n        self.cards = all\n",
    ],
)
def test_a_shared_list_carries_nothing_from_one_check_to_the_next(start):
    workspace = workspace_of("class Pile:\n" + start + PILE[PILE.index("    @property") :])
    first, again = (Evaluation(pile, workspace, CheckSettings()).run() for _ in range(2))
    assert [check.status for check in first.checks] == ["failed", "passed"]
    assert again == first


def test_a_table_that_the_class_fills_once_is_right_work():
    lazy = (
        "    table, filled = {}, False\n    def points(self, card):\n        if not Pile.filled:\n"
        "            Pile.table.update({each: each.points for each in Deck()})\n"
        "            Pile.filled = True\n        return Pile.table[card]\n"
    )
    code = "from cardlib import Deck\n" + PILE.replace("card.points", "self.points(card)") + lazy
    assert [check.status for check in checks_of(code)] == ["passed", "passed"]


def test_a_repr_that_never_ends_is_stopped_too():
    code = (
        PILE.replace("self.cards.pop(0)", "self") + "    def __repr__(self):\n        while 1: pass"
    )
    assert "still running" in checks_of(code)[1].failure.message


class AlwaysEqual:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 1


class AlwaysEqualNumber(AlwaysEqual, int):
    pass


class AlwaysEqualText(AlwaysEqual, str):
    pass


@pytest.mark.parametrize(
    "expected",
    [None, True, 1, 0.5, "a", [1], {"a": 1}, {1}, Card("A", "spades"), cardlib.Outcome(1, "empty")],
)
def test_no_expected_value_is_matched_by_an_object_that_equals_everything(expected):
    liars = [AlwaysEqual(), AlwaysEqualNumber(7), AlwaysEqualText("z")]
    with pile.given.in_force():
        assert same(expected, expected)
        assert not any(same(liar, expected) for liar in [*liars, [liars[0]], {liars[0]}])


def test_any_sequence_stands_for_a_list_but_text_does_not():
    assert same(deque([1, 2]), [1, 2])
    assert same((1, 2.0), [1, 2])
    assert not same("ab", ["a", "b"])
    assert not same(True, 1)
    assert not same(None, False)


def test_a_harmless_counter_on_the_class_is_not_blamed():
    code = PILE.replace("list(cards)", "list(cards)\n        Pile.made += 1") + "    made = 0\n"
    assert checks_of(code.replace("pop(0)", "pop()"))[1].failure.diagnosis is None


def test_an_attribute_that_is_never_stored_is_named():
    diagnosis = checks_of(PILE.replace("self.cards.pop", "self.stack.pop"))[1].failure.diagnosis
    assert diagnosis.message == "Nothing in the class stores `self.stack`. It stores `self.cards`."


BANK = """\
class Bank:
    def is_open(self):
        return False
    @property
    def limit(self):
        return 5
class ChipStack:
    def __init__(self, chips):
        self.chips, self.bank = chips, Bank()
    def bet(self, amount):
        if amount > self.chips:
            raise ValueError
        self.chips -= amount
"""


@pytest.mark.parametrize(
    ("test", "mistake"),
    [("self.bank.is_open", "parentheses_left_off"), ("self.bank.limit()", "property_called")],
)
def test_an_instructors_own_classes_get_the_help_that_the_kits_get(test, mistake):
    stack = find_lesson("chips", ROOT / "examples" / "chips").exercises["stack"]
    workspace = workspace_of(BANK.replace("if amount", f"if {test} or amount"))
    evaluation = Evaluation(stack, workspace, CheckSettings())
    (diagnosis,) = evaluation.advise(evaluation.run()).diagnoses
    assert (diagnosis.id, diagnosis.line.number) == (mistake, 11)


def test_checking_and_diagnosis_know_no_card_word():
    words = r"\b(Card|[Dd]eck|deal|total|take|[Hh]ouse|joker|suit|rank|is_bust)\b"
    files = [*ROOT.glob("grading/checking/**/*.py"), *ROOT.glob("grading/diagnosis/**/*.py")]
    named = {
        text
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        for text in map(vars(node).get, ("id", "attr", "name", "value"))
        if isinstance(text, str) and " " not in text and re.search(words, text)
    }
    assert files and not named
