"""A kill, a full disk or two commands at once lose nothing."""

import shutil
import subprocess
import sys

import pytest

from tests.courses import CARD, CARDGRADE, DECK, cardgrade, hand_in, scores

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")

# Dies at every step in turn that commits to the store or moves a file into place.
KILLED_AT_EACH_STEP = """
import os, shutil, sqlite3, sys
from grading.cli import app
import grading.classroom.run

def run(course):
    app(["run", week, "--course", course, "--workers", "1"], standalone_mode=False)

def step(sql=""):
    global steps
    if not sql or sql.startswith(("COMMIT", "REPLACE INTO made")):
        steps -= 1
        if steps < 0:
            os._exit(9)

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(step)
    return connection

week, before, folder, stride = sys.argv[1:]
for steps in range(0, 1000, int(stride)):
    course = shutil.copytree(before, f"{folder}/{steps}")
    if not os.fork():
        sqlite3.connect = connect
        sys.addaudithook(lambda event, _: event == "os.rename" and step())
        run(course)
        os._exit(0)
    if os.wait()[1] == 0:
        break
"""


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weeks")
    for lesson in (CARD, DECK):
        for name in ("ana", "bo"):
            hand_in(folder / lesson / f"{name}.ipynb", lesson, slip=name == "bo")
    cardgrade("run", folder / CARD, "--course", folder / "before")
    cardgrade(
        "run", folder / DECK, "--course", shutil.copytree(folder / "before", folder / "after")
    )
    return folder


def assert_whole(course, weeks):
    def files(folder):
        kept = ("*.csv", "feedback/*", "return/*")
        return {
            it.relative_to(folder): it.read_bytes() for each in kept for it in folder.glob(each)
        }

    assert scores(weeks / "before").items() <= scores(course).items()
    cardgrade("run", weeks / DECK, "--course", course)
    assert files(course) == files(weeks / "after")
    assert not (course / "earlier").exists()


def test_a_kill_at_any_step(weeks, tmp_path):
    arguments = [weeks / DECK, weeks / "before", tmp_path, "3"]
    command = [sys.executable, "-c", KILLED_AT_EACH_STEP, *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    courses = list(tmp_path.iterdir())
    assert len(courses) > 5
    for course in courses:
        assert_whole(course, weeks)


def test_a_store_that_cannot_grow(weeks, tmp_path):
    import resource

    course = shutil.copytree(weeks / "before", tmp_path / "term")
    room = (course / "course.sqlite3").stat().st_size
    result = subprocess.run(
        [*CARDGRADE, "run", weeks / DECK, "--course", course],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, -1)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 2 and "course.sqlite3" in result.stderr
    assert_whole(course, weeks)


def test_two_commands_at_once(weeks, tmp_path):
    commands = [[*CARDGRADE, "run", weeks / it, "--course", tmp_path] for it in (CARD, DECK)]
    running = [subprocess.Popen(each, stdout=subprocess.DEVNULL) for each in commands]
    assert [each.wait() for each in running] == [0, 0]
    assert scores(tmp_path) == scores(weeks / "after")
