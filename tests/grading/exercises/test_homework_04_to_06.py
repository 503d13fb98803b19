"""Made-up answers to the homework of lessons 04 to 06, and their builds stage by stage."""

import pytest

from tests.lesson_cells import cell_defining, rewritten
from tests.programs import assert_full_marks, assert_nothing_red, check_program, exercise_named

LESSONS = {
    **dict.fromkeys(["bus", "purse", "house"], "04_house"),
    **dict.fromkeys(["card_table", "duel", "game"], "05_house_of_cards"),
    **dict.fromkeys(["own_suit_rule", "doubled"], "06_rules"),
}


def solved(id, changes=None, up_to=None):
    code = cell_defining(exercise_named(LESSONS[id], id).answer, LESSONS[id])
    return rewritten(code.partition(up_to)[0] if up_to else code, changes or {})


def repaired(id, changes):
    return rewritten(exercise_named(LESSONS[id], id).starter, changes)


CALCULATES = {
    "self.free_seats = seats - len(self._names)": "",
    "def board": "free_seats = property(lambda me: me.seats - len(me._names))\n    def board",
}
ODD_STYLES = {
    "bus": [
        """
class Bus:
    def __init__(self, n): self.seats, self.names = n, ()
    free_seats = property(lambda me: me.seats - len(me.names))
    def board(self, who):
        if not self.free_seats: raise ValueError
        self.names += (who,)
""",
        repaired("bus", {"raise": "self._names.pop(); raise", **CALCULATES}),
    ],
    "purse": [
        """
from dataclasses import dataclass, field
@dataclass(frozen=True, slots=True)
class Purse:
    sums: list = field(default_factory=lambda: [0])
    amount = property(lambda me: me.sums[-1])
    def put(me, c):
        if not c >= 1: raise ValueError(c)
        me.sums.append(me.amount + c)
        return me
    def undo(me):
        if me.amount == 0: raise ValueError
        return me.sums.pop() - me.amount
""",
        """
class Empty(ValueError): pass
class Purse:
    __coins = ()
    def put(self, value):
        if value > 0: self.__coins = (value, *self.__coins)
        else: raise ValueError("no")
    @property
    def amount(self): return sum(self.__coins)
    def undo(self):
        try: newest = self.__coins[0]
        except IndexError: raise Empty from None
        self.__coins = self.__coins[1:]
        return newest
""",
    ],
    "card_table": [
        repaired("card_table", {"= hand\n": "= hand[:]\n", "len(hand)": "len(self.hands[hand])"}),
        """
class CardTable:
    def __init__(self, names, deck):
        self.cards, self.hands, self.drawn = iter(deck), dict.fromkeys(names, ()), 0
    def draw(self, who):
        self.hands[who] += (next(self.cards),)
        self.drawn += 1
    def count_cards(self): return self.drawn
""",
    ],
    "duel": [
        """
class Duel:
    def __init__(self, a, b): self._rounds, self._log = list(zip(a, b)), []
    @property
    def wins(self): return {side: self._log.count(side) for side in ("right", "left")}
    def is_over(self): return not self._rounds
    def play(self):
        try: a, b = self._rounds.pop(0)
        except IndexError: raise ValueError from None
        self._log.append(["tie", "left", "right"][(a.points > b.points) - (a.points < b.points)])
        return self._log[-1]
""",
        """
from collections import Counter
class Duel:
    def __init__(me, *decks):
        me.decks = dict(zip(["left", "right"], decks))
        me.wins = Counter(left=0, right=0)
    def is_over(me): return not all(me.decks.values())
    def play(me):
        if me.is_over() == True: raise ValueError("over")
        shown = {deck.deal().points: side for side, deck in me.decks.items()}
        if len(shown) == 1: return "tie"
        me.wins.update([shown[max(shown)]])
        return shown[max(shown)]
""",
    ],
    "own_suit_rule": [
        repaired("own_suit_rule", {"self.suit": "house.suit", 'return Outcome(0, "empty")': ""}),
        """
class OwnSuitRule:
    @staticmethod
    def apply(h, c):
        if c.suit == h.suit and [x.suit for x in h.cards].count(c.suit) >= 3:
            return Outcome(effect="empty", points=25)
""",
    ],
    "doubled": [
        """
from dataclasses import dataclass, replace
@dataclass(frozen=True)
class Doubled:
    inner: object
    def apply(me, *move):
        return (said := me.inner.apply(*move)) and replace(said, points=said.points << 1)
""",
        """
class Doubled:
    def __init__(self, r): self._ask = r.apply
    def apply(self, h, c):
        if self._ask(h, c) != None:
            return Outcome(self._ask(h, c).points + self._ask(h, c).points, self._ask(h, c).effect)
""",
    ],
}


@pytest.mark.parametrize(("id", "code"), [(id, c) for id, all in ODD_STYLES.items() for c in all])
def test_odd_styles_get_full_marks(id, code):
    assert_full_marks(LESSONS[id], id, code)


@pytest.mark.parametrize(
    ("id", "changes", "failed"),
    [
        ("bus", {"self.seats - len": "3 - len"}, ["counts_free_seats"]),
        ("bus", {">= self.seats": ">= 2"}, ["refuses_when_full"]),
        ("bus", {"raise ValueError": "return print"}, ["refuses_when_full"]),
        ("purse", {"<= 0": "< 0"}, ["refuses_bad_coins"]),
        ("purse", {"<= 0": "== 0"}, ["refuses_bad_coins"]),
        (
            "purse",
            {'raise ValueError("A': 'self._coins += [coin]; raise ValueError("A'},
            ["refuses_bad_coins"],
        ),
        ("purse", {".pop()": "[-1]"}, ["undoes"]),
        (
            "purse",
            {"return self._coins.pop()": "c = self._coins[-1]; self._coins.remove(c); return c"},
            ["undoes"],
        ),
        ("purse", {"== 0": "<= 1"}, ["undoes"]),
        ("own_suit_rule", {"25": "20"}, ["scores_for_three"]),
        ("own_suit_rule", {"== 3": ">= 2"}, ["passes_with_fewer"]),
        ("own_suit_rule", {"house.suit": '"spades"'}, ["scores_for_three", "passes_with_fewer"]),
        ("doubled", {"outcome.effect": '"empty"'}, ["doubles_the_score"]),
        ("doubled", {"is None": "is None or not outcome.points"}, ["doubles_the_score"]),
        ("doubled", {"self.rule = ": "Doubled.rule = "}, ["takes_any_rule"]),
        ("doubled", {"return None": 'return Outcome(0, "empty")'}, ["passes_too"]),
        ("card_table", {"self.hands[name].append": 'self.hands["Ada"].append'}, ["own_hands"]),
        ("card_table", {"count +=": "count ="}, ["counts_cards"]),
        ("card_table", {"return count": "return 52 - len(self._deck) - 1"}, ["counts_cards"]),
        ("duel", {"left_card.points > ": "left_card.points >= "}, ["plays_rounds"]),
        ("duel", {'["right"] += 1': '["right"] = 1'}, ["plays_rounds"]),
        ("duel", {'["left"] += 1': '["left"] = 1'}, ["plays_rounds"]),
        ("duel", {'return "tie"': 'self.wins["left"] += 1; return "tie"'}, ["plays_rounds"]),
        ("duel", {" or len(self._right) == 0": ""}, ["knows_when_over", "refuses_when_over"]),
        ("duel", {"raise": "self._left and self._left.deal(); raise"}, ["refuses_when_over"]),
    ],
)
def test_one_slip_costs_only_its_own_checks(id, changes, failed):
    result = check_program(LESSONS[id], id, solved(id, changes))
    assert [check.id for check in result.checks if check.status == "failed"] == failed


@pytest.mark.parametrize(
    ("id", "changes"),
    [
        ("bus", CALCULATES),
        (
            "bus",
            {
                "raise": "self._names.pop(); raise",
                'full.")': 'full.")\n        self.free_seats -= 1',  # still stored
            },
        ),
        ("bus", {"raise": "self._names.pop(); raise"}),
        ("own_suit_rule", {"self.suit": "house.suit"}),
        ("card_table", {"= hand\n": "= []\n"}),
        ("card_table", {"in self.hands": "in self.hands.values()"}),
    ],
)
def test_each_repair_earns_a_mark(id, changes):
    assert check_program(LESSONS[id], id, repaired(id, changes)).score == 1


ANY_COIN = {'if coin <= 0:\n            raise ValueError("A coin is more than 0.")': "# if, raise"}
NEVER_CLOSED = {'if self.is_closed():\n            raise ValueError("This house is closed.")': ""}
NEVER_OVER = {'if self.is_over():\n            raise ValueError("The duel is over.")': ""}
GAME = solved("game")
ANY_MOVE = {GAME[GAME.index("if self.status") : GAME.index("scored =")]: "# raise if won\n        "}
NO_ENDING = "        self.card = self._deck.deal()\n        return scored"


@pytest.mark.parametrize(
    ("id", "code", "score"),
    [
        ("purse", solved("purse", up_to="    def put"), 0),
        ("purse", solved("purse", ANY_COIN, "    def undo"), 1),
        ("purse", solved("purse", up_to="    def undo"), 2),
        ("house", solved("house", up_to="    @property"), 0.5),
        ("house", solved("house", up_to="    def add"), 1),
        (
            "house",
            solved("house", NEVER_CLOSED, "        if self.total ==") + "        return 0",
            7,
        ),
        ("house", solved("house", NEVER_CLOSED), 9),
        ("duel", solved("duel", up_to="    def play"), 0.5),
        ("duel", solved("duel", NEVER_OVER, "    def is_over"), 2),
        ("duel", solved("duel", NEVER_OVER), 2.5),
        ("game", solved("game", up_to="    def place"), 2),
        ("game", solved("game", ANY_MOVE, "        if self._all_closed") + NO_ENDING, 6.5),
        ("game", solved("game", ANY_MOVE), 10.5),
        ("doubled", solved("doubled", up_to="    def apply"), 0),
        ("doubled", solved("doubled", {"if outcome is None:\n            return None": ""}), 2),
    ],
)
def test_nothing_is_red_after_a_correct_stage(id, code, score):
    assert_nothing_red(LESSONS[id], id, code, score)
