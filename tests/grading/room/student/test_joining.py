"""A notebook joins a real room on loopback, and the room comes and goes."""

import json
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from grading.classroom.raw_scores import grade_paths
from grading.room.student import link
from grading.submission.process.pool import Settings
from tests.grading.notebook.conftest import run, shell  # noqa: F401
from tests.lesson_cells import cell_defining
from tests.programs import ROOT
from tests.rooms import RunningRoom, eventually

DECK = cell_defining("Deck", "03_deck")
FROM_THE_BOTTOM = DECK.replace("pop(0)", "pop()  # my own words")
MISTAKE = "deal takes the last card, not the first"


@pytest.fixture
def sent(monkeypatch):
    """Every message that leaves any notebook."""
    bodies, post = [], link.carrier.post

    def recorded(url, body, seconds):
        bodies.append(body)
        return post(url, body, seconds)

    monkeypatch.setattr(link.carrier, "post", recorded)
    return bodies


def test_nothing_leaves_until_joining_and_code_only_with_a_request(room, student, sent):
    ana = student()
    ana.run(FROM_THE_BOTTOM + 'check("deck"); check(); check.predict("my_songs", 2)')
    assert sent == []
    assert "Your code is sent only when you run" in ana.join(room.join, "Ana")
    assert MISTAKE in room.board()
    ana.run('check("deck"); check("deck")')
    eventually(lambda: "Ana · Deck failed 3 times" in room.board())
    assert not any("pop(" in body for body in sent)

    assert "can read your code" in ana.run('room.ask_for_help("Which end?")')
    board = eventually(lambda: "Which end?" in room.board() and room.board())
    assert "The top of the deck is the start of the list." in board
    assert "return self.cards.pop() # my own words" in board
    room.press("Helped")
    eventually(lambda: ana.news["plea_answered"])
    sent.clear()
    ana.run(DECK + 'check("deck")')
    eventually(lambda: MISTAKE not in room.board())
    assert not any("pop(" in body for body in sent)
    assert "Nobody is waiting" in room.board()


@pytest.mark.parametrize("earlier", ["", FROM_THE_BOTTOM], ids=["first try", "second try"])
def test_a_cell_that_does_not_run_is_seen_and_sent(room, run, earlier):  # noqa: F811
    run(f"room = check.join({room.join!r}, 'Ana')")
    run(earlier, id="deck")
    run(DECK.replace("def deal(self):", "def deal(self)  # no colon"), id="deck")
    run('check("deck"); check("deck"); check("deck"); room.ask_for_help()')
    board = eventually(lambda: "Asked for help 1" in room.board() and room.board())
    run("room.leave()")
    eventually(lambda: "Everyone 0" in room.board())
    assert "Ana · Deck failed 3 times The answer's cell stopped with an error" in board
    assert "def deal(self) # no colon" in board and MISTAKE not in board


def test_leaving_erases_the_student(room, student):
    ana = student(room)
    assert "Ana" in room.board()
    ana.run("room.leave()")
    eventually(lambda: "Ana" not in room.board())
    assert "You have left the room" in ana.run("room.ask_for_help()")
    assert "in the room as Ana." in ana.join(room.join, "Ana")


@pytest.mark.parametrize(
    "typed",
    [
        lambda address: address.removeprefix("http://"),
        lambda address: f" {address.lower()}/ ",
        lambda address: address.upper(),
        lambda address: address.replace("-", ""),
        lambda address: address.replace("-", " – "),
    ],
)
def test_the_address_as_people_type_it(room, student, typed):
    assert "in the room as 张三." in student().join(typed(room.join), " 张三 ")


@pytest.mark.parametrize(
    ("address", "name", "reason"),
    [
        ("ADDRESS", "Ana", "Copy the whole address"),
        (8421, "Ana", "Copy the whole address"),
        ("127.0.0.1:{port}", "Ana", "with the code at its end"),
        ("127.0.0.1:{port}/000-000", "Ana", "code at the end of the address is wrong"),
        ("{join}", "Your name", "your own name"),
        ("{join}", "A" * 25, "24"),
        ("{join}", None, "your own name"),
        ("{join}", " ", "1 to 24 printable"),
        ("{join}", "A\u202ena", "1 to 24 printable"),
    ],
)
def test_a_wrong_line_says_what_to_mend(room, student, address, name, reason):
    ana = student()
    shown = ana.join(address.format(**vars(room)) if isinstance(address, str) else address, name)
    assert reason in shown and "The lesson works without it" in shown
    assert "You are not in the room" in ana.run("assert room.play_blackjack() is None")
    assert "Everyone 0" in room.board()


@pytest.mark.parametrize("is_listening", [False, True])
def test_a_room_that_refuses_or_never_answers(student, monkeypatch, is_listening):
    monkeypatch.setattr(link, "WAIT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if is_listening:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}/AAA-AAA"
        assert "the network keeps laptops apart" in student().join(address, "Ana")
        monkeypatch.setitem(sys.modules, "google.colab", sys)
        assert "Colab runs on Google's computers" in student().join(address, "Ana")


@pytest.mark.parametrize(
    ("protocol", "hostname", "reason"),
    [
        ("https:", "site.test", "browsers do not let such a site"),
        ("http:", "site.test", "not at the room's address"),
        ("http:", "127.0.0.1", "the network keeps laptops apart"),
    ],
)
def test_a_browser_that_blocks_the_request(student, monkeypatch, protocol, hostname, reason):
    def blocked(*request):
        raise OSError

    location = SimpleNamespace(protocol=protocol, hostname=hostname)
    monkeypatch.setitem(sys.modules, "js", SimpleNamespace(location=location))
    monkeypatch.setattr(link.carrier, "IN_BROWSER", True)
    monkeypatch.setattr(link.carrier, "post_and_wait", blocked)
    assert reason in student().join("127.0.0.1/AAA-AAA", "Ana")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_room_that_freezes_dies_and_restarts_changes_nothing(student, tmp_path):
    work = FROM_THE_BOTTOM + 'check("deck")'
    alone = student().run(work)
    with RunningRoom(cwd=tmp_path) as room:
        ana = student(room)
        room.press("Hold the answer", "my_songs")
        eventually(lambda: ana.news["held"])
        room.process.send_signal(signal.SIGSTOP)
        try:
            assert ana.run(work) == alone
        finally:
            room.process.kill()
    eventually(lambda: not ana.news)
    assert ana.run(work) == alone
    assert "It is 3" in ana.run('check.predict("my_songs", 2)').replace("`", "")
    assert "raise your hand" in ana.run("room.ask_for_help()")

    with RunningRoom(port=room.port, cwd=tmp_path) as again:
        assert (again.join, again.staff != room.staff) == (room.join, True)
        board = eventually(lambda: MISTAKE in again.board() and again.board())
        assert "Asked for help 1 Ana" in board and "2: 1 vote" in board
    assert list(tmp_path.iterdir()) == []


def test_running_the_first_cell_again_keeps_one_place(room, student):
    ana = student(room)
    ana.run('check = lesson("03_deck", edition=2)' + f"\n{FROM_THE_BOTTOM}check('deck')")
    eventually(lambda: MISTAKE in room.board())
    assert "in the room as Ana." in ana.join(room.join, "Ana")
    assert "Everyone 1" in room.board()


def test_a_restarted_kernel_gets_its_row_back_and_a_namesake_does_not(room, student):
    script = (
        f"from grading import lesson\nfrom cardlib import *\nimport random\n{FROM_THE_BOTTOM}\n"
        f"check = lesson('03_deck', edition=2); check('deck'); check.join({room.join!r}, 'Ana')\n"
        "input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as kernel:
        eventually(lambda: "Ana Deck" in room.board())
        assert "in the room as ana (2)." in student().join(room.join, "ana")
        kernel.kill()
    eventually(lambda: "Ana away" in room.board())
    ana = student()
    assert "in the room as Ana." in ana.join(room.join, "Ana")
    assert "Ana Deck" in room.board() and "Everyone 2" in room.board()
    assert "deck" not in json.dumps(ana.news).lower()


def test_someone_removed_is_told_and_stays_out(room, student):
    mo = student(room, "Mo")
    room.press("Remove")
    eventually(lambda: not mo.news)
    assert "removed you" in mo.run("room.ask_for_help()")
    assert "removed you" in mo.join(room.join, "MO")
    room.press("Close to newcomers")
    assert "closed the room to newcomers" in mo.join(room.join, "Jo")
    room.press("Open to newcomers")
    assert "in the room as Jo" in mo.join(room.join, "Jo")


def test_in_the_grader_joining_does_nothing_and_costs_no_marks(room, tmp_path):
    notebook = json.loads((ROOT / "solutions" / "03_deck.ipynb").read_bytes())
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    assert first["source"][-1] == '# room = check.join("ADDRESS", "Your name")'
    first["source"][-1] = (
        f"room = check.join({room.join!r}, 'Ana')\nroom.ask_for_help('Help')\n"
        "room.play_blackjack(bot=None)\nroom.play_house_of_cards()\nroom.leave()"
    )
    (tmp_path / "ana.ipynb").write_text(json.dumps(notebook))
    [grade] = grade_paths([tmp_path / "ana.ipynb"], Settings(portable=True)).grades
    assert (grade.score, grade.status, grade.notes) == (20, "graded", [])
    assert "Everyone 0" in room.board()


def test_the_grader_does_not_import_the_room():
    code = "import sys, grading.cli, grading.submission.cells.silent_notebook; print(*sys.modules)"
    assert "grading.room" not in subprocess.check_output([sys.executable, "-c", code], text=True)
