"""The buttons that move through a recording."""

import inspect
from functools import partial
from pathlib import Path
from textwrap import dedent

import ipywidgets as widgets

from cardlib.ui._language import Language
from cardlib.ui._steps.page import step_html
from cardlib.ui._steps.recording import MOST_STEPS, Recording
from cardlib.ui._table import box, focus, html, preamble, set_class, styled

MOST_LINES = 60
_CSS = (Path(__file__).parent / "steps.css").read_text(encoding="utf-8")


def step_through(code: str, /) -> "Stepper":
    """Run a few lines, given as text, and show them step by step with the objects they use.

    The lines can use all that the notebook has defined. Names that they assign are forgotten.
    """
    if not isinstance(code, str):
        raise TypeError(
            'Put the lines in quotation marks, as in step_through("die = Die(6)"). '
            'Several lines go between """ and """.'
        )
    text = dedent(code.replace("\r\n", "\n")).strip("\n").rstrip()
    if not text:
        raise ValueError("There are no lines to step through. Write some between the quotes.")
    if text.count("\n") >= MOST_LINES:
        raise ValueError(f"step_through takes up to {MOST_LINES} lines. Give it fewer.")
    here = inspect.currentframe()
    assert here is not None and here.f_back is not None
    return Stepper(Recording(text, here.f_back.f_globals))


class Stepper(widgets.VBox):  # type: ignore[misc]
    def __init__(self, recording: Recording, index: int = 0) -> None:
        super().__init__()
        self._recording = recording
        self._index = index
        self._count = html("cl-count")
        # The code and the diagram each scroll in a widget of their own, and so keep their place.
        self._parts = story, code, diagram = html(), html("cl-listing"), html("cl-objects")
        moves = {"Start": -MOST_STEPS, "Back": -1, "Next": 1, "End": MOST_STEPS}
        self._buttons = {}
        for label, by in moves.items():
            self._buttons[by] = styled(widgets.Button(description=label), f"cl-{label.lower()}")
            self._buttons[by].on_click(partial(self._move, by))
        top = preamble(_CSS, Language("en"))
        self.children = [
            top,
            box("cl-controls", *self._buttons.values(), self._count),
            story,
            box("cl-sides", code, diagram),
        ]
        self.add_class("cl-steps")
        self._move(0)

    def take_focus(self) -> None:
        focus(self._buttons[1])

    def _move(self, by: int, clicked: object = None) -> None:
        last = len(self._recording.steps) - 1
        self._index = index = min(max(self._index + by, 0), last)
        for part, value in zip(self._parts, step_html(self._recording, index), strict=True):
            part.value = value
        self._count.value = f"Step {index + 1} of {last + 1}"
        for way, button in self._buttons.items():
            set_class(button, "cl-off", index == (last if way > 0 else 0))

    def __repr__(self) -> str:
        """All that nbval sees, so it holds nothing that chance or Python's version changes."""
        count, problem = len(self._recording.source.lines), self._recording.steps[-1].problem
        lines = "1 line" if count == 1 else f"{count} lines"
        ending = f", ending in {problem.kind}" if problem else ""
        return f"<Step through {lines}{ending}: at step {self._index + 1}>"
