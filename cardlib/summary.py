"""What a simulation found, and how sure we can be of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from cardlib._art.chart import Row, chart_svg

Z_95 = 1.959964  # 95% of a normal distribution lies this many standard deviations from its middle


@dataclass(frozen=True)
class Summary:
    """How many games a strategy won, tied and lost."""

    wins: int
    ties: int
    losses: int

    def __post_init__(self) -> None:
        if min(self.wins, self.ties, self.losses) < 0 or self._played == 0:
            raise ValueError("A summary needs at least one game, and no count below 0.")

    @property
    def _played(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def win_rate(self) -> float:
        """The share of all the games that were won, from 0 to 1."""
        return self.wins / self._played

    @property
    def interval(self) -> tuple[float, float]:
        """The lowest and highest true win rates that fit these games (95% Wilson interval)."""
        return _wilson_interval(self.wins, self._played)

    def __repr__(self) -> str:
        return f"<Summary: {self._in_words()}>"

    def _in_words(self) -> str:
        low, high = self.interval
        return f"{self._counts()}; win rate {self.win_rate:.1%} ({low:.1%} to {high:.1%})"

    def _counts(self) -> str:
        return f"{self.wins:,} won, {self.ties:,} tied, {self.losses:,} lost"

    def _repr_svg_(self) -> str:
        played = self._played
        rows = [
            Row(name, f"{count:,} of {played:,}", count / played, *_wilson_interval(count, played))
            for name, count in [("Won", self.wins), ("Tied", self.ties), ("Lost", self.losses)]
            if count or name != "Tied"
        ]
        return chart_svg("Results", rows)


class Comparison:
    """The summaries of several strategies, from the highest win rate to the lowest."""

    def __init__(self, results: Mapping[str, Summary]) -> None:
        self._ranking = sorted(results.items(), key=lambda item: -item[1].win_rate)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {summary._in_words()}" for name, summary in self._ranking)

    def _repr_svg_(self) -> str:
        rows = [
            Row(str(name), summary._counts(), summary.win_rate, *summary.interval)
            for name, summary in self._ranking
        ]
        return chart_svg("Win rate", rows, zoom=True)


def compare_results(results: Mapping[str, Summary]) -> Comparison:
    """Chart the win rates of several strategies, given as ``{"name": summary, ...}``."""
    if not isinstance(results, Mapping):
        raise TypeError(f'Give a dict from names to summaries, {{"Mine": ...}}, not {results!r}.')
    if not results:
        raise ValueError("There is nothing to compare: the dict is empty.")
    for name, summary in results.items():
        if not isinstance(summary, Summary):
            raise TypeError(
                f"{name!r} has {summary!r}, which is not a summary. "
                "Use what simulate_blackjack or simulate_house_of_cards returns."
            )
    return Comparison(results)


def _wilson_interval(count: int, played: int) -> tuple[float, float]:
    middle = count + Z_95**2 / 2
    margin = Z_95 * sqrt(count * (played - count) / played + Z_95**2 / 4)
    scale = played + Z_95**2
    low = 0.0 if count == 0 else (middle - margin) / scale
    high = 1.0 if count == played else (middle + margin) / scale
    return low, high
