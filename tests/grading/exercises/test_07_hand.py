import pytest

from grading.display import exercise_view
from grading.exercises.lesson_07_hand import show_hunt
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import (
    assert_diagnosed,
    assert_full_marks,
    assert_nothing_red,
    check_program,
    code_cells,
    workspace_of,
)

LESSON = "07_hand"


def not_passed(exercise, code):
    checks = check_program(LESSON, exercise, code).checks
    return [check.id for check in checks if check.status != "passed"]


HAND = """
class Hand:
    def __init__(self, cards=()):
        self.cards = list(cards)
    def add(self, card):
        self.cards.append(card)
    @property
    def total(self):
        total = sum(card.points for card in self.cards)
        aces = sum(card.rank == "A" for card in self.cards)
        while total > 21 and aces:
            total -= 10
            aces -= 1
        return total
    def is_soft(self):
        return self.total > sum(card.points % 10 or 10 for card in self.cards)
    def is_bust(self):
        return self.total > 21
"""
RUNNING_TOTAL = """
class Hand:
    def __init__(self, cards=None):
        self.cards, self.total, self._high = [], 0, 0
        for card in cards or []:
            self.add(card)
    def add(self, card):
        self.cards.append(card)
        self.total += card.points
        self._high += card.rank == "A"
        while self.total > 21 and self._high:
            self.total -= 10
            self._high -= 1
    def is_soft(self):
        return self._high > 0
    def is_bust(self):
        return self.total > 21
"""
DATACLASS = """
from dataclasses import dataclass
from itertools import product
@dataclass(slots=True)
class Hand:
    cards: tuple = ()
    def add(self, card):
        self.cards = (*self.cards, card)
    def _totals(self):
        ways = [(1, 11) if card.rank == "A" else (card.points,) for card in self.cards]
        return {sum(way) for way in product(*ways)}
    @property
    def total(self):
        return max((t for t in self._totals() if t <= 21), default=min(self._totals()))
    def is_soft(self):
        return self.total != min(self._totals())
    def is_bust(self):
        return min(self._totals()) > 21
"""
PRIVATE_DEQUE = """
from collections import deque
class Hand:
    def __init__(self, start=()):
        self.__held = deque(start)
    cards = property(lambda self: deque(self.__held))
    def add(self, card):
        print("adding", card)
        self.__held.append(card)
        return self
    def _low(self):
        return sum(1 if card.rank == "A" else card.points for card in self.__held)
    @property
    def total(self):
        return self._low() + 10 * self.is_soft()
    def is_soft(self):
        return "A" in [card.rank for card in self.__held] and self._low() < 12
    def is_bust(self):
        return self._low() >= 22
"""
TESTS = cell_defining("test_aces", LESSON)
ONE_TABLE = """
def test_everything(H):
    for text, total, soft in [("JS 2H", 12, False), ("AS 10H", 21, True), ("AS AH 10D", 12, False),
                              ("AS 9H 2D", 12, False), ("9S 9H 4D", 22, False)]:
        hand = H()
        for card in parse_cards(text):
            hand.add(card)
        if (hand.total, hand.is_soft(), hand.is_bust()) != (total, soft, total > 21):
            raise ValueError(text)
"""
PLAIN_CARDS = """
def held(Hand, *ranks):
    return Hand([Card(rank, "clubs") for rank in ranks])
def test_safe(Hand):
    assert held(Hand, "A", "Q").is_bust() is False
    assert held(Hand, "A", "Q").total == 21, "an ace and a queen"
    assert held(Hand, "A", "A", "K").total == 12
    assert held(Hand, "A", "K", "5").is_soft() == False
def test_bust(Hand):
    hand = held(Hand, "10", "10")
    hand.add(Card("2", "spades"))
    assert list(hand.cards)[-1] == Card("2", "spades") and hand.is_bust()
"""


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("lift", cell_defining("try_lift", LESSON)),
        ("lift", "def try_lift(f):\n for n in range(12):\n  assert f(n) == (n < 9)"),
        *(("hand", code) for code in (HAND, RUNNING_TOTAL, DATACLASS, PRIVATE_DEQUE)),
        ("hand", cell_defining("Hand", LESSON)),
        *(("tests", code) for code in (TESTS, ONE_TABLE, PLAIN_CARDS)),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(LESSON, exercise, code)


def hand_with(changes):
    return rewritten(HAND, changes)


def one_test(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f'def test_it(Hand):\n    hand = Hand(parse_cards("KS 5H"))\n{body}'


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (hand_with({"    @property\n": ""}), "missing_property"),
        (hand_with({"self.total > 21": "self.total() > 21"}), "property_called"),
        (
            rewritten(
                RUNNING_TOTAL,
                {"while self.total > 21 and self._high": "if self.total > 21 and card.rank == 'A'"},
            ),
            "ace_fixed_on_arrival",
        ),
    ],
    ids=["no property", "property called", "running total"],
)
def test_other_wrong_hands_get_their_diagnosis(code, mistake):
    assert_diagnosed(LESSON, "hand", code, mistake)


@pytest.mark.parametrize(
    ("exercise", "name"),
    [
        ("lift", "try_lift"),
        ("hand", "Hand"),
        ("tests", "test_aces"),
    ],
)
def test_a_starter_is_not_started(exercise, name):
    assert not check_program(LESSON, exercise, cell_defining(name, LESSON, "lessons")).started


def test_later_stages_wait():
    result = check_program(LESSON, "hand", HAND.partition("    @property")[0])
    assert [check.status for check in result.checks] == ["passed"] * 3 + ["not_started"] * 7


def test_aces_are_not_red_until_they_are_begun():
    stage_2 = HAND.partition("        aces = ")[0] + '        return total  # rank "A" comes next'
    assert_nothing_red(LESSON, "hand", stage_2, 4)


def written_up_to(name):
    """The solution's tests above this one, and the starter's from it on."""
    starter = cell_defining("test_aces", LESSON, "lessons")
    return TESTS[: TESTS.index(f"def {name}")] + starter[starter.index(f"def {name}") :]


@pytest.mark.parametrize(
    ("empty", "score"), [("test_going_bust", 2.5), ("test_aces", 3.5), ("test_softness", 5.5)]
)
def test_a_fault_is_not_red_while_its_test_is_empty(empty, score):
    assert_nothing_red(LESSON, "tests", written_up_to(empty), score)


def test_the_lessons_example_catches_one_hand_and_misses_one():
    body = """hand = Hand(parse_cards("2S 3H")); hand.add(Card("4", "clubs"))
    assert hand.total == 9; assert not hand.is_bust()"""
    code = written_up_to("test_ordinary_hands").replace("...", body, 1)
    statuses = [check.status for check in check_program(LESSON, "tests", code).checks]
    assert statuses == ["passed", "failed", "passed"] + ["not_started"] * 7


def test_constant_answers_earn_nothing():
    code = """
class Hand:
    cards, total = [], 9
    def __init__(self, cards=()): self.given = cards
    def add(self, card): return card
    def is_soft(self): return False
    def is_bust(self): return False
"""
    assert check_program(LESSON, "hand", code).score == 0


def test_miscounted_aces_cost_only_the_checks_about_aces():
    always_11 = hand_with({"while total > 21 and aces:": "if False:"})
    assert not_passed("hand", always_11) == ["one_ace", "several_aces", "soft"]


@pytest.mark.parametrize(
    "body",
    [
        "assert False",
        "assert True",
        "assert fits(3); assert not fits(20)",
        "assert fits(8)",
        "assert not fits(9)",
        "assert 8 in [cell.cell_contents for cell in fits.__closure__]",
    ],
)
def test_a_weak_lift_test_earns_nothing(body):
    assert check_program(LESSON, "lift", f"def try_lift(fits):\n    {body}").score == 0


@pytest.mark.parametrize(
    "line",
    [
        "assert True",
        "assert False",
        "assert hand.total == 99",
        "raise SystemExit",
        "assert Hand.__name__ == 'Hand' and len(Hand.__mro__) == 2",
        "assert Hand.total.fget.__code__.co_names == () and not vars(hand)",
        "assert 'Rules' in str([cell.cell_contents for cell in Hand.__init__.__closure__])",
        "import random; assert random.random() < 0.5",
    ],
)
def test_tests_that_do_not_judge_behaviour_earn_nothing(line):
    assert check_program(LESSON, "tests", one_test(line)).score == 0


@pytest.mark.parametrize("line", ["assert hand.total == 16", "while True: pass"])
def test_one_bad_test_costs_only_the_first_check(line):
    assert not_passed("tests", f"{TESTS}\n{one_test(line)}") == ["pass_on_correct_hands"]


def test_a_false_alarm_says_what_a_correct_hand_answered():
    text = exercise_view(check_program(LESSON, "tests", one_test("assert hand.total == 16"))).text
    assert "`test_it` fails on a correct hand" in text
    assert "For K♠ 5♥, `total` is `15`" in text


@pytest.mark.parametrize(
    ("near", "far", "missed"),
    [
        ("10S 5H 6D", "10S 5H 5D", "catches_BustAt21"),
        ("10S 5H 7D", "10S 5H 8D", "catches_SafeAt22"),
        ('"AS 10H")).total == 21', '"AS 9H")).total == 20', "catches_AceDropsAt21"),
    ],
)
def test_missing_a_boundary_by_one_lets_that_fault_through(near, far, missed):
    assert not_passed("tests", rewritten(TESTS, {near: far})) == [missed]


def hunt(code):
    return show_hunt(workspace_of(code_cells("lessons", LESSON)[0], code).names)


def test_the_hunt_shows_what_gave_each_hand_away():
    view = hunt(one_test("assert hand.total == 15"))
    assert "1 of 9 caught" in view.text
    assert "Caught by `test_it`. For K♠ 5♥, `total` is `18`. It should be `15`." in view.text
    assert view.html.count("Not caught yet") == 8


def test_the_hunt_waits_for_a_test():
    assert "Waiting" in hunt(cell_defining("test_aces", LESSON, "lessons")).text


def test_the_hunt_does_not_wait_for_the_students_own_hand():
    (cell,) = [cell for cell in code_cells("lessons", LESSON) if "show_hunt(globals" in cell]
    assert cell.startswith("if check.ready():")
