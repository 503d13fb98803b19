"""The one SQLite file that holds a course. No other code speaks SQL."""

import hashlib
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from grading.classroom.decisions import Decision
from grading.classroom.facts import (
    Attempt,
    Download,
    Facts,
    File,
    Result,
    Roster,
    Setup,
    Written,
    digest,
)
from grading.classroom.writing import explaining_errors, write_atomically
from grading.errors import InputError
from grading.results import ExerciseResult
from grading.submission.records import dumped, loaded

FILE_NAME = "course.sqlite3"
VERSION = 2
_APPLICATION_ID = 0x43617264  # "Card"
_PATIENCE = 120  # seconds to wait for another command's transaction

Value = TypeVar("Value")
Table = Literal["attempts", "downloads", "rosters", "decisions"]


class Store:
    """It keeps SQLite's rollback journal, so that between two commits the file is all there is."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder, self._connection = folder, connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE")
        with self._connection:
            yield

    @contextmanager
    def turn(self, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Let one command at a time grade and write files. A kill gives the turn up."""
        with closing(sqlite3.connect(self.folder / ".lock", timeout=0.25)) as lock:
            while True:
                try:
                    lock.execute("BEGIN EXCLUSIVE")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    on_wait()
                    on_wait = object
            yield

    def setup(self) -> Setup:
        record = self._value("SELECT record FROM setup")
        return loaded(record, Setup) if record else Setup(secrets.token_hex(12))

    def keep_setup(self, setup: Setup) -> None:
        self._run("REPLACE INTO setup VALUES ('', ?)", dumped(setup))

    def keep(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        if not self._value("SELECT 1 FROM contents WHERE sha256 = ?", sha256):
            self._run("INSERT INTO contents VALUES (?, ?)", sha256, zlib.compress(data, 1))
        return sha256

    def content(self, sha256: str) -> bytes:
        return zlib.decompress(self._value("SELECT zlib FROM contents WHERE sha256 = ?", sha256))

    def on_disk(self, file: File) -> Path:
        """The course's copy of a file that it was given, under the file's own name."""
        path, data = (
            self.folder / ".given" / file.sha256[:16] / file.name,
            self.content(file.sha256),
        )
        if not path.is_file() or path.read_bytes() != data:
            write_atomically(path, data)
        return path

    def add(self, records: Iterable[Attempt | Download | Decision]) -> list[str]:
        """Give the ids of those that are new."""
        new = []
        with self.transaction():
            for record in records:
                sql = f"INSERT OR IGNORE INTO {type(record).__name__.lower()}s VALUES (?, ?)"
                if self._run(sql, record.id, dumped(record)).rowcount:
                    new.append(record.id)
        return new

    def add_roster(self, roster: Roster) -> str:
        self._run(
            "INSERT OR IGNORE INTO rosters VALUES (?, ?)", id := digest(roster), dumped(roster)
        )
        return id

    def add_written(self, written: Sequence[Written]) -> None:
        if written:
            self._run("INSERT INTO written VALUES (?)", dumped(written))

    def facts(self, with_ungraded: bool = False) -> Facts:
        """Those that the course uses: with --out, only what the last command gave."""
        setup, downloads = self.setup(), self._all("downloads", Download)
        downloads = [
            download
            for download in downloads
            if download.id not in setup.withdrawn
            if setup.only is None or download.id in setup.only
        ]
        wanted = {id for download in downloads for id in download.attempts}
        attempts = [attempt for attempt in self._all("attempts", Attempt) if attempt.id in wanted]
        rows = self._run("SELECT job, record FROM results")
        results = {job: loaded(record, Result) for job, record in rows}
        for attempt in attempts:
            attempt.result = results.get(attempt.job)
        sql = "SELECT record FROM rosters WHERE id = ?"
        batches = self._run("SELECT record FROM written ORDER BY rowid")
        return Facts(
            setup,
            [attempt for attempt in attempts if attempt.result or attempt.problem or with_ungraded],
            downloads,
            [loaded(self._value(sql, id), Roster) for id in setup.rosters],
            [loaded(batch, list[Written]) for (batch,) in batches],
        )

    def add_results_to(self, facts: Facts, jobs: set[str]) -> None:
        """Bring up to date those whose jobs have just been run."""
        for attempt in (attempt for attempt in facts.attempts if attempt.job in jobs):
            sql = "SELECT record FROM results WHERE job = ?"
            attempt.result = loaded(self._value(sql, attempt.job), Result)

    def decisions(self, skip: int = 0) -> list[Decision]:
        """In the order that they reached this copy, but for the first so many."""
        rows = self._run("SELECT record FROM decisions WHERE rowid > ? ORDER BY rowid", skip)
        return [loaded(record, Decision) for (record,) in rows]

    def stamp(self) -> str:
        """It changes whenever the facts do, but for the numbers written."""
        sql = "SELECT (SELECT max(rowid) FROM setup), (SELECT max(rowid) FROM results)"
        return str(self._run(sql).fetchone())

    def checks_by_job(self) -> dict[str, str]:
        return dict(self._run("SELECT job, checks FROM results"))

    def keep_result(self, job: str, checks: str, result: Result, exercises: bytes) -> None:
        self._run("REPLACE INTO exercises VALUES (?, ?)", job, exercises)
        self._run("REPLACE INTO results VALUES (?, ?, ?)", job, checks, dumped(result))

    def exercises_json(self, job: str) -> bytes:
        return self._value("SELECT record FROM exercises WHERE job = ?", job) or b"[]"

    def exercises(self, job: str) -> list[ExerciseResult]:
        return loaded(self.exercises_json(job), list[ExerciseResult])

    def made(self, name: str, inputs: str, kind: type[Value], make: Callable[[], Value]) -> Value:
        """What `make` gives. It is called again only when the digest of its inputs changes."""
        if record := self._value(
            "SELECT record FROM made WHERE (name, inputs) = (?, ?)", name, inputs
        ):
            return loaded(record, kind)
        self.remember(name, value := make(), inputs)
        return value

    def remember(self, name: str, value: object, inputs: str = "") -> None:
        self._run("REPLACE INTO made VALUES (?, ?, ?)", name, inputs, dumped(value))

    def recall(self, name: str, kind: type[Value]) -> Value:
        """What was last made under this name, or else an empty one."""
        with suppress(msgspec.ValidationError):  # another release made it
            if record := self._value("SELECT record FROM made WHERE name = ?", name):
                return loaded(record, kind)
        return kind()

    def take_in(self, other: "Store", theirs: Facts) -> tuple[list[str], int]:
        """Add what a copy uses and this lacks. Give its new attempts, and how many decisions."""
        for table in ("contents", "results", "exercises"):
            for row in other._run(f"SELECT * FROM {table}"):  # noqa: SLF001
                self._run(f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * (len(row) - 1)})", *row)
        self.add(theirs.downloads)
        attempts = self.add(replace(attempt, result=None) for attempt in theirs.attempts)
        new = set(self.add(decisions := other.decisions()))
        return attempts, sum(decision.id in new for decision in decisions if decision.author)

    def tables_of_format_1(self) -> dict[str, list[Any]]:
        """Their rows. They make way for today's tables, which have only `contents` in common."""
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'contents'"
        tables = {}
        for (name,) in self._run(sql).fetchall():
            rows = self._run(f"SELECT * FROM {name}")
            tables[name] = [sqlite3.Row(rows, row) for row in rows]
            self._run(f"DROP TABLE {name}")
        self._create_tables()
        return tables

    def check_format(self) -> None:
        path = self.folder / FILE_NAME
        if not self._value("SELECT count(*) FROM sqlite_master"):
            with self.transaction():
                if not self._value(
                    "SELECT count(*) FROM sqlite_master"
                ):  # another command may have
                    self._create_tables()
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise InputError(f"{path} is a database of some other program.")
        if (version := self._value("PRAGMA user_version")) > VERSION:
            raise InputError(
                f"{path} has format version {version}, and this cardgrade reads up to {VERSION}. "
                "Upgrade the course kit."
            )

    @property
    def version(self) -> int:
        return int(self._value("PRAGMA user_version"))

    @property
    def is_empty(self) -> bool:
        return not self._value("SELECT 1 FROM setup")

    def _create_tables(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        for statement in schema.split(";\n"):
            self._run(statement)
        self._run(f"PRAGMA application_id = {_APPLICATION_ID}")
        self._run(f"PRAGMA user_version = {VERSION}")

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def _value(self, sql: str, *values: object) -> Any:
        """The first cell that a query gives, or None."""
        return next((row[0] for row in self._run(sql, *values).fetchall()), None)

    def _all(self, table: Table, kind: type[Value]) -> list[Value]:
        return [
            loaded(row[0], kind) for row in self._run(f"SELECT record FROM {table} ORDER BY id")
        ]


@contextmanager
def connected(folder: Path | None) -> Iterator[Store]:
    """With no folder, it is in memory. Whatever goes wrong with the file becomes an InputError."""
    path = folder / FILE_NAME if folder else ":memory:"
    if folder:
        with explaining_errors(folder / FILE_NAME):
            folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as connection:
            store = Store(folder or Path(), connection)
            store.check_format()
            yield store
    except sqlite3.DatabaseError as error:
        raise InputError(trouble_with(path, error)) from error


def trouble_with(path: object, error: sqlite3.DatabaseError) -> str:
    return f"Cannot use {path}: {error}. What was saved in it before is unchanged."
