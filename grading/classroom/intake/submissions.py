"""A submission is what one sender handed in at one time. This finds the attempts in it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from datetime import UTC, datetime

from grading.classroom.download.found import Found
from grading.classroom.facts import Attempt, digest, sender
from grading.classroom.intake.companions import HELPER, Mentions, lay_out
from grading.classroom.lms import LMS_BY_ID

_TELLS_MOST = ("notebook", "archive", "script", "document", "other")
_UNDATED = datetime.min.replace(tzinfo=UTC)
_UNTOUCHED = "It is an untouched copy of the lesson."


def moment_of(submitted_at: str) -> datetime:
    """For putting times in order, and not for comparing one with a deadline."""
    moment = datetime.fromisoformat(submitted_at) if submitted_at else _UNDATED
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def attempts_in(files: list[Found], untouched: Collection[bytes], most_bytes: int) -> list[Attempt]:
    """Each of a sender's `files` in one download ends up in an attempt, or is `passed_over`."""
    work = [file for file in files if not file.problem]
    if scripts := [file for file in work if file.kind == "script" and not file.declared]:
        uses = {file: Mentions([file]) for file in work}
        imported = [
            script
            for script in scripts
            if any(script.parts[-1] in uses[file] for file in work if file is not script)
        ]
        _keep(work, lambda file: file not in imported, HELPER)
    submissions: dict[datetime, list[Found]] = defaultdict(list)
    for file in files:
        submissions[_time(file)].append(file)
    name, attempts = max((file.owner.name for file in files), key=len), []
    for time, own in submissions.items():
        graded = _worth_grading([file for file in own if file in work], untouched)
        # What came with a later attempt was not there in time for this one.
        around = sorted((file for file in files if _time(file) <= time), key=_time, reverse=True)
        failures = [file for file in own if file.problem]
        for file in failures:
            file.passed_over = file.problem
        is_aside = time == _UNDATED and len(submissions) > 1
        unreadable, concerns = _sort_out(failures, graded, is_aside)
        for file in graded:
            others = [other for other in around if other.parts != file.parts]
            lay_out(file, [*others, file] if file.is_program else others, most_bytes)
        attempts += [_attempt(file, name, concerns[file]) for file in graded]
        attempts += [_attempt(file, name, []) for file in unreadable]
    return attempts


def _time(file: Found) -> datetime:
    return moment_of(file.owner.submitted_at)


def _keep(files: list[Found], wanted: Callable[[Found], object], why: str) -> None:
    """Narrow `files` to those wanted, unless there are none."""
    if kept := list(filter(wanted, files)):
        for file in set(files).difference(kept):
            file.passed_over = why
        files[:] = kept


def _worth_grading(work: list[Found], untouched: Collection[bytes]) -> list[Found]:
    _keep(work, lambda file: file.digest not in untouched, _UNTOUCHED)
    if notebooks := {file.lesson for file in work if file.kind == "notebook"}:
        _keep(work, lambda file: file.kind == "notebook" or file.declared, HELPER)
        beside = "The notebook beside it was graded."
        _keep(work, lambda file: file.kind == "notebook" or file.lesson not in notebooks, beside)
    work.sort(key=lambda file: (len(file.path), file.path))
    originals = {(file.lesson, file.digest, file.owner.home): file for file in reversed(work)}
    _keep(work, lambda file: file in originals.values(), "It is a copy of a graded file.")
    return work


def _sort_out(
    failures: list[Found], graded: list[Found], is_aside: bool
) -> tuple[list[Found], dict[Found, list[str]]]:
    """The failures that may be all there is of some lesson, and the concerns about the graded."""
    concerns: dict[Found, list[str]] = {file: [] for file in graded}
    rivals = Counter((file.lesson, file.owner.home) for file in graded)
    for file in graded:
        if file.other_lesson:
            concerns[file].append(f"{file.other_lesson} It was graded as `{file.lesson}`.")
        if rivals[file.lesson, file.owner.home] > 1:
            concerns[file].append("Different files were handed in together for this lesson.")
    unreadable: dict[str, Found] = {}
    for file in sorted(failures, key=lambda file: (not file.lesson, _TELLS_MOST.index(file.kind))):
        lesson = _lesson_of(file)
        beside = [other for other in graded if other.lesson == lesson]
        is_all = not (graded or unreadable or is_aside)
        if is_all or (not beside and file.kind != "other" and (lesson or file.broken)):
            unreadable.setdefault(lesson, file)
        if file.broken:
            for other in beside:
                concerns[other].append(f"Another file could not be graded. {file.problem}")
    return list(unreadable.values()), concerns


def _lesson_of(file: Found) -> str:
    return "" if file.problem and file.digest else file.lesson


def _attempt(file: Found, name: str, concerns: list[str]) -> Attempt:
    owner, lesson, own = file.owner, _lesson_of(file), sha256_of(file)
    companions = {path: sha256_of(other) for path, other in file.companions.items()}
    form = "program" if file.is_program else "script" if file.kind == "script" else "notebook"
    attempt = Attempt(
        id="",
        sender=sender(owner.lms, owner.student, owner.tag, owner.lms_id, name),
        lesson=lesson,
        work=digest(own, file.problem) if file.problem else work_of(file, companions),
        job="",
        path=file.path,
        home=owner.home[-1],
        file=own,
        form=form,
        place=file.place,
        companions=companions,
        submitted_at=owner.submitted_at,
        upload=LMS_BY_ID[owner.lms].upload_number(owner.home[-1]),
        late=owner.late,
        problem=file.problem,
        concerns=[*dict.fromkeys(filter(None, [owner.why_review, *concerns]))],
    )
    return identified(attempt)


def identified(attempt: Attempt) -> Attempt:
    """The same file from the same sender is the same attempt, however it reaches the course."""
    files = attempt.file, attempt.form, attempt.place, sorted(attempt.companions.items())
    attempt.job = "" if attempt.problem else digest(attempt.lesson, files)
    evidence = attempt.submitted_at, attempt.upload, attempt.late
    attempt.id = digest(attempt.sender.key, attempt.lesson, attempt.work, attempt.job, evidence)
    return attempt


def work_of(file: Found, companions: dict[str, str]) -> str:
    mentions = Mentions([file] if companions else [])
    used = {path for path in companions if any(part in mentions for part in path.split("/"))}
    return digest(file.digest.hex(), sorted(companions.items()) if used else [])


def sha256_of(file: Found) -> str:
    return hashlib.sha256(file.original()).hexdigest() if file.original else ""
