import pytest

from cardlib import Deck, House, Outcome
from grading.catalog import find_lesson
from grading.exercises.lesson_06_rules import ex2_checkout, ex6_doubled
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import ROOT, assert_diagnosed, assert_full_marks, check_program, workspace_of

NAME = "06_rules"
LESSON = find_lesson(NAME, ROOT)
SOLVED = {id: cell_defining(each.answer, NAME) for id, each in LESSON.exercises.items()}
OFFERS = cell_defining("HalfPrice", NAME) + cell_defining("SmallIsFree", NAME)

STATIC = """
class SixCardRule:
    @staticmethod
    def apply(house, card):
        if len(house.cards) >= 6 and sum(c.points for c in house.cards) <= 30:
            return Outcome(effect="empty", points=50)
class JokerRule:
    @staticmethod
    def apply(house, card):
        if card.rank == "joker":
            return Outcome(100, "empty") if card.suit == house.suit else Outcome(0, "lose")
"""
DATACLASSES = """
from dataclasses import dataclass
@dataclass(frozen=True, slots=True)
class SixCardRule:
    count: int = 6
    def apply(self, house, card):
        if len(house.cards) != self.count or house.total >= 31:
            return None
        return Outcome(50, "empty")
@dataclass
class JokerRule:
    prize: int = 100
    def apply(self, house, card):
        match card.is_joker(), card == Card("joker", house.suit):
            case True, True:
                return Outcome(self.prize, "empty")
            case True, False:
                return Outcome(0, "lose")
"""
WITH_A_BASE_CLASS = """
class Rule:
    def apply(self, h, c):
        return self.outcome(h, c) if self.fits(h, c) else None
class SixCardRule(Rule):
    def fits(self, h, c):
        return len(h.cards) == 6 and h.total < 31 and not c.is_joker()
    def outcome(self, h, c):
        return Outcome(50, "empty")
class JokerRule(Rule):
    def fits(self, h, c):
        return h.cards[-1].points == 0
    def outcome(self, h, c):
        return {h.suit: Outcome(100, "empty")}.get(c.suit, Outcome(0, "lose"))
"""
CORRECT = [
    *SOLVED.items(),
    *[
        (exercise, code)
        for exercise in ("six_card_rule", "joker_rule")
        for code in (STATIC, DATACLASSES, WITH_A_BASE_CLASS)
    ],
    (
        "coupon",
        "class Coupon:\n def __init__(self, n): self._n = n\n"
        " def price_for(self, p): return p - self._n if p >= 20 else None",
    ),
    (
        "checkout",
        "def checkout(offers, price):\n answers = [o.price_for(price) for o in offers]\n"
        " return [a for a in answers + [price] if a != None][0]",
    ),
]

WRONG = [
    ("six_card_rule", "repair_conversion", {"len(house.cards)": "house.cards"}),
    ("six_card_rule", "no_self", {"self, ": ""}),
    ("six_card_rule", "property_called", {"house.total": "house.total()"}),
    ("joker_rule", "parentheses_left_off", {"is_joker()": "is_joker"}),
]


@pytest.mark.parametrize(("exercise", "code"), CORRECT, ids=[id for id, _ in CORRECT])
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(NAME, exercise, code)


@pytest.mark.parametrize(("exercise", "mistake", "changes"), WRONG, ids=[w[1] for w in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, changes):
    assert_diagnosed(NAME, exercise, OFFERS + rewritten(SOLVED[exercise], changes), mistake)


@pytest.mark.parametrize("answer", ["None", "Outcome(1, 'close')", "Outcome(50, 'empty')"])
def test_a_joker_rule_with_one_fixed_answer_earns_nothing(answer):
    code = f"class JokerRule:\n def apply(self, house, card): return {answer}"
    assert check_program(NAME, "joker_rule", code).score == 0


@pytest.mark.parametrize("answer", ["None", "Outcome(1, 'close')", "Outcome(50, 'empty')"])
def test_a_six_card_rule_with_one_fixed_answer_earns_nothing(answer):
    code = f"class SixCardRule:\n def apply(self, house, card): return {answer}"
    assert check_program(NAME, "six_card_rule", code).score == 0


@pytest.mark.parametrize("offer", ["HalfPrice", "FiveOff", "SmallIsFree"])
def test_the_checks_use_the_same_offers_as_the_lesson(offer):
    shown, checked = workspace_of(OFFERS).names[offer](), getattr(ex2_checkout, offer)()
    assert [shown.price_for(n) for n in range(100)] == [checked.price_for(n) for n in range(100)]


@pytest.mark.parametrize(
    ("name", "arguments"), [("QueenRule", ()), ("TotalRule", (10, Outcome(3, "close")))]
)
def test_the_checks_use_the_same_rules_as_the_lesson(name, arguments):
    shown = workspace_of("from cardlib import *", cell_defining(name, NAME)).names[name]
    for card in Deck():
        house = House("hearts")
        house.add(card)
        checked = getattr(ex6_doubled, name)(*arguments)
        assert shown(*arguments).apply(house, card) == checked.apply(house, card)


@pytest.mark.parametrize("exercise", SOLVED)
def test_the_starter_is_not_started(exercise):
    found = LESSON.exercises[exercise]
    starter = found.starter or cell_defining(found.answer, NAME, "lessons")
    assert not check_program(NAME, exercise, starter).started


def test_the_lesson_is_worth_20_marks():
    assert sum(check_program(NAME, id, code).score for id, code in SOLVED.items()) == 20
