"""The policy file's format."""

import re
import tomllib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from grading.classroom.policy.table import Table
from grading.decoding import decode
from grading.errors import InputError

VERSION = 1
_TOP_KEYS = ("version", "time_zone", "lms_time_zone", "late", "lessons", "extensions", "overrides")
_LATE_KEYS = ("percent_per_day", "max_percent", "grace_minutes", "marked_late_percent")


@dataclass(frozen=True)
class Late:
    percent_per_day: float
    max_percent: float
    grace_minutes: float
    marked_late_percent: float | None


@dataclass(frozen=True)
class LessonPolicy:
    due: datetime | None
    weight: float
    points: float | None
    exercise_weights: dict[str, float]


@dataclass(frozen=True)
class Extension:
    where: str
    student: str
    lesson: str  # "" for every lesson
    due: datetime | None
    days: float


@dataclass(frozen=True)
class Override:
    where: str
    student: str
    lesson: str
    exercise: str  # "" for the whole lesson
    score: float
    comment: str


@dataclass(frozen=True)
class Policy:
    filename: str
    lms_zone: ZoneInfo | None
    late: Late
    lessons: dict[str, LessonPolicy]
    extensions: list[Extension]
    overrides: list[Override]


def read_policy(path: Path | str) -> Policy:
    """Raises InputError for anything that it does not understand."""
    path = Path(path)
    values = _load(path)
    version = values.get("version")
    if version is not None and str(version) != str(VERSION):
        raise InputError(f"{path.name}: this cardgrade reads version = {VERSION}, not {version!r}.")
    top = Table(values, path.name, _TOP_KEYS)
    if version is None:
        raise top.error(f"Start the file with the line: version = {VERSION}")
    zone = top.zone("time_zone")
    lessons = top.table("lessons", None)
    return Policy(
        path.name,
        top.zone("lms_time_zone") or zone,
        _late(top.table("late", _LATE_KEYS)),
        {name: _lesson(lessons, name, zone) for name in lessons.values},
        [
            _extension(table, zone)
            for table in top.tables("extensions", ("student", "lesson", "due", "days", "comment"))
        ],
        [
            _override(table)
            for table in top.tables(
                "overrides", ("student", "lesson", "exercise", "score", "comment")
            )
        ],
    )


def _load(path: Path) -> dict[str, object]:
    try:
        text = re.sub(r"\r+\n?", "\n", decode(path.read_bytes())).replace("\xa0", " ")
    except OSError as error:
        raise InputError(f"Cannot read the policy {path}: {error.strerror}.") from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.rstrip().split("\n")[-1] if not found else text.split("\n")[int(found[1]) - 1]
        raise InputError(
            f"{path.name} is not valid TOML: {error}. The line is: {line.strip()[:200]}\n"
            'Put text and times in straight quotes ("2026-03-04 23:59"); write numbers like 2.5.'
        ) from None


def _late(table: Table) -> Late:
    most = table.number("max_percent", 100)
    return Late(
        table.number("percent_per_day", 100) or 0,
        100 if most is None else most,
        table.number("grace_minutes") or 0,
        table.number("marked_late_percent", 100),
    )


def _lesson(lessons: Table, name: str, zone: ZoneInfo | None) -> LessonPolicy:
    table = lessons.table(name, ("due", "weight", "points", "exercise_weights"))
    weight, points = table.number("weight"), table.number("points")
    if weight is not None and points is not None:
        raise table.error("Give `weight` or `points`, not both.")
    weights = table.table("exercise_weights", None)
    return LessonPolicy(
        table.moment("due", zone),
        1 if weight is None else weight,
        points,
        {exercise: weights.number(exercise) or 0 for exercise in weights.values},
    )


def _extension(table: Table, zone: ZoneInfo | None) -> Extension:
    table.require("student")
    due, days = table.moment("due", zone), table.number("days", 1000)
    if (due is None) == (days is None):
        raise table.error("Give either a new `due` date or a number of `days`.")
    if due:
        table.require("lesson")
    return Extension(table.where, table.text("student"), table.text("lesson"), due, days or 0)


def _override(table: Table) -> Override:
    table.require("student", "lesson", "score", "comment")
    student, lesson, exercise = map(table.text, ("student", "lesson", "exercise"))
    score = table.number("score") or 0
    return Override(table.where, student, lesson, exercise, score, table.text("comment"))
