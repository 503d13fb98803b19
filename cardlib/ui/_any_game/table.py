"""Any game's table in a notebook."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cardlib.cards import Card
from cardlib.deck import Deck
from cardlib.ui._any_game import board
from cardlib.ui._any_game.session import GameSession
from cardlib.ui._inside.problem import require_classes
from cardlib.ui._language import Language
from cardlib.ui._table import Table, box, focus, html, set_class, set_visible


def play_game(
    game_class: Callable[[Deck], Any],
    *,
    seed: int | None = None,
    deck: Iterable[Card] | None = None,
    lang: str = "en",
) -> Table:
    """Show a ``game_class(deck)`` of your own design. ``seed`` or ``deck`` chooses the first deal.

    The game needs ``piles``, ``status``, ``legal_moves()`` and ``play(move)``. It may also have
    a ``message`` and a ``score``. A pile that is a ``Deck`` lies face down.
    """
    if not require_classes(game_class=game_class):
        raise TypeError("game_class must be a class, but it is None.")
    say = Language(lang)
    return GameTable(GameSession(game_class, deck, seed), say)


class GameTable(Table):
    def __init__(self, session: GameSession, say: Language) -> None:
        super().__init__(session.watch, say, look_inside=True, restart=session.replay)
        self._session = session
        self._heading, self._piles, self._news = html(), html(), html("cl-roomy")
        self._moves = box("cl-bar cl-choices")
        self._new_button = self._move_button(say("New game"), session.new_game)
        replay = self._move_button(say("Replay this deal"), session.replay)
        tabs = self._tabs({say("Rules"): partial(board.rules_html, session, say)})
        # The moves lie above the piles, whose height changes, so that they stay under the mouse.
        foot = box("cl-bar cl-foot", self._new_button, replay, tabs)
        self._lay_out(self._heading, self._news, self._moves, self._piles, foot)

    def _play(self, index: int) -> None:
        self._session.play(index)
        count = len(self._session.view.moves)
        if index >= count:  # this button is about to be hidden
            focus(self._moves.children[count - 1] if count else self._new_button)

    def _draw(self) -> None:
        session, say = self._session, self._say
        labels = session.view.labels
        self._heading.value = board.heading_html(session, say)
        self._news.value = board.latest_news_html(session, say)
        self._moves.children += tuple(
            self._move_button("", partial(self._play, index), "cl-move")
            for index in range(len(self._moves.children), len(labels))
        )
        for index, button in enumerate(self._moves.children):
            label = labels[index] if index < len(labels) else ""
            with button.hold_sync():
                button.description = say.short_card(label) if isinstance(label, Card) else label
                set_class(button, "cl-red", isinstance(label, Card) and label.is_red())
                set_visible(button, index < len(labels))
        self._piles.value = board.piles_html(session, say)
        set_class(self._new_button, "cl-main", not labels)

    def __repr__(self) -> str:
        status, count = self._session.view.status, self._session.moves_made
        state = f"{status} after {count} {'move' if count == 1 else 'moves'}"
        return self._describe(f"{board.title(self._session)} table", state if status else "no game")
