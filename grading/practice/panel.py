"""`check.practice()`: one question after another, inline."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from jinja2 import Environment, FileSystemLoader

from cardlib.ui._language import Language
from cardlib.ui._steps.recording import Recording
from cardlib.ui._steps.stepper import Stepper
from cardlib.ui._table import box, focus, html, preamble, styled
from cardlib.ui._timing import Button, OneAtATime, once_typed
from grading.display.escaping import prose_html
from grading.practice.family import Family
from grading.practice.leaning import Leaning
from grading.practice.question import Choice

_HERE = Path(__file__).parent
_PAGES = Environment(loader=FileSystemLoader(_HERE), autoescape=True)
_PAGES.filters["prose"] = prose_html
_PARTS: Any = _PAGES.get_template("panel.html").module
_CSS = (_HERE / "panel.css").read_text(encoding="utf-8")


class Panel(widgets.VBox):  # type: ignore[misc]
    """Only the first answer to a question counts. Code can be mended and tried again."""

    def __init__(self, leaning: Leaning, rng: random.Random) -> None:
        super().__init__()
        self._leaning, self._rng = leaning, rng
        self._results: dict[int, bool] = {}
        self._number = 0
        self._family: Family
        self._heading, self._asking, self._verdict = html(), html("cp-question"), html()
        self._answering, self._steps = box("cp-answer"), box("cp-steps")
        self._skip = Button("Skip", OneAtATime())
        go_on = styled(Button("Next question", OneAtATime()), "cp-next")
        for button in (self._skip, go_on):
            button.on_click(self._ask)
        top = [preamble(_CSS, Language("en")), box("cp-top", self._heading, self._skip)]
        self.children = [*top, self._asking, self._answering, self._verdict, go_on, self._steps]
        self.add_class("cp-practice")
        self._ask()

    def _ask(self, button: object = None) -> None:
        family = self._leaning.pick(self._rng, self._family if button else None)
        self.question = question = family.question(self._rng.getrandbits(64))
        self._family, self._number = family, self._number + 1
        self._heading.value = _PARTS.heading(question, self._number, family, self._results)
        self._asking.value = _PARTS.asking(question)
        self._verdict.value = ""
        self.remove_class("cp-answered")
        _refill(self._steps)
        _refill(self._answering, *(self._choices() if question.choices else self._code_box()))
        if button:
            focus(self._skip)  # the page scrolls up to it, and text cannot take the focus

    def _choices(self) -> list[Any]:
        rows = []
        for number, choice in enumerate(self.question.choices):
            button, text = Button(chr(ord("A") + number)), html()
            text.value = _PARTS.option(choice)
            button.on_click(partial(self._choose, choice))
            rows.append(box("cp-choice cp-picture" if choice.svg else "cp-choice", button, text))
        return rows

    def _code_box(self) -> list[Any]:
        typed = widgets.Textarea(self.question.starter, description="Your code", rows=7)
        run, give_up = Button("Check", once_typed), Button("Show an answer")
        run.on_click(lambda _: self._try(typed.value))
        give_up.on_click(lambda _: self._finish(None))
        return [typed, box("cp-buttons", styled(run, "cp-check"), give_up)]

    def _choose(self, chosen: Choice, button: object) -> None:
        if self._number not in self._results:
            for choice, row in zip(self.question.choices, self._answering.children, strict=True):
                if choice.is_right or choice is chosen:
                    row.add_class("cp-right" if choice.is_right else "cp-wrong")
            self._finish(chosen)

    def _try(self, typed: str) -> None:
        if self.question.judge is None:  # the student moved on while the text was on its way
            return
        answer = self.question.judge(typed)
        if answer.is_right:
            self._finish(answer)
        else:
            self._count(False)
            self._verdict.value = _PARTS.not_yet(answer)

    def _finish(self, answer: Choice | None) -> None:
        self._count(answer is not None and answer.is_right)
        self._verdict.value = _PARTS.verdict(self.question, answer)
        self.add_class("cp-answered")
        _refill(self._steps, Stepper(Recording(self.question.steps, {"__name__": "__main__"})))

    def _count(self, is_right: bool) -> None:
        if self._number not in self._results:
            self._results[self._number] = is_right
            self._leaning.note(self._family, is_right)

    def __repr__(self) -> str:
        """All that nbval sees, so it holds nothing that chance changes."""
        return f"<Practice: at question {self._number}>"


def _refill(parent: Any, *children: Any) -> None:
    """Close the old widgets, which the kernel and the page would otherwise keep for ever."""
    old, parent.children = parent.children, children
    for widget in old:
        if isinstance(widget, widgets.Box):
            _refill(widget)
        for part in (widget, widget.layout, getattr(widget, "style", widget)):
            part.close()
