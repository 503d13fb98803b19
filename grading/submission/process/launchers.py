"""Two ways to give a job a process: forked from a warm one on Linux, or started afresh anywhere."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any

from grading.submission.process import sandbox

_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")

_KINDS = {False: "plain", True: "shell"}
_ONE_TRIAL_AT_A_TIME = threading.Lock()


class LauncherLost(Exception):
    """The warm process has gone, and its child with it. The next launch starts another."""


@dataclass
class Process:
    pid: int
    send: Callable[[bytes], object]
    output: IO[bytes]
    exit_code: int | None = None  # set when the launcher's `with` block ends

    def kill(self) -> None:
        """End the process and all that it started. It is not reaped yet, so its id is its own."""
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(self.pid, signal.SIGTERM)
            else:
                os.killpg(self.pid, signal.SIGKILL)


def _start_python(module: str, arguments: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a Python that can import what this one can, and knows none of its secrets."""
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment.update(
        PATH=os.defpath,
        PYTHONHASHSEED="0",
        PYTHONUTF8="1",
        OPENBLAS_NUM_THREADS="1",
        MPLBACKEND="agg",
        TMPDIR=tempfile.gettempdir(),
    )
    folders = [str(Path(__file__).parents[3]), *(each for each in sys.path if "-packages" in each)]
    code = f"import sys; sys.path += {folders!a}; from {__package__}.{module} import main; main()"
    command = [sys.executable, "-P", "-c", code, *arguments]
    if sys.platform == "win32":  # which has no sessions to keep Ctrl-C away
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)


@cache
def _portable_guards() -> str:
    def try_afresh(*arguments: str) -> None:
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with _start_python("sandbox", list(arguments), **quiet) as python:
            with suppress(subprocess.TimeoutExpired):
                python.wait(sandbox.TRIAL_SECONDS)
            python.kill()

    return json.dumps(sandbox.try_guards(sandbox.PORTABLE, try_afresh))


class Spawner:
    """Starts a new Python for each job."""

    def __init__(self, exercise_files: list[str]) -> None:
        self._exercise_files = exercise_files

    @contextmanager
    def launch(self, lesson: str, with_shell: bool) -> Iterator[Process]:
        with _ONE_TRIAL_AT_A_TIME:
            tried = _portable_guards()
        with tempfile.TemporaryDirectory(
            prefix="cardgrade-", ignore_cleanup_errors=True
        ) as scratch:
            pipe = subprocess.PIPE
            arguments = [tried, _KINDS[with_shell], lesson, *self._exercise_files]
            python = _start_python("child", arguments, cwd=scratch, stdin=pipe, stdout=pipe)
            assert python.stdin is not None and python.stdout is not None
            stdin = python.stdin

            def send(data: bytes) -> None:
                with stdin:
                    stdin.write(data)

            process = Process(python.pid, send, python.stdout)
            try:
                yield process
            finally:
                process.kill()
                process.exit_code = python.wait()
                python.stdout.close()

    def close(self) -> None:
        """Nothing is kept between jobs."""


class Forker:
    """Forks each job from a warm Python. Only the jobs that need IPython pay for its weight."""

    def __init__(self, exercise_files: list[str], seed: int) -> None:
        self._arguments = [str(seed), *exercise_files]
        self._warm = {False: _WarmPython([_KINDS[False], *self._arguments])}
        self._closed = False

    @contextmanager
    def launch(self, lesson: str, with_shell: bool) -> Iterator[Process]:
        if self._closed:
            raise RuntimeError("The launcher is closed.")
        if with_shell not in self._warm:
            self._warm[with_shell] = _WarmPython([_KINDS[with_shell], *self._arguments])
        warm = self._warm[with_shell]
        ours, theirs = socket.socketpair()
        try:
            with ours, ours.makefile("rb") as output:
                with theirs:
                    pid = warm.ask(lesson.encode(), [theirs.fileno()])
                process = Process(pid, ours.sendall, output)
                try:
                    yield process
                finally:
                    process.exit_code = warm.ask(b"reap", [])
        except LauncherLost:
            self._warm.pop(with_shell).close()
            raise

    def close(self) -> None:
        self._closed = True
        for warm in list(self._warm.values()):
            warm.close()


class _WarmPython:
    def __init__(self, arguments: list[str]) -> None:
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._python = _start_python(
                "forker", arguments, cwd="/", stdin=theirs, stdout=subprocess.DEVNULL
            )

    def ask(self, message: bytes, descriptors: list[int]) -> int:
        try:
            socket.send_fds(self._control, [message], descriptors)
            return int(self._control.recv(16))
        except (OSError, ValueError):
            raise LauncherLost from None

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._python.wait()
        self._control.close()
