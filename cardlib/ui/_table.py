"""What every table shares: the felt, its buttons and the panels around it.

A table makes its widgets once and only changes their values, so play adds none. Buttons are
dimmed but never disabled, because a disabled button loses the keyboard's focus.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cardlib.ui._html import tag
from cardlib.ui._inside.panel import InsidePanel, problem_html
from cardlib.ui._inside.watch import Secrets, Watch
from cardlib.ui._language import Language

_CSS = (Path(__file__).parent / "table.css").read_text(encoding="utf-8")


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


class Table(widgets.VBox):  # type: ignore[misc]
    """A subclass lays out its felt with ``_lay_out`` and paints it in ``_draw``."""

    def __init__(self, say: Language, look_inside: bool) -> None:
        super().__init__()
        self._say = say
        self._inside = html("cl-inside")
        self._problem = html()
        self._page = html()
        self._inside_is_open = look_inside
        self._open_page: Callable[[], str] | None = None
        self._page_buttons: list[tuple[Any, Callable[[], str]]] = []
        self._inside_button = self._button(say("Look inside"), self._toggle_inside, "cl-tab")

    def _draw(self) -> None:
        raise NotImplementedError

    def _watched(self) -> tuple[Watch, Secrets]:
        raise NotImplementedError

    def _lay_out(self, *felt: Any, css: str = "") -> None:
        style = html("cl-hidden")
        style.value = tag("style", "", _CSS, css)
        game = box("cl-game", box("cl-felt", *felt), self._problem, self._page)
        self.children = [style, game, self._inside]
        self.add_class("cl-table")
        self._redraw()

    def _button(self, label: str, action: Callable[[], object], classes: str = "") -> Any:
        button = styled(widgets.Button(description=label), classes)
        button.on_click(lambda _: self._act(action))
        return button

    def _switch(self, label: str, on: bool, action: Callable[[], object]) -> Any:
        switch = widgets.Checkbox(on, description=label, indent=False)
        switch.observe(lambda _: self._act(action), "value")
        return switch

    def _page_button(self, label: str, page: Callable[[], str]) -> Any:
        """A button that opens and closes a page under the felt."""

        def toggle() -> None:
            self._open_page = None if self._open_page == page else page

        button = self._button(label, toggle, "cl-tab")
        self._page_buttons.append((button, page))
        return button

    def _toggle_inside(self) -> None:
        self._inside_is_open = not self._inside_is_open

    def _act(self, action: Callable[[], object]) -> None:
        action()
        self._redraw()

    def _redraw(self) -> None:
        watch, secrets = self._watched()
        is_open = self._inside_is_open
        # Written before anything is sent: a message that trails the others costs the page a frame.
        inside = InsidePanel(watch, secrets, self._say).html() if is_open else ""
        self._draw()
        self._inside.value = inside
        problem = watch.last.problem
        self._problem.value = problem_html(problem, secrets, self._say) if problem else ""
        self._page.value = self._open_page() if self._open_page else ""
        for button, page in self._page_buttons:
            set_class(button, "cl-open", page == self._open_page)
        set_visible(self._inside, is_open)
        set_class(self._inside_button, "cl-open", is_open)

    def _describe(self, title: str, state: str) -> str:
        """The ``repr``, which is all that nbval sees of a widget."""
        problem = self._watched()[0].last.problem
        return f"<{title}: {state}{f', {problem.kind}' if problem else ''}>"
