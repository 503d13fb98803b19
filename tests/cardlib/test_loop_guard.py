import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardlib import Deck, loop_guard
from cardlib.loop_guard import (
    EndlessLoop,
    LoopGuard,
    is_student_frame,
    student_lines,
    treat_as_library,
)

SPIN = "def spin():\n    while True:\n        pass\n"
ENDLESS = {
    "one line": "while True: pass",
    "one line in a function": "def f():\n    while True: pass\nf()",
    "one line that continues": "while True: continue",
    "one line with a test": "n = 1\nwhile n: pass",
    "one line of for": "import itertools\nfor _ in itertools.count(): pass",
    "two lines": "while True:\n    pass",
    "comprehension": "import itertools\n[0 for n in itertools.count() if n < 0]",
    "generator": "def g():\n    while True: yield 0\nsum(g())",
    "generator expression": "import itertools\nany(n < 0 for n in itertools.count())",
    "generator that swallows": (
        "def g():\n    while True:\n        try:\n            yield 0\n"
        "        except:\n            pass\nsum(g())"
    ),
    "lambda": "sum(iter(lambda: 0, 1))",
    "branching recursion": "def f(n):\n    return n and f(n - 1) + f(n - 1)\nf(200)",
    "recursion that swallows": (
        "def f(n):\n    try:\n        n and f(n - 1)\n    except:\n        pass\n"
        "    n and f(n - 1)\nf(200)"
    ),
    "loop after a RecursionError": (
        "def f(): f()\ntry: f()\nexcept RecursionError: pass\nwhile True: pass"
    ),
    "loop that retries a recursion": "def f(): f()\nwhile True:\n    try: f()\n    except: pass",
    "library calls": "from cardlib import Deck\nwhile True: Deck()",
    "except Exception": SPIN + "while True:\n    try: spin()\n    except Exception: pass",
    "bare except": SPIN + "while True:\n    try: spin()\n    except: pass",
    "bare except round a loop": (
        "while True:\n    try:\n        while True: pass\n    except:\n        continue"
    ),
    "except BaseException": SPIN + "while True:\n    try: spin()\n    except BaseException: pass",
    "error kept": (
        SPIN + "kept = []\nwhile True:\n    try: spin()\n"
        "    except BaseException as error: kept.append(error)"
    ),
    "suppress": (
        SPIN + "from contextlib import suppress\nwhile True:\n"
        "    with suppress(BaseException): spin()"
    ),
    "loop in except": SPIN + "try: spin()\nexcept: spin()",
    "loop in finally": SPIN + "try: spin()\nfinally:\n    while True: pass",
    "finally continues": SPIN + "while True:\n    try: spin()\n    finally: continue",
}
RUN_GUARDED = """
import sys
from cardlib.loop_guard import EndlessLoop, LoopGuard
try:
    with LoopGuard(seconds=0.02) as guard:
        exec(sys.argv[1], {})
except EndlessLoop:
    print("stopped", guard.tripped, sys.gettrace())
"""


def run(source, **names):
    exec(compile(source, "<cell>", "exec"), names)
    return names


@pytest.mark.parametrize("source", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped(source):
    # In its own process, so that a miss fails this test and does not hang the rest.
    result = subprocess.run(
        [sys.executable, "-c", RUN_GUARDED, source],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert result.stdout == "stopped True None\n", result.stderr


def test_code_that_ends_is_left_alone():
    with LoopGuard(seconds=30) as guard:
        names = run("total = sum(n for n in range(1000))")
    assert (names["total"], guard.tripped) == (499500, False)


def test_a_line_budget_stops_at_the_same_place_every_time():
    seen = []
    with pytest.raises(EndlessLoop), LoopGuard(seconds=30, lines=20):
        run("for n in range(999):\n    seen.append(n)", seen=seen)
    assert seen == list(range(9))  # two of the lines are in run()


def test_library_lines_are_not_counted():
    with LoopGuard(seconds=30, lines=10) as guard:
        run("Deck().shuffle()", Deck=Deck)
    assert not guard.tripped


def test_waiting_is_stopped_by_the_wall_clock(monkeypatch):
    monkeypatch.setattr(loop_guard, "_cpu_time", lambda: 0.0)
    with pytest.raises(EndlessLoop), LoopGuard(seconds=0.001):
        run("import time\nfor _ in range(999):\n    time.sleep(0.01)")


def test_cleanup_still_runs_and_the_loop_gets_the_blame():
    log = []
    source = (
        "from contextlib import ExitStack\ntry:\n    with ExitStack() as stack:\n"
        "        stack.callback(log.append, 'with')\n"
        "        for _ in range(9999):\n            pass\n"
        "finally:\n    log.append('finally')"
    )
    with pytest.raises(EndlessLoop) as caught, LoopGuard(seconds=30, lines=200):
        run(source, log=log)
    assert log == ["with", "finally"]
    assert student_lines(caught.tb)[-1][1] in (5, 6)


def test_runaway_recursion_stays_a_recursion_error():
    before = sys.gettrace()
    with pytest.raises(RecursionError), LoopGuard(seconds=30):
        run("def f():\n    f()\nf()")
    assert sys.gettrace() is before


@pytest.mark.parametrize("source", ["pass", "1 / 0", "for _ in range(9999): pass"])
def test_the_outer_tracer_is_restored(source):
    def outer(frame, event, argument):
        return None

    before = sys.gettrace()
    sys.settrace(outer)
    try:
        with LoopGuard(seconds=30, lines=100):
            run(source)
    except (ZeroDivisionError, EndlessLoop):
        pass
    finally:
        after = sys.gettrace()
        sys.settrace(before)
    assert after is outer


def test_an_outer_guard_works_after_an_inner_one_has_tripped():
    source = (
        "try:\n    with LoopGuard(30, 10):\n        run('for _ in range(9999): pass')\n"
        "except EndlessLoop:\n    log.append('inner')\nfor _ in range(9999): pass"
    )
    log = []
    with pytest.raises(EndlessLoop), LoopGuard(seconds=30, lines=500) as outer:
        run(source, LoopGuard=LoopGuard, EndlessLoop=EndlessLoop, run=run, log=log)
    assert (log, outer.tripped) == (["inner"], True)


def test_a_generator_that_outlives_the_guard_runs_freely():
    with LoopGuard(seconds=30, lines=20):
        numbers = run("numbers = (n for n in range(999))\nnext(numbers)")["numbers"]
    assert len(list(numbers)) == 998


def test_on_call_hears_of_student_and_library_calls():
    heard = []
    with LoopGuard(seconds=30, on_call=lambda frame: heard.append(frame.f_code.co_name)):
        run("def mine():\n    deck.deal()\nmine()", deck=Deck())
    assert heard[heard.index("mine") + 1] == "deal"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ({}, True),
        ({"__file__": "homework.py"}, True),
        ({"__file__": json.__file__}, False),
        ({"__file__": str(Path("env", "site-packages", "other.py"))}, False),
        ({"__file__": loop_guard.__file__}, False),
    ],
)
def test_whose_frame_it_is(names, expected):
    frame = run("import sys\nframe = sys._getframe()", **names)["frame"]
    assert is_student_frame(frame) is expected


def test_a_file_can_be_declared_library(tmp_path):
    path = str(tmp_path / "checks.py")
    frame = run("import sys\nframe = sys._getframe()", __file__=path)["frame"]
    assert is_student_frame(frame)
    treat_as_library(path)
    assert not is_student_frame(frame)


def test_student_lines_leave_out_the_library():
    with pytest.raises(IndexError) as caught:
        run("def f():\n    Deck([]).deal()\nf()", Deck=Deck)
    lines = student_lines(caught.tb)
    assert [line for frame, line in lines if frame.f_code.co_filename == "<cell>"] == [3, 2]
    assert "deal" not in [frame.f_code.co_name for frame, _ in lines]


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n try:\n  int('x')\n except ValueError:\n  pass",
        "import io\nwhile 1:\n try:\n  with io.StringIO():\n   1 / 0\n except Exception:\n  pass",
        "import io\ndef f():\n with io.StringIO():\n  f()\nf()",
    ],
)
def test_no_error_is_left_behind_wherever_the_code_is_stopped(code):
    for lines in range(400, 412):
        with pytest.raises(EndlessLoop), LoopGuard(lines=lines):
            exec(code, {})
        assert sys.exception() is None


COLLECTS_AT_THE_LIMIT = """
import gc
from cardlib.loop_guard import LoopGuard

class Deep:
    def __init__(self):
        Deep()

def from_depth(depth):
    if depth:
        return from_depth(depth - 1)
    try:
        with LoopGuard():
            Deep()
    except RecursionError:
        pass

gc.callbacks.append(lambda phase, info: None)
for threshold in range(1, 8):
    gc.set_threshold(threshold, 1000, 1000)
    for depth in range(12):
        from_depth(depth)
"""


def test_python_survives_a_collection_at_the_end_of_a_runaway_recursion():
    command = [sys.executable, "-X", "dev", "-c", COLLECTS_AT_THE_LIMIT]
    assert subprocess.run(command, capture_output=True).returncode == 0
