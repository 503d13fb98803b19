import contextlib
import io
import linecache

import pytest

from grading.room.student import link
from tests.programs import code_cells
from tests.rooms import RunningRoom


class Student:
    """A notebook of lesson 03 whose first cell has run."""

    def __init__(self):
        self.names = {"__name__": "__main__"}
        self.run(code_cells("lessons", "03_deck")[0])

    def run(self, code):
        cell = f"<cell {id(self)} {hash(code)}>"
        linecache.cache[cell] = (len(code), None, code.splitlines(keepends=True), cell)
        self.names.setdefault("_ih", []).append(code)
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            exec(compile(code, cell, "exec"), self.names)
        return " ".join(shown.getvalue().split())

    def join(self, address, name):
        return self.run(f"room = check.join({address!r}, {name!r})")

    @property
    def room(self):
        return self.names["room"]

    @property
    def news(self):
        return self.room._link.news


@pytest.fixture(scope="session")
def _one_room():
    with RunningRoom() as room:
        yield room


@pytest.fixture
def room(_one_room):
    """The same room for many tests, as it is slow to start. Each test's students leave it."""
    yield _one_room
    while _one_room.keys:
        _one_room.say(key=_one_room.keys.pop(), name="Leaver", move="leave")
    while "Remove" in _one_room.board():
        _one_room.press("Remove")
    _one_room.submit("do=lesson&lesson=")


@pytest.fixture
def student(monkeypatch):
    monkeypatch.setattr(link, "SEND_SECONDS", 0.01)
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(link, "WAIT_SECONDS", 60)
    made = []

    def make(room=None, name="Ana"):
        made.append(Student())
        if room:
            assert "You are in the room" in made[-1].join(room.join, name)
        return made[-1]

    yield make
    for notebook in made:
        if "room" in notebook.names and not notebook.room._link.ended:
            message = notebook.room._link._body(move="leave")
            notebook.room._link._end("The test is over.")
            with contextlib.suppress(OSError):
                link.carrier.post_and_wait(notebook.room._link._url, message, 1)
