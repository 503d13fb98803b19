"""Records the methods that run during a click, as a tree."""

import dis
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Self

from cardlib.loop_guard import is_student_frame
from cardlib.ui._inside.values import Thing, Value, freeze

MOST_CALLS = 200
_GAME_MODULES = (
    "cardlib.deck",
    "cardlib.blackjack.",
    "cardlib.house_of_cards.",
    "cardlib.ui._blackjack.seating",
)
# Asked so often that they would bury the calls which matter.
_QUIET_CLASSES = ("Card", "Outcome")


@dataclass
class Call:
    """One method call. It has no ``result`` if it raised an error or was stopped."""

    owner: Thing
    method: str
    arguments: list[Value]
    is_property: bool
    result: Value | None = None
    calls: list["Call"] = field(default_factory=list)

    def walk(self) -> Iterator["Call"]:
        yield self
        for call in self.calls:
            yield from call.walk()


class CallRecorder:
    """Use it in a ``with`` statement, then read ``calls``.

    It listens as a profiler, which leaves tracing free for the loop guard.
    """

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.cut_short = False
        self.every_call: list[Call] = []  # inner ones too, in the order they began
        self._running: list[tuple[FrameType, Call]] = []

    def __enter__(self) -> Self:
        self._outer_profiler = sys.getprofile()
        self._profiler = self._hear  # held, as the loop guard holds its tracer
        sys.setprofile(self._profiler)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.setprofile(self._outer_profiler if callable(self._outer_profiler) else None)
        self._running.clear()

    def _hear(self, frame: FrameType, event: str, result: object) -> None:
        if event == "call" and not self.cut_short:
            self._start(frame)
        elif event == "return" and self._running and self._running[-1][0] is frame:
            _, call = self._running.pop()
            # An error leaves a frame as if it returned None; its last instruction tells which.
            if result is not None or "RETURN" in dis.opname[frame.f_code.co_code[frame.f_lasti]]:
                call.result = freeze(result)

    def _start(self, frame: FrameType) -> None:
        caller = self._running[-1][1] if self._running else None
        if caller is not None and caller.is_property:
            return
        call = _method_call(frame)
        if call is None:
            return
        self.cut_short = len(self.every_call) == MOST_CALLS
        if not self.cut_short:
            self.every_call.append(call)
            (caller.calls if caller else self.calls).append(call)
            self._running.append((frame, call))


def _method_call(frame: FrameType) -> Call | None:
    """Describe a frame, if it is a method of a game's object that is worth showing."""
    code = frame.f_code
    name = code.co_name
    if not code.co_argcount or code.co_flags & inspect.CO_GENERATOR:
        return None
    is_students = is_student_frame(frame)
    if not is_students and not frame.f_globals.get("__name__", "").startswith(_GAME_MODULES):
        return None
    if name != "__init__" and name.startswith("__" if is_students else "_"):
        return None
    owner, *arguments = [frame.f_locals.get(key) for key in code.co_varnames[: code.co_argcount]]
    classes = [kind.__name__ for kind in type(owner).__mro__]
    written_in = code.co_qualname.split(".")[-2:][0]
    if classes[0] in _QUIET_CLASSES or (written_in not in classes and name != "__init__"):
        return None
    is_property = isinstance(getattr(type(owner), name, None), property)
    if is_property and not is_students and name != "total":
        return None
    return Call(Thing(owner), name, [freeze(value) for value in arguments], is_property)
