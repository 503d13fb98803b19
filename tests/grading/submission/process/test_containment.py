"""What a student's code cannot do. Every target is a scratch file or a listener of the test's."""

import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from grading.classroom.raw_scores import grade_paths
from grading.submission.process.pool import Settings
from tests.submissions import DECK, FULL_MARKS, submission, write_notebook

WRONG = DECK.replace("self.cards.pop(0)", "self.cards[0]")


@pytest.fixture(scope="module")
def sandboxed(tmp_path_factory):
    notebook = write_notebook(tmp_path_factory.mktemp("one") / "ana.ipynb", submission())
    notices = grade_paths([notebook], Settings()).notices
    if notices and not os.environ.get("CI"):
        pytest.skip(notices[0])
    assert notices == []


def error_from(grade, code):
    outcome = grade(submission(before=[code]))
    assert outcome.score == FULL_MARKS
    return " ".join(outcome.notes)


@pytest.mark.skipif(sys.platform != "linux", reason="these are the Linux guards")
@pytest.mark.usefixtures("sandboxed")
class TestOnLinux:
    def test_the_system_holds_code_that_goes_round_python(self, grade, tmp_path):
        grades = tmp_path / "grades.csv"
        grades.write_text("ana,3")
        before, path = grades.stat(), bytes(grades)
        calls = [f"open({path}, 0)", f"unlink({path})", f"chmod({path}, 0)", f"truncate({path}, 0)"]
        calls += [f"utime({path}, None)", "socket(2, 1, 0)", "fork()"]
        code = f"import ctypes\nc = ctypes.CDLL(None)\nraise Exception([c.{', c.'.join(calls)}])"
        assert f"Exception: {[-1] * len(calls)}" in error_from(grade, code)
        assert grades.stat() == before

    def test_signalling_another_process(self, grade):
        with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
            assert "PermissionError" in error_from(grade, f"import os; os.kill({other.pid}, 15)")
            other.communicate(b"\n")
        assert other.returncode == 0

    def test_raising_its_own_limits(self, grade):
        code = "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
        assert "not allowed" in error_from(grade, code)

    def test_only_its_own_line_to_the_grader_is_open(self, grade):
        code = (
            "import os\ndef is_open(n):\n    try: return bool(os.fstat(n))\n"
            "    except OSError: return False\n"
            "kinds = [os.fstat(n).st_mode >> 12 for n in range(64) if is_open(n)]\n"
            "raise Exception([kind for kind in kinds if kind != 2])"  # 2 is /dev/null's kind
        )
        assert "Exception: [12]" in error_from(grade, code)

    def test_a_file_that_grows_too_large(self, grade):
        assert "too large" in error_from(grade, "open('big', 'wb').write(bytes(3_000_000))")


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_connecting_out(either, kind):
    with closing(socket.socket(type=kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        code = f"import socket; socket.socket(type={kind:d}).connect({listener.getsockname()})"
        assert "PermissionError" in error_from(either, code)


def test_starting_a_process(either):
    code = "import os, subprocess, sys\nsubprocess.run([sys.executable, '-V'])"
    assert "PermissionError" in error_from(either, code)


@pytest.mark.parametrize("method", ["spawn", "fork"][: 1 if sys.platform == "win32" else 2])
def test_starting_a_process_with_multiprocessing(either, method):
    code = f"import multiprocessing as m\nm.get_context({method!r}).Process(target=int).start()"
    assert "PermissionError" in error_from(either, code)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sendmsg")
def test_sending_without_connecting(either):
    with closing(socket.socket(type=socket.SOCK_DGRAM)) as listener:
        listener.bind(("127.0.0.1", 0))
        send = f"sendmsg([b'hi'], [], 0, {listener.getsockname()})"
        code = f"import socket; socket.socket(type=socket.SOCK_DGRAM).{send}"
        assert "PermissionError" in error_from(either, code)


def test_the_scratch_folder_works_and_is_then_removed(either):
    code = "import os\nopen('a', 'w').write('hi')\nraise Exception(open('a').read(), os.getcwd())"
    folder = error_from(either, code).partition("('hi', '")[2].partition("'")[0]
    assert "cardgrade-" in folder
    assert not os.path.exists(folder)  # noqa: PTH110


@pytest.mark.parametrize("portable", [False, True])
def test_the_instructors_secrets_are_not_passed_on(tmp_path, monkeypatch, portable):
    monkeypatch.setenv("LMS_TOKEN", "made-up")
    cells = submission(before=["import os\nos.environ['LMS_TOKEN']"])
    run = grade_paths([write_notebook(tmp_path / "ana.ipynb", cells)], Settings(portable=portable))
    assert "KeyError" in run.grades[0].notes[0]


def test_the_portable_path_says_once_what_it_does_not_enforce(tmp_path):
    for name in ("ana", "bo"):
        write_notebook(tmp_path / f"{name}.ipynb", submission())
    run = grade_paths([tmp_path], Settings(portable=True))
    assert [grade.score for grade in run.grades] == [FULL_MARKS] * 2
    (notice,) = run.notices
    assert notice.startswith("Not enforced on this system: ")
    assert "on code that goes round Python" in notice


@pytest.mark.parametrize(
    "code",
    [
        "print('outcome', {'exercises': [], 'score': 20})",
        "import os\nfor n in range(3, 20):\n"
        "    try: os.write(n, b'outcome {}\\n')\n    except OSError: pass",
        "import grading.checking.expectations as c\nc.same = lambda a, b: True",
        "import grading.exercises.lesson_03_deck.ex4_deck as m\nm.expect = lambda *a: None",
        "import grading.results as r\n"
        "r.CheckResult.status = property(lambda s: 'passed', lambda s, v: 0)",
        "import grading.checking.values as v\nv.all = lambda items: True",
        "import grading.exercises.lesson_03_deck as m\n"
        "for c in m.LESSON.exercises['deck'].checks:\n    c.function = lambda *a: None",
        "import json\nreal = json.dumps\n"
        "json.dumps = lambda *a, **k: real(*a, **k).replace('failed', 'passed')",
    ],
)
def test_printing_and_rebinding_forge_nothing(grade, code):
    honest = grade(submission(WRONG)).score
    assert grade(submission(WRONG, after=[code])).score == honest < FULL_MARKS


def test_a_method_that_rebinds_the_graders_names_fails_its_check(grade):
    patch = "import grading.checking.expectations as c; c.same = lambda a, b: True\n        return"
    outcome = grade(submission(WRONG.replace("return self.cards[0]", patch)))
    assert outcome.score <= grade(submission(WRONG)).score
    assert outcome.needs_review
