"""Small pieces of HTML that every table uses."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from cardlib import art
from cardlib.cards import Card
from cardlib.ui._language import Language

CARD_WIDTH = 72
_card_svg = lru_cache(maxsize=256)(art.card_svg)


def tag(name: str, classes: str, *html: str, **attributes: str) -> str:
    """Wrap HTML in an element. Attributes are escaped here; text must be escaped already."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in {"class": classes.strip(), **attributes}.items()
        if value
    )
    return f"<{name}{written}>{''.join(html)}</{name}>"


def code_words_html(text: str) -> str:
    """Escape text in which `backticks` mark code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def card_html(card: Card | None, say: Language, classes: str = "", delay: int = 0) -> str:
    """Draw a card, or for None its back. An animation waits for ``delay`` others to finish."""
    label = say("face-down card") if card is None else say.card(card)
    style = f"--delay:{delay}" if delay else ""
    drawing = _card_svg(card, label=label, width=CARD_WIDTH)
    return tag("span", f"cl-card {classes}", drawing, style=style)


def fan_html(cards: Sequence[Card | None], say: Language, new: int = 0, classes: str = "") -> str:
    """Overlap cards as far as the space needs. The last ``new`` of them arrive one by one."""
    old = max(len(cards) - new, 0)
    drawn = [card_html(card, say) for card in cards[:old]]
    drawn += [card_html(card, say, "cl-new", delay) for delay, card in enumerate(cards[old:])]
    return tag("div", f"cl-fan {classes}", *drawn)


def pile_html(count: int, say: Language) -> str:
    """The face-down cards, or the place where they were."""
    return card_html(None, say, "cl-pile") if count > 0 else empty_place_html()


def empty_place_html(html: str = "") -> str:
    return tag("span", "cl-card cl-place", html)


def figure_html(label: str, number: object, classes: str = "") -> str:
    """A large number under its name, such as the score."""
    return tag(
        "div",
        f"cl-figure {classes}",
        tag("span", "", escape(label)),
        " ",
        tag("b", "", escape(str(number))),
    )


def news_html(headline: str, detail: str, mood: str = "", spoken: str = "") -> str:
    """What just happened. Screen readers read out a newly added element only if it is an alert.

    ``spoken`` is for them alone: it tells what the eye takes in from the rest of the table.
    """
    return tag(
        "div",
        f"cl-news cl-{mood}" if mood else "cl-news",
        tag("b", "", escape(headline)),
        " ",
        tag("span", "", escape(detail)),
        tag("span", "cl-spoken", " ", escape(spoken)) if spoken else "",
        role="alert",
    )


def rules_html(title: str, rules: Sequence[str]) -> str:
    items = [tag("li", "", escape(rule)) for rule in rules]
    return tag("section", "cl-panel", tag("h4", "", escape(title)), tag("ul", "cl-rules", *items))
