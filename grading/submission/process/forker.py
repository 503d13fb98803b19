"""A warm Linux process that forks once for each submission.

A child gets its job straight from the grader, so no student's work is ever in this memory for
the next child to inherit.
"""

import ctypes
import importlib
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from grading.submission.process import audit, child, guards, sandbox

_libc = ctypes.CDLL(None)
_SET_PARENT_DEATH_SIGNAL = 1
_LONGEST_REQUEST = 100_000
_STUDENTS_OFTEN_IMPORT = ("collections", "copy", "enum", "itertools", "statistics", "string")


def main() -> None:
    """Answer a lesson and a descriptor with a child's id, and that id with its exit code."""
    child.ignore_interrupts()
    control = socket.socket(fileno=os.dup(0))
    shell = child.new_shell(sys.argv[1])
    for module in _STUDENTS_OFTEN_IMPORT:
        importlib.import_module(module)
    guards.prepare()
    audit.announce_unaudited()
    tried = sandbox.try_guards(sandbox.ON_LINUX, _try_in_a_fork)
    lessons: dict[bytes, child.Ready] = {}
    scratches: dict[int, TemporaryDirectory[str]] = {}  # by child
    try:
        while (request := socket.recv_fds(control, _LONGEST_REQUEST, 1))[0]:
            message, descriptors = request[:2]
            if not descriptors:
                control.send(b"%d" % _end(int(message), scratches.pop(int(message))))
                continue
            if message not in lessons:
                lesson, exercise_files, seed = json.loads(message)
                lessons[message] = child.get_ready(lesson, exercise_files, shell)
                child.warm_up(lessons[message], seed)
            scratch = TemporaryDirectory(prefix="cardgrade-", ignore_cleanup_errors=True)
            pid = _fork(control, descriptors[0], lessons[message], Path(scratch.name), tried)
            scratches[pid] = scratch
            control.send(b"%d" % pid)
    except ConnectionError:
        pass  # the grader was killed
    finally:
        for pid, scratch in scratches.items():
            _end(pid, scratch)
    os._exit(0)  # the grader is waiting, and nothing here needs tidying


def _try_in_a_fork(guard: str, folder: str) -> None:
    pid = os.fork()
    if pid == 0:
        try:
            signal.alarm(sandbox.TRIAL_SECONDS)
            sandbox.trial(guard, folder)
        finally:
            os._exit(0)
    os.waitpid(pid, 0)


def _fork(
    control: socket.socket, line: int, ready: child.Ready, scratch: Path, tried: sandbox.Tried
) -> int:
    pid = os.fork()
    if pid == 0:
        control.close()
        os.setsid()
        _libc.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        child.serve(ready, os.fdopen(line, "rb"), line, scratch, tried)
    os.close(line)
    return pid


def _end(pid: int, scratch: TemporaryDirectory[str]) -> int:
    with scratch:
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
