import pytest

from grading.catalog import find_lesson
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import ROOT, assert_diagnosed, assert_full_marks, check_program

NAME = "04_house"
LESSON = find_lesson(NAME, ROOT)
SOLVED = {id: cell_defining(each.answer, NAME) for id, each in LESSON.exercises.items()}

TUPLE_AND_SLOTS = """
class House:
    __slots__ = ("suit", "cards", "total")
    def __init__(self, suit):
        self.suit, self.cards, self.total = suit, (), 0
    def is_closed(self):
        return self.total >= 32
    def add(self, card):
        if self.is_closed():
            raise ValueError
        self.cards += (card,)
        self.total += card.points
        if self.total != 31:
            return 0
        self.cards, self.total = (), 0
        return 10 * (["spades", "clubs", "diamonds", "hearts"].index(self.suit) + 1)
"""
DATACLASS_AND_DEQUE = """
from collections import deque
from dataclasses import dataclass, field
class Closed(ValueError):
    pass
@dataclass
class House:
    suit: str
    _pile: deque = field(default_factory=deque)
    _shut: bool = False
    cards = property(lambda self: self._pile.copy())
    total = property(lambda self: sum(c.points for c in self._pile))
    def is_closed(self):
        return self._shut
    def add(self, card):
        if self._shut:
            raise Closed()
        self._pile.append(card)
        self._shut = self.total > 31
        if self.total == 31:
            self._pile.clear()
            return dict(spades=10, clubs=20, diamonds=30, hearts=40)[self.suit]
        return 0
"""
MANGLED_AND_CHATTY = """
class House:
    PAYS = {"s": 10, "c": 20, "d": 30, "h": 40}
    def __init__(this, name):
        this.__name = name
        this.__reset()
    def __reset(this):
        this.__newest_first = []
    @property
    def suit(this):
        return this.__name
    @property
    def cards(this):
        return this.__newest_first[::-1]
    @property
    def total(this):
        return sum([c.points for c in this.cards])
    def is_closed(this):
        return not this.total <= 31
    def add(this, c):
        print("adding", c)
        if this.is_closed() == True:
            raise ValueError("closed")
        elif this.total + c.points == 31:
            this.__reset()
            return House.PAYS[this.suit[0]]
        else:
            this.__newest_first.insert(0, c)
            return 0
"""
CORRECT = [
    *SOLVED.items(),
    ("house", TUPLE_AND_SLOTS),
    ("house", DATACLASS_AND_DEQUE),
    ("house", MANGLED_AND_CHATTY),
    ("basket", "class Basket:\n n = 0\n cost = property(lambda s: s.n)\n def add(s, p): s.n += p"),
    ("guest_list", rewritten(SOLVED["guest_list"], {"list(self": "tuple(self"})),
    ("lift", rewritten(SOLVED["lift"], {"self.load + weight > 300": "weight > 300 - self.load"})),
]

GUARD = '        if self.is_closed():\n            raise ValueError("This house is closed.")\n'
APPEND = "        self._cards.append(card)\n"
EMPTY = "            self._cards = []\n"
NEW_LIST = "suit\n        self._cards = []"
SUM = """        points = 0
        for card in self._cards:
            points += card.points
        return points
"""
WRONG_HOUSES = [
    ("repair_name", {EMPTY: "            self.cards.clear()\n"}),
    ("keeps_points", {"append(card)": "append(card.points)"}),
    ("parentheses_left_off", {"if self.is_closed()": "if self.is_closed"}),
    ("property_called", {"self.total == 31": "self.total() == 31"}),
    ("attribute_hides_method", {NEW_LIST: "suit\n        self.cards = []"}),
]
WRONG = [
    *[("house", mistake, changes) for mistake, changes in WRONG_HOUSES],
    ("basket", "missing_property", {"    @property\n": ""}),
    ("lift", "weighs_only_a_part", {"self.load + weight >": "weight >"}),
]


@pytest.mark.parametrize(("exercise", "code"), CORRECT, ids=[id for id, _ in CORRECT])
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(NAME, exercise, code)


@pytest.mark.parametrize(("exercise", "mistake", "changes"), WRONG, ids=[w[1] for w in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, changes):
    assert_diagnosed(NAME, exercise, rewritten(SOLVED[exercise], changes), mistake)


@pytest.mark.parametrize(
    "changes",
    [
        {NEW_LIST: "suit", "class House:": "class House:\n    _cards = []"},
        {NEW_LIST: "suit\n        self._cards = pile", "suit):": "suit, pile=[]):"},
    ],
)
def test_a_shared_list_is_not_mistaken_for_anything_else(changes):
    result = check_program(NAME, "house", rewritten(SOLVED["house"], changes))
    assert [each.id for each in result.diagnoses] == ["shared_list"]


def test_is_closed_as_a_property_is_never_told_to_drop_its_parentheses():
    code = rewritten(SOLVED["house"], {"    def is_closed": "    @property\n    def is_closed"})
    assert_diagnosed(NAME, "house", code, "closed_is_no_method")


def test_stages_not_reached_are_neutral():
    code = SOLVED["house"].partition(GUARD)[0] + "        ...\n"
    statuses = [check.status for check in check_program(NAME, "house", code).checks]
    assert statuses == ["passed"] * 2 + ["not_started"] * 10


@pytest.mark.parametrize("remark", ["", "# raise at 31, with BONUSES", '"""raise, BONUSES"""'])
def test_after_stage_3_nothing_is_red_whatever_the_comments_say(remark):
    add = f"        {remark}\n        self._cards.append(card)\n        return 0\n"
    result = check_program(NAME, "house", SOLVED["house"].partition(GUARD)[0] + add)
    waiting = [check.waiting_for for check in result.checks if check.status != "passed"]
    assert waiting == ["making 31"] * 2 + ["refusing a card"] * 2


def test_a_house_that_ignores_its_cards_earns_only_the_first_stage():
    code = rewritten(SOLVED["house"], {APPEND: ""})
    passed = [c.id for c in check_program(NAME, "house", code).checks if c.status == "passed"]
    assert passed == ["knows_its_suit", "starts_empty", "under_31"]


def test_remembered_totals_do_not_pass():
    known = "{(): 0, (9,): 9, (9, 5): 14}.get(tuple(c.points for c in self._cards), 0)"
    code = rewritten(SOLVED["house"], {SUM: f"        return {known}\n"})
    checks = {check.id: check.status for check in check_program(NAME, "house", code).checks}
    assert checks["adds_up"] == "failed"


@pytest.mark.parametrize("exercise", SOLVED)
def test_the_starter_is_not_started(exercise):
    found = LESSON.exercises[exercise]
    starter = found.starter or cell_defining(found.answer, NAME, "lessons")
    assert not check_program(NAME, exercise, starter).started


def test_the_lesson_is_worth_20_marks():
    assert sum(check_program(NAME, id, code).score for id, code in SOLVED.items()) == 20


def test_a_refused_closing_card_does_not_blame_the_guard_that_is_right():
    late = "        if self.total > 31:\n            raise ValueError\n        return 0"
    code = rewritten(SOLVED["house"], {"        return 0": late})
    result = assert_diagnosed(NAME, "house", code, "refuses_the_closing_card")
    assert result.diagnoses[0].line.text == "if self.total > 31:"


@pytest.mark.parametrize(
    "code",
    [
        SOLVED["house"].replace("_cards", "pile"),
        SOLVED["house"].replace("_cards", "cards_"),
        SOLVED["house"] + "    pile = property(lambda self: self._cards)",
        DATACLASS_AND_DEQUE.replace("_pile", "pile"),
    ],
    ids=["public", "underscore last", "second property", "deque"],
)
def test_a_list_with_a_public_name_costs_one_mark(code):
    result = check_program(NAME, "house", code, advise=True)
    (failed,) = [check for check in result.checks if check.status != "passed"]
    assert (failed.id, failed.failure.diagnosis.id) == ("guards_its_list", "list_is_public")
    assert failed.failure.example[-2].endswith(".clear()")


def test_a_stored_cost_is_no_property():
    code = "class Basket:\n cost = 0\n def add(self, p): self.cost += p"
    assert check_program(NAME, "basket", code).score == 0
