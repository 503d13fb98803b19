"""Draws any game's piles and news as HTML."""

import inspect
from html import escape

from cardlib.cards import Card
from cardlib.ui._any_game.session import GameSession, Pile
from cardlib.ui._html import card_html, empty_place_html, figure_html, news_html, pile_html, tag
from cardlib.ui._language import Language

STRAYS_NAMED = 4


def title(session: GameSession) -> str:
    return str(getattr(session.game_class, "__name__", "Game"))


def heading_html(session: GameSession, say: Language) -> str:
    score = session.view.score
    figure = figure_html(say("Score"), score, "cl-score") if score else ""
    return tag("div", "cl-top", tag("b", "cl-name", escape(title(session))), figure)


def piles_html(session: GameSession, say: Language) -> str:
    view = session.view
    before = {pile.name: pile.cards for pile in session.before.piles}
    piles = [_pile_html(pile, before.get(pile.name, ()), say) for pile in view.piles]
    return tag("div", "cl-piles", *piles) + _strays_html(session, say)


def _pile_html(pile: Pile, before: tuple[Card, ...], say: Language) -> str:
    if pile.is_face_down or not pile.cards:
        cards = tag("div", "cl-fan", pile_html(1, say) if pile.cards else empty_place_html())
    else:
        drawn = [card_html(card, say, "" if card in before else "cl-new") for card in pile.cards]
        cards = tag("div", "cl-spread", *drawn)
    count = tag("small", "", escape(say.plural("{n} card", "{n} cards", len(pile.cards))))
    name = tag("b", "", escape(pile.name))
    return tag("div", "cl-heap", name, cards, count, role="group", aria_label=pile.name)


def _strays_html(session: GameSession, say: Language) -> str:
    def names(cards: list[Card]) -> str:
        more = [say("… {n} more", n=len(cards) - STRAYS_NAMED)] * (len(cards) > STRAYS_NAMED)
        return " ".join([*map(say.short_card, cards[:STRAYS_NAMED]), *more])

    missing, extra = session.strays() if session.view.status else ([], [])
    notes = [
        say("Cards that are in no pile: {cards}", cards=names(missing)) if missing else "",
        say("Cards that are there too often: {cards}", cards=names(extra)) if extra else "",
    ]
    return "".join(tag("div", "cl-note", "⚠ ", escape(note)) for note in notes if note)


def latest_news_html(session: GameSession, say: Language) -> str:
    if session.watch.last.problem:
        return news_html(say("The game ran into a problem"), say("The details are below."), "bad")
    headline, mood = {
        "playing": (say("Choose a move"), ""),
        "won": (say("You won!"), "good"),
        "lost": (say("You lost"), "bad"),
        "tied": (say("It is a tie"), ""),
    }[session.view.status]
    return news_html(headline, session.view.message, mood)


def rules_html(session: GameSession, say: Language) -> str:
    """The class's docstring, a paragraph at a time."""
    written = session.game_class.__doc__
    rules = inspect.cleandoc(written) if isinstance(written, str) else ""
    if rules.startswith(f"{title(session)}("):  # what @dataclass writes when there is none
        rules = ""
    paragraphs = (rules or say("Write the rules in the docstring of your class.")).split("\n\n")
    body = [tag("p", "", escape(each).replace("\n- ", "<br>- ")) for each in paragraphs]
    return tag("section", "cl-panel", tag("h4", "", escape(title(session))), *body)
