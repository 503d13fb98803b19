"""Which of one student's files count."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from grading.classroom.download.found import Found
from grading.classroom.intake.companions import HELPER, Mentions, lay_out
from grading.results import Grade

_TELLS_MOST = ("notebook", "archive", "script", "document", "other")
_UNDATED = datetime.min.replace(tzinfo=UTC)
_UNTOUCHED = "It is an untouched copy of the lesson."


@dataclass
class Submission:
    """One student's work on one lesson."""

    grade: Grade  # all but the score
    files: list[Found]  # several when they compete; none when it is unreadable
    home: str  # the name of the file or folder that says whose it is


def submissions_of(
    student: str,
    files: list[Found],
    untouched: Collection[bytes],
    forced_lesson: str | None,
    most_bytes: int,
) -> list[Submission]:
    """Each of one student's `files` ends up in a submission, or is `passed_over`."""
    work = _without_extras([file for file in files if not file.problem], untouched)
    if forced_lesson and not _keep(
        work, lambda file: file.lesson == forced_lesson, f"Only `{forced_lesson}` is being graded."
    ):
        # None is that lesson, so any that can be run stands for it.
        work = _without_extras([file for file in files if file.digest], untouched)
        for file in work:
            if f"`{forced_lesson}`" not in file.problem:  # as one of those that it could be
                file.other_lesson = file.problem or f"The file is for `{file.lesson}`."
            file.lesson, file.problem, file.passed_over = forced_lesson, "", ""
    by_lesson = defaultdict(list)
    for file in work:
        by_lesson[file.lesson].append(file)
    chosen = {lesson: _choose(student, own) for lesson, own in by_lesson.items()}
    graded = list(chosen.values())

    failures = sorted((file for file in files if file.problem), key=_time, reverse=True)
    failures.sort(key=lambda file: (not file.lesson, _TELLS_MOST.index(file.kind)))
    for file in failures:
        lesson = forced_lesson or (file.lesson if not file.digest else "")
        file.passed_over = file.problem
        if _adds_a_row(file, lesson, chosen, work):
            chosen[lesson] = Submission(_grade(student, lesson, [file]), [], file.owner.home[-1])
            continue
        for submission in graded:
            if lesson in ("", submission.grade.lesson):
                _mention(file, submission, work)
    for file in files:
        if file.passed_over == _UNTOUCHED and file.lesson in by_lesson:
            _mention(file, chosen[file.lesson], work)
    for file in (file for submission in graded for file in submission.files):
        # What came with a later attempt was not there in time for this one.
        others = [each for each in files if each.parts != file.parts and _time(each) <= _time(file)]
        others += [file] if file.is_program else []
        lay_out(file, sorted(others, key=_time, reverse=True), most_bytes)
    for submission in chosen.values():
        submission.grade.name = max((file.owner.name for file in files), key=len)
    return list(chosen.values())


def _time(file: Found) -> datetime:
    moment = datetime.fromisoformat(file.owner.submitted_at or str(_UNDATED))
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _shown_time(file: Found) -> str:
    return file.owner.submitted_at.replace("T", " ")


def _keep(files: list[Found], wanted: Callable[[Found], object], why: str) -> bool:
    """Narrow `files` to those wanted, unless there are none."""
    if kept := list(filter(wanted, files)):
        for file in set(files).difference(kept):
            file.passed_over = why
        files[:] = kept
    return bool(kept)


def _without_extras(work: list[Found], untouched: Collection[bytes]) -> list[Found]:
    _keep(work, lambda file: file.digest not in untouched, _UNTOUCHED)
    notebooks = {_time(file) for file in work if file.kind == "notebook"}
    _keep(
        work,
        lambda file: file.kind == "notebook" or file.declared or _time(file) not in notebooks,
        HELPER,
    )
    if scripts := [file for file in work if file.kind == "script" and not file.declared]:
        uses = {file: Mentions([file]) for file in work}
        imported = [s for s in scripts if any(s.parts[-1] in uses[f] for f in work if f is not s)]
        _keep(work, lambda file: file not in imported, HELPER)
    return work


def _choose(student: str, files: list[Found]) -> Submission:
    times = set(map(_time, files)) - {_UNDATED}
    latest = max(times, default=_UNDATED)
    earlier = {file.digest for file in files if _UNDATED < _time(file) < latest}
    _keep(files, lambda file: _time(file) in (latest, _UNDATED), "A later attempt counts.")
    notebooks = {_time(file) for file in files if file.kind == "notebook"}
    beside = "The notebook beside it was graded."
    _keep(files, lambda file: file.kind == "notebook" or _time(file) not in notebooks, beside)
    files.sort(key=lambda file: (_time(file) == _UNDATED, len(file.path)))
    originals = {file.digest: file for file in reversed(files)}
    _keep(files, lambda file: originals[file.digest] is file, "It is a copy of a graded file.")

    grade = _grade(student, files[0].lesson, files)
    for what in dict.fromkeys(file.other_lesson for file in files if file.other_lesson):
        grade.status = "review"
        grade.notes.append(f"{what} It was graded as `{grade.lesson}`.")
    if len(times) > 1:
        grade.notes.append(f"The latest of {len(times)} attempts counts: {_shown_time(files[0])}.")
        if files[0].digest in earlier:
            grade.staff_notes.append("An earlier attempt holds the very same work.")
    if len(files) > 1:
        grade.status = "review"
        grade.notes.append(
            f"{len(files)} different files were handed in for this lesson; the best counts."
        )
        grade.staff_notes.append(
            f"The files are {', '.join(f'`{file.path}`' for file in files)}. If they are "
            "different students' work, give each student a folder."
        )
    return Submission(grade, files, files[0].owner.home[-1])


def _grade(student: str, lesson: str, files: list[Found]) -> Grade:
    first = files[0]
    reasons = list(dict.fromkeys(filter(None, (file.owner.why_review for file in files))))
    return Grade(
        student,
        lesson,
        "unreadable" if first.problem else "review" if reasons else "graded",
        score=None,
        max_score=0,
        notes=[first.problem] if first.problem else [],
        staff_notes=reasons,
        file=first.path,
        marked_late=any(file.owner.late for file in files),
        lms=first.owner.lms,
        lms_id=first.owner.lms_id,
    )


def _adds_a_row(
    file: Found, lesson: str, chosen: Mapping[str, Submission], work: list[Found]
) -> bool:
    """Whether a file that cannot be graded may be all there is of some lesson."""
    if lesson in chosen or file.kind == "other":
        return not chosen
    return bool(lesson) or not chosen or (file.broken and not _is_failed_attempt(file, work))


def _is_failed_attempt(file: Found, work: list[Found]) -> bool:
    return bool(work) and _time(file) not in (_UNDATED, *map(_time, work))


def _mention(file: Found, submission: Submission, work: list[Found]) -> None:
    """Ask for a look if `file` may have been meant to replace what was graded."""
    graded_at, grade = _time(submission.files[0]), submission.grade
    if _time(file) > graded_at and (file.broken or _is_failed_attempt(file, work)):
        note = f"The attempt of {_shown_time(file)} could not be graded, so an earlier one counts."
    elif file.broken and _time(file) in (graded_at, _UNDATED):
        note = "Another file was handed in and could not be graded."
    else:
        return
    kept = [each for each in grade.notes if not each.startswith("The latest")]
    grade.notes = list(dict.fromkeys([*kept, f"{note} {file.passed_over}"]))
    grade.status = "review"
