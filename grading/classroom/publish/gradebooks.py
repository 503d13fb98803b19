"""Writes the cells of a course into the instructor's own files."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from grading.classroom.course.course import Course
from grading.classroom.course.store import Store
from grading.classroom.facts import Roster, Written
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.gradebook import Target
from grading.classroom.grade.worksheets import Lessons
from grading.classroom.roster.read import is_worksheet
from grading.classroom.sheet import Sheet
from grading.display.wording import number


def cells_by_target(course: Course) -> dict[Target, list[Cell]]:
    cells: dict[Target, list[Cell]] = {target: [] for target in course.gradebook.targets}
    for standing in course.standings.values():
        for cell in (cell for cell in standing.cells if cell.target in cells):
            cells[cell.target].append(cell)
    return cells


def gradebooks(store: Store, course: Course) -> Iterator[tuple[str, bytes]]:
    """Each file with its name."""
    by_roster: dict[int, dict[Target, list[Cell]]] = defaultdict(dict)
    for target, cells in cells_by_target(course).items():
        by_roster[id(target.roster)][target] = cells
    is_one = course.facts.setup.only is not None and len(by_roster) == 1
    uses, old = Counter[Lessons](), _of_earlier_weeks(course)
    for columns in by_roster.values():
        first = next(iter(columns))
        lessons = first.lessons if is_worksheet(first.roster) and not is_one else ()
        ending = PurePath(first.roster.filename).suffix.lower() or ".csv"
        uses[lessons] += 1  # each section may have a worksheet of its own
        name = ["gradebook", *lessons, *([str(uses[lessons])] if uses[lessons] > 1 else [])]
        is_newest = first.roster is course.facts.rosters[-1]
        data = _filled(store, first.roster, columns, set() if is_newest else old)
        yield "-".join(name) + ending, data


def _of_earlier_weeks(course: Course) -> set[tuple[str, Lessons]]:
    """The cells of worksheets that have surely gone up, by person and lessons.

    A first grade has once a later lesson has grades. A change may wait for that lesson's upload.
    """
    if not course.assignments.worksheets:
        return set()
    begun, gradebooks = dict[Lessons, int](), defaultdict(list)
    for index, batch in enumerate([*course.facts.written, newly_written(course)]):
        for written in batch:
            begun.setdefault(written.lessons, index)
            gradebooks[written.person, written.lessons].append(index)
    *_, week_before, this_week = 0, 0, *sorted(set(begun.values()))
    return {
        cell
        for cell, indexes in gradebooks.items()
        if indexes[-1] < (this_week if len(indexes) == 1 else week_before)
    }


def _filled(
    store: Store, roster: Roster, columns: dict[Target, list[Cell]], old: set[tuple[str, Lessons]]
) -> bytes:
    """An LMS gets back only the columns that it needs, and ours. A plain list keeps them all."""
    values: dict[int, dict[int, str]] = defaultdict(dict)
    for target, cells in columns.items():
        column, is_new = target.column, target.column.index >= roster.width
        if is_new or roster.identity:
            values[roster.header_line][column.index] = column.heading
        for cell in cells:
            row = values[cell.person.line]
            if cell.value is not None:
                row[column.index] = number(cell.value).replace(".", column.decimal_mark)
                # Without the stamp, Moodle keeps a grade that was typed there since the export.
                is_old = (cell.person.key, target.lessons) in old and not cell.overwrites
                if roster.stamp and not is_old:
                    row.update([roster.stamp])
            elif is_new or cell.is_cleared:
                row[column.index] = ""
    keep = None
    if roster.identity:
        keep = sorted({*roster.identity, *(target.column.index for target in columns)})
    assert roster.file is not None
    text = store.content(roster.file.sha256).decode(roster.encoding)
    withheld = (cell.person.line for own in columns.values() for cell in own if cell.is_withheld)
    sheet = Sheet(text, roster.encoding, roster.delimiter)
    return sheet.with_cells(values | dict.fromkeys(withheld), keep)


def newly_written(course: Course) -> list[Written]:
    """The numbers by which a later export shows what staff typed, and a held cell what it was."""
    written = []
    for target, cells in cells_by_target(course).items():
        for cell in (cell for cell in cells if not cell.is_withheld):
            value = cell.value
            if value is None and cell.is_ours and not cell.is_cleared:
                value = cell.number  # it was left as it was, and so goes up with this gradebook too
            is_new = value != cell.last_written and not (value is None and cell.why_left)
            if is_new or (cell.overwrites and not cell.was_overwritten):
                where = cell.person.key, target.column.heading, target.lessons
                over = cell.entry if cell.overwrites else ""
                written.append(Written(*where, value, target.is_total, over))
    return written


def notices_about_cells(course: Course) -> Iterator[str]:
    for target, cells in cells_by_target(course).items():
        what = "the term's total" if target.is_total else " + ".join(target.lessons)
        maximums = sorted({cell.maximum for cell in cells if cell.maximum})
        scale = " or ".join(map(number, maximums))
        notice = (
            f"`{target.column.title}` has {what} for {sum(cell.is_settled for cell in cells)} of "
            f"{len(cells)} students, {f'scaled to {scale}' if scale else 'in marks'}."
        )
        left = defaultdict(list)
        for cell in cells:
            if why := cell.not_owed or cell.why_left:
                left[why].append(cell.person.label)
        for why, names in sorted(left.items()):
            notice += f" Left as it was ({why}): {', '.join(names)}."
        yield notice
