"""Each main command, once, with deprecations as errors. CI runs this on the newest Python too."""

import csv
import os
import re
import subprocess
import sys
import urllib.request

import pytest

from tests.programs import ROOT

TERM = ROOT / "examples" / "term"
APPS = {"cardgrade": "grading.cli", "cardlib": "cardlib._cli"}
STRICT = ["-W", "error::DeprecationWarning", "-W", "error::PendingDeprecationWarning"]


def command(name, *arguments):
    start = f"from {APPS[name]} import app; app()"
    return [sys.executable, "-X", "utf8", "-u", *STRICT, "-c", start, *map(os.fspath, arguments)]


def run(folder, *words, typed=""):
    done = subprocess.run(
        command(*words), cwd=folder, input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "DeprecationWarning" not in done.stderr
    return done.stdout


def page_served(folder, *words):
    """The page at the first address that a server prints."""
    serving = command("cardgrade", *words, "--port", "0", "--no-launch")
    with subprocess.Popen(serving, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+\S*", line) for line in server.stdout)
            address = next(filter(None, found))[0]
            browser = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            with browser.open(address, timeout=120) as response:
                return response.read().decode()
        finally:
            server.kill()


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    options = ["--roster", TERM / "gradebook.csv", "--policy", TERM / "policy.toml"]
    run(folder, "cardgrade", "run", TERM / "week-1", "--course", "term", *options)
    return folder


def test_learn(tmp_path):
    run(tmp_path, "cardlib", "learn", "--no-launch")
    assert (tmp_path / "my-lessons" / "01_card.ipynb").is_file()


def test_play(tmp_path):
    shown = run(tmp_path, "cardlib", "play", "blackjack", "--seed", "1", typed="1\nAna\ns\nn\n")
    assert "Dealer" in shown


def test_every_solution_gets_full_marks(tmp_path):
    run(tmp_path, "cardgrade", "run", ROOT / "solutions")
    with (tmp_path / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["max_score"] != "0"]
    assert len(rows) >= 13
    assert [row for row in rows if (row["score"], row["status"]) != ("20", "graded")] == []


def test_mark(term):
    assert "<title>" in page_served(term, "mark", "term")


def test_quiz(term):
    run(term, "cardgrade", "quiz", "03_deck", "--versions", "2", "--out", "quiz")
    assert (term / "quiz" / "key.csv").is_file()


def test_room(tmp_path):
    assert page_served(tmp_path, "room", "--host", "127.0.0.1")


def test_release_and_gradescope(tmp_path):
    run(tmp_path, "cardgrade", "release", ROOT / "solutions" / "03_deck.ipynb", "--out", "lessons")
    run(tmp_path, "cardgrade", "gradescope", "03_deck", "--out", "autograder.zip")
    assert {path.name for path in tmp_path.rglob("*.*")} >= {"03_deck.ipynb", "autograder.zip"}
