"""Runs in the browser as each kernel starts, to make runaway recursion an ordinary error.

A browser's own stack can overflow before Python's recursion limit is reached, as with `f"{self}"`
inside `__str__`, and that kills the kernel without a word.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# During a click on a widget, Chromium's stack held 225 nested `__repr__` calls, and not 250.
MOST_NESTED_CALLS = 160


def calls_left() -> int:
    """Measured, because Pyodide starts each cell at a made-up depth."""
    try:
        return calls_left() + 1
    except RecursionError:
        return 0


@contextmanager
def shallow_stack() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual - calls_left() + MOST_NESTED_CALLS)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def protect(shell: Any) -> None:
    """Cover cells, and clicks on widgets."""
    clicks = shell.kernel.comm_manager
    shell.run_cell = shallow_stack()(shell.run_cell)
    clicks.comm_msg = shallow_stack()(clicks.comm_msg)
