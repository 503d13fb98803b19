"""The summary that ends a run in the terminal."""

import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from grading.classroom.reports.summary import LessonSummary, lessons_of, needing_a_look
from grading.display.escaping import one_line
from grading.display.wording import counted, number
from grading.results import Grade, Run

MOST_ROWS = 30
_LONGEST_NOTE = 240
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
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Grading", total=None)

        def on_progress(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if total and not console.is_terminal and (done % 100 == 0 or done == total):
                console.print(f"Graded {done} of {total}")

        yield on_progress


def say(console: Console, text: str) -> None:
    console.print(_text(text, console), soft_wrap=True)


def print_rows(grades: Sequence[Grade], console: Console) -> None:
    if grades:
        console.print(_table(grades, console))
        console.print()


def print_notices(notices: Sequence[str], console: Console) -> None:
    for notice in dict.fromkeys(notices):
        console.print(Text.assemble(("Note: ", "yellow"), _text(notice, console)))


def print_summary(run: Run, console: Console) -> None:
    """Show every row of a small class, or the rows that need a look in a large one."""
    rows = run.grades
    if len(rows) > MOST_ROWS:
        rows = needing_a_look(run) + [grade for grade in rows if grade.status == "missing"]
        if rows:
            console.print(Text(f"Needing a look: {len(rows)} of {len(run.grades)}", "bold"))
    if rows:
        console.print(_table(rows[:MOST_ROWS], console))
    if len(rows) > MOST_ROWS:
        console.print(Text(f"and {len(rows) - MOST_ROWS} more, listed in report.html."))
    if rows:
        console.print()
    for lesson in lessons_of(run):
        name = _text(lesson.id or lesson.title, console, "bold")
        console.print(Text.assemble(name, f": {_totals(lesson)}"))
    print_notices(run.notices, console)


def _table(grades: Sequence[Grade], console: Console) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Student", overflow="fold", max_width=28)
    table.add_column("Lesson", overflow="fold")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Status", no_wrap=True)
    table.add_column("Notes", overflow="fold")
    for grade in grades:
        score = "-" if grade.score is None else f"{number(grade.score)}/{number(grade.max_score)}"
        notes = " ".join([*grade.notes, *grade.staff_notes]) or _mistakes(grade)
        if len(notes) > _LONGEST_NOTE:
            notes = notes[:_LONGEST_NOTE] + "..."
        table.add_row(
            _text(grade.student, console),
            _text(grade.lesson or "?", console),
            Text(score),
            Text(grade.status, _COLOURS[grade.status]),
            _text(notes, console),
        )
    return table


def _mistakes(grade: Grade) -> str:
    found = (each.summary for exercise in grade.exercises for each in exercise.diagnoses)
    return "; ".join(summary.rstrip(".") for summary in dict.fromkeys(found))


def _totals(lesson: LessonSummary) -> str:
    parts = [f"{lesson.statuses[each]} {each}" for each in _COLOURS if lesson.statuses[each]]
    text = ", ".join(parts) + "."
    if lesson.mean is not None and lesson.median is not None and len(lesson.scores) > 1:
        text += (
            f" Mean {number(lesson.mean)}, median {number(lesson.median)}"
            f" of {counted(lesson.max_score, 'mark')}."
        )
    return text


def _text(text: str, console: Console, style: str = "") -> Text:
    """Text with no markup or control codes, in characters that this console can print."""
    encoding = console.encoding
    return Text(one_line(text).encode(encoding, "backslashreplace").decode(encoding), style)
