"""The form where people and bots take their seats."""

import ipywidgets as widgets

from cardlib.blackjack.game import MOST_PLAYERS
from cardlib.blackjack.player import Player
from cardlib.ui._blackjack import words
from cardlib.ui._blackjack.bot import Bot
from cardlib.ui._language import Language
from cardlib.ui._table import box, set_visible


class Seating:
    """Seven rows, of which the first ``count`` are shown."""

    def __init__(self, names: list[str], say: Language) -> None:
        self._say = say
        numbers = range(1, MOST_PLAYERS + 1)
        self._names = [
            widgets.Text(description=say("Seat {n}", n=n), placeholder=say("Player {n}", n=n))
            for n in numbers
        ]
        self._bots = [widgets.Checkbox(description=say("Bot"), indent=False) for _ in numbers]
        self.rows = [box("cl-chair", *row) for row in zip(self._names, self._bots, strict=True)]
        for field, name in zip(self._names, names, strict=False):
            field.value = name
        self.count = 0
        self.resize(len(names) or 1)

    def resize(self, by: int) -> None:
        self.count = min(max(self.count + by, 1), MOST_PLAYERS)
        for index, row in enumerate(self.rows):
            set_visible(row, index < self.count)

    def focus(self) -> None:
        self._names[0].focus()

    def players(self) -> list[str | Player]:
        """Who sits down. A ValueError says what to put right."""
        names: list[str] = []
        for field in self._names[: self.count]:
            name = " ".join(field.value.split()) or field.placeholder
            if trouble := words.name_trouble(name, names, self._say):
                raise ValueError(trouble)
            names.append(name)
        return [Bot(n) if bot.value else n for n, bot in zip(names, self._bots, strict=False)]
