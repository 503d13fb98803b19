import gc

import pytest
from ipywidgets import Widget

from cardlib.ui._inside import watch


@pytest.fixture
def short_patience(monkeypatch):
    """Lets a test of an endless loop end quickly."""
    monkeypatch.setattr(watch, "CLICK_SECONDS", 0.15)
    gc.disable()  # collecting a whole test run's garbage could use up that time
    yield
    gc.enable()


@pytest.fixture
def sent(monkeypatch):
    """The messages that widgets send to the page."""
    messages = []
    monkeypatch.setattr(Widget, "_send", lambda self, msg, buffers=None: messages.append(msg))
    return messages
