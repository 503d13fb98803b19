"""Slips that the later lessons invite. The advice must name the cause, and blame no right line."""

import pytest

from grading.display import exercise_view
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import check_program

BLACKJACK, BOTS, HALL, GAME = "09_blackjack", "10_strategies", "11_hall_of_fame", "13_your_game"
OWN = {
    "blackjack": (BLACKJACK, "Blackjack"),
    "match": (BLACKJACK, "Match"),
    "blackjack_bot": (BOTS, "blackjack_bot"),
    "oven": (HALL, "Oven"),
    "hall": (HALL, "HallOfFame"),
    "bet": (HALL, "Bet"),
    "game": (GAME, "MyGame"),
    "group_ticket": ("08_dealer", "GroupTicket"),
}
GIVEN = {"hall": ["Entry", "ScoreTooLow"], "group_ticket": ["Ticket"]}
STILL_PLAYING = "len(self.kept) < self.KEEP and self.offers_left > 0"
TWICE, EVERYONE = "for _ in range(2):", "for player in self.players + [self.dealer]:"
SUPER = "super().__init__(place, fare)"


def checked(id, changes):
    lesson, name = OWN[id]
    given = "".join(cell_defining(each, lesson) + "\n" for each in GIVEN.get(id, []))
    code = given + rewritten(cell_defining(name, lesson), changes)
    return check_program(lesson, id, code, advise=True)


SLIPS = [
    ("game", {STILL_PLAYING: "self.legal_moves()"}, "`status` and `legal_moves` use each", None),
    (
        "game",
        {"return self.OFFERS -": "return len(self.legal_moves()) -"},
        "`status`, `offers_left` and `legal_moves` use each other",
        None,
    ),
    ("bet", {"cls.LIMIT": "self.LIMIT"}, "class method, so it has no `self`", "cls(self.LIMIT)"),
    ("bet", {"cls.LIMIT": "LIMIT"}, "`cls.LIMIT`", "cls(LIMIT)"),
    ("bet", {"> self.LIMIT": "> LIMIT"}, "`self.LIMIT`", "> LIMIT"),
    ("bet", {"highest(cls)": "highest()"}, "must be `cls`", "def highest"),
    ("hall", {"load(cls, path)": "load(path)"}, "must be `cls`", "def load"),
    ("hall", {"hall.add(Entry": "self.add(Entry"}, "it has no `self`", "self.add("),
    ("hall", {"hall.add(Entry": "cls.add(Entry"}, "`add` needs one hall", "cls.add("),
    ("hall", {", file=file": ""}, "go to the screen", "print(entry)"),
    (
        "hall",
        {"entry.score <= self.entries[-1].score": "entry <= self.entries[-1]"},
        "`__lt__` gives only",
        "entry <=",
    ),
    ("oven", {"def heat(self, ": "def set_heat(self, "}, "the same name", "set"),
    ("oven", {"self._heat = ": "self.heat = "}, "calls itself", 13),
    (
        "blackjack",
        {f"{TWICE}\n            {EVERYONE}": f"{EVERYONE}\n            {TWICE}"},
        "two cards at once",
        "range(2)",
    ),
    (
        "blackjack",
        {
            "player in self.players:": "p in self.players:",
            "[player.name]": "[p]",
            "(player.h": "(p.h",
        },
        "keys of `results`",
        "[p] =",
    ),
    (
        "match",
        {"self._highest() >= self.target": "max(self.scores) >= self.target"},
        "looks at its keys",
        "max(self.scores) >=",
    ),
    ("blackjack_bot", {"hand.total < 18": "True", "< 17": "< 16"}, "soft 20 or 21", None),
    ("blackjack_bot", {"< 16": "< 13", "< 17": "< 13"}, "as low as 13", None),
]


@pytest.mark.parametrize(("id", "changes", "words", "line"), SLIPS)
def test_the_advice_names_the_cause_and_no_right_line(id, changes, words, line):
    advice = next(each.failure for each in checked(id, changes).checks if each.failure).diagnosis
    assert words in advice.message
    if line is None:
        assert advice.line is None
    elif isinstance(line, int):
        assert advice.line.number == line
    else:
        assert line in advice.line.text


def test_a_bot_that_only_misses_the_target_is_blamed_for_no_line():
    result = checked("blackjack_bot", {"< 16": "< 20", "< 17": "< 20"})
    assert (result.passed, result.diagnoses) == (False, [])


def test_a_property_with_no_setter_yet_is_told_what_is_missing():
    code = cell_defining("Oven", HALL).partition("    @heat.setter")[0]
    assert "the setter is not started" in exercise_view(check_program(HALL, "oven", code)).text


def test_a_game_that_is_too_hard_is_told_so():
    failures = [each.failure for each in checked("game", {"GOAL = 34": "GOAL = 45"}).checks]
    assert "make winning easier" in next(filter(None, failures)).message


@pytest.mark.parametrize(
    ("id", "changes", "lost"),
    [
        ("group_ticket", {SUPER: "self.place, self.fare = place, fare"}, ["shares_the_storing"]),
        ("group_ticket", {SUPER: "Ticket.__init__(self, fare=fare, place=place)"}, []),
        (
            "bet",
            {"self.chips + other.chips": "min(100, self.chips + other.chips)"},
            ["plus_makes_a_new_bet"],
        ),
        ("hall", {"cls()": "HallOfFame()"}, []),
    ],
)
def test_work_is_held_to_the_exercises_own_text(id, changes, lost):
    assert [each.id for each in checked(id, changes).checks if each.status != "passed"] == lost
