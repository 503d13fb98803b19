"""Sees one submission through, starting again without any step that brings its process down."""

import secrets
import signal
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grading.checking.declarations import Lesson
from grading.checking.trial import result_of
from grading.errors import InputError
from grading.results import ExerciseResult
from grading.submission.cells.statements import MOST_STOPS
from grading.submission.job import EXIT_CODES, Job, Outcome, StopReason
from grading.submission.lacks import Lack
from grading.submission.process.launchers import Forker, LauncherLost, Process, Spawner
from grading.submission.process.watchdog import Watchdog
from grading.submission.records import dumped, loaded

MOST_OUTPUT = 8_000_000
MOST_KILLS = 3  # at one step, before that step is taken for the cause
_REASONS: dict[int | None, StopReason] = {code: reason for reason, code in EXIT_CODES.items()}
_REASONS[-getattr(signal, "SIGPROF", 27)] = "time"
_KILLED = (
    "The grading process was killed again and again at one step, which may have cost marks. "
    "The machine may be short of memory."
)
_OWN_FAULTS = ("SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT", "SIGTRAP", "SIGALRM")


@dataclass
class _Reports:
    step: str = ""
    gaps: list[str] | None = None
    outcome: Outcome | None = None
    error: str = ""
    refused: list[Lack] = field(default_factory=list)
    needs: str = ""  # to start again: "shell" or "wary"
    reason: StopReason | None = None  # why it ended early; None if it may have been killed
    by_the_clock: bool = False

    def note_refusal(self, lack: Lack) -> None:
        if lack.name and " privately " in self.step:
            lack = replace(lack, name="…")  # a path could spell out a private check's values
        if not self.step.startswith("advice"):  # which runs edited copies of the code
            self.refused.append(lack)


def supervise(launcher: Forker | Spawner, job: Job, lesson: Lesson) -> Outcome:
    checks = sum(len(exercise.checks) for exercise in lesson.exercises.values())
    errors: list[str] = []
    refused: list[Lack] = []
    kills: Counter[str] = Counter()
    with_shell = by_the_clock = False
    # Room for every check to stop the process, on more than one definition.
    while len(job.stopped) < 2 * MOST_STOPS + 3 * checks:
        reports = run_once(launcher, job, with_shell)
        refused += reports.refused
        if reports.needs == "shell" and not with_shell:
            with_shell = True
            continue
        if reports.needs == "wary" and not job.wary:
            job = replace(job, wary=True)
            continue
        if reports.outcome is None and reports.reason is None:
            kills[reports.step] += 1
            if kills[reports.step] < MOST_KILLS:
                continue
        if reports.gaps is None:
            raise InputError(
                f"A grading process could not start, or was killed each time. {reports.error} If "
                "--memory-mb is very low, raise it. Then run again: finished work is kept."
            )
        if reports.error:
            errors.append(f"The checker itself failed at {reports.step}: `{reports.error}`.")
        if reports.outcome is not None:
            outcome = _with_our_points(reports.outcome, lesson)
            killed = outcome.lost_points and MOST_KILLS in kills.values()
            outcome.flag(*errors[:1])
            if killed:
                outcome.flag(_KILLED)
            if outcome.lost_points:
                _name_refusals(outcome, refused)
            unsure = killed or (by_the_clock and outcome.lost_points)
            return replace(outcome, gaps=reports.gaps, is_repeatable=not unsure)
        if not reports.step or reports.step in job.stopped:
            break
        by_the_clock |= reports.by_the_clock
        job = replace(job, stopped={**job.stopped, reports.step: reports.reason or "crash"})
    note = "The code kept stopping the grader, so nothing could be checked. Grade it by hand."
    outcome = Outcome([], [note], needs_review=True, gaps=reports.gaps or [], is_repeatable=False)
    return _with_our_points(outcome, lesson)


def _name_refusals(outcome: Outcome, refused: list[Lack]) -> None:
    lacks = [lack for lack in dict.fromkeys(refused) if lack not in outcome.lacks]
    outcome.lacks[:0] = lacks
    outcome.flag(*(lack.note for lack in lacks), at=0)


def run_once(launcher: Forker | Spawner, job: Job, with_shell: bool) -> _Reports:
    try:
        with launcher.launch(job.lesson, with_shell) as process, Watchdog(process) as watchdog:
            reports = _listen(process, job, watchdog)
    except LauncherLost:
        return _Reports()
    reports.by_the_clock = watchdog.reason is not None
    reports.reason = watchdog.reason or _REASONS.get(process.exit_code)
    if reports.reason is None and (reports.error or _ended_itself(process.exit_code or 0)):
        reports.reason = "crash"
    return reports


def _ended_itself(exit_code: int) -> bool:
    if sys.platform == "win32":  # whoever ends a process there also picks its exit code
        return exit_code == 0 or exit_code == 0xC0000005
    return exit_code >= 0 or any(-exit_code == getattr(signal, name) for name in _OWN_FAULTS)


def _listen(process: Process, job: Job, watchdog: Watchdog) -> _Reports:
    token, reports, allowance = secrets.token_hex(16), _Reports(), MOST_OUTPUT
    longest_step = 1000 * max(job.limits.cell_seconds, job.limits.check_seconds)
    with suppress(OSError, ValueError, RecursionError):
        process.send(f"{token} ".encode() + dumped(job) + b"\n")
        while allowance > 0 and (line := process.output.readline(allowance)):
            allowance -= len(line)
            if not line.startswith(token.encode()):
                continue
            _, kind, text = line.decode().rstrip("\r\n").split(" ", 2)
            if kind == "step":
                seconds, reports.step = text.split(" ", 1)
                watchdog.begin(min(longest_step, float(seconds)))
            elif kind == "gaps" and reports.gaps is None:
                reports.gaps = loaded(text, list[str])
            elif kind == "refused":
                reports.note_refusal(loaded(text, Lack))
            elif kind == "needs":
                reports.needs = text
            elif kind == "outcome":
                reports.outcome = loaded(text, Outcome)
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
            result_of(check, found.status, found.failure or found.staff_failure, found.waiting_for)
            if (found := theirs.get(check.id))
            else result_of(check, "failed")
            for check in exercise.checks
        ]
        outcome.exercises.append(replace(result, title=exercise.title, checks=checks))
    return outcome
