"""What every table shares: the felt, its buttons and the panels around it.

A table makes its widgets once and only changes their values, so play adds none. Buttons are
dimmed but never disabled, because a disabled button loses the keyboard's focus.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cardlib.ui._html import pieces
from cardlib.ui._inside.panel import InsidePanel
from cardlib.ui._inside.watch import Watch
from cardlib.ui._language import Language
from cardlib.ui._timing import Button, OneAtATime, Timing

_CSS = (Path(__file__).parent / "table.css").read_text(encoding="utf-8")
_GONE_CSS = (Path(__file__).parent / "gone.css").read_text(encoding="utf-8")


def styled(widget: Any, classes: str) -> Any:
    for name in classes.split():
        widget.add_class(name)
    return widget


def box(classes: str, *children: Any) -> Any:
    return styled(widgets.Box(children), classes)


def html(classes: str = "") -> Any:
    return styled(widgets.HTML(), classes)


def set_class(widget: Any, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def set_visible(widget: Any, visible: bool) -> None:
    set_class(widget, "cl-hidden", not visible)


def focus(widget: Any) -> None:
    if hasattr(widget, "focus"):  # Colab's ipywidgets 7 cannot move the focus
        widget.focus()


def preamble(css: str, say: Language) -> Any:
    """A widget's styles, and a notice that the page shows by itself once the kernel has gone."""
    widget = html("cl-gone")
    widget.value = pieces.preamble(_GONE_CSS + css, say)
    return widget


class Table(widgets.VBox):  # type: ignore[misc]
    """A subclass lays out its felt with ``_lay_out`` and paints it in ``_draw``.

    ``restart`` deals the same cards again, to the newest version of a student's classes.
    """

    def __init__(
        self, watch: Watch, say: Language, look_inside: bool, restart: Callable[[], object]
    ) -> None:
        super().__init__()
        self._watch = watch
        self._say = say
        self._inside = html("cl-inside")
        self._problem = html()
        self._page = html()
        self._remark: tuple[str, str] | None = None  # shown in place of the news
        self._inside_is_open = look_inside
        self._open_page: Callable[[], str] | None = None
        self._inside_button = self._button(say("Look inside"), self._toggle_inside, "cl-tab")
        self._one_at_a_time = OneAtATime()
        self._retry_button = self._button(
            say("Try again"), partial(self._retry, restart), "cl-retry"
        )

    def _draw(self) -> None:
        raise NotImplementedError

    def _lay_out(self, *felt: Any, css: str = "") -> None:
        game = box("cl-game", box("cl-felt", *felt), self._problem, self._retry_button, self._page)
        self.children = [preamble(_CSS + css, self._say), game, self._inside]
        self.add_class("cl-table")
        self._redraw()

    def _button(
        self,
        label: str,
        action: Callable[[], object],
        classes: str = "",
        when: Timing | None = None,
    ) -> Any:
        button = styled(Button(label, when), classes)
        button.on_click(lambda _: self._act(action))
        return button

    def _move_button(self, label: str, action: Callable[[], object], classes: str = "") -> Any:
        """A button that shows new cards, which the player must see before pressing another."""
        return self._button(label, action, classes, self._one_at_a_time)

    def _retry(self, restart: Callable[[], object]) -> None:
        self._remark = None
        self._watch.retry(restart)

    def _switch(self, label: str, on: bool, action: Callable[[], object]) -> Any:
        switch = widgets.Checkbox(on, description=label, indent=False)
        switch.observe(lambda _: self._act(action), "value")
        return switch

    def _tabs(self, pages: dict[str, Callable[[], str]]) -> Any:
        """A button for each page that opens under the felt, and one for Look inside."""
        self._page_buttons = {
            page: self._button(label, partial(self._toggle_page, page), "cl-tab")
            for label, page in pages.items()
        }
        return box("cl-tabs", *self._page_buttons.values(), self._inside_button)

    def _toggle_page(self, page: Callable[[], str]) -> None:
        self._open_page = None if self._open_page == page else page

    def _toggle_inside(self) -> None:
        self._inside_is_open = not self._inside_is_open

    def _focus(self, widget: Any) -> None:
        self._draw()  # a hidden widget cannot take the focus
        focus(widget)

    def _act(self, action: Callable[[], object]) -> None:
        action()
        self._redraw()

    def _redraw(self) -> None:
        is_open, panel = self._inside_is_open, InsidePanel(self._watch, self._say)
        # Written before anything is sent: a message that trails the others costs the page a frame.
        inside = panel.html() if is_open else ""
        self._draw()
        self._inside.value = inside
        self._problem.value = panel.problem_html()
        set_visible(self._retry_button, self._watch.last.problem is not None)
        self._page.value = self._open_page() if self._open_page else ""
        for page, button in self._page_buttons.items():
            set_class(button, "cl-open", page == self._open_page)
        set_visible(self._inside, is_open)
        set_class(self._inside_button, "cl-open", is_open)

    def _describe(self, title: str, state: str) -> str:
        """The ``repr``, which is all that nbval sees of a widget."""
        problem = self._watch.last.problem
        return f"<{title}: {state}{f', {problem.kind}' if problem else ''}>"
