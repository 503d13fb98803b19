"""What staff add by hand. Each change is saved at once, names its maker, and can be undone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from grading.classroom.course.store import Store, dumped, loaded, now


@dataclass
class Worth:
    """What a question is out of."""

    points: float


@dataclass
class Item:
    """A line of a question's rubric. With no points, it is a comment to use again."""

    text: str
    points: float


@dataclass
class Answer:
    items: list[int] = field(default_factory=list)
    comment: str = ""
    alone: bool = False  # marked apart from the answers like it
    judged: bool = False  # while the question was worth something, by more than a comment


@dataclass
class Review:
    causes: list[str]  # those that the marker saw
    score: float | None = None  # in place of the automatic one
    comment: str = ""
    instead: int = 0  # an earlier attempt, to count in place of this one


@dataclass
class LineComment:
    text: str


@dataclass
class Who:
    """A ruling on a name: another name of the same student, or 0 if it is somebody else."""

    other: int


Kind = TypeVar("Kind", Worth, Item, Answer, Review, LineComment, Who)


class Place(NamedTuple):
    """Where a mark sits. The subject is an attempt, an item's number or a name."""

    lesson: str
    kind: str
    part: str
    subject: int


@dataclass
class Mark(Generic[Kind]):
    value: Kind
    version: int
    marker: str


class Conflict(Exception):
    """Somebody else changed a mark first. The message says who."""


def place(kind: type, lesson: str = "", part: str = "", subject: int = 0) -> Place:
    return Place(lesson, kind.__name__, part, subject)


def read_marks(
    store: Store, kind: type[Kind], lesson: str = "", part: str | None = None
) -> dict[tuple[str, int], Mark[Kind]]:
    """A lesson's marks of one kind, by part and subject."""
    sql = "SELECT part, subject, value, version, marker FROM marks WHERE lesson = ? AND kind = ?"
    narrowed = () if part is None else (part,)
    rows = store.rows(sql + " AND part = ?" * len(narrowed), lesson, kind.__name__, *narrowed)
    return {
        (part, subject): Mark(loaded(value, kind), version, marker)
        for part, subject, value, version, marker in rows
        if value is not None
    }


def state_of(store: Store, at: Place) -> tuple[str | None, int, str]:
    """A mark's JSON, its version and its maker. A mark that was never made has version 0."""
    sql = "SELECT value, version, marker FROM marks WHERE (lesson, kind, part, subject) = (?,?,?,?)"
    state: tuple[str | None, int, str] = next(iter(store.rows(sql, *at)), (None, 0, ""))
    return state


def expect_version(store: Store, at: Place, seen: int) -> None:
    _, version, marker = state_of(store, at)
    if version != seen:
        raise Conflict(f"{marker or 'Somebody'} changed this while you had it open.")


def save(store: Store, changes: Mapping[Place, object], marker: str, page: str) -> None:
    """Make some changes as one step. None takes a mark away. `page` is where to show an undo."""
    with store.transaction():
        record = [
            (at, before, after)
            for at, value in changes.items()
            for before, after in [(state_of(store, at), None if value is None else dumped(value))]
            if before[0] != after
        ]
        if record:
            sql = "INSERT INTO history (made_at, marker, page, record) VALUES (?, ?, ?, ?)"
            version = store.run(sql, now(), marker, page, dumped(record)).lastrowid
            for at, _, after in record:
                _put(store, at, (after, version, marker))


def undo(store: Store, marker: str) -> str | None:
    """Take back this marker's last step, and give its page. None if there is no such step."""
    with store.transaction():
        sql = "SELECT id, page, record FROM history WHERE marker = ? AND undone = 0"
        for version, page, record in store.rows(f"{sql} ORDER BY id DESC LIMIT 1", marker):
            store.run("UPDATE history SET undone = 1 WHERE id = ?", version)
            changes = loaded(record, list[tuple[Place, Any, Any]])
            others = {
                state[2] for at, _, _ in changes if (state := state_of(store, at))[1] != version
            }
            if not others:
                for at, before, _ in changes:
                    _put(store, at, before)
                return str(page)
            break
        else:
            return None
    raise Conflict(f"{' and '.join(sorted(others))} has changed that since, so it stays.")


def _put(store: Store, at: Place, state: tuple[object, ...]) -> None:
    store.run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)", *at, *state)
