"""Ends a process whose current step has stalled. CPU limits are kept inside the process."""

import sys
import threading
from pathlib import Path
from typing import Self

from grading.submission.job import StopReason
from grading.submission.process.launchers import Process

TICK = 0.25
START_SECONDS = 12.0
# How many times its CPU limit a step may take by the clock, so that a busy machine is no matter.
BACKSTOP = 10


class Watchdog:
    """It counts ticks, not time, so a laptop that was closed does not look like a stall."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.reason: StopReason | None = None
        self.begin(START_SECONDS)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._thread.join()

    def begin(self, seconds: float) -> None:
        self._seconds, self._elapsed, self._asleep = max(seconds, 1.0), 0.0, 0.0

    def _watch(self) -> None:
        while not self._done.wait(TICK):
            self._elapsed += TICK
            self._asleep = self._asleep + TICK if self._is_asleep() else 0.0
            if self._asleep > self._seconds or self._elapsed > self._seconds * BACKSTOP:
                self.reason = "waiting" if self._asleep else "time"
                self._process.kill()
                return

    def _is_asleep(self) -> bool:
        """On Linux a process that is blocked can be told from one that is short of CPU."""
        if sys.platform != "linux":
            return False
        try:
            status = Path(f"/proc/{self._process.pid}/stat").read_bytes()
        except OSError:
            return False
        return status.rpartition(b")")[2].split()[:1] in ([b"S"], [b"T"])
