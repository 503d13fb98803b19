"""The one SQLite file that holds a term."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from grading.classroom.writing import explaining_errors
from grading.errors import InputError

FILE_NAME = "course.sqlite3"
VERSION = 1
_APPLICATION_ID = 0x43617264  # "Card"
_LOCK_NAME = ".lock"
_PATIENCE = 120  # seconds to wait for another command's transaction

Value = TypeVar("Value")


def dumped(value: object) -> str:
    """JSON in ASCII, which carries any string, even half a surrogate pair."""
    return json.dumps(value, default=vars, separators=(",", ":"))


def loaded(text: str, kind: type[Value]) -> Value:
    return msgspec.convert(json.loads(text), kind)


def digest(*values: object) -> str:
    return hashlib.sha256(dumped(values).encode()).hexdigest()[:32]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Store:
    """It keeps SQLite's rollback journal, so that between two commits the file is all there is."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._connection = connection

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.run(sql, *values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first cell that a query gives, or None."""
        return next((row[0] for row in self.rows(sql, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        with self._connection:
            yield

    @contextmanager
    def turn(self, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Let one command at a time grade and write files. A kill gives the turn up."""
        with closing(sqlite3.connect(self.folder / _LOCK_NAME, 0.25)) as lock:
            waited = False
            while True:
                try:
                    lock.execute("BEGIN EXCLUSIVE")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    if not waited:
                        on_wait()
                    waited = True
            yield

    def setting(self, name: str, kind: type[Value]) -> Value:
        """What was last kept under this name, or else an empty `kind`."""
        text = self.value("SELECT value FROM settings WHERE name = ?", name)
        return loaded(text, kind) if text else kind()

    def keep_setting(self, name: str, value: object) -> None:
        self.run("REPLACE INTO settings VALUES (?, ?)", name, dumped(value))

    def keep(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        if not self.value("SELECT 1 FROM contents WHERE sha256 = ?", sha256):
            self.run("INSERT INTO contents VALUES (?, ?)", sha256, zlib.compress(data))
        return sha256

    def content(self, sha256: str) -> bytes:
        return zlib.decompress(self.value("SELECT zlib FROM contents WHERE sha256 = ?", sha256))

    def made(self, name: str, inputs: str, kind: type[Value], make: Callable[[], Value]) -> Value:
        """What `make` gives. It is called again only when the digest of its inputs changes."""
        text = self.value("SELECT value FROM made WHERE name = ? AND inputs = ?", name, inputs)
        if text:
            return loaded(text, kind)
        value = make()
        self.run("REPLACE INTO made VALUES (?, ?, ?)", name, inputs, dumped(value))
        return value

    def last_made(self, name: str, kind: type[Value]) -> Value | None:
        text = self.value("SELECT value FROM made WHERE name = ?", name)
        try:
            return loaded(text, kind) if text else None
        except msgspec.ValidationError:  # another release made it
            return None


@contextmanager
def opened(folder: Path, *, create: bool = False) -> Iterator[Store]:
    """Open a course. Whatever goes wrong with its file becomes an InputError that names it."""
    path = folder / FILE_NAME
    if not path.exists():
        _make_room(folder, create)
    try:
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as connection:
            store = Store(folder, connection)
            _check_format(store, path)
            yield store
    except sqlite3.DatabaseError as error:
        raise InputError(trouble_with(path, error)) from error


def trouble_with(path: Path, error: sqlite3.DatabaseError) -> str:
    return f"Cannot use {path}: {error}. What was saved in it before is unchanged."


def _make_room(folder: Path, create: bool) -> None:
    if not create:
        raise InputError(
            f"There is no course in {folder}. Start one with: cardgrade run PATH --course {folder}"
        )
    if (folder / "results.json").exists():
        raise InputError(f"{folder} holds the results of --out. Give --course a new folder.")
    with explaining_errors(folder / FILE_NAME):
        folder.mkdir(parents=True, exist_ok=True)


def _check_format(store: Store, path: Path) -> None:
    if not store.value("SELECT count(*) FROM sqlite_master"):
        with store.transaction():
            if not store.value("SELECT count(*) FROM sqlite_master"):  # another command may have
                schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
                for statement in schema.split(";\n"):
                    store.run(statement)
                store.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                store.run(f"PRAGMA user_version = {VERSION}")
    if store.value("PRAGMA application_id") != _APPLICATION_ID:
        raise InputError(f"{path} is a database of some other program.")
    if (version := store.value("PRAGMA user_version")) > VERSION:
        raise InputError(
            f"{path} has format version {version}, and this cardgrade reads up to {VERSION}. "
            "Upgrade the course kit."
        )
