"""Plays a table as a person would: by what its buttons and its text say."""

import html
import re

import ipywidgets as widgets


def shown(widget):
    """Every widget that is on screen."""
    if not {"cl-hidden", "cl-gone"} & set(widget._dom_classes):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


def labelled(table, label):
    """The controls on screen whose label starts with these words."""
    start = re.compile(re.escape(label) + r"\b")
    return [each for each in shown(table) if start.match(getattr(each, "description", ""))]


def control(table, label):
    [found] = labelled(table, label)
    return found


def press(table, *labels):
    for label in labels:
        # A click only logs what its handlers raise, so they are called directly.
        button = control(table, label)
        for handler in button._click_handlers.callbacks:
            handler(button)


def place(table, *suits):
    press(table, *[f"Place on {suit}" for suit in suits])


def markup(table):
    return "".join(each.value for each in shown(table) if isinstance(each, widgets.HTML))


def text(table):
    """What can be read, with the names of the cards in square brackets."""
    named = re.sub(r'<svg[^>]*aria-label="([^"]*)".*?</svg>', r"[\1]", markup(table), flags=re.S)
    spaced = re.sub(r"</(div|li|p|h4|td|th|small|pre)>|<div>", " ", named)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())
