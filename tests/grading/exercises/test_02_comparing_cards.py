import pytest

from tests.lesson_cells import editor_of
from tests.programs import assert_diagnosed, assert_full_marks, check_program, code_cells

LESSON = "02_comparing_cards"

STARTER = next(cell for cell in code_cells("lessons", LESSON) if "class Card:" in cell)
GUARD = "if not isinstance(other, Card): return NotImplemented"
EQUAL = "self.rank == other.rank and self.suit == other.suit"
HASH = "hash((self.rank, self.suit))"
LESS = "self.place() < other.place()"
PLACE = "RANK_ORDER.index(self.rank), SUITS.index(self.suit)"
PLAIN = (
    STARTER.replace("...", "self.validate()", 1)
    + f"""
    def __eq__(self, other):
        {GUARD}
        return {EQUAL}
    def __hash__(self):
        return {HASH}
    def place(self):
        return {PLACE}
    def __lt__(self, other):
        return {LESS}
    def validate(self):
        if self.rank not in RANK_ORDER or self.suit not in SUITS:
            raise ValueError("No such card.")
"""
)
THREE_STAGES = PLAIN[: PLAIN.index("    def validate")].replace("self.validate()", "...")
DATACLASS = """
from dataclasses import dataclass

class NoSuchCard(ValueError):
    pass

@dataclass(frozen=True)
class Card:
    rank: str
    suit: str

    def __post_init__(self):
        if not (self.rank in (*RANKS, "joker") and self.suit in SUITS):
            raise NoSuchCard

    def __lt__(self, other):
        if self.rank == other.rank:
            return other.suit in SUITS[SUITS.index(self.suit) + 1 :]
        if "joker" in (self.rank, other.rank):
            return other.rank == "joker"
        return RANKS.index(self.rank) < RANKS.index(other.rank)
"""
ONE_NUMBER = """
from functools import total_ordering

@total_ordering
class Card:
    __slots__ = ("rank", "suit", "_number")

    def __init__(self, rank, suit):
        self._number = 4 * (RANKS + ("joker",)).index(rank) + SUITS.index(suit)
        self.rank, self.suit = rank, suit

    def __eq__(self, other):
        return type(other) is Card and self._number == other._number

    def __hash__(self):
        return self._number

    def __gt__(self, other):
        return self._number > other._number
"""
DUCK_TYPED = (
    PLAIN.replace(GUARD, "if not hasattr(other, 'suit'): return False")
    .replace(EQUAL, "str(self) == str(other)")
    .replace(HASH, "hash(repr(self))")
)
SQUARE = """
class Square:
    def __init__(self, column, row):
        self.column, self.row = column, row
    def __eq__(self, other):
        return """
TABLE = "class Table:\n    def __init__(self, seats):\n        self.seats = seats\n        "


edited = editor_of(PLAIN)


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("card", PLAIN),
        ("card", DATACLASS),
        ("card", ONE_NUMBER),
        ("card", DUCK_TYPED),
        ("square", SQUARE + "isinstance(other, Square) and vars(self) == vars(other)"),
        ("square", "from collections import namedtuple\nSquare = namedtuple('S', 'column row')"),
        ("table", TABLE + "if not 1 <= seats <= 7: raise ValueError('1 to 7')"),
        ("table", TABLE + "if seats not in range(1, 8): raise ValueError"),
    ],
    ids=lambda value: value[:6].strip(),
)
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(LESSON, exercise, code)


WRONG = [
    ("card", "eq_ignores_a_field", edited(EQUAL, "self.suit == other.suit")),
    ("card", "suits_not_in_order", edited("SUITS.index(self.suit)", "self.suit")),
    ("card", "parentheses_left_off", edited("self.validate()", "self.validate")),
    ("card", "not_implemented_misused", edited("NotImplemented", "NotImplementedError")),
    (
        "card",
        "lets_a_bad_card_through",
        THREE_STAGES.replace("...", "if suit not in SUITS: raise ValueError", 1),
    ),
    (
        "card",
        "error_not_raised",
        THREE_STAGES.replace(
            "...", "if suit not in SUITS or rank not in RANK_ORDER: ValueError()", 1
        ),
    ),
]


@pytest.mark.parametrize(("exercise", "mistake", "code"), WRONG, ids=[row[1] for row in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, code):
    assert_diagnosed(LESSON, exercise, code, mistake)


def test_the_finished_card_of_lesson_one_is_not_started():
    assert {check.status for check in check_program(LESSON, "card", STARTER).checks} == {
        "not_started"
    }


@pytest.mark.parametrize("answer", ["True", "False"])
def test_constant_answers_earn_nothing(answer):
    methods = [f"\n    def {name}(self, other): return {answer}" for name in ("__eq__", "__lt__")]
    code = STARTER + "".join(methods) + "\n    def __hash__(self): return 1"
    assert check_program(LESSON, "card", code).score == 0
    assert check_program(LESSON, "square", SQUARE + answer).score == 0


def test_refusing_everything_earns_nothing():
    assert check_program(LESSON, "card", edited("self.validate()", "raise ValueError")).score == 0
    assert check_program(LESSON, "table", TABLE + "raise ValueError").score == 0


def test_after_two_stages_the_rest_is_not_started():
    code = PLAIN[: PLAIN.index("    def place")].replace("self.validate()", "...")
    result = check_program(LESSON, "card", code)
    assert result.score == 4
    assert {check.status for check in result.checks} == {"passed", "not_started"}


def test_after_three_stages_refusing_is_not_started():
    result = check_program(LESSON, "card", THREE_STAGES)
    assert result.score == 10
    assert {check.status for check in result.checks} == {"passed", "not_started"}
