"""Finds out what decides a game: it plays one again, with one thing changed."""

import random
from collections import Counter
from typing import Any

from grading.exercises.lesson_13_your_game.referee import Round, Series

_MOST_OF_A_KIND = 25  # of won games, and of the others
_CHANGES_FOR_EACH_GAME = 8
_MANY_MOVES = 4


class Influence:
    """Plays until it has seen that both the moves and the cards matter, or has played enough."""

    def __init__(self, game_class: Any) -> None:
        self._series = Series(game_class, games=300, moves=12_000)
        self._studied = Counter[bool]()  # by whether they were won
        self._deciding_turns: set[int] = set()
        self._better: set[str] = set()  # moves that won where another did not
        self._worse: set[str] = set()
        self._cards_matter = False

    def what_is_missing(self) -> str:
        for deal in self._series.deals():
            round = self._series.play(deal)
            is_won = round.ending == "won"
            if not round.ending or self._studied[is_won] == _MOST_OF_A_KIND:
                continue
            self._studied[is_won] += 1
            if self._series.play(deal).ending != round.ending:
                return "The same deal and moves gave another ending, so moves cannot be compared."
            self._change_the_deal(round)
            self._change_moves(round)
            if not self._missing() or self._studied.total() == 2 * _MOST_OF_A_KIND:
                break
        return self._missing()

    def _change_the_deal(self, round: Round) -> None:
        if not self._cards_matter:
            other = self._series.play(round.deal + 1000, player=round.deal, luck=-1000)
            self._cards_matter = _only_one_is_won(round, other)

    def _change_moves(self, round: Round) -> None:
        rng = random.Random(round.deal)
        for turn in sorted(round.choices, key=lambda _: rng.random())[:_CHANGES_FOR_EACH_GAME]:
            taken, others = round.played[turn], round.choices[turn]
            other = others[int(rng.random() * len(others))]
            if _only_one_is_won(round, self._series.play(round.deal, instead=(turn, other))):
                better, worse = (taken, other) if round.ending == "won" else (other, taken)
                self._deciding_turns.add(turn)
                self._better.add(better)
                self._worse.add(worse)

    def _missing(self) -> str:
        if not self._studied[True] and not self._deciding_turns:
            return (
                f"A random player won none of {self._series.count} games, so the check cannot "
                "tell which moves lead to a win."
            )
        if not self._deciding_turns:
            return (
                "The check played games again with one move changed, and that never won or "
                "lost a game. So the deal decides the game, and the player does not."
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


def _only_one_is_won(first: Round, second: Round) -> bool:
    return bool(second.ending) and (first.ending == "won") != (second.ending == "won")
