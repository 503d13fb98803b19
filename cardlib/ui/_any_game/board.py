"""Draws any game's piles and news as HTML."""

import inspect

from cardlib.cards import Card
from cardlib.ui._any_game.session import GameSession
from cardlib.ui._html import macros, pieces
from cardlib.ui._language import Language

STRAYS_NAMED = 4
_board = macros("_any_game/board.html")


def title(session: GameSession) -> str:
    return str(getattr(session.game_class, "__name__", "Game"))


def heading_html(session: GameSession, say: Language) -> str:
    return _board.heading(title(session), session.view.score, say)


def piles_html(session: GameSession, say: Language) -> str:
    before = {pile.name: pile.cards for pile in session.before.piles}
    missing, extra = session.strays() if session.view.status else ([], [])
    notes = []
    if missing:
        notes.append(say("Cards that are in no pile: {cards}", cards=_names(missing, say)))
    if extra:
        notes.append(say("Cards that are there too often: {cards}", cards=_names(extra, say)))
    return _board.piles(session.view.piles, before, notes, say)


def _names(cards: list[Card], say: Language) -> str:
    names = [say.short_card(card) for card in cards[:STRAYS_NAMED]]
    if len(cards) > STRAYS_NAMED:
        names.append(say("… {n} more", n=len(cards) - STRAYS_NAMED))
    return " ".join(names)


def latest_news_html(session: GameSession, say: Language) -> str:
    if session.watch.last.problem:
        return pieces.news(say("The game ran into a problem"), say("The details are below."), "bad")
    headline, mood = {
        "playing": (say("Choose a move"), ""),
        "won": (say("You won!"), "good"),
        "lost": (say("You lost"), "bad"),
        "tied": (say("It is a tie"), ""),
    }[session.view.status]
    return pieces.news(headline, session.view.message, mood)


def rules_html(session: GameSession, say: Language) -> str:
    """The class's docstring, a paragraph at a time."""
    written = session.game_class.__doc__
    rules = inspect.cleandoc(written) if isinstance(written, str) else ""
    if rules.startswith(f"{title(session)}("):  # what @dataclass writes when there is none
        rules = ""
    paragraphs = (rules or say("Write the rules in the docstring of your class.")).split("\n\n")
    return _board.rules(title(session), paragraphs)
