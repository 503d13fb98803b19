"""Finds out what decides a game: it takes a game that was won, and changes one thing."""

import random
from typing import Any

from grading.exercises.lesson_13_your_game.referee import Round, Series

_MOST_WINS = 40
_CHANGES_FOR_EACH_WIN = 8
_MANY_MOVES = 4


class Influence:
    """Plays until it has seen that both the moves and the cards matter, or has played enough."""

    def __init__(self, game_class: Any) -> None:
        self._series = Series(game_class, games=300, moves=12_000)
        self._wins = 0
        self._deciding_turns: set[int] = set()
        self._better: set[str] = set()  # moves that won where another did not
        self._worse: set[str] = set()
        self._cards_matter = False

    def what_is_missing(self) -> str:
        for deal in self._series.deals():
            round = self._series.play(deal)
            if round.ending == "won":
                self._wins += 1
                if self._series.play(deal).ending != "won":
                    return (
                        "The same deal and moves gave another ending, so moves cannot be compared."
                    )
                self._change_the_deal(round)
                self._change_moves(round)
                if not self._missing() or self._wins == _MOST_WINS:
                    break
        return self._missing()

    def _change_the_deal(self, won: Round) -> None:
        if not self._cards_matter:
            other = self._series.play(won.deal + 1000, player=won.deal, luck=-1000)
            self._cards_matter = other.ending in ("lost", "tied")

    def _change_moves(self, won: Round) -> None:
        rng = random.Random(won.deal)
        turns = sorted(won.choices, key=lambda _: rng.random())[:_CHANGES_FOR_EACH_WIN]
        for turn in turns:
            other = won.choices[turn][int(rng.random() * len(won.choices[turn]))]
            if self._series.play(won.deal, instead=(turn, other)).ending in ("lost", "tied"):
                self._deciding_turns.add(turn)
                self._better.add(won.played[turn])
                self._worse.add(other)

    def _missing(self) -> str:
        if not self._wins:
            return (
                f"A random player won none of {self._series.count} games, so the check cannot "
                "tell which moves lead to a win."
            )
        if not self._deciding_turns:
            return (
                "The check played won games again, with one move changed. They were all still "
                "won. So the deal decides the game, and the player does not."
            )
        if len(self._deciding_turns) == 1:
            turn = min(self._deciding_turns) + 1
            return f"Only move number {turn} of a game ever changed its ending. More must matter."
        if not self._cards_matter:
            return "Moves that win on one deal won on every other deal too. The cards must matter."
        # Where moves name cards, there are so many that one may never come up twice.
        is_varied = min(len(self._better), len(self._worse)) >= _MANY_MOVES
        if self._better.isdisjoint(self._worse) and not is_varied:
            return (
                f"Whenever the choice mattered, `{min(self._better)}` was never the wrong move, "
                f"and `{min(self._worse)}` was never the right one. So there is nothing to decide."
            )
        return ""
