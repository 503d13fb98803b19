"""Draws House of Cards as HTML."""

from functools import lru_cache
from html import escape

from cardlib import art
from cardlib.cards import SYMBOLS
from cardlib.house_of_cards.rules import BONUSES, TARGET
from cardlib.ui._house_of_cards import words
from cardlib.ui._house_of_cards.fame import Entry
from cardlib.ui._house_of_cards.session import Hint, HouseSession, HouseView, Move
from cardlib.ui._html import card_html, empty_place_html, fan_html, figure_html, pile_html, tag
from cardlib.ui._language import Language

_GAP = tag("span", "cl-card")


def deck_html(session: HouseSession, say: Language) -> str:
    """The face-down cards. They lie under ``top_html``, which leaves a gap for them."""
    return tag("div", "cl-draw", pile_html(session.view.cards_left, say), _GAP)


def top_html(session: HouseSession, say: Language) -> str:
    """The number of cards left, the card to place and the score."""
    view = session.view
    mark = {"won": "★", "lost": "✗"}.get(view.status, "")
    card = card_html(view.card, say, "cl-turned") if view.card else empty_place_html(mark)
    return tag(
        "div",
        "cl-top",
        figure_html(say("Cards left"), view.cards_left),
        tag("div", "cl-draw", _GAP, card),
        figure_html(say("Score"), view.score, "cl-score"),
    )


def house_html(session: HouseSession, suit: str, say: Language) -> str:
    move = session.move if session.move and session.move.suit == suit else None
    return _house(suit, session.view.houses[suit], move, session.joker_to_come(suit), say)


@lru_cache(maxsize=8)  # a move leaves three houses as they were
def _house(suit: str, house: HouseView, move: Move | None, has_joker: bool, say: Language) -> str:
    if house.cards:
        # The top card stays marked as new, so an untouched house is not sent again.
        cards = fan_html(house.cards, say, new=1)
    else:
        cards = tag("div", "cl-fan", empty_place_html(art.suit_svg(suit, 30)), aria_hidden="true")
    if move and move.emptied:
        swept = fan_html([*move.before.cards, move.card], say)
        cards += tag("div", "cl-swept", swept, aria_hidden="true")
    if house.closed:
        cards += tag("b", "cl-stamp", escape(say("Closed")))
    elif move and move.score:
        cards += tag("b", "cl-stamp cl-earned", f"{move.score:+}")
    joker = "★ " + say("joker to come") if has_joker else ""
    count = tag("small", "", escape(say.plural("{n} card", "{n} cards", len(house.cards))))
    filled = min(max(house.total, 0) / TARGET, 1)
    return tag(
        "div",
        "cl-house cl-closed" if house.closed else "cl-house",
        tag(
            "div",
            "cl-roof",
            tag("b", "", tag("i", f"cl-suit cl-{suit}", SYMBOLS[suit], aria_hidden="true"), " ")
            + tag("b", "", escape(say.suit(suit).capitalize())),
        ),
        tag("small", "", escape(say("31 pays {n}", n=BONUSES[suit]))),
        tag("div", "cl-yard", cards),
        tag("div", "cl-total", tag("b", "", str(house.total)), f" / {TARGET} ", count),
        tag("div", "cl-meter", tag("i", "", style=f"width:{filled:.0%}")),
        tag("small", "cl-joker", escape(joker)),
    )


def house_label(session: HouseSession, suit: str, say: Language) -> str:
    """What a screen reader calls a house's button."""
    if session.view.houses[suit].closed:
        return say("The {house} house is closed", house=say.suit(suit))
    return say("Place on {house}", house=say.suit(suit))


def position_label(session: HouseSession, say: Language) -> str:
    """What a screen reader says after the news: all that is needed to choose the next move."""
    view = session.view
    if view.card is None:
        return ""
    totals = [
        say("{house} at {n}.", house=say.suit(suit).capitalize(), n=house.total)
        for suit, house in view.houses.items()
        if not house.closed
    ]
    return say.sentences([say("Card to place: {card}.", card=say.card(view.card)), *totals])


def chances_html(hint: Hint | None, say: Language) -> str:
    """A badge over each open house."""
    if hint is None:
        return ""
    chances, best = hint.chances, hint.best
    badges = []
    for suit in BONUSES:
        text = words.chance(chances[suit], say) if suit in chances else ""
        classes = "cl-best" if suit == best else ""
        label = tag("span", "cl-spoken", escape(say.suit(suit) + " "))
        badge = tag("b", classes, label, "▼ " if suit == best else "", escape(text))
        badges.append(tag("div", "", badge if text else ""))
    return tag("div", "cl-chances", *badges)


def fame_html(
    session: HouseSession, entries: list[Entry], notice: str, place: int | None, say: Language
) -> str:
    """The hall of fame. ``place`` marks the entry that was just made."""
    title = words.fame_title(session.setup, say)
    heads = ["#", say("Name"), say("Score"), say("Date")]
    rows = [tag("tr", "", *(tag("th", "", escape(head)) for head in heads))]
    for number, entry in enumerate(entries, 1):
        cells = [f"{number} ★" if number == place else number, *entry]
        row = [tag("td", "", escape(str(cell))) for cell in cells]
        rows.append(tag("tr", "cl-yours" if number == place else "", *row))
    if not entries and not notice:
        notice = say("Nobody yet. Win a game without hints to be the first.")
    return tag(
        "section",
        "cl-panel",
        tag("h4", "", escape(title)),
        tag("table", "cl-fame", *rows) if entries else "",
        tag("p", "", escape(notice)) if notice else "",
    )
