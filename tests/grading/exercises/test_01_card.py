import pytest

from tests.lesson_cells import editor_of
from tests.programs import assert_diagnosed, assert_full_marks, check_program

LESSON = "01_card"

PLAIN = """
SYMBOLS = {"spades": "♠", "clubs": "♣", "diamonds": "♦", "hearts": "♥"}

class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit
        if rank == "A":
            self.points = 11
        elif rank in ["J", "Q", "K"]:
            self.points = 10
        elif rank == "joker":
            self.points = 0
        else:
            self.points = int(rank)

    def is_red(self):
        return self.suit in ["hearts", "diamonds"]

    def is_joker(self):
        return self.rank == "joker"

    def __str__(self):
        if self.is_joker():
            return "Joker" + SYMBOLS[self.suit]
        return self.rank + SYMBOLS[self.suit]

    def __repr__(self):
        return f"Card({self.rank!r}, {self.suit!r})"
"""
BODY = """
    @property
    def points(self):
        return {"A": 11, "J": 10, "Q": 10, "K": 10, "joker": 0}.get(self.rank, self.rank.isdigit()
            and int(self.rank))
    def is_red(self):
        return SUITS.index(self.suit) >= 2
    def is_joker(self):
        return self.points == 0
    def __str__(self):
        return self.rank.title() + "♠♣♦♥"[SUITS.index(self.suit)]
    def __repr__(self):
        return "Card" + repr((self.rank, self.suit))
"""
DATACLASS = (
    "from dataclasses import dataclass\n@dataclass(frozen=True, slots=True)\n"
    f"class Card:\n    rank: str\n    suit: str{BODY}"
)
NAMED_TUPLE = f"from collections import namedtuple\nclass Card(namedtuple('C', 'rank suit')):{BODY}"
PRIVATE_AND_CHATTY = """
class Card:
    MARKS = dict(zip(SUITS, "♠♣♦♥"))

    def __init__(this, r, s):
        print("making a card")
        this.__parts = [r, s]

    rank = property(lambda this: this.__parts[0])
    suit = property(lambda this: this.__parts[1])

    @property
    def points(this):
        match this.rank:
            case "joker": return 0
            case "A": return 11
        return min(RANKS.index(this.rank) + 2, 10)

    def is_red(this):
        if this.suit == "hearts" or this.suit == "diamonds":
            return True
        else:
            return False

    def is_joker(this):
        return this.rank not in RANKS

    def __str__(this):
        return "%s%s" % ("Joker" if this.is_joker() else this.rank, Card.MARKS[this.suit])

    def __repr__(this):
        return "Card('{}', '{}')".format(*this.__parts)
"""
CHIP = "class Chip:\n    def __init__(self, colour, value):\n        "
BANK = """
class PiggyBank:
    def __init__(self):
        self.coins = 0
    def add(self, amount):
        {}
    def is_empty(self):
        return {}
"""
SEAT = """
class Seat:
    def __init__(self, row, number):
        self.row, self.number = row, number
    def __str__(self):
        return """
RED = 'return self.suit in ["hearts", "diamonds"]'
IS_RED = f"    def is_red(self):\n        {RED}\n"


edited = editor_of(PLAIN)


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("card", PLAIN),
        ("card", DATACLASS),
        ("card", NAMED_TUPLE),
        ("card", PRIVATE_AND_CHATTY),
        ("chip", CHIP + "self.colour, self.value = colour, value"),
        ("chip", "from collections import namedtuple\nChip = namedtuple('Chip', 'colour value')"),
        ("piggy_bank", BANK.format("self.coins += amount", "not self.coins")),
        ("piggy_bank", BANK.format("self.coins += amount; return self", "self.coins < 1")),
        ("seat", SEAT + 'f"Row {self.row}, seat {self.number}"'),
        ("seat", SEAT + '"Row " + self.row + ", seat " + str(self.number)'),
    ],
    ids=lambda value: value[:6].strip(),
)
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(LESSON, exercise, code)


IN_ANY_CLASS = [
    ("no_self", edited("is_red(self)", "is_red()")),
    ("no_self", edited("(self, rank, suit)", "(rank, suit)")),
    ("bare_attribute", edited('self.rank == "joker"', 'rank == "joker"')),
    ("global_for_attribute", "suit = 'clubs'" + edited("self.suit in", "suit in")),
    ("attribute_not_stored", edited("self.rank = rank", "rank = rank")),
    ("attribute_not_stored", edited("self.points =", "points =")),
    ("misspelt_init", edited("__init__", "_init_")),
    ("misspelt_init", edited("__init__", "__int__")),
    ("misspelt_method", edited("__str__", "_str_")),
    ("init_returns", edited("int(rank)", "int(rank)\n        return self")),
    ("method_outside_class", edited(IS_RED, "") + f"\ndef is_red(self):\n    {RED}"),
    ("method_inside_method", edited(IS_RED, f"        def is_red(self):\n            {RED}\n")),
    ("parentheses_left_off", edited("if self.is_joker():", "if self.is_joker:")),
    ("attribute_hides_method", edited("= suit\n", "= suit\n        self.is_red = False\n")),
    ("print_for_return", edited(RED, 'print(self.suit in ["hearts", "diamonds"])')),
    ("print_for_return", edited('return f"Card', 'print(f"Card', '!r})"', '!r})")')),
    ("state_on_class", edited("self.rank = rank", "Card.rank = rank")),
    (
        "missing_property",
        DATACLASS.replace("    @property\n", "").replace("self.points ==", "self.points() =="),
    ),
]
WRONG = [("card", mistake, code) for mistake, code in IN_ANY_CLASS] + [
    ("card", "repair_name", edited("k = rank", "k = suit", "t = suit", "t = rank")),
    ("chip", "attribute_not_stored", CHIP + "colour = colour; value = value"),
    ("chip", "state_on_class", CHIP + "Chip.colour = colour; Chip.value = value"),
    ("piggy_bank", "bare_attribute", BANK.format("coins += amount", "self.coins == 0")),
]


@pytest.mark.parametrize(("exercise", "mistake", "code"), WRONG, ids=[row[1] for row in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, code):
    assert_diagnosed(LESSON, exercise, code, mistake)


def test_hard_coded_answers_earn_nothing():
    code = """
class Card:
    rank, suit, points = "10", "hearts", 10
    def __init__(self, rank, suit): pass
    def is_red(self): return True
    def is_joker(self): return False
    def __eq__(self, other): return True
    def __str__(self): return "10♥"
    def __repr__(self): return "Card('10', 'hearts')"
"""
    assert check_program(LESSON, "card", code).score == 0
    assert check_program(LESSON, "seat", SEAT + '"Row C, seat 12"').score == 0
    assert check_program(LESSON, "chip", CHIP + "self.colour, self.value = 'red', 5").score == 0


def test_after_the_first_stage_the_rest_is_not_started():
    result = check_program(LESSON, "card", PLAIN[: PLAIN.index('        if rank == "A"')])
    assert result.score == 2
    assert {check.status for check in result.checks} == {"passed", "not_started"}


def test_a_slip_in_another_method_is_not_blamed():
    code = edited("= 11", "= 1", RED, 'return self.suit == "hearts" or "diamonds"')
    checks = check_program(LESSON, "card", code, advise=True).checks
    first = next(check for check in checks if check.failure)
    assert (first.id, first.failure.diagnosis.line.function) == ("named_points", "__init__")


def test_a_wrong_ace_costs_one_check():
    result = check_program(LESSON, "card", edited("= 11", "= 1"))
    assert [check.id for check in result.checks if check.status != "passed"] == ["named_points"]
