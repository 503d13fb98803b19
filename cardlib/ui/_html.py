"""Loads the HTML templates, which escape every value unless it is HTML already."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Protocol, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from cardlib import art
from cardlib.cards import Card

CARD_WIDTH = 72


class _JoinLines(Extension):
    """A template's line ends and indents are for its reader. In a page they would be spaces."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_html = token.type == "data"
            yield token._replace(value=re.sub(r"\n\s*", "", token.value)) if is_html else token


@lru_cache(maxsize=256)
def _card_svg(card: Card | None, label: str) -> Markup:
    return Markup(art.card_svg(card, label=label, width=CARD_WIDTH))


def _code_words(text: str) -> Markup:
    """Text in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=[_JoinLines],
    auto_reload=False,
)
_templates.globals.update(card_svg=_card_svg, suit_svg=lambda *how: Markup(art.suit_svg(*how)))
_templates.filters.update(code_words=_code_words)


class Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


def macros(template: str, **names: object) -> Macros:
    """The macros of a template in this package, as functions. They can use ``names``."""
    return cast(Macros, _templates.get_template(template, globals=dict(names)).module)


pieces = macros("pieces.html")
