"""Stops an endless loop in a student's code, with no threads or signals, so browsers can too."""

import os
import sys
import sysconfig
import time
import weakref
from collections.abc import Callable, Container
from opcode import opmap
from pathlib import Path
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import Any, Self

# Waiting uses no CPU, so the clock on the wall is a backstop. It is generous: machines get busy.
WALL_CLOCK_FACTOR = 30
# Lines that `finally`, `with` and `except` may still run once the code has been told to stop.
_CLEANUP_LINES = 200
# Runaway recursion raises inside the tracer too. This many calls apart, a deep stack holds some.
_CALLS_PER_TRIPWIRE = 31
# Python 3.11 reports no line for `while True: pass`, which is one instruction that jumps to itself.
_SILENT_LOOP = bytes([opmap["JUMP_BACKWARD"], 1]) if sys.version_info < (3, 12) else None
# An error raised at one of these leaves Python "handling" it for good, under every later traceback.
_BETWEEN_HANDLERS = (opmap["PUSH_EXC_INFO"], opmap["POP_EXCEPT"])

_PACKAGES = Path(__file__).parent.parent
_LIBRARY_FOLDERS = tuple(
    f"{folder}{os.sep}"
    for folder in (
        Path(os.__file__).parent,
        sysconfig.get_path("purelib"),
        _PACKAGES / "cardlib",
        _PACKAGES / "grading",
    )
)
_is_library_file: dict[str, bool] = {}
_cpu_time = time.monotonic if sys.platform == "emscripten" else time.process_time


def treat_as_library(path: str) -> None:
    """Keep a file, such as an instructor's checks, from being taken for a student's code."""
    _is_library_file[path] = True


def is_student_frame(frame: FrameType) -> bool:
    """Tell whether a frame runs code from outside Python, installed packages and this kit."""
    path = frame.f_globals.get("__file__")
    if type(path) is not str:
        return not frame.f_code.co_filename.startswith("<frozen")
    return is_student_file(path)


def is_student_file(path: str) -> bool:
    """Tell whether a file or cell is outside Python, installed packages and this kit."""
    if path not in _is_library_file:
        _is_library_file[path] = path.startswith(_LIBRARY_FOLDERS) or "site-packages" in path
    return not _is_library_file[path]


def student_lines(traceback: TracebackType | None) -> list[tuple[FrameType, int]]:
    """List the student's frames in a traceback, outermost first, each with its line number."""
    return [
        (frame, number or frame.f_code.co_firstlineno)
        for frame, number in walk_tb(traceback)
        if is_student_frame(frame)
    ]


class EndlessLoop(BaseException):
    """Raised inside code that ran too long. `except Exception` does not catch it."""

    def __init__(self, message: str = "This code was still running, so it was stopped.") -> None:
        super().__init__(message)


class _Tripwire:
    """A frame's tracer that calls `on_discard` when Python lets go of it.

    Python switches tracing off whenever a tracer raises, and a loop that caught the error would
    then run free. A tracer being discarded is our only chance to switch it on again.
    """

    def __init__(self, tracer: Callable[..., object], on_discard: Callable[[], None]) -> None:
        self._tracer, self._on_discard = tracer, on_discard

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        self._tracer(frame, event, argument)

    def __del__(self) -> None:
        self._on_discard()


class LoopGuard:
    """Raises `EndlessLoop` in student code after `seconds` of CPU or `lines` lines.

    Use it in a `with` statement. `on_call` hears of every Python call made meanwhile, and
    `on_step` of each line, return and exception in a student's code. If it returns true, that
    code is stopped. If `libraries` names some files, `on_call` may miss calls in any other library.
    """

    def __init__(
        self,
        seconds: float = 1.0,
        lines: float = float("inf"),
        on_call: Callable[[FrameType], None] | None = None,
        on_step: Callable[[FrameType, str, object], bool | None] | None = None,
        libraries: Container[object] | None = None,
    ) -> None:
        self._seconds = seconds
        self._most_lines = lines
        self.lines_run = self.calls_made = 0
        self._on_call = on_call
        self._on_step = on_step
        self._libraries = libraries
        self._active = False
        self._calls = 0
        self._cleanup_left = _CLEANUP_LINES
        self._last_error: Callable[[], EndlessLoop | None] = lambda: None
        self.tripped = False

    def __enter__(self) -> Self:
        now = time.monotonic()
        self._cpu_deadline = _cpu_time() + self._seconds
        self._next_look = now + self._seconds
        self._wall_deadline = now + self._seconds * WALL_CLOCK_FACTOR
        self._outer_tracer = sys.gettrace()
        self._active = True
        # Python 3.11 can drop its tracer and still call it, which crashes unless we hold it too.
        self._tracer: Callable[..., Any] | None = self._trace_call
        sys.settrace(self._tracer)
        return self

    def __exit__(self, *exception: object) -> None:
        self._active = False
        sys.settrace(self._outer_tracer)
        self._tracer = None

    def _resume(self, frame: FrameType | None = None) -> None:
        if self._active and sys.gettrace() is None:
            if frame is not None:
                frame.f_trace = self._trace_line
            sys.settrace(self._tracer)

    def _trace_call(self, frame: FrameType, event: str, argument: object) -> Any:
        self.calls_made += 1
        path = frame.f_globals.get("__file__")
        # Most calls are a library's, and any more calls for each would be slow.
        is_library = type(path) is str and _is_library_file.get(path)
        if is_library and self._libraries is not None and path not in self._libraries:
            return None
        if self._on_call is not None:
            self._on_call(frame)
        if is_library or not is_student_frame(frame):
            return None
        if _SILENT_LOOP and _SILENT_LOOP in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        self._calls += 1
        if self._calls % _CALLS_PER_TRIPWIRE == 0:
            return _Tripwire(self._trace_line, self._resume)
        return self._trace_line

    def _trace_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if self._on_step is not None and self._active and self._on_step(frame, event, argument):
            self._most_lines = 0
            if event == "return":  # calls that only unwind never come to another line
                raise self._trip(frame)
        if self._active and (event == "line" or (event == "opcode" and _is_at_silent_loop(frame))):
            self.lines_run += 1
            if self.lines_run > self._most_lines or (
                time.monotonic() > self._next_look and self._is_late()
            ):
                if self._cleanup_left > 0 and self._last_error() is not None:
                    self._cleanup_left -= 1
                elif frame.f_code.co_code[frame.f_lasti] not in _BETWEEN_HANDLERS:
                    raise self._trip(frame)
        return self._trace_line

    def _trip(self, frame: FrameType) -> EndlessLoop:
        self.tripped = True
        error = EndlessLoop()
        self._last_error = weakref.ref(error)  # dead as soon as an `except` has swallowed it
        frame.f_trace = _Tripwire(self._trace_line, lambda: self._resume(frame))
        return error

    def _is_late(self) -> bool:
        # The CPU clock is slow to read, and cannot run out before the wall clock says it might.
        now, cpu_left = time.monotonic(), self._cpu_deadline - _cpu_time()
        if cpu_left <= 0 or now > self._wall_deadline:
            return True
        self._next_look = now + cpu_left
        return False


def _is_at_silent_loop(frame: FrameType) -> bool:
    return frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2] == _SILENT_LOOP
