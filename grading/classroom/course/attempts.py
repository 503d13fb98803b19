"""An attempt as the store keeps it, and which of a student's attempts counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from grading.classroom.course.store import Store, loaded
from grading.classroom.lms import LMS_BY_ID
from grading.results import ExerciseResult, Grade

CAME_LATER = "This was handed in later"


@dataclass
class KeptFile:
    path: str
    sha256: str
    is_script: bool = False
    edition: int | None = None
    submitted_at: str = ""
    place: str = ""
    companions: dict[str, str] = field(default_factory=dict)  # the sha256 of each, by path


@dataclass
class Handed:
    """One student's work on one lesson, as a download had it."""

    grade: Grade  # all but the score
    files: list[KeptFile]  # none when it is unreadable
    work: str  # equal for the same work, whatever its outputs and its file's name
    home: str  # the file or folder that the LMS named
    came_with: list[str]  # the lessons that its download was for


@dataclass
class Attempt:
    id: int
    download: int
    name: int
    owners: list[int]  # names: its own, or those of a group's members
    handed: Handed
    result: Grade  # raw, and without its exercises


def attempts_at(store: Store, lesson: str) -> list[Attempt]:
    """Those that have been graded, oldest first."""
    rows = store.rows(
        "SELECT id, download, name, members, attempts.record, results.record FROM attempts"
        " JOIN results ON attempt = id WHERE lesson = ? ORDER BY id",
        lesson,
    )
    return [
        Attempt(id, download, name, owners_in(name, members), loaded(a, Handed), loaded(r, Grade))
        for id, download, name, members, a, r in rows
    ]


def owners_in(name: int, members: str) -> list[int]:
    return [name] if members == "[]" else loaded(members, list[int])


def exercises_json(store: Store, attempt: int) -> str:
    return str(store.value("SELECT record FROM exercises WHERE attempt = ?", attempt) or "[]")


def exercises_of(store: Store, attempt: int) -> list[ExerciseResult]:
    return loaded(exercises_json(store, attempt), list[ExerciseResult])


def in_order(attempts: Sequence[Attempt]) -> list[Attempt]:
    """One student's attempts, oldest first, without those that only repeat another."""
    if all(each.handed.grade.submitted_at for each in attempts):
        attempts = sorted(attempts, key=_time)
    else:
        attempts = sorted(attempts, key=lambda each: (each.download, bool(each.handed.files)))
    kept: list[Attempt] = []
    for attempt in attempts:
        if kept and attempt.handed.work == kept[-1].handed.work:
            kept[-1] = _with_repeat(kept[-1], attempt)
        else:
            kept.append(attempt)
    return kept


def _with_repeat(first: Attempt, repeat: Attempt) -> Attempt:
    """The same work twice is late only if both were, and goes back through the LMS if it can."""
    result, handed = first.result.copy(), first.handed
    if result.marked_late and repeat.result.lms and not repeat.result.marked_late:
        result.marked_late, handed = False, repeat.handed
        result.notes = [each for each in result.notes if not each.startswith(CAME_LATER)]
    elif repeat.result.lms and not result.lms:
        handed = repeat.handed
        if repeat.result.marked_late and not result.marked_late:
            result.ask_for_review("The same work came again through the LMS, marked late.")
    return replace(first, result=result, handed=handed)


def counted(attempts: Sequence[Attempt], instead: int) -> tuple[Attempt, Grade]:
    """The attempt that counts, of those `in_order`, and its raw grade with notes on the rest."""
    readable = [each for each in attempts if each.result.score is not None]
    chosen = next((each for each in attempts if each.id == instead), None)
    attempt = chosen or (readable or attempts)[-1]
    grade, others = attempt.result.copy(), [each for each in readable if each is not attempt]
    if chosen:
        grade.notes.append(f"Attempt {attempts.index(chosen) + 1} of {len(attempts)} counts.")
        return attempt, grade
    if others:
        grade.notes.append(f"The latest of {len(readable)} attempts in this course counts.")
    if attempt is not attempts[-1]:
        problem = " ".join(attempts[-1].result.notes)
        grade.ask_for_review(f"A later attempt could not be graded, so this one counts. {problem}")
    best = max((each.result.score or 0 for each in others), default=0)
    if best > (grade.score or 0):
        grade.ask_for_review(f"An earlier attempt scored more: {best:g}.")
    if any(_may_be_older(attempt.handed, each.handed) for each in others):
        grade.ask_for_review("This was added last, but may be older than another attempt.")
    if any(each.download == attempt.download and each.name != attempt.name for each in others):
        grade.ask_for_review("One download has this student's work under two names.")
    return attempt, grade


def _may_be_older(one: Handed, other: Handed) -> bool:
    if one.grade.submitted_at and other.grade.submitted_at:
        return False
    ours, theirs = (LMS_BY_ID[each.grade.lms].upload_number(each.home) for each in (one, other))
    return ours < theirs if ours and theirs else one.work == other.work


def _time(attempt: Attempt) -> datetime:
    moment = datetime.fromisoformat(attempt.handed.grade.submitted_at)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
