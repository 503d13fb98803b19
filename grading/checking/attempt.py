"""Runs a piece of a check against a student's code, and survives whatever that code does."""

import builtins
import inspect
import linecache
import math
import random
import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from cardlib.loop_guard import EndlessLoop, LoopGuard, student_lines
from grading.checking.expectations import CaseDoesNotApply
from grading.checking.reference import is_called_by_student
from grading.checking.screen import Screen
from grading.checking.values import describe_error, shorten
from grading.results import SourceLine

# Counting lines ends most endless loops long before the clock does, and alike on every machine.
LINES_A_SECOND = 200_000
OnCall = Callable[[FrameType], None]
OnStep = Callable[[FrameType, str, object], bool | None]


@dataclass
class Execution:
    """What happened in one call."""

    value: object = None
    error: BaseException | None = None
    error_text: str = ""
    printed: str = ""
    called: dict[int, CodeType] = field(default_factory=dict)
    used_reference: bool = False
    applies: bool = True  # false if the check skipped its case
    steps: int = 0  # calls and lines: a measure of the work that is the same on every machine
    stuck_in: CodeType | None = None  # the function whose one call would not end


def attempt(
    action: Callable[[], object],
    seconds: float,
    seed: int = 0,
    reference_ids: frozenset[int] = frozenset(),
    *,
    lines: float = math.inf,
    on_step: OnStep | None = None,
    on_call: OnCall | None = None,
    libraries: Container[object] | None = None,
) -> Execution:
    """Call `action` under the loop guard, with seeded randomness and its output captured."""
    result = Execution()
    called, here = result.called, inspect.currentframe()
    entered_at: dict[int, int] = {}

    def note_call(frame: FrameType) -> None:
        key = id(code := frame.f_code)  # once, since the audit hook hears of both
        if on_call is not None:
            on_call(frame)
        called[key] = code
        entered_at[key] = guard.lines_run
        if key in reference_ids and is_called_by_student(frame, here):
            result.used_reference = True

    random.seed(seed)
    screen = Screen()
    screen.stand_in()
    guard = LoopGuard(seconds, min(lines, seconds * LINES_A_SECOND), note_call, on_step, libraries)
    try:
        with guard:
            try:
                result.value = action()
            except CaseDoesNotApply:
                result.applies = False
            except BaseException as error:
                result.error = error
                result.error_text = describe_error(error)  # this too can run a student's code
    except BaseException as error:
        result.error = error
    finally:
        screen.stand_down()
    if guard.tripped and not isinstance(result.error, EndlessLoop):
        result.error = EndlessLoop()  # the student's own `except` swallowed it
    if isinstance(result.error, EndlessLoop):
        for frame, _ in student_lines(result.error.__traceback__):
            if entered_at.get(id(frame.f_code), 0) < guard.lines_run / 2:
                result.stuck_in = frame.f_code
    result.printed = screen.getvalue()
    result.steps = guard.calls_made + guard.lines_run
    return result


def refuse_input(*prompt: object, **options: object) -> NoReturn:
    raise EOFError("nobody is there to answer input() while code is being checked")


@contextmanager
def nobody_watching(names: dict[str, Any]) -> Iterator[None]:
    """Skip dramatic pauses, refuse `input()`, and leave the student's random numbers alone."""
    real_input, real_sleep, state = builtins.input, time.sleep, random.getstate()
    holders = [vars(time)] + ([names] if names.get("sleep") is real_sleep else [])
    builtins.input = refuse_input
    arguments, sys.argv = sys.argv, sys.argv[:1]  # `argparse` would stumble on a kernel's own
    for holder in holders:
        holder["sleep"] = lambda seconds: None
    try:
        yield
    finally:
        builtins.input, sys.argv = real_input, arguments
        for holder in holders:
            holder["sleep"] = real_sleep
        random.setstate(state)


def trace_of(error: BaseException) -> list[SourceLine]:
    """The student's own lines in a traceback: the last few, without recursion's repeats."""
    lines: list[SourceLine] = []
    for frame, number in student_lines(error.__traceback__):
        text = shorten(linecache.getline(frame.f_code.co_filename, number).strip())
        path = frame.f_code.co_filename
        file = Path(path).name if frame.f_globals.get("__file__") == path else ""
        line = SourceLine(number, text, frame.f_code.co_name, file)
        if text and line not in lines:
            lines.append(line)
    return lines[-4:]
