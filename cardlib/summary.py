"""What a simulation found, and how sure we can be of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from cardlib.art.chart import Row, chart_svg
from cardlib.art.svg import Picture

Z_95 = 1.959964  # 95% of a normal distribution lies this many standard deviations from its middle


@dataclass(frozen=True)
class Summary:
    """How many games a strategy won, tied and lost."""

    wins: int
    ties: int
    losses: int

    def __post_init__(self) -> None:
        if min(self.wins, self.ties, self.losses) < 0 or self.played == 0:
            raise ValueError("A summary needs at least one game, and no count below 0.")

    @property
    def played(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def win_rate(self) -> float:
        """The share of all the games that were won, from 0 to 1."""
        return self.wins / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """The lowest and highest true win rates that fit these games (95% Wilson interval)."""
        return wilson_interval(self.wins, self.played)

    def __repr__(self) -> str:
        return f"<Summary: {_counts(self)}; win rate {_in_words(self.win_rate, *self.interval)}>"

    def _repr_svg_(self) -> str:
        played = self.played
        rows = [
            Row(name, f"{count:,} of {played:,}", count / played, *wilson_interval(count, played))
            for name, count in [("Won", self.wins), ("Tied", self.ties), ("Lost", self.losses)]
            if count or name != "Tied"
        ]
        return chart_svg("Results", rows)


def compare_results(results: Mapping[str, Summary]) -> Picture:
    """Rank and chart strategies, given as ``{"name": summary, ...}``, best first.

    A tie counts as half a win. By wins alone, a Blackjack strategy that turned many ties into
    losses for the sake of a few more wins would come out on top.
    """
    if not isinstance(results, Mapping):
        raise TypeError(f'Give a dict from names to summaries, {{"Mine": ...}}, not {results!r}.')
    if not results:
        raise ValueError("There is nothing to compare: the dict is empty.")
    rows = []
    for name, summary in results.items():
        if not isinstance(summary, Summary):
            raise TypeError(
                f"{name!r} has {summary!r}, which is not a summary. "
                "Use what simulate_blackjack or simulate_house_of_cards returns."
            )
        share = (summary.wins + summary.ties / 2) / summary.played
        interval = wilson_interval(summary.wins, summary.played, summary.ties)
        rows.append(Row(str(name), _counts(summary), share, *interval))
    rows.sort(key=lambda row: -row.share)
    any_ties = any(summary.ties for summary in results.values())
    title = "Win rate, counting a tie as half a win" if any_ties else "Win rate"
    lines = [f"{row.name}: {_in_words(row.share, row.low, row.high)}; {row.detail}" for row in rows]
    return Picture("\n".join([title, *lines]), chart_svg(title, rows, zoom=True))


def _counts(summary: Summary) -> str:
    return f"{summary.wins:,} won, {summary.ties:,} tied, {summary.losses:,} lost"


def _in_words(rate: float, low: float, high: float) -> str:
    return f"{rate:.1%} ({low:.1%} to {high:.1%})"


def wilson_interval(count: int, played: int, halves: int = 0) -> tuple[float, float]:
    """The interval for a share of the games, where each of ``halves`` more counts as half."""
    total = count + halves / 2
    spread = total * (played - total) / played - halves / 4
    middle = total + Z_95**2 / 2
    margin = Z_95 * sqrt(spread + Z_95**2 / 4)
    scale = played + Z_95**2
    low = 0.0 if total == 0 else (middle - margin) / scale
    high = 1.0 if total == played else (middle + margin) / scale
    return low, high
