"""A button that opens a failed example in the stepper, at the step that matters."""

import linecache
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import ipywidgets as widgets

from cardlib.ui._steps.recording import MOST_STEPS, OWN_LINES, Recording

LONGEST_SEARCH = 20_000  # steps
# Makes the `with` block for one run of the example, which gives the names that it may use.
Setting = Callable[[], AbstractContextManager[dict[str, Any]]]
Suspect = tuple[int, str]  # a line's number and text


class ExampleButton(widgets.VBox):  # type: ignore[misc]
    """Nothing runs until it is pressed. Then the stepper takes its place."""

    def __init__(self, lines: list[str], setting: Setting, suspect: Suspect | None) -> None:
        button = widgets.Button(description="Step through this example", layout={"width": "auto"})
        button.on_click(self._open)
        super().__init__([button], layout={"align_items": "flex-start"})
        self._example = lines, setting, suspect

    def _open(self, button: object) -> None:
        from cardlib.ui._steps.stepper import Stepper  # its templates take a while to load

        stepper = Stepper(*record_example(*self._example))
        self.layout.align_items = None
        self.children = [stepper]
        stepper.take_focus()

    def __repr__(self) -> str:
        return "<Step through this example>"


def record_example(
    lines: list[str], setting: Setting, suspect: Suspect | None
) -> tuple[Recording, int]:
    """Run once to find the step that matters, and again to keep the steps around it."""
    with setting() as names:
        search = Recording("\n".join(lines), names, skip=LONGEST_SEARCH)
    problem = search.steps[-1].problem
    if problem and problem.is_endless_loop:
        return search, len(search.steps) - 1
    wanted = _step_that_matters(search, suspect)
    skip = max(wanted - MOST_STEPS // 2, 0)
    with setting() as names:
        recording = Recording("\n".join(lines), names, skip)
    return recording, min(wanted - skip, len(recording.steps) - 1)


def _step_that_matters(search: Recording, suspect: Suspect | None) -> int:
    """The suspect line's last turn, or else the error, or else the last answer of a function."""
    newest_first = list(enumerate(search.skipped))[::-1]
    for index, (kind, code, number) in newest_first if suspect else ():
        text = linecache.getline(code.co_filename, number).strip()
        if kind == "line" and (number, text) == suspect:
            return index
    for index, (kind, code, _) in () if search.steps[-1].problem else newest_first:
        if kind == "return" and code.co_filename != OWN_LINES:
            return index
    return len(search.skipped)
