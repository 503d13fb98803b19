"""Made-up answers to the homework of lessons 01 to 03, and their builds stage by stage."""

import pytest

from tests.lesson_cells import cell_defining, rewritten
from tests.programs import assert_full_marks, assert_nothing_red, check_program, exercise_named

LESSONS = {
    **dict.fromkeys(["scoreboard", "pawn"], "01_card"),
    **dict.fromkeys(["room", "version", "card"], "02_comparing_cards"),
    **dict.fromkeys(["team", "history", "deck"], "03_deck"),
}


def solved(id, changes=None, up_to=None):
    code = cell_defining(exercise_named(LESSONS[id], id).answer, LESSONS[id])
    return rewritten(code.partition(up_to)[0] if up_to else code, changes or {})


ODD_STYLES = {
    "scoreboard": [
        solved("scoreboard", {"= self.score + ": "+= ", "__str__": "__repr__"}),
        solved(
            "scoreboard", {'f"{self.name}: {self.score}"': '"%s: %d" % (self.name, self.score)'}
        ),
    ],
    "pawn": [
        """
from dataclasses import dataclass
@dataclass(slots=True)
class Pawn:
    colour: str
    square: int = 1
    def move(me, n):
        me.square = min(30, me.square + n)
        return me
    def is_home(me): return me.square >= 30
    def __repr__(me): return me.colour + " pawn on square " + str(me.square)
""",
        """
class Pawn:
    walked = 0
    def __init__(self, c): self.colour = c
    square = property(lambda self: min(1 + self.walked, 30))
    def move(self, steps):
        for _ in range(steps): self.walked += 1
    def is_home(self):
        if self.square == 30: return True
        else: return False
    def __str__(self): return "{} pawn on square {}".format(self.colour, self.square)
""",
    ],
    "room": [
        "from collections import namedtuple\nRoom = namedtuple('Room', 'floor number')",
        solved(
            "room", {"NotImplemented": "False", "hash((self.floor, self.number))": "self.floor"}
        ),
    ],
    "version": [
        """
from dataclasses import dataclass
@dataclass(frozen=True, order=True)
class Version:
    major: int
    minor: int
    def __post_init__(self):
        if min(self.major, self.minor) < 0: raise ValueError
""",
        """
class Version:
    def __init__(self, a, b):
        self.major, self.minor = a, b
        self.validate()
    def validate(self):
        for n in self.major, self.minor:
            if not n >= 0: raise ValueError(n)
    def __eq__(self, o): return type(o) is Version and vars(self) == vars(o)
    def __hash__(self): return hash(f"{self.major}.{self.minor}")
    def __gt__(self, o):
        return self.minor > o.minor if self.major == o.major else self.major > o.major
""",
    ],
    "team": [
        solved("team", {"names=None": "names=()", "return iter(": "yield from ("}),
        solved("team", {"names=None": "names=frozenset()", "list(names)": "[*names]"}),
    ],
    "history": [
        """
from collections import deque
class History(deque):
    def __init__(self, limit): super().__init__(maxlen=limit)
    def add(self, move): self.append(move)
""",
        """
class History:
    def __init__(self, n): self._n, self._all = n, ()
    def add(self, move): self._all += (move,)
    def __getitem__(self, i): return self._all[-self._n:][i]
    def __len__(self): return min(self._n, len(self._all))
""",
    ],
}


@pytest.mark.parametrize(("id", "code"), [(id, c) for id, all in ODD_STYLES.items() for c in all])
def test_odd_styles_get_full_marks(id, code):
    assert_full_marks(LESSONS[id], id, code)


@pytest.mark.parametrize(
    ("id", "changes", "failed"),
    [
        ("scoreboard", {"self.score + amount": "self.score + 5"}, ["adds_up"]),
        ("scoreboard", {"{self.score}": "0"}, ["as_text"]),
        ("pawn", {"> 30": "> 31"}, ["moves"]),
        ("pawn", {"== 30": ">= 29"}, ["knows_when_home"]),
        ("pawn", {"{self.colour}": "red"}, ["as_text"]),
        ("room", {"self.floor == other.floor and ": ""}, ["equal_rooms"]),
        ("room", {"== other.number": "<= other.number"}, ["equal_rooms"]),
        ("room", {"hash((self.floor, self.number))": "id(self)"}, ["fits_in_a_set"]),
        ("version", {"or minor": "and minor"}, ["starts"]),
        ("version", {"self.minor == ": "self.minor is "}, ["equal_versions"]),
        ("version", {") < (": ") <= ("}, ["older_first"]),
        (
            "version",
            {
                "(self.major, self.minor) <": "self.major + self.minor / 100 <",
                "(other.major, other.minor)": "other.major + other.minor / 100",
            },
            ["older_first"],
        ),
        (
            "team",
            {"names=None": "names=[]", "list(names)": "list(names) if names else names"},
            ["own_names"],
        ),
        ("team", {"names=None": "names=[]"}, ["own_names"]),
        ("team", {"names=None": "names=list()"}, ["own_names"]),
        ("history", {"> self.limit": "> 3"}, ["forgets_the_oldest"]),
        ("history", {"> self.limit": ">= self.limit"}, ["forgets_the_oldest"]),
        (
            "history",
            {"iter(self.moves)": "reversed(self.moves)"},
            ["oldest_first", "forgets_the_oldest"],
        ),
    ],
)
def test_one_slip_costs_only_its_own_checks(id, changes, failed):
    result = check_program(LESSONS[id], id, solved(id, changes))
    assert [check.id for check in result.checks if check.status == "failed"] == failed


NO_JOKERS = {'if jokers:\n                    self.cards.append(Card("joker", suit))': "# jokers"}
DECK = solved("deck")
ONLY_GIVEN = DECK[: DECK.index("if cards")] + DECK[DECK.index("self.cards = list") :]
NO_VALIDATE = {"self.validate()": "...  # validate will raise"}


@pytest.mark.parametrize(
    ("id", "code", "score"),
    [
        ("pawn", solved("pawn", up_to="    def move"), 1),
        ("pawn", solved("pawn", up_to="    def is_home"), 2),
        ("pawn", solved("pawn", up_to="    def __str__"), 3),
        ("version", solved("version", up_to="    def __eq__"), 1),
        ("version", solved("version", up_to="    def __hash__"), 2),
        ("version", solved("version", up_to="    def __lt__"), 3),
        ("history", solved("history", up_to="    def add"), 0),
        ("history", solved("history", {"if len(self.moves) > self.limit:\n            ": "# "}), 2),
        ("card", solved("card", NO_VALIDATE, "    def __hash__"), 3),
        ("card", solved("card", NO_VALIDATE, "    def validate"), 10),
        ("deck", ONLY_GIVEN.partition("    def __iter__")[0], 3),
        ("deck", ONLY_GIVEN.partition("    def deal")[0], 5),
        ("deck", ONLY_GIVEN, 10),
        ("deck", solved("deck", NO_JOKERS, "    def deal"), 6),
        ("deck", solved("deck", up_to="    def shuffle"), 10),
    ],
)
def test_nothing_is_red_after_a_correct_stage(id, code, score):
    assert_nothing_red(LESSONS[id], id, code, score)
