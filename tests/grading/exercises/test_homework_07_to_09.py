"""Made-up answers to the homework of lessons 07 to 09."""

import json
import re

import pytest

import cardlib
from grading.catalog import find_lesson
from tests.lesson_cells import rewritten, wrong_program
from tests.programs import (
    ROOT,
    assert_full_marks,
    assert_nothing_red,
    check_program,
    exercise_named,
)

LESSONS = {
    **dict.fromkeys(["suitcase", "runner"], "07_hand"),
    **dict.fromkeys(["bike_ticket", "watched_deck"], "08_dealer"),
    **dict.fromkeys(["quick_round", "match"], "09_blackjack"),
}


def solved(id, changes=None, up_to=None):
    code = wrong_program(LESSONS[id], exercise_named(LESSONS[id], id).answer, changes or {})
    return code.rpartition(up_to)[0] if up_to else code


def mended(id, changes):
    """The faulty class that students get, with these changes."""
    exercise = exercise_named(LESSONS[id], id)
    return wrong_program(LESSONS[id], exercise.answer, rewritten(exercise.starter, changes))


SUBTRACTS = {"remove(kilos)": "remove(kilos); self.weight -= kilos"}
ASKS_AGAIN = {"deal())": "deal()); total = player.hand.total"}
ONE_DICTIONARY = {"totals = {}": "pass", "totals(self):": "totals(self):\n        totals = {}"}
REFUSAL = 'if self.is_over():\n            raise ValueError("This match is over.")'
ODD_STYLES = {
    "suitcase": [
        solved("suitcase", {"sum(self.items)": "sum(kilos for kilos in self.items[::-1])"}),
        solved("suitcase", {"self.weight > self.limit": "not sum(self.items) <= self.limit"}),
    ],
    "runner": [
        """
from dataclasses import dataclass
@dataclass(slots=True)
class Runner:
    _goal: int
    _times: tuple = ()
    best = property(lambda me: min(me._times, default=None))
    def add_lap(me, t): me._times += (t,)
    def undo(me): me._times = me._times[:-1]
    def has_qualified(me): return len(me._times) > 2 and any(t <= me._goal for t in me._times)
""",
        """
class Runner:
    def __init__(self, target):
        self.target, self.best, self.before = target, None, []
    def add_lap(self, seconds):
        self.before.append(self.best)
        if self.best == None or seconds < self.best: self.best = seconds
    def undo(self):
        self.best = self.before.pop()
        return self
    def has_qualified(self):
        if len(self.before) < 3: return False
        return False if self.best > self.target else True
""",
    ],
    "bike_ticket": [
        mended(
            "bike_ticket",
            {"Ticket(place": "Ticket.__init__(self, place", "self.price()": "Ticket.price(self)"},
        ),
        mended(
            "bike_ticket",
            {"Ticket(place, fare)": "self.place, self.fare = place, fare", "f.price()": "f.fare"},
        ),
    ],
    "watched_deck": [
        """
from collections import Counter
class WatchedDeck(Deck):
    def __init__(me, *args, **options):
        me._gone = ()
        Deck.__init__(me, *args, **options)
    dealt = property(lambda me: me._gone)
    def deal(me):
        me._gone += (Deck.deal(me),)
        return me._gone[-1]
    def seen(me, r): return Counter(card.rank for card in me._gone)[r]
""",
        """
class WatchedDeck(Deck):
    def __init__(self, cards):
        super().__init__(cards)
        self.start = list(cards)
    @property
    def dealt(self): return self.start[: len(self.start) - len(self)]
    def seen(self, rank): return [card.rank for card in self.dealt].count(rank)
""",
    ],
    "quick_round": [
        mended("quick_round", ASKS_AGAIN | ONE_DICTIONARY),
        solved(
            "quick_round",
            {
                "< 15": "<= 14",
                "return totals": "return {p.name: p.hand.total for p in self.players}",
            },
        ),
    ],
    "match": [
        """
class Finished(ValueError): pass
class Match:
    __slots__ = ("_names", "_goal", "_rounds")
    def __init__(me, who, goal): me._names, me._goal, me._rounds = tuple(who), goal, []
    @property
    def scores(me):
        worth = ["lose", "tie", "win"].index
        return {n: sum(worth(r[n]) for r in me._rounds) for n in sorted(me._names)}
    @property
    def leaders(me):
        return tuple(n for n in me._names if all(me.scores[n] >= s for s in me.scores.values()))
    def is_over(me): return any(s >= me._goal for s in me.scores.values())
    def record(me, results):
        if me.is_over(): raise Finished
        me._rounds.append(results)
""",
        """
class Match:
    def __init__(self, names, target):
        self.scores, self.leaders, self.left = dict.fromkeys(names, 0), names, target
        self.target = target
    def record(self, results):
        if self.left <= 0: raise ValueError("over")
        for name, result in results.items():
            self.scores[name] += {"win": 2, "tie": 1}.get(result, 0)
        top = self.scores[max(self.scores, key=self.scores.get)]
        self.leaders = [name for name, score in self.scores.items() if score == top]
        self.left = self.target - top
    def is_over(self): return self.left <= 0
""",
    ],
}
SLIPS = [
    ("quick_round", mended("quick_round", ASKS_AGAIN), ["has_every_name"]),
    ("quick_round", mended("quick_round", ONE_DICTIONARY), ["draws_to_15"]),
    ("quick_round", solved("quick_round", {"< 15": "<= 15"}), ["draws_to_15"]),
    ("quick_round", solved("quick_round", {"< 15": "< 14"}), ["draws_to_15"]),
    ("match", solved("match", {"+= 1": "= 1"}), ["keeps_the_scores"]),
    ("match", solved("match", {"return names": "return sorted(names)"}), ["names_the_leaders"]),
    ("match", solved("match", {">= self.target": "== self.target"}), ["ends_at_the_target"]),
    (
        "match",
        solved("match", {"self._highest() >=": "self.scores['Bo'] >="}),
        ["ends_at_the_target"],
    ),
    (
        "watched_deck",
        solved("watched_deck", {"    def seen": "    def __len__(self): return 52\n    def seen"}),
        ["remembers_each_card"],
    ),
    ("match", solved("match", {"raise ValueError": "print"}), ["refuses_a_late_round"]),
    ("bike_ticket", mended("bike_ticket", {"self.price": "super().price"}), ["keeps_all_three"]),
    ("bike_ticket", solved("bike_ticket", {"3 * self.bikes": "6"}), ["adds_the_bikes"]),
    ("watched_deck", solved("watched_deck", {"return card": "pass"}), ["remembers_each_card"]),
    (
        "watched_deck",
        solved("watched_deck", {"append(card)": "insert(0, card)"}),
        ["remembers_each_card"],
    ),
    ("watched_deck", solved("watched_deck", {"in self.dealt": "in self"}), ["counts_a_rank"]),
    ("watched_deck", solved("watched_deck", {"count += 1": "count = 1"}), ["counts_a_rank"]),
    ("suitcase", solved("suitcase", {"> self.limit": ">= self.limit"}), ["allows_the_limit"]),
    ("suitcase", mended("suitcase", {**SUBTRACTS, ">=": ">"}), ["weight_follows_the_items"]),
    ("suitcase", mended("suitcase", {">=": ">"}), ["weight_follows_the_items"]),
    ("suitcase", solved("suitcase", {"> self.limit": "> 20"}), ["allows_the_limit"]),
    ("suitcase", solved("suitcase", {"> self.limit": ">= self.limit + 1"}), ["allows_the_limit"]),
    ("suitcase", solved("suitcase", {"remove(kilos)": "pop()"}), ["weight_follows_the_items"]),
    ("runner", solved("runner", {"pop()": "pop(0)"}), ["forgets_a_lap"]),
    ("runner", solved("runner", {"pop()": "remove(self.best)"}), ["forgets_a_lap"]),
    ("runner", solved("runner", {">= 3": "== 3"}), ["qualifies", "a_forgotten_lap_does_not_count"]),
    ("runner", solved("runner", {">= 3": "> 3"}), ["qualifies"]),
    ("runner", solved("runner", {">= 3": ">= 2"}), ["qualifies", "a_forgotten_lap_does_not_count"]),
    ("runner", solved("runner", {"<= self.target": "< self.target"}), ["qualifies"]),
    ("runner", solved("runner", {"<= self.target": "<= 60"}), ["qualifies"]),
]
HALF_WRITTEN = [
    ("match", solved("match", up_to="    def record"), 0),
    ("match", solved("match", {REFUSAL: "# raise"}, "    @property"), 1),
    ("match", solved("match", {REFUSAL: "# raise"}, "    def is_over"), 2),
    ("match", solved("match", {REFUSAL: "# raise"}), 2.5),
    ("watched_deck", solved("watched_deck", up_to="    def deal"), 1),
    ("watched_deck", solved("watched_deck", up_to="    def seen"), 2),
    ("runner", solved("runner", up_to="    @property"), 0),
    ("runner", solved("runner", up_to="    def undo"), 1),
    ("runner", solved("runner", up_to="    def has_qualified"), 2),
]


def short(value):
    return value if isinstance(value, str) and value in LESSONS else ""


@pytest.mark.parametrize(
    ("id", "code"), [(id, code) for id, all in ODD_STYLES.items() for code in all], ids=short
)
def test_odd_styles_get_full_marks(id, code):
    assert_full_marks(LESSONS[id], id, code)


@pytest.mark.parametrize(("id", "code", "failed"), SLIPS, ids=short)
def test_one_slip_costs_only_its_own_checks(id, code, failed):
    result = check_program(LESSONS[id], id, code)
    assert [check.id for check in result.checks if check.status == "failed"] == failed


@pytest.mark.parametrize(("id", "code", "score"), HALF_WRITTEN, ids=short)
def test_nothing_is_red_in_a_class_that_is_right_so_far(id, code, score):
    assert_nothing_red(LESSONS[id], id, code, score)


@pytest.mark.parametrize("name", sorted(set(LESSONS.values())))
def test_the_answer_to_a_recall_question_is_what_its_code_gives(name):
    notebook = json.loads((ROOT / "lessons" / f"{name}.ipynb").read_bytes())
    text = "\n".join("".join(cell["source"]) for cell in notebook["cells"])
    asked = re.findall(r'```python\n([^`]*)\n(.*)\n```\n.*\ncheck.predict\("(recall_\w+)', text)
    assert len(asked) == 2
    for setup, last_line, id in asked:
        names = dict(vars(cardlib))
        exec(setup, names)
        assert repr(eval(last_line, names)) == repr(find_lesson(name, ROOT).predictions[id].answer)
