"""Made-up answers to lesson 11, and proof that its checks leave the student's file alone."""

import builtins
import tempfile
from functools import wraps
from pathlib import Path

import pytest

from grading.checking.trial import CheckSettings
from grading.diagnosis.evaluate import Evaluation
from tests.lesson_cells import cell_defining, rewritten, wrong_program
from tests.programs import (
    assert_full_marks,
    assert_nothing_red,
    check_program,
    code_cells,
    exercise_named,
    workspace_of,
)

NAME = "11_hall_of_fame"
HALL = cell_defining("HallOfFame", NAME)
MINE = "200 Me\n"


def program(id, answer):
    return wrong_program(NAME, exercise_named(NAME, id).answer, answer)


def failed(id, answer):
    result = check_program(NAME, id, program(id, answer))
    return [check.id for check in result.checks if check.status != "passed"]


ODD_STYLES = {
    "oven": [
        """
class Oven:
    __slots__ = ("__heat",)
    def __init__(self, heat): self.set(heat)
    def set(self, value):
        if value not in range(251): raise TooHot
        self.__heat = value
    heat = property(lambda self: self.__heat, set)
class TooHot(ValueError): pass
""",
        """
class Oven:
    def __init__(self, heat): self.heat = heat
    def __setattr__(self, name, value):
        if not 0 <= value <= 250: raise ValueError(value)
        super().__setattr__(name, value)
""",
    ],
    "too_low": [
        "class Refused(ValueError): pass\nclass ScoreTooLow(Refused):\n    'Too low.'\n    pass",
        'class ScoreTooLow(ValueError):\n    """Low."""\n'
        "    def __init__(self, needed=0): super().__init__(f'You need {needed}')",
    ],
    "hall": [
        '''
import bisect, contextlib
class HallOfFame:
    """Best first."""
    SIZE: int = 10
    def __init__(self, entries=()):
        self._best = []
        for each in entries:
            with contextlib.suppress(ScoreTooLow): self.add(each)
    entries = property(lambda self: tuple(self._best))
    def add(self, entry):
        "Add one."
        place = bisect.bisect_right([-each.score for each in self._best], -entry.score)
        if place >= type(self).SIZE: raise ScoreTooLow
        self._best.insert(place, entry)
        del self._best[type(self).SIZE:]
        return place + 1
    def __add__(self, other): return type(self)(self.entries + other.entries)
    def save(self, path): Path(path).write_text("\\n".join(map(str, self.entries)))
    @staticmethod
    def load(path):
        if not Path(path).exists(): return HallOfFame()
        return HallOfFame(map(Entry.from_line, Path(path).read_text().splitlines()))
''',
        '''
import os, tempfile
from dataclasses import field
@dataclass
class HallOfFame:
    """Best first."""
    entries: list = field(default_factory=list)
    SIZE = 10
    def add(self, new):
        """Add one."""
        best = sorted([*self.entries, new], key=lambda each: -each.score)[:self.SIZE]
        if not any(each is new for each in best): raise ScoreTooLow("no")
        self.entries = best
    def __add__(self, other):
        return HallOfFame(sorted(self.entries + other.entries, reverse=True)[:self.SIZE])
    def save(self, path):
        handle, draft = tempfile.mkstemp()
        with os.fdopen(handle, "w") as file: file.writelines(f"{e}\\n" for e in self.entries)
        os.replace(draft, path)
    @classmethod
    def load(cls, path):
        try: file = open(path)
        except OSError: return cls()
        with file: return cls([Entry.from_line(line) for line in file])
''',
        {'open(path, "w"': 'open(file=path, mode="w"'},
    ],
    "record": [{"@classmethod": "@staticmethod", "(cls, ": "(", "return cls": "return Record"}],
    "bet": [
        {"self.LIMIT:": "Bet.LIMIT:", "cls(cls.LIMIT)": "Bet(Bet.LIMIT)"},
        """
@dataclass
class Bet:
    chips: int
    LIMIT = 100
    def __setattr__(self, name, n):
        if n not in range(1, 101): raise ValueError
        vars(self)[name] = n
    highest = classmethod(lambda cls: cls(100))
    __add__ = lambda a, b: Bet(a.chips + b.chips)
""",
    ],
}


@pytest.mark.parametrize(
    ("id", "answer"), [(id, answer) for id, answers in ODD_STYLES.items() for answer in answers]
)
def test_odd_styles_keep_full_marks(id, answer):
    assert_full_marks(NAME, id, program(id, answer))


def test_a_stage_that_is_not_begun_is_never_red():
    refusal = HALL[
        HALL.index("        if len(self.entries) ==") : HALL.index("        self.entries.a")
    ]
    limit = HALL[HALL.index("        if len(self.entries) >") : HALL.index("    def __add__")]
    up_to_add = HALL.partition("    def __add__")[0]
    no_try = {
        "        try:\n            with": "        for _ in [1]:\n            with",
        "        except FileNotFoundError:\n            pass\n": "",
    }
    for code, score in [
        (rewritten(up_to_add, {refusal: "", limit: "", "SIZE = 10": ""}), 4),
        (rewritten(up_to_add, {refusal: ""}), 6),
        (up_to_add, 7),
        (HALL.partition("    def save")[0], 9),
        (HALL.partition("    @classmethod")[0], 10),
        (rewritten(HALL, no_try), 11),
    ]:
        assert_nothing_red(NAME, "hall", program("hall", code), score)
    plain_bet = "class Bet:\n    def __init__(self, chips):\n        self.chips = chips"
    assert_nothing_red(NAME, "bet", plain_bet, 0)


@pytest.mark.parametrize(
    ("id", "changes", "check"),
    [
        ("hall", {'"""The best scores, with the highest first."""': ""}, "has_docstrings"),
        ("hall", {"entry.score <=": "entry.score <"}, "refuses_a_low_score"),
        ("hall", {"raise ScoreTooLow(": "return print("}, "refuses_a_low_score"),
        ("hall", {"append(entry)": "insert(0, entry)"}, "earlier_wins_a_tie"),
        (
            "hall",
            {"both = HallOfFame()": "both = self", "self.entries + ": ""},
            "plus_changes_neither",
        ),
        (
            "hall",
            {"except ScoreTooLow": "except OSError"},
            "plus_keeps_the_best",
        ),
        ("hall", {", file=file": ""}, "saves_lines"),
        (
            "hall",
            {"from_line(line))": "from_line(line))\n                    break"},
            "loads_lines",
        ),
        ("oven", {"> 250": ">= 250"}, "guards_heat"),
        ("oven", {"        if heat": "        self._heat = heat\n        if heat"}, "guards_heat"),
        ("bet", {"< 1": "< 0"}, "guards_chips"),
        ("bet", {"cls(cls.LIMIT)": "cls.LIMIT"}, "highest_bet"),
        ("bet", {"return Bet(": "return ("}, "plus_makes_a_new_bet"),
    ],
)
def test_one_fault_fails_one_check(id, changes, check):
    assert failed(id, changes) == [check]


@pytest.mark.parametrize(
    ("careless", "before"),
    [
        ('open("my_top_ten.txt", "w")', 'with open(path, "w"'),
        ('open("my_top_ten.txt", "w")', "self.entries.append("),
        ('open(MINE, "w")', 'with open(path, "w"'),
        ('open(file=MINE, mode="w")', "self.entries.append("),
        ('Path(MINE).write_text("")', "self.entries.append("),
        ("Path(MINE).unlink()", "self.entries.append("),
    ],
)
def test_no_check_changes_the_students_own_file(careless, before, tmp_path, monkeypatch):
    mine = tmp_path / "my_top_ten.txt"
    mine.write_text(MINE)
    monkeypatch.chdir(tmp_path)
    code = program("hall", {before: f"{careless}\n        {before}", ", file=file": ""})
    workspace = workspace_of(code_cells("solutions", NAME)[0], code)
    real_open, temporary = builtins.open, tempfile.gettempdir()
    notebooks_open = wraps(real_open)(lambda *given, **named: real_open(*given, **named))
    workspace.names.update(MINE=str(mine), open=notebooks_open)

    evaluation = Evaluation(exercise_named(NAME, "hall"), workspace, CheckSettings())
    assert not evaluation.advise(evaluation.run()).passed

    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], MINE)
    assert (Path.cwd(), tempfile.gettempdir()) == (tmp_path, temporary)
    assert (workspace.names["open"], builtins.open) == (notebooks_open, real_open)


def test_the_tutor_finds_a_line_after_another_cell_has_left_a_file_behind():
    code = program("hall", {"pop()": "pop(0)"}) + "\nimport os\nwith open(os.devnull) as file: pass"
    result = check_program(NAME, "hall", code, advise=True)
    failure = next(check.failure for check in result.checks if check.failure)
    assert failure.diagnosis.line.text == "self.entries.pop(0)"
