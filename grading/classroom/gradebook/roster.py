"""Reads a roster, and refuses before any grading starts if it could be filled in wrongly."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grading.classroom.gradebook.headings import (
    IDENTITY,
    PARTICIPANT,
    Column,
    Layout,
    folded,
    is_points_row,
    layout_of,
    role_of,
)
from grading.classroom.gradebook.sheet import DELIMITERS, Row, Sheet, number_in, text_of
from grading.errors import InputError, unknown

_HEADER_WITHIN = 30  # rows
_NO = ("no", "non", "nein", "nee", "nej", "nao", "nie", "否", "нет", "いいえ")
_NOT_A_PERSON = ("studenttest", "teststudent", "pointspossible", "total", "average", "mean")


@dataclass(frozen=True, eq=False)
class Person:
    row: Row
    name: str  # given name first, where the roster tells which that is
    ids: tuple[str, ...]  # user names, numbers and email addresses
    lms_id: str
    maximum: float | None
    locked: bool

    @property
    def label(self) -> str:
        return self.name or next(iter(self.ids), self.lms_id)


@dataclass(frozen=True)
class Roster:
    filename: str
    lms: str  # "" for a plain roster
    people: list[Person]
    sheet: Sheet
    header: Row
    column: Column  # beyond the header's end if it is to be added
    decimal_mark: str


def read_roster(path: Path | str, column: str | None = None) -> Roster:
    """The people in a CSV file and the one column to fill. Raises InputError if in doubt."""
    path = Path(path)
    try:
        return _parse(path.read_bytes(), path.name, column)
    except OSError as error:
        raise InputError(f"Cannot read the roster {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"Cannot use the roster {path.name}: {error}") from None


def _parse(data: bytes, filename: str, wanted: str | None) -> Roster:
    sheet, header, body, layout = _find_table(*text_of(data))
    usual = min((len(row.cells) for row in body), default=0)
    for row in (header, *body):
        if row.unclosed:
            raise InputError(f"line {row.line} opens a quotation mark and does not close it.")
        # An unquoted comma pushes cells to the right, even if the last of them is empty.
        if any(row.cells[len(header.cells) :]) or len(row.cells) > max(len(header.cells), usual):
            raise InputError(
                f"line {row.line} has {len(row.cells)} cells, but there are {len(header.cells)} "
                f"headings. Put quotation marks around any cell that holds {sheet.delimiter!r}."
            )
    nobody = InputError(f"there are no students below the headings on line {header.line}.")
    if not body:
        raise nobody
    column = _column(layout, header, body, wanted)
    if column.obstacle:
        raise InputError(f"the column {column.title!r} {column.obstacle}, and export it again.")
    people = [person for row in body if (person := _person(row, header, layout, column))]
    if not people:
        raise nobody
    scaled = any(person.maximum for person in people)
    for person in people:
        if not person.maximum and (layout.lms == "moodle" or scaled):
            raise InputError(f"line {person.row.line} gives no maximum grade. Fill it in.")
    for lms_id, count in Counter(person.lms_id for person in people).items():
        if lms_id and count > 1:
            lines = " and ".join(str(each.row.line) for each in people if each.lms_id == lms_id)
            raise InputError(f"{lms_id!r} is on lines {lines}. Keep one row for each student.")
    mark = _decimal_mark(sheet, layout, column, body)
    return Roster(filename, layout.lms, people, sheet, header, column, mark)


def _find_table(text: str, encoding: str) -> tuple[Sheet, Row, list[Row], Layout]:
    """The delimiter and the header row that make the most sense of the file."""
    best: tuple[int, Sheet, int] | None = None
    for delimiter in DELIMITERS:
        sheet = Sheet(text, encoding, delimiter)
        rows = list(islice(sheet.rows(), _HEADER_WITHIN))
        for place, row in enumerate(rows):
            layout = layout_of(row, rows[place + 1 :])
            known = sum(len(layout.roles.get(role, [])) for role in IDENTITY)
            # Moodle's rows give it away even when its headings do not, but so would each other's.
            if layout.lms == "moodle" and any(char.isdigit() for char in row[layout.lms_id]):
                continue
            sense = known and 1000 * bool(layout.lms) + 10 * known + min(len(row.cells), 9)
            # In a list with one heading, the comma of "Rivera, Ana" divides nothing.
            sense -= bool(sense) and len(row.cells) == 1 < max(len(each.cells) for each in rows)
            if sense > (best[0] if best else 0):
                best = sense, sheet, place
    if not best:
        raise InputError(
            "it has no row of headings that names the students. Add one, with a heading such as "
            "Name, Username, Email or ID."
            if text.strip("\ufeff \t\r\n")
            else "it is empty."
        )
    _, sheet, place = best
    header, *body = islice(sheet.rows(), place, None)
    return sheet, header, body, layout_of(header, body)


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
    elif not layout.lms:
        choices = [each for each in choices if _looks_like_scores(each, body)]
        if not choices:
            return Column(max(len(row.cells) for row in (header, *body)), "Score")
    if not choices:
        raise InputError("it has no assignment column. Create the assignment, then export again.")
    headings = [header[each.index] for each in choices]
    if len(choices) > 1:
        fix = "Name one with --column" if len(set(headings)) > 1 else "Rename all but one"
        raise InputError(f"the grades could go in {' or '.join(map(repr, headings))}. {fix}.")
    return choices[0]


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _looks_like_scores(column: Column, body: Sequence[Row]) -> bool:
    role = role_of(column.title)
    cells = [row[column.index] for row in body if not is_points_row(row)]
    if role == "score":  # "Note" may head marks or remarks
        return not any(cells) or any(number_in(cell) is not None for cell in cells)
    assignment = re.match(r"(lab|hw|homework|assignment|lesson)(?![a-z])", column.title, re.I)
    return not role and bool(column.maximum or assignment or not any(cells))


def _person(row: Row, header: Row, layout: Layout, column: Column) -> Person | None:
    def cells(*roles: str) -> list[str]:
        found = [row[index] for role in roles for index in layout.roles.get(role, [])]
        # Brightspace marks its ids with #, and Excel keeps leading zeros with ="007".
        return [text for cell in found if (text := re.sub(r'^[#\']|^="(.*)"$', r"\1", cell))]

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
    ids = tuple(map(_whole, cells("user", "id", "email")))
    lms_id = _whole(row[layout.lms_id])
    if layout.lms == "moodle":
        participant = PARTICIPANT.fullmatch(lms_id)
        lms_id = participant[2] if participant else ""
    is_test = folded(name) in _NOT_A_PERSON and not (cells("email") or (ids and not layout.lms))
    is_test &= layout.lms in ("", "canvas")
    is_nobody = not folded("".join((name, *ids, lms_id)))
    if row.cells == header.cells or is_test or is_nobody or is_points_row(row):
        return None
    if layout.lms == "canvas" and not lms_id and not ids:
        return None  # the posting policy, or the points in another language
    maximum = _maximum(column.maximum or next(iter(cells("maximum")), ""), column)
    return Person(row, name, ids, lms_id, maximum, folded(row[layout.changeable]) in _NO)


def _whole(number: str) -> str:
    """Data tools write the id 4821 as 4821.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", number)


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
    others = [each.index for each in layout.columns] + layout.roles.get("maximum", [])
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
