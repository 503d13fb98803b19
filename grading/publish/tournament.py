"""What `cardgrade tournament` does: rank the class's bots on the same deals, beside the coach."""

import random
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

from cardlib import best_house, should_hit
from cardlib.summary import wilson_interval
from grading.classroom.reports.tables import csv_file, csv_lines
from grading.classroom.writing import write_atomically
from grading.errors import InputError
from grading.publish.handed_in import run_errands, work_in_paths
from grading.publish.pages import render
from grading.submission.errands.bots import CONTESTS, Contest, Tally, play
from grading.submission.job import Errand
from grading.submission.process.pool import Settings

LESSON = "10_strategies"
COACH = "Coach"
COLUMNS = "game,rank,student,name,alias,rate,low,high,wins,ties,losses,forfeits,notes"
_COACHES: dict[str, Callable[..., object]] = {"blackjack": should_hit, "house_of_cards": best_house}
_NOT_ENTERED = "No bot: it is missing, unreadable or not begun, or it asks the coach."
Row = list[str | float | None]


@dataclass
class Entry:
    student: str  # empty for the coach
    name: str
    alias: str
    tally: Tally
    games: int

    def __post_init__(self) -> None:
        self.rate = (self.tally.wins + self.tally.ties / 2) / self.games
        self.low, self.high = wilson_interval(self.tally.wins, self.games, self.tally.ties)
        self.rank = 0

    def row(self) -> Row:
        wins, ties, forfeits, cause = astuple(self.tally)
        return [
            *(self.rank, self.student or COACH, self.name, self.alias),
            *(self.rate, self.low, self.high),
            *(wins, ties, self.games - wins - ties, forfeits, cause),
        ]


def hold_tournament(paths: list[Path], out: Path, seed: int) -> list[str]:
    """Write the two files, and give the lines to tell the instructor."""
    settings = Settings()
    works = work_in_paths(paths, LESSON, settings)
    found = run_errands(works, lambda work: Errand("bots", seed), dict[str, Tally], settings)
    if not found:
        raise InputError(f"No bot was found. Give the class's notebooks for {LESSON}.")
    aliases = [f"Bot {number}" for number in range(1, len(works) + 1)]
    random.Random(repr(sorted(found.items()))).shuffle(aliases)  # or the class list would tell
    tables, told = [], []
    rows: list[Row] = []
    for id, contest in CONTESTS.items():
        entries = [Entry("", COACH, COACH, play(contest, _COACHES[id], seed), contest.games)]
        absent: list[Row] = []
        for work, alias in zip(works, aliases, strict=True):
            tally = found.get(work.student, {}).get(id)
            if tally and _is_possible(tally, contest):
                entries.append(Entry(work.student, work.name, alias, tally, contest.games))
            else:
                absent.append([id, None, work.student, work.name, *[None] * 8, _NOT_ENTERED])
        entries.sort(key=lambda entry: (-entry.rate, bool(entry.student), entry.alias))
        for entry in entries:
            entry.rank = 1 + sum(other.rate > entry.rate for other in entries)
        rows += [[id, *entry.row()] for entry in entries] + absent
        tables.append((contest, entries))
        told.append(f"{contest.title}: {len(entries) - 1} of {len(works)} students have a bot.")
    write_atomically(out / "tournament.csv", csv_file(COLUMNS, csv_lines(rows)))
    page = render("tournament.html", tables=tables, seed=seed)
    write_atomically(out / "tournament.html", page.encode())
    return [*told, f"  {out / 'tournament.html'}", f"  {out / 'tournament.csv'}"]


def _is_possible(tally: Tally, contest: Contest) -> bool:
    counts = (tally.wins, tally.ties, tally.forfeits)
    return min(counts) >= 0 and sum(counts) <= contest.games
