"""Sees one submission through, starting again without any step that brings its process down."""

import json
import secrets
import signal
from contextlib import suppress
from dataclasses import dataclass, field, replace

import msgspec

from grading.checking.declarations import Lesson
from grading.checking.trial import result_of
from grading.errors import InputError
from grading.results import ExerciseResult
from grading.submission.cells.statements import MOST_STOPS
from grading.submission.job import Job, Outcome, StopReason
from grading.submission.process.child import EXIT_CODES
from grading.submission.process.launchers import Forker, Process, Spawner
from grading.submission.process.watchdog import Watchdog

MOST_OUTPUT = 8_000_000
_REASONS: dict[int | None, StopReason] = {code: reason for reason, code in EXIT_CODES.items()}
_REASONS[-getattr(signal, "SIGPROF", 27)] = "time"


@dataclass
class Verdict:
    outcome: Outcome
    gaps: list[str] = field(default_factory=list)  # keys of sandbox.GAPS
    finished: bool = True


@dataclass
class _Reports:
    step: str = ""
    gaps: list[str] | None = None
    outcome: Outcome | None = None
    error: str = ""


def supervise(launcher: Forker | Spawner, job: Job, lesson: Lesson) -> Verdict:
    checks = sum(len(exercise.checks) for exercise in lesson.exercises.values())
    errors: list[str] = []
    # Room for every check to stop the process, on more than one definition.
    for _ in range(2 * MOST_STOPS + 3 * checks):
        with launcher.launch(lesson.name) as process, Watchdog(process) as watchdog:
            reports = _listen(process, job, watchdog)
        if reports.gaps is None:
            raise InputError(
                f"A grading process could not start. {reports.error} If --memory-mb is very low, "
                "raise it."
            )
        if reports.error:
            errors.append(f"The checker itself failed at {reports.step}: `{reports.error}`.")
        if reports.outcome is not None:
            reports.outcome.notes += errors[:1]
            reports.outcome.needs_review |= bool(errors)
            return Verdict(_with_our_points(reports.outcome, lesson), reports.gaps)
        if not reports.step or reports.step in job.stopped:
            break
        reason = watchdog.reason or _REASONS.get(process.exit_code, "crash")
        job = replace(job, stopped={**job.stopped, reports.step: reason})
    note = "The code kept stopping the grader, so nothing could be checked. Grade it by hand."
    return Verdict(_with_our_points(Outcome([], [note], True), lesson), reports.gaps or [], False)


def _listen(process: Process, job: Job, watchdog: Watchdog) -> _Reports:
    token, reports, allowance = secrets.token_hex(16), _Reports(), MOST_OUTPUT
    longest_step = 1000 * max(job.limits.cell_seconds, job.limits.check_seconds)
    with suppress(OSError, ValueError, RecursionError):
        process.send(json.dumps([token, job], default=vars).encode() + b"\n")
        while allowance > 0 and (line := process.output.readline(allowance)):
            allowance -= len(line)
            if not line.startswith(token.encode()):
                continue
            _, kind, text = line.decode().rstrip("\r\n").split(" ", 2)
            if kind == "step":
                seconds, reports.step = text.split(" ", 1)
                watchdog.begin(min(longest_step, float(seconds)))
            elif kind == "gaps" and reports.gaps is None:
                reports.gaps = json.loads(text)
            elif kind == "outcome":
                # The json module reads it, since msgspec refuses a lone surrogate in JSON.
                reports.outcome = msgspec.convert(json.loads(text), Outcome)
                break
            else:
                reports.error = text
    return reports


def _with_our_points(outcome: Outcome, lesson: Lesson) -> Outcome:
    """Take only verdicts from the student's process. The checks and their points are ours."""
    reported = {exercise.id: exercise for exercise in outcome.exercises}
    outcome.exercises = []
    for id, exercise in lesson.exercises.items():
        result = reported.get(id, ExerciseResult(id, "", []))
        theirs = {check.id: check for check in result.checks}
        checks = [
            result_of(check, found.status, found.failure, found.waiting_for)
            if (found := theirs.get(check.id))
            else result_of(check, "failed")
            for check in exercise.checks
        ]
        outcome.exercises.append(replace(result, title=exercise.title, checks=checks))
    return outcome
