"""Keeps a student's text as text, in a page, a file or a terminal."""

import html
import re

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


def text_html(text: str) -> str:
    return html.escape(visible(text))


def prose_html(text: str) -> str:
    """Sentences as HTML, with `backticks` turned into code."""
    return _BACKTICKS.sub(r"<code>\1</code>", text_html(text)).replace("\n", "<br>")
