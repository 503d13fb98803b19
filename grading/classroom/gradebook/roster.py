"""Reads a roster, and refuses before any grading starts if it could be filled in wrongly."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Column, Layout, Lms, Person
from grading.classroom.lms.headings import IDENTITY, is_points_row, role_of
from grading.classroom.sheet import DELIMITERS, Row, Sheet, folded, number_in, text_of
from grading.errors import InputError, unknown

ROUNDED_ID = re.compile(r"[1-9](?:[.,]\d{1,15})?[Ee]\+\d\d")  # a long number, as Excel saves it
_HEADER_WITHIN = 30  # rows
_EXCUSED = ("ex", "excused", "exempt", "exempted")


@dataclass(frozen=True)
class Roster:
    filename: str
    lms: Lms
    people: list[Person]
    sheet: Sheet
    header: Row
    column: Column  # beyond the header's end if it is to be added
    decimal_mark: str
    notices: list[str]


def read_roster(
    path: Path, column: str | None = None, encoding: str | None = None, *, to_fill: bool = True
) -> Roster:
    """The people in a CSV file and the one column to fill. Raises InputError if in doubt."""
    try:
        roster = _parse(*text_of(path.read_bytes(), encoding), path.name, column, to_fill)
    except OSError as error:
        raise InputError(f"Cannot read the roster {path}: {error.strerror}.") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"Cannot use the roster {path.name}: {error}") from None
    guessed = not encoding and not roster.sheet.encoding.startswith("utf")
    if guessed and (names := [each.name for each in roster.people if not each.name.isascii()]):
        roster.notices.append(
            f"`{path.name}` was read as {roster.sheet.encoding}, which gives names such as "
            f"{', '.join(names[:3])}. If they are garbled, name the right --encoding, such as "
            "cp1252, cp1250 or gbk."
        )
    return roster


def _parse(text: str, encoding: str, filename: str, wanted: str | None, to_fill: bool) -> Roster:
    sheet, (header, *body) = _find_table(text, encoding)
    lms, layout = _layout(header, body)
    usual = min((len(row.cells) for row in body), default=0)
    for row in (header, *body):
        if sheet.has_stray_quote(row):
            raise InputError(f"line {row.line} opens a quotation mark and does not close it.")
        # An unquoted comma pushes cells to the right, even if the last of them is empty.
        if any(row.texts[len(header.cells) :]) or len(row.cells) > max(len(header.cells), usual):
            raise InputError(
                f"line {row.line} has {len(row.cells)} cells, but there are {len(header.cells)} "
                f"headings. Put quotation marks around any cell that holds {sheet.delimiter!r}."
            )
    nobody = InputError(f"there are no students below the headings on line {header.line}.")
    if not body:
        raise nobody
    column = _column(layout, header, body, wanted) if to_fill else _new_column(header, body)
    if column.obstacle:
        raise InputError(f"the column {column.title!r} {column.obstacle}.")
    rows = [row for row in body if row.texts != header.texts and not is_points_row(row)]
    read = (lms.student(_person(row, layout, column), layout) for row in rows)
    people = [each for each in read if each and folded("".join((each.label, *each.ids)))]
    if not people:
        raise nobody
    for person in people:
        given = filter(None, (person.row[index] for index in layout.roles["maximum"]))
        person.maximum = _maximum(column.maximum or next(given, ""), column)
    scaled = layout.needs_maximum or any(person.maximum for person in people)
    for person in people:
        if scaled and not person.maximum:
            raise InputError(f"line {person.row.line} gives no maximum grade. Fill it in.")
    rounded = [id for each in people for id in (*each.ids, each.lms_id) if ROUNDED_ID.fullmatch(id)]
    why = "a spreadsheet has rounded long ids, as in {}. Export it anew, without opening it."
    for lms_id, count in Counter(person.lms_id for person in people).items():
        if lms_id and count > 1:
            lines = " and ".join(str(each.row.line) for each in people if each.lms_id == lms_id)
            if lms_id in rounded:
                raise InputError(why.format(f"{lms_id} on lines {lines}"))
            raise InputError(f"{lms_id!r} is on lines {lines}. Keep one row for each student.")
    notices = [f"In `{filename}`, {why.format(id)}" for id in rounded[:1]]
    mark = _decimal_mark(sheet, layout, column, body)
    return Roster(filename, lms, people, sheet, header, column, mark, notices)


def _layout(header: Row, body: Sequence[Row]) -> tuple[Lms, Layout]:
    return next((lms, it) for lms in LMS_BY_ID.values() if (it := lms.layout(header, body)))


@lru_cache(maxsize=2)  # a course reads one roster for each of its columns
def _find_table(text: str, encoding: str) -> tuple[Sheet, list[Row]]:
    """The delimiter that makes the most sense of the file, and its rows from the header on."""
    best: tuple[int, Sheet, list[Row]] | None = None
    for delimiter in DELIMITERS:
        sheet = Sheet(text, encoding, delimiter)
        rows = [row for row in sheet.rows if any(row.texts)]
        top = rows[:_HEADER_WITHIN]
        for place, row in enumerate(top):
            lms, layout = _layout(row, top[place + 1 :])
            known = sum(len(layout.roles[role]) for role in IDENTITY)
            known = known or layout.id_column is not None  # anonymous marking lists no names
            sense = known and 1000 * bool(lms.id) + 10 * known + min(len(row.cells), 9)
            # In a list with one heading, the comma of "Rivera, Ana" divides nothing.
            sense -= bool(sense) and len(row.cells) == 1 < max(len(each.cells) for each in top)
            if sense > (best[0] if best else 0):
                best = sense, sheet, rows[place:]
    if not best:
        raise InputError(
            "it has no row of headings that names the students. Add one, with a heading such as "
            "Name, Username, Email or ID."
            if text.strip("\ufeff \t\r\n")
            else "it is empty."
        )
    return best[1:]


def _column(layout: Layout, header: Row, body: Sequence[Row], wanted: str | None) -> Column:
    choices = layout.columns
    if wanted is not None:
        exact = [each for each in choices if header[each.index] == wanted.strip()]
        choices = exact or [
            each
            for each in choices
            if _same(wanted, each.title) or _same(wanted, header[each.index])
        ]
        if not choices:
            titles = [each.title for each in layout.columns]
            raise InputError(f"check --column. {unknown('grade column', wanted, titles)}")
    elif layout.open_ended:
        choices = [each for each in choices if _looks_like_scores(each, header, body)]
        if not choices:
            return _new_column(header, body)
    if not choices:
        raise InputError("it has no assignment column. Create the assignment, then export again.")
    headings = [header[each.index] for each in choices]
    if len(choices) > 1:
        fix = "Name one with --column" if len(set(headings)) > 1 else "Rename all but one"
        raise InputError(f"the grades could go in {' or '.join(map(repr, headings))}. {fix}.")
    return choices[0]


def _new_column(header: Row, body: Sequence[Row]) -> Column:
    return Column(max(len(row.cells) for row in (header, *body)), "Score")


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _looks_like_scores(column: Column, header: Row, body: Sequence[Row]) -> bool:
    role = role_of(column.title)
    cells = [row[column.index] for row in body if not is_points_row(row)]
    if role == "score":  # "Note" may head marks or remarks
        return not any(cells) or any(number_in(cell) is not None for cell in cells)
    assignment = re.match(r"(lab|hw|homework|assignment|lesson)(?![a-z])", column.title, re.I)
    # `Attendance (%)` and `Cohort (25)` are no grades, if somebody has filled them in.
    out_of = column.maximum and not re.search(r"(?i)%|percent|[(\[]\d+[)\]]", header[column.index])
    return not role and bool(out_of or assignment or not any(cells))


def _person(row: Row, layout: Layout, column: Column) -> Person:
    def cells(*roles: str) -> list[str]:
        found = [row[index] for role in roles for index in layout.roles[role]]
        return list(filter(None, map(_unmarked, found)))

    first, last, full = cells("first"), cells("last"), cells("name")
    # Beside a first name, "Name" and "Nom" mean the family name.
    if full and not (first and last):
        family, comma, given = full[0].partition(",")
        words = [given, family] if comma else full[:1]
        if (part := (first + last)[:1]) and folded(part[0]) not in map(folded, full[0].split()):
            words = [*first[:1], full[0], *last[:1]]
    else:
        words = first[:1] + last[:1]
    name = " ".join(" ".join(words).split())
    ids = tuple(cells("user", "id", "email"))
    group, grade = next(iter(cells("group")), ""), row[column.index]
    exempt = "excused" if folded(grade) in _EXCUSED else ""
    return Person(row, name, ids, _unmarked(row[layout.id_column]), group, grade, exempt=exempt)


def _unmarked(cell: str) -> str:
    """An id may be written #007, '007 or ="007" to keep its zeros, or as 7.0 by a data tool."""
    return re.sub(r'^[#\']|^="(.*)"$|^(\d+)[.,]00?$', r"\1\2", cell)


def _maximum(text: str, column: Column) -> float | None:
    maximum = number_in(text)
    if text and (maximum is None or maximum < 0 or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)):
        raise InputError(
            f"the maximum for {column.title!r} is {text!r}, which is not clearly one number. "
            "Write it like 10 or 12.5."
        )
    return maximum or None


def _decimal_mark(sheet: Sheet, layout: Layout, column: Column, body: Sequence[Row]) -> str:
    """The mark that the file's own grades use, or else the one that goes with its delimiter."""
    others = [each.index for each in layout.columns] + layout.roles["maximum"]
    for numbers in (
        [row[column.index] for row in body],
        [row[index] for row in body for index in others],
    ):
        marks = Counter(
            found[1] for cell in numbers if (found := re.fullmatch(r"[\d.,]*([.,])\d\d?", cell))
        )
        if marks:
            return marks.most_common(1)[0][0]
    return "," if sheet.delimiter == ";" or "," in column.maximum else "."
