"""The life of a submission's process: read the job, shut the door, grade, report.

It writes lines that start with a token from the grader, so stray output is never a report.
"""

import gc
import json
import os
import signal
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from cardlib.learn import find_lessons
from grading.catalog import load_lessons
from grading.checking.declarations import Lesson
from grading.checking.files.opening import load_tools
from grading.submission.answers.scoring import score_submission
from grading.submission.cells import silent_notebook, tampering, working_folder
from grading.submission.cells.reading import NeedsShell, Reading
from grading.submission.cells.relevance import relevant_under_ready
from grading.submission.job import (
    EXIT_CODES,
    WHY_STOPPED,
    Job,
    Limits,
    Outcome,
    StopReason,
)
from grading.submission.lacks import MOST_NAMED, Lack
from grading.submission.notebook_file import read_cells
from grading.submission.process import sandbox
from grading.submission.process.sandbox import NotShutIn, Tried
from grading.submission.records import dumped, loaded

if TYPE_CHECKING:
    from grading.submission.cells.shell import Shell


@dataclass
class Ready:
    lesson: Lesson
    restore: Callable[[], list[bool]]
    shell: "Shell | None"


def new_shell(kind: str) -> "Shell | None":
    if kind != "shell":
        return None
    from grading.submission.cells.shell import Shell

    return Shell.build()


def get_ready(name: str, exercise_files: list[str], shell: "Shell | None") -> Ready:
    """Load all that a lesson's submissions need. This sees no student's work."""
    lesson = load_lessons(map(Path, exercise_files), only=name)[name]
    silent_notebook.install()
    checks = [check for exercise in lesson.exercises.values() for check in exercise.checks]
    return Ready(lesson, tampering.watch(checks), shell)


def warm_up(ready: Ready, seed: int) -> None:
    """Do once what each of many children would otherwise do for itself."""
    for exercise in ready.lesson.exercises.values():
        load_tools(exercise)
        for check in exercise.checks:
            check.cases_for(seed)
            if check.rare:
                check.on_rare_cases.cases_for(seed)
    job = Job(ready.lesson.name, [], Limits(), seed)
    loaded(dumped(job), Job)
    # Most cells come back as they were handed out, and what is learnt of each is remembered.
    with suppress(OSError, NeedsShell):
        for starter in find_lessons():
            if starter.stem == job.lesson:
                job.cells = read_cells(starter.read_bytes(), starter.name)
        reading = Reading(job, lambda step, seconds: "", ready.shell)
        relevant_under_ready(reading.statements, [])


class _Reporter:
    """Holds its tools as attributes, since a student's code may rebind `os.write`."""

    def __init__(self, descriptor: int, token: str, stopped: dict[str, StopReason]) -> None:
        self._descriptor, self._token, self._stopped = descriptor, token, stopped
        self._write, self._exit = os.write, os._exit
        self._set_timer = getattr(signal, "setitimer", None)
        self._refused: set[Lack] = set()

    def send(self, text: str) -> None:
        data = f"\n{self._token} {text}\n".encode()
        while data:
            data = data[self._write(self._descriptor, data) :]

    def begin(self, step: str, seconds: float) -> str:
        if step in self._stopped:
            return WHY_STOPPED[self._stopped[step]]
        self.send(f"step {seconds} {step}")
        if self._set_timer is not None:
            # The loop guard cannot stop a loop inside C. This signal ends the process instead.
            self._set_timer(signal.ITIMER_PROF, seconds * 1.25 + 0.5)
        return ""

    def refused(self, lack: Lack) -> None:
        """Sent at once, so that it outlives an `except`, and this process too."""
        if lack not in self._refused and len(self._refused) < MOST_NAMED:
            self._refused.add(lack)
            self.send(f"refused {json.dumps({'kind': lack.kind, 'name': lack.name[:200]})}")

    def give_up(self, reason: StopReason) -> NoReturn:
        self._exit(EXIT_CODES[reason])

    def start_again(self, need: str) -> NoReturn:
        self.send(f"needs {need}")
        self._exit(0)


def serve(ready: Ready, source: BinaryIO, sink: int, scratch: Path, tried: Tried) -> NoReturn:
    """Grade the one job that arrives on `source`, and end the process."""
    leave, line = os._exit, None
    gc.freeze()  # or the first collection in a forked child would copy every page
    gc.enable()
    try:
        token, data = source.readline().split(b" ", 1)
        job = loaded(data, Job)
        line = _Reporter(sink, token.decode(), job.stopped)
        del data
        _move_into(scratch := scratch.resolve())
        if ready.shell:
            ready.shell.move_into(scratch)
        gaps = sandbox.contain(scratch, job.limits, tried, line.refused)
        line.send(f"gaps {json.dumps(gaps)}")
        working_folder.unpack(job, scratch)
        silent_notebook.LESSONS[job.lesson] = ready.lesson
        outcome = _score(job, ready, line)
        line.send(f"outcome {dumped(outcome).decode()}")
    except MemoryError:
        leave(EXIT_CODES["memory"])
    except BaseException as error:
        if line is not None:
            # The kind alone: the text could hold a private check's values.
            line.send(f"error {error if type(error) is NotShutIn else type(error).__name__}")
    finally:
        leave(0)


def _score(job: Job, ready: Ready, line: _Reporter) -> Outcome:
    """Hardly anyone changes the grader, so look once at the end, and start again if they did."""
    lesson, restore, wary = ready.lesson, ready.restore, job.wary
    try:
        return score_submission(job, lesson, line, lambda: wary and True in restore(), ready.shell)
    except NeedsShell:
        line.start_again("shell")
    finally:
        if restore() and not wary:
            line.start_again("wary")


def _move_into(scratch: Path) -> None:
    os.chdir(scratch)
    del sys.argv[1:]
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(scratch)))
    tempfile.tempdir = str(scratch)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    warnings.simplefilter("ignore")


def main() -> None:
    """Be a process that was started afresh for one job, on any system."""
    ignore_interrupts()
    source, sink = os.fdopen(os.dup(0), "rb"), os.dup(1)
    tried, kind, lesson, *exercise_files = sys.argv[1:]
    ready = get_ready(lesson, exercise_files, new_shell(kind))
    serve(ready, source, sink, Path.cwd(), json.loads(tried))


def ignore_interrupts() -> None:
    """Ctrl-C is meant for the grader. Here it would pass for an error in the student's code."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
