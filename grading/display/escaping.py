"""Keeps a student's text as text, in a page, a file or a terminal."""

import re
from collections.abc import Iterable
from typing import LiteralString

from markupsafe import Markup, escape

# Control codes, halves of surrogate pairs, and marks that reorder or break what follows them.
_UNSHOWABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_BACKTICKS = re.compile(r"`([^`\n]+)`")


def spelled_out(character: str) -> str:
    r"""A character as Python would escape it, such as `\x1b`."""
    return character.encode("unicode_escape").decode("ascii")


def visible(text: str) -> str:
    """Text that is safe to print and to encode. Tabs and line ends stay."""
    return _UNSHOWABLE.sub(lambda found: spelled_out(found[0]), text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return visible(text).replace("\n", " ").replace("\t", " ")


def html(template: LiteralString, *values: object) -> Markup:
    """Fill each `%s` of a template. A value is escaped, unless it is `Markup` already."""
    return Markup(template) % tuple(map(_as_html, values))


def joined(parts: Iterable[str], between: str = "") -> Markup:
    return escape(between).join(map(_as_html, parts))


def _as_html(value: object) -> Markup:
    return value if isinstance(value, Markup) else text_html(str(value))


def text_html(text: str) -> Markup:
    return escape(visible(text))


def prose_html(text: str) -> Markup:
    """Sentences as HTML, with `backticks` turned into code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(text_html(text))).replace("\n", "<br>"))
