"""Tells whether a child lets its parent set it up, which lessons 8 and 10 both ask for."""

import sys
from dataclasses import is_dataclass
from types import CodeType, FrameType
from typing import Any

from grading.checking import fail


def parent_named(child: object, name: str) -> Any:
    """Find a base class by name: its cell may have been run again since, making a new class."""
    bases = child.__mro__[1:] if isinstance(child, type) else ()
    return next((base for base in bases if base.__name__ == name), None)


def require_parents_init(child: Any, name: str, *arguments: object) -> None:
    """Fail unless making a `child` runs the `__init__` of its parent, which is called `name`."""
    parent = parent_named(child, name)
    if is_dataclass(parent):  # a child inherits its fields, and need not call it
        return
    ran: list[CodeType] = []
    profiler = sys.getprofile()

    def note(frame: FrameType, event: str, value: object) -> None:
        ran.append(frame.f_code)

    sys.setprofile(note)
    try:
        child(*arguments)
    finally:
        sys.setprofile(profiler)
    own = getattr(parent.__init__, "__code__", None)
    if not any(code is own or code.co_qualname == f"{name}.__init__" for code in ran):
        fail(
            f"The values are right, but the `__init__` of `{name}` never ran. Call it through "
            "`super()`, in place of repeating its lines."
        )
