"""The summary that ends a run in the terminal."""

import errno
import os
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from grading.classroom.grade.row import Row
from grading.display.escaping import one_line
from grading.display.wording import counted, number

if TYPE_CHECKING:  # a command loads it only once the grading is under way
    from grading.classroom.publish.files import Published

_MOST_ROWS, _MOST_LESSONS, _MOST_NOTICES, _WIDTH = 9, 4, 3, 120
_COLOURS = {"graded": "green", "review": "yellow", "unreadable": "red", "missing": "dim"}


class QuietWhenUnread(Console):
    def print(self, *objects: Any, **options: Any) -> None:
        try:
            super().print(*objects, **options)
        except OSError as error:
            if error.errno != errno.EINVAL:  # which is what Windows calls a broken pipe
                raise
            self.on_broken_pipe()

    def on_broken_pipe(self) -> None:
        self.quiet = True  # nobody is reading, as after `| head`, but the results are still wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress(console: Console) -> Iterator[Callable[[int, int], None]]:
    """Give a function to tell how many are done, out of how many."""
    if not console.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("Grading", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_summary(
    done: "Published", added: Collection[str] | None, console: Console, withdrew: bool = False
) -> None:
    """One screen: what stands out, and what to do next. `added` are the new attempts, if any."""

    def say(text: str, style: str = "") -> None:
        console.print(_text(_cut(text, 2 * _WIDTH), console, style), soft_wrap=True)

    course, new = done.course, set(added or ())
    for warning in done.suspect_checks[:2]:
        say(warning, "bold red")
    if added is not None and course.facts.setup.only is None:
        say(
            f"Added {counted(len(new), 'attempt')}."
            if new
            else "The course has all of this already."
        )
    rows = [row for rows in course.rows.values() for row in rows if row.choice]
    rows = [row for row in rows if row.choice and row.choice.attempt.id in new]
    if 0 < len(rows) <= _MOST_ROWS:
        console.print(_table(rows, console))
    lessons = [
        lesson for lesson in course.rows if any(row.lesson == lesson for row in rows)
    ] or list(course.rows)
    for lesson in lessons[-_MOST_LESSONS:]:
        say(f"{lesson or course.title(lesson)}: {_totals(course.rows[lesson])}")
    if done.moved or (added is None and not withdrew):  # `moved` knows nothing of work that went
        cases = "; ".join(done.moved[:2]) + ("; …" if len(done.moved) > 2 else "")
        say(f"{counted(len(done.moved), 'grade')} moved{': ' + cases if cases else '.'}")
    for notice in done.urgent[:_MOST_NOTICES]:
        say(f"Note: {notice}", "yellow")
    steps = _next_steps(done, max(len(done.urgent) - _MOST_NOTICES, 0))
    for place, step in enumerate(steps, 1):
        console.print(_text(f"{place}. {step}", console, "bold"), soft_wrap=True)


def _next_steps(done: "Published", more_notices: int) -> Iterator[str]:
    folder = done.folder
    if held := sum(bool(row.causes) for row in done.course.all_rows()):
        verb = "needs" if held == 1 else "need"
        yield f"{counted(held, 'row')} {verb} a look first: cardgrade mark {folder}"
    more = f", which has {counted(more_notices, 'more note')}" if more_notices else ""
    yield f"Read {folder / 'report.html'}{more}."
    if done.gradebooks:
        *earlier, last = done.gradebooks
        others = f", and the {len(earlier)} before it if they changed" if earlier else ""
        what = "that lesson's worksheet" if earlier else "your export"
        caution = f"If staff have typed grades since {what}, give a new one first."
        yield f"Upload {folder / last}{others}. {caution}"
    yield f"Hand back the feedback in {folder / done.feedback_folder}"


def _table(rows: Sequence[Row], console: Console) -> Table:
    table = Table(box=None, pad_edge=False, header_style="underline")
    table.add_column("Student", no_wrap=True, max_width=max(console.width // 5, 20))
    for heading in ("Lesson", "Score", "Status"):
        table.add_column(heading, no_wrap=True, min_width=len(heading))
    table.add_column("Notes", no_wrap=True, max_width=max(console.width * 4 // 5 - 36, 20))
    for row in rows:
        grade, result = row.grade, row.result
        score = "-" if grade.score is None else f"{number(grade.score)}/{number(grade.max_score)}"
        notes = [cause.title for cause in row.causes] or grade.notes
        table.add_row(
            _text(grade.student, console),
            _text(grade.lesson or "?", console),
            Text(score),
            Text(grade.status, _COLOURS[grade.status]),
            _text(" ".join(notes or (result.mistakes if result else ())), console),
        )
    for column in table.columns:
        column.overflow = "ellipsis" if console.encoding.startswith("utf") else "crop"
    return table


def _totals(rows: Sequence[Row]) -> str:
    statuses = Counter[str](row.grade.status for row in rows)
    text = ", ".join(f"{statuses[status]} {status}" for status in _COLOURS if statuses[status])
    scores = [row.grade.score for row in rows if row.grade.score is not None]
    if len(scores) < 2:
        return f"{text}."
    most = counted(max(row.grade.max_score for row in rows), "mark")
    return f"{text}. Mean {number(fmean(scores))}, median {number(median(scores))} of {most}."


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def _text(text: str, console: Console, style: str = "") -> Text:
    """Text with no markup or control codes, in characters that this console can print."""
    encoding = console.encoding
    return Text(one_line(text).encode(encoding, "backslashreplace").decode(encoding), style)
