import os
import runpy
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from cardlib.ui._house_of_cards import fame
from cardlib.ui._house_of_cards.fame import HallOfFame, Unavailable
from cardlib.ui._language import Language


def hall(jokers=True, six_cards=True):
    return HallOfFame(jokers, six_cards, Language("en"))


def run_sql(script):
    with closing(sqlite3.connect(hall().path)) as db:
        db.executescript(script)


def test_it_keeps_the_best_ten_and_the_earlier_of_a_tie():
    assert [hall().add(f"P{score}", score) for score in range(10, 110, 10)] == [1] * 10
    assert not hall().has_room_for(10)
    assert hall().add("Late", 10) is None
    assert hall().add("Tied", 90) == 3
    assert [entry.name for entry in hall().top()][:4] == ["P100", "P90", "Tied", "P80"]
    assert [entry.score for entry in hall().top()][-1] == 20


def test_each_rule_set_has_its_own_list():
    sets = [(True, True), (True, False), (False, True), (False, False)]
    for score, rules in enumerate(sets):
        hall(*rules).add("Ana", score)
    assert [[entry.score for entry in hall(*rules).top()] for rules in sets] == [[0], [1], [2], [3]]


def test_the_stored_format():
    name, today = "x'); DROP TABLE wins; 张", date.today().isoformat()
    hall(True, False).add(name, 40)
    with closing(sqlite3.connect(Path(os.environ["CARDLIB_HOME"], "hall-of-fame.sqlite3"))) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        [row] = db.execute("SELECT jokers, six_cards, name, score, date FROM wins")
    assert row[:4] == (1, 0, name, 40)
    assert today <= row[4] <= date.today().isoformat()


def test_a_name_cannot_carry_terminal_codes():
    hall().add("  A\x1b[2J\n\ud800na ", 1)
    assert hall().top()[0].name == "A[2J na"


def test_looking_creates_nothing():
    assert hall().top() == []
    assert list(hall().path.parent.iterdir()) == []


@pytest.mark.parametrize("damaged", [False, True])
def test_writers_at_the_same_moment_lose_nothing(damaged, monkeypatch):
    monkeypatch.setattr(fame, "WAIT_SECONDS", 60)
    if damaged:
        hall().path.write_bytes(b"not a database" * 100)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda score: hall().add("Ana", score), range(8)))
    assert [entry.score for entry in hall().top()] == list(range(7, -1, -1))
    assert len(list(hall().path.parent.glob("*.damaged"))) == damaged


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 4096),
        lambda path: run_sql("DROP TABLE wins"),
        lambda path: run_sql("PRAGMA user_version = 0"),
        lambda path: run_sql("UPDATE wins SET score = 'many'"),
    ],
)
def test_a_damaged_file_is_set_aside_every_time(damage):
    hall().add("Ana", 10)
    contents = []
    for _ in range(2):
        damage(hall().path)
        contents.append(hall().path.read_bytes())
        mended = hall()
        assert mended.add("Bo", 20) == 1
        assert "The old file is kept as" in mended.notice
    kept = [path.read_bytes() for path in hall().path.parent.glob("*.damaged")]
    assert sorted(kept) == sorted(contents)


def test_a_newer_format_is_left_alone():
    run_sql("PRAGMA user_version = 2")
    before = hall().path.read_bytes()
    with pytest.raises(Unavailable, match="newer cardlib"):
        hall().add("Ana", 10)
    assert hall().path.read_bytes() == before


def test_a_busy_file_is_not_taken_for_a_damaged_one(monkeypatch):
    monkeypatch.setattr(fame, "WAIT_SECONDS", 0.01)
    hall().add("Ana", 10)
    with closing(sqlite3.connect(hall().path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Unavailable, match="locked"):
            hall().add("Bo", 20)
    assert [entry.name for entry in hall().top()] == ["Ana"]


def test_a_read_only_file_can_still_be_read(monkeypatch):
    hall().add("Ana", 10)
    connect = sqlite3.connect
    # Permissions would not stop the root user, whom CI may run as.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **k: connect(f"{path.as_uri()}?mode=ro", uri=True, **k)
    )
    with pytest.raises(Unavailable, match="readonly"):
        hall().add("Bo", 20)
    assert [entry.name for entry in hall().top()] == ["Ana"]


def test_a_python_without_sqlite_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlite3", None)
    without = runpy.run_path(fame.__file__)
    with pytest.raises(without["Unavailable"], match="no sqlite3"):
        without["HallOfFame"](True, True, Language("en")).top()
