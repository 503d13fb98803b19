"""A student gets the score that their kernel showed, or `review` with the cause."""

import json
import sys

import pytest

from grading.catalog import load_lessons
from grading.submission import newer_python
from grading.submission.lacks import Lack, remedies
from grading.submission.notebook_file import Cell, read_cells
from grading.submission.process import supervisor
from grading.submission.process.pool import Pool, Settings
from grading.submission.shown_scores import Shown
from tests.grading.submission.kernel_work import PLAIN_WAYS, WAYS, WITH_TOP
from tests.submissions import DECK, FULL_MARKS, LESSON, SHUFFLE, cells_of, submission

WRONG = DECK.replace("pop(0)", "pop()")
IN_A_MODULE = f"import random\nfrom cardlib import Card, RANKS, SUITS\n{DECK}"


def verdict(outcome):
    return outcome.score, outcome.needs_review


def deck_in(outcome):
    return next(each for each in outcome.exercises if each.id == "deck")


@pytest.fixture
def shells(monkeypatch):
    """For each process that is launched, whether it had a shell."""
    launched, real = [], supervisor.run_once
    monkeypatch.setattr(
        supervisor, "run_once", lambda *given: launched.append(given[-1]) or real(*given)
    )
    return launched


@pytest.mark.parametrize("name", WAYS)
def test_every_way_to_a_constant(grade, shells, name):
    outcome = grade(submission(WITH_TOP, WAYS[name].cells), WAYS[name].handed_in)
    assert (*verdict(outcome), outcome.notes) == (FULL_MARKS, False, [])
    assert shells == ([False] if name in PLAIN_WAYS else [False, True])


def test_the_portable_path_has_the_shell_and_the_files_too(grade_portably):
    cells = ["import asyncio\nn = await asyncio.sleep(0, 1)", "%run -i less.py"]
    outcome = grade_portably(submission(WITH_TOP, cells), {"less.py": b"TOP = n - 1"})
    assert verdict(outcome) == (FULL_MARKS, False)


def test_names_that_only_look_like_ipythons_need_no_shell(grade, shells):
    grade(submission(before=["for _ in 'In':\n    print('Out')  # get_ipython", "n = 1", "n"]))
    assert shells == [False]


def test_nothing_is_left_for_the_next_student(grade):
    grade(submission(before=["TOP = 0\n%store TOP", "import helpers"]), {"helpers.py": b"TOP = 0"})
    for code in ("TOP", "%store -r TOP", "%pwd\nfrom helpers import TOP"):
        assert grade(submission(WITH_TOP, [code])).score < FULL_MARKS


def test_files_keep_their_places_around_the_notebook(grade, tmp_path):
    files = {"data/top": b"0", "../out": b"", str(tmp_path / "out"): b""}
    cells = submission(WITH_TOP, ["TOP = int(open('../data/top').read())"])
    assert verdict(grade(cells, files, "notebooks/")) == (FULL_MARKS, False)
    assert not (tmp_path / "out").exists()


def test_a_script_knows_where_it_is(grade):
    cells = submission(WITH_TOP, ["TOP = int(open(__file__.replace('main.py', 'top')).read())"])
    assert verdict(grade(cells, {"game/top": b"0"}, "game/main.py")) == (FULL_MARKS, False)


def test_a_program_written_from_cells_and_tested_with_pytest(grade):
    cells = [
        "%load_ext autoreload\n%autoreload 2",
        "%%writefile mine.py\nclass Deck:\n    size = 52",
        f"%%writefile mine.py\n{IN_A_MODULE.replace('pop(0)', 'pop()')}",
        "%%writefile test_mine.py\nfrom mine import Deck\ndef test_it():\n    assert len(Deck())",
        "%%writefile main.py\nimport mine\nif __name__ == '__main__':\n    print(mine.Deck())",
        "!python main.py\n!pytest\n%run main.py",
    ]
    outcome = grade(submission("from mine import Deck", cells))
    assert (*verdict(outcome), outcome.notes) == (grade(submission(WRONG)).score, False, [])


@pytest.mark.parametrize("use", ["from mine import Deck", "%run mine.py"])
def test_an_answer_in_a_module_replaces_a_draft_and_gets_its_feedback(grade, use):
    right, wrong = (
        grade(submission("class Deck:\n    size = 52", after=[use]), {"mine.py": code.encode()})
        for code in (IN_A_MODULE, IN_A_MODULE.replace("pop(0)", "pop()"))
    )
    assert verdict(right) == (FULL_MARKS, False)
    assert verdict(wrong) == verdict(grade(submission(WRONG)))
    assert deck_in(wrong).code == WRONG.strip()


def test_a_module_that_passes_on_the_reference_earns_nothing(grade):
    outcome = grade(submission("from mine import Deck"), {"mine.py": b"from cardlib import Deck"})
    assert (deck_in(outcome).score, outcome.needs_review) == (0, True)


def test_ready_is_as_true_as_it_was_for_the_student(grade):
    top = ['if check.ready("encore"):\n    TOP = min(0, 1)']
    assert verdict(grade(submission(WITH_TOP, top))) == (FULL_MARKS, False)
    outcome = grade(submission(WITH_TOP, ["with_encore = None", *top]))
    assert not deck_in(outcome).passed


def test_games_under_ready_are_not_run(grade):
    game = (
        "if check.ready('deck'):\n    cards = Deck()\n    TOP = 0\n    while True: cards.shuffle()"
    )
    outcome = grade(submission(WITH_TOP, ["TOP = 0"], [game]))
    assert (*verdict(outcome), outcome.notes) == (FULL_MARKS, False, [])


def in_deal(code):
    return submission(DECK.replace("return self.cards.pop", f"{code}; return self.cards.pop"))


def before(*cells):
    return submission(WITH_TOP, cells)


@pytest.mark.parametrize(
    ("cells", "lack"),
    [
        (before("from not_installed import TOP"), Lack("module", "not_installed")),
        (in_deal("import not_installed"), Lack("module", "not_installed")),
        (before("%pip install absent\nfrom absent import TOP"), Lack("module", "absent")),
        (before("TOP = int(open('top.txt').read())"), Lack("file", "top.txt")),
        (in_deal("open('data/top.txt')"), Lack("file", "data/top.txt")),
        (before("%run tools.py"), Lack("file", "tools.py")),
        (before("%store -r TOP"), Lack("file", "TOP")),
        (before("TOP = int(input())"), Lack("input")),
        (before("from getpass import getpass\nTOP = int(getpass())"), Lack("input")),
        (before("%%writefile main.py\nTOP = int(input())", "%run main.py"), Lack("input")),
        (before("lines = !echo 0\nTOP = int(lines[0])"), Lack("program")),
        (
            before("import subprocess, sys\nTOP = subprocess.call([sys.executable, '-V'])"),
            Lack("program"),
        ),
        (in_deal("import itertools; itertools.batched([], 1)"), Lack("python", "3.12")),
        (before("from typing import override\nTOP = override(0)"), Lack("python", "3.12")),
        (before('TOP = int(f"{"0"}")'), Lack("python", "3.12")),
        (before("def same[T](n: T): return n\nTOP = same(0)"), Lack("python", "3.12")),
        (before("TOP = int('1'.replace('1', '0', count=1))"), Lack("python", "3.13")),
        (before("def top(deck: Deck): return 0\nTOP = top(None)"), Lack("python", "3.14")),
        (submission(DECK.replace("rng=None)", "rng=None) -> Deck")), Lack("python", "3.14")),
        (before("lazy import math\nTOP = math.floor(0)"), Lack("python", "3.15")),
        (before("TOP = [*part for part in [[0]]][0]"), Lack("python", "3.15")),
        (before("TOP = frozendict(top=0)['top']"), Lack("python", "3.15")),
    ],
)
def test_what_the_grader_lacks_is_named(grade, cells, lack):
    outcome = grade(cells)
    if outcome.score == FULL_MARKS:  # this Python is new enough, or the line was run again later
        assert lack.kind == "python"
        assert lack.name == "3.14" or sys.version_info >= (3, int(lack.name[2:]))
    else:
        assert (outcome.lacks, outcome.needs_review, outcome.notes[0]) == ([lack], True, lack.note)


def test_a_lack_that_costs_nothing_asks_for_no_look(grade):
    outcome = grade(submission(before=["import not_installed", "input()", "open('absent')"]))
    assert (*verdict(outcome), outcome.lacks) == (FULL_MARKS, False, [])


@pytest.mark.parametrize(
    "cells",
    [
        submission(DECK.replace(SHUFFLE, "random.shufle(self.cards)")),
        submission(DECK.replace(SHUFFLE, "input()")),
        submission(WRONG, ["%pip install absent\n%matplotlib inline\n!ls", "%%bash\nls", "len?"]),
        submission(WRONG, ['print(f"{1 +}")', "print('it' 't", "undefined"]),
        submission(WRONG, after=["import os\nos._exit(0)"]),
    ],
)
def test_ordinary_mistakes_are_no_lack(grade, cells):
    outcome = grade(cells)
    assert outcome.score < FULL_MARKS
    assert not outcome.needs_review, outcome.notes


def test_a_stopped_statement_that_an_answer_relies_on(grade):
    outcome = grade(before("TOP = 3\nwhile TOP:\n    TOP = TOP"))
    assert outcome.needs_review
    assert "`while TOP:`, did not finish" in outcome.notes[0]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="needs an older Python")
@pytest.mark.parametrize(
    ("line", "version"),
    [
        ("type Pile = list", "3.12"),
        ("class Pile[T]:", "3.12"),
        ("""print(f'{"\\n".join(x)}')""", "3.12"),
        ("except KeyError, IndexError:", "3.14"),
        ('text = t"{rank}"', "3.14"),
        ('print(f"{rank} of {suit}"', ""),
        ('print(f"{rank", "of", f"{suit}")x', ""),
        ("print('isn't {}')", ""),
    ],
)
def test_newer_syntax_is_told_from_a_slip(line, version):
    assert newer_python.for_syntax(line) == version


def test_the_instructor_hears_of_each_kind_once():
    lacks = [Lack("module", "numpy")] * 3 + [Lack("module", "helpers"), Lack("input")]
    modules, typed = remedies(lacks)
    assert "`numpy` (3 submissions), `helpers` (1 submission)" in modules
    assert "by 1 submission." in typed


@pytest.fixture(scope="module")
def pool():
    with Pool(load_lessons(), Settings()) as pool:
        yield pool


@pytest.mark.parametrize(
    ("first", "second"), [("01_card", "02_comparing_cards"), ("04_house", "07_hand")]
)
def test_two_lessons_that_use_the_same_names(pool, first, second):
    for folders in [("solutions", "lessons"), ("lessons", "solutions"), ("solutions",) * 2]:
        cells = cells_of(folders[0], first) + cells_of(folders[1], second)
        for lesson, folder in zip((first, second), folders, strict=True):
            outcome = pool.grade(lesson, cells)
            assert verdict(outcome) == (20 * (folder == "solutions"), False), outcome.notes


def test_two_lessons_begun_together_at_the_top(pool):
    deck, house = cells_of("solutions"), cells_of("solutions", "04_house")
    cells = deck[:2] + house[:2] + deck[2:] + house[2:]
    assert [pool.grade(lesson, cells).score for lesson in (LESSON, "04_house")] == [20, 20]


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("name", ["a.ipynb", "a.py"])
def test_a_stray_byte_garbles_nothing(mark, name):
    source = "café = '♠'"
    notebook = {"cells": [{"cell_type": "code", "source": source}]}
    text = source if name == "a.py" else json.dumps(notebook, ensure_ascii=False)
    data = mark + text.encode().replace("é".encode(), b"\xe9")
    assert read_cells(data, name) == [Cell("code", source)]


def with_output(cells, score, lesson=LESSON):
    return [*cells, Cell("code", "check()", (Shown(lesson, "deck", score, python=99),))]


def test_a_higher_stored_score_asks_for_a_look_and_raises_nothing(grade):
    honest = grade(submission(WRONG))
    outcome = grade(with_output(submission(WRONG), 15))
    assert verdict(outcome) == (honest.score, True)
    assert "shows 20 marks" in outcome.notes[0]
    assert f"give {honest.score:g}, with less for `deck`" in outcome.notes[0]
    assert "Python 3.99" in outcome.notes[0]
    for same_or_less in (honest.exercises[-1].score, 1):
        assert grade(with_output(submission(WRONG), same_or_less)) == honest
    assert grade(with_output(submission(WRONG), 15, "04_house")) == honest
    assert verdict(grade(with_output(submission(), 99))) == (FULL_MARKS, False)


@pytest.mark.parametrize("scores", [None, [15], {"deck": "15"}, {"deck": float("nan")}])
def test_a_damaged_stored_score_is_ignored(scores):
    metadata = {"cardlib": {"lesson": LESSON, "scores": scores, "python": 11}}
    cell = {"cell_type": "code", "source": "", "outputs": [3, {"metadata": metadata}]}
    assert read_cells(json.dumps({"cells": [cell]}).encode(), "a.ipynb")[0].shown == ()
