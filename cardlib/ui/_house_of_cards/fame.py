"""The ten best wins for each set of rules, kept in SQLite in the user's data folder."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

import platformdirs

from cardlib.ui._language import Language

try:
    import sqlite3
except ImportError:  # some browser kernels leave it out
    sqlite3 = None  # type: ignore[assignment]

FILE_NAME = "hall-of-fame.sqlite3"
SCHEMA_VERSION = 1
PLACES = 10
LONGEST_NAME = 24
WAIT_SECONDS = 5.0

_SCHEMA = """CREATE TABLE wins (
    id INTEGER PRIMARY KEY,
    jokers INTEGER NOT NULL,
    six_cards INTEGER NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    date TEXT NOT NULL
)"""
# Among equal scores the earlier win stays ahead.
_BEST = f"FROM wins WHERE jokers = ? AND six_cards = ? ORDER BY score DESC, id LIMIT {PLACES}"

T = TypeVar("T")


class Entry(NamedTuple):
    name: str
    score: int
    date: str


class Unavailable(Exception):
    """The hall of fame cannot be used now. The message is for the player."""


class _Damaged(Exception):
    """The file is not a hall of fame."""


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))


class HallOfFame:
    """One rule set's list. ``notice`` tells the player when a damaged file was set aside."""

    def __init__(self, jokers: bool, six_cards: bool, say: Language) -> None:
        self.notice = ""
        self._rules = (bool(jokers), bool(six_cards))
        self._say = say

    @property
    def path(self) -> Path:
        home = os.environ.get("CARDLIB_HOME") or platformdirs.user_data_dir("cardlib", False)
        return Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (never raises)

    def top(self) -> list[Entry]:
        """The entries, best first. Looking creates nothing."""
        return self._use(self._read, writing=False)

    def has_room_for(self, score: int) -> bool:
        entries = self.top()
        return len(entries) < PLACES or score > entries[-1].score

    def add(self, name: str, score: int) -> int | None:
        """Enter a win. Give its place, or None if ten better ones got there first."""
        name = tidy_name(name)[:LONGEST_NAME]

        def insert(db: "sqlite3.Connection") -> int | None:
            if not self._has_schema(db):
                db.execute(_SCHEMA)
                db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            self._read(db)
            row = db.execute(
                "INSERT INTO wins (jokers, six_cards, name, score, date) VALUES (?, ?, ?, ?, ?)",
                (*self._rules, name, score, date.today().isoformat()),
            ).lastrowid
            db.execute(
                "DELETE FROM wins WHERE jokers = ? AND six_cards = ? "
                f"AND id NOT IN (SELECT id {_BEST})",
                self._rules * 2,
            )
            best = [each for (each,) in db.execute(f"SELECT id {_BEST}", self._rules)]
            return best.index(row) + 1 if row in best else None

        return self._use(insert, writing=True)

    def _read(self, db: "sqlite3.Connection") -> list[Entry]:
        if not self._has_schema(db):
            return []
        rows = db.execute(f"SELECT name, score, date {_BEST}", self._rules).fetchall()
        if any([type(cell) for cell in row] != [str, int, str] for row in rows):
            raise _Damaged
        return [Entry(*row) for row in rows]

    def _has_schema(self, db: "sqlite3.Connection") -> bool:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise Unavailable(
                self._say("The hall of fame was saved by a newer cardlib. Upgrade to use it.")
            )
        if version != SCHEMA_VERSION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _Damaged
        return bool(version == SCHEMA_VERSION)

    def _use(self, work: Callable[["sqlite3.Connection"], T], writing: bool) -> T:
        if sqlite3 is None:
            reason = self._say("The hall of fame is unavailable: this Python has no sqlite3.")
            raise Unavailable(reason)
        try:
            seen = self._identity()
            try:
                return self._transaction(work, writing)
            except _Damaged:
                self._set_aside(seen)
                return self._transaction(work, writing)
        except (OSError, sqlite3.Error, _Damaged) as error:
            reason = self._say(
                "The hall of fame in {path} is unavailable: {reason}.",
                path=self.path.parent,
                reason=getattr(error, "strerror", None) or error,
            )
            raise Unavailable(reason) from error

    def _transaction(self, work: Callable[["sqlite3.Connection"], T], writing: bool) -> T:
        if writing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self.path if writing or self.path.exists() else ":memory:"
        with closing(sqlite3.connect(file, timeout=WAIT_SECONDS, isolation_level=None)) as db:
            db.text_factory = lambda text: text.decode("utf-8", "replace")
            try:
                # A writer takes the lock before it reads, so a second kernel waits its turn.
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                result = work(db)
                db.execute("COMMIT")
            except sqlite3.DatabaseError as error:
                # A plain SQLITE_ERROR is a missing table or column. Busy and read-only are not.
                damage = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
                if getattr(error, "sqlite_errorname", "").startswith(damage):
                    raise _Damaged(error) from error
                raise
        return result

    def _identity(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def _set_aside(self, seen: int | None) -> None:
        # Two kernels may both find the damage. The second must not move the first one's new file.
        lock = self.path.with_suffix(".lock")
        with closing(sqlite3.connect(lock, timeout=WAIT_SECONDS, isolation_level=None)) as turn:
            turn.execute("BEGIN IMMEDIATE")
            if seen is None or self._identity() != seen:
                return
            handle, kept = tempfile.mkstemp(".damaged", f"{self.path.stem}-", self.path.parent)
            os.close(handle)
            try:
                self.path.replace(kept)
            except OSError:
                Path(kept).unlink()
                raise
        self.notice = self._say(
            "The hall of fame was damaged, so a new one starts. The old file is kept as {path}.",
            path=kept,
        )
