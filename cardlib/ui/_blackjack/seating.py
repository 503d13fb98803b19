"""The form where people and bots take their seats."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from cardlib.blackjack.game import MOST_PLAYERS
from cardlib.blackjack.player import Player
from cardlib.cards import Card
from cardlib.ui._blackjack import words
from cardlib.ui._language import Language
from cardlib.ui._table import box, focus, set_visible
from cardlib.ui._timing import text_field


class Bot(Player):
    """Plays by a rule of thumb: take fewer risks when the dealer shows a weak card."""

    def wants_card(self, upcard: Card) -> bool:
        if self.hand.is_soft():
            return self.hand.total <= 17
        return self.hand.total <= (11 if upcard.points <= 6 else 16)


class Seating:
    """Seven rows, of which the first ``count`` are shown. ``done`` answers Enter."""

    def __init__(self, names: list[str], say: Language, done: Callable[[], object]) -> None:
        self._say = say
        self._done = done
        numbers = range(1, MOST_PLAYERS + 1)
        self.fields = [
            text_field(say("Seat {n}", n=n), say("Player {n}", n=n), partial(self._enter, n))
            for n in numbers
        ]
        self._bots = [widgets.Checkbox(description=say("Bot"), indent=False) for _ in numbers]
        self.rows = [box("cl-chair", *row) for row in zip(self.fields, self._bots, strict=True)]
        for field, name in zip(self.fields, names, strict=False):
            field.value = name
        self.count = 0
        self.resize(len(names) or 1)

    def _enter(self, number: int) -> None:
        """Go on to the next seat that has no name, and after the last of them sit down."""
        unnamed = [field for field in self.fields[number : self.count] if not field.value.strip()]
        if unnamed:
            focus(unnamed[0])
        else:
            self._done()

    def resize(self, by: int) -> None:
        self.count = min(max(self.count + by, 1), MOST_PLAYERS)
        for index, row in enumerate(self.rows):
            set_visible(row, index < self.count)

    def players(self) -> list[str | Player]:
        """Who sits down. A ValueError says what to put right."""
        names: list[str] = []
        for field in self.fields[: self.count]:
            name = " ".join(field.value.split()) or field.placeholder
            if trouble := words.name_trouble(name, names, self._say):
                raise ValueError(trouble)
            names.append(name)
        return [Bot(n) if bot.value else n for n, bot in zip(names, self._bots, strict=False)]
