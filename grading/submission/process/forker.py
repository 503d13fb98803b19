"""A warm Linux process that forks once for each submission.

A child gets its job straight from the grader, so no student's work is ever in this memory for
the next child to inherit.
"""

import ctypes
import gc
import importlib
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from grading.submission.process import child, guards, sandbox

_libc = ctypes.CDLL(None)
_SET_PARENT_DEATH_SIGNAL = 1
_STUDENTS_OFTEN_IMPORT = ("collections", "copy", "enum", "itertools", "statistics", "string")


def main() -> None:
    """Answer a lesson's name and a descriptor with a child's id, and later with its exit code."""
    child.ignore_interrupts()
    control = socket.socket(fileno=os.dup(0))
    kind, seed, *exercise_files = sys.argv[1:]
    shell = child.new_shell(kind)
    for module in _STUDENTS_OFTEN_IMPORT:
        importlib.import_module(module)
    guards.prepare()
    tried = sandbox.try_guards(sandbox.ON_LINUX, _try_in_a_fork)
    lessons: dict[bytes, child.Ready] = {}
    with suppress(ConnectionError):
        while True:
            name, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
            if not descriptors:
                return
            if name not in lessons:
                lessons[name] = child.get_ready(name.decode(), exercise_files, shell)
                child.warm_up(lessons[name], int(seed))
                gc.freeze()  # or the first collection in each child would copy every page
            with TemporaryDirectory(prefix="cardgrade-", ignore_cleanup_errors=True) as scratch:
                exit_code = _see_child_through(
                    control, descriptors[0], lessons[name], Path(scratch), tried
                )
            control.send(str(exit_code).encode())


def _try_in_a_fork(guard: str, folder: str) -> None:
    pid = os.fork()
    if pid == 0:
        try:
            signal.alarm(sandbox.TRIAL_SECONDS)
            sandbox.trial(guard, folder)
        finally:
            os._exit(0)
    os.waitpid(pid, 0)


def _see_child_through(
    control: socket.socket, line: int, ready: child.Ready, scratch: Path, tried: sandbox.Tried
) -> int:
    pid = os.fork()
    if pid == 0:
        control.close()
        os.setsid()
        _libc.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        child.serve(ready, os.fdopen(line, "rb"), line, scratch, tried)
    os.close(line)
    try:
        control.send(str(pid).encode())
        control.recv(16)  # empty if the grader was killed
    finally:
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
    return os.waitstatus_to_exitcode(status)
