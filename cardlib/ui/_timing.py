"""When a click or an Enter from the page takes effect. The page runs ahead of a busy kernel."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

READING_SECONDS = 0.4
TYPING_SECONDS = 0.25

Action = Callable[[], object]
Timing = Callable[[Action], object]


class Button(widgets.Button):  # type: ignore[misc]
    """``timing`` is handed each click that comes from the page. ``click()`` acts at once."""

    def __init__(self, label: str, timing: Timing | None = None) -> None:
        super().__init__(description=label)
        self._timing = timing or (lambda click: click())

    def _handle_button_msg(self, _: object, content: dict[str, Any], buffers: object) -> None:
        if content.get("event") == "click":
            self._timing(self.click)


class OneAtATime:
    """Drops a move that comes too soon after the last to have been made on what that one showed.

    That is the second half of a double-click, and a click that waited in a busy kernel's queue.
    """

    def __init__(self) -> None:
        self._shown_at = float("-inf")

    def __call__(self, move: Action) -> None:
        if time.monotonic() - self._shown_at >= READING_SECONDS:
            move()
            self._shown_at = time.monotonic()


def once_typed(action: Action) -> None:
    """Wait for a field's text, which the page sends just after the Enter that ends it."""
    try:
        asyncio.get_running_loop().call_later(TYPING_SECONDS, action)
    except RuntimeError:  # a kernel with no event loop
        action()


def text_field(label: str, placeholder: str, on_enter: Action) -> Any:
    # Sent letter by letter, the text would be held back for as long as the kernel is busy.
    field = widgets.Text(description=label, placeholder=placeholder, continuous_update=False)
    field.on_msg(lambda *_: once_typed(on_enter))  # its one message is the Enter key
    return field
