"""Writes the cells of a course into the instructor's own files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from grading.classroom.course.course import Course
from grading.classroom.course.store import Store
from grading.classroom.facts import Written
from grading.classroom.grade.gradebook import Cell, Target
from grading.classroom.roster.read import is_worksheet
from grading.classroom.sheet import Sheet
from grading.display.wording import number


def cells_by_target(course: Course) -> dict[Target, list[Cell]]:
    cells: dict[Target, list[Cell]] = {target: [] for target in course.gradebook.targets}
    for standing in course.standings.values():
        for cell in standing.cells:
            cells[cell.target].append(cell)
    return cells


def gradebooks(store: Store, course: Course) -> Iterator[tuple[str, bytes]]:
    """Each file with its name. An LMS gets back only the columns that it needs, and ours."""
    by_roster = defaultdict(list)
    for target, cells in cells_by_target(course).items():
        by_roster[id(target.roster)].append((target, cells))
    for columns in by_roster.values():
        roster = columns[0][0].roster
        assert roster.file is not None
        values: dict[int, dict[int, str]] = defaultdict(dict)
        for target, cells in columns:
            index, mark = target.column.index, target.column.decimal_mark
            if index >= roster.width:
                values[roster.header_line][index] = target.column.title
            for cell in cells:
                if cell.value is not None:
                    values[cell.person.line][index] = number(cell.value).replace(".", mark)
                    if roster.stamp:
                        values[cell.person.line].update([roster.stamp])
                elif index >= roster.width:
                    values[cell.person.line][index] = ""
        keep = None
        if roster.identity is not None:
            filled = [target.column.index for target, _ in columns]
            keep = sorted({*roster.identity, *filled, *(roster.stamp or ())[:1]})
        text = store.content(roster.file.sha256).decode(roster.encoding)
        is_one = course.facts.setup.only is not None and len(by_roster) == 1
        lessons = columns[0][0].lessons if is_worksheet(roster) and not is_one else ()
        name = "-".join(["gradebook", *lessons]) + (
            PurePath(roster.filename).suffix.lower() or ".csv"
        )
        yield name, Sheet(text, roster.encoding, roster.delimiter).with_cells(values, keep)


def newly_written(course: Course) -> list[Written]:
    """The numbers by which a later export shows what staff typed, and a held cell what it was."""
    return [
        Written(cell.person.key, target.column.heading, target.lessons, cell.value)
        for target, cells in cells_by_target(course).items()
        for cell in cells
        if cell.is_settled and cell.value is not None and [cell.value] != cell.ours[-1:]
    ]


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
            if cell.why_left:
                left[cell.why_left].append(cell.person.label)
        for why, names in sorted(left.items()):
            notice += f" Left as it was, as {why}: {', '.join(names)}."
        yield notice
