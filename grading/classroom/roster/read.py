"""Reads a roster, and refuses before any grading starts if it could be filled in wrongly."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from grading.classroom.facts import Column, File, Person, Roster, digest
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Layout, Lms
from grading.classroom.lms.headings import IDENTITY, is_points_row, role_of
from grading.classroom.sheet import DELIMITERS, Line, Sheet, folded, number_in, text_of
from grading.errors import InputError

ROUNDED_ID = re.compile(r"[1-9](?:[.,]\d{1,15})?[Ee]\+\d\d")  # a long number, as Excel saves it
_HEADER_WITHIN = 30  # rows
_NOBODY = ("", "studenttest", "teststudent", "total", "average", "mean")


def read_roster(file: File, data: bytes, encoding: str | None = None) -> Roster:
    """The people in a CSV file, and the columns that can take a grade."""
    try:
        roster = _parse(*text_of(data, encoding), file)
    except (InputError, csv.Error) as error:
        raise InputError(f"Cannot use the roster {file.name}: {error}") from None
    names = [person.name for person in roster.people if not person.name.isascii()]
    if names and not encoding and not roster.encoding.startswith("utf"):
        roster.notices.append(
            f"`{file.name}` was read as {roster.encoding}, which gives names such as "
            f"{', '.join(names[:3])}. If they are garbled, name the right --encoding, such as "
            "cp1252, cp1250 or gbk."
        )
    return roster


def is_worksheet(roster: Roster) -> bool:
    return not LMS_BY_ID[roster.lms].ids_last


def key_of(name: str, ids: Sequence[str], lasting_id: str) -> str:
    return digest("person", name, ids, lasting_id)


def _parse(text: str, encoding: str, file: File) -> Roster:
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
    rows = [row for row in body if row.texts != header.texts and not is_points_row(row)]
    read = (lms.student(_person(row, layout), row, layout) for row in rows)
    people = [person for person in read if person and _is_somebody(person)]
    if not people:
        raise InputError(f"there are no students below the headings on line {header.line}.")
    _give_keys(people, lms)
    roster = Roster(lms.id, people, file, [], encoding, sheet.delimiter, header.line)
    roster.width = max(len(row.cells) for row in (header, *body))
    roster.columns = _columns(sheet, layout, header, body)
    roster.stamp, roster.notices = layout.stamp, _check_ids(people, file.name)
    if not layout.open_ended:
        needed = {*layout.needed, *(index for role in IDENTITY for index in layout.roles[role])}
        if layout.id_column is not None:
            needed.add(layout.id_column)
        roster.identity = sorted(needed)
    return roster


def _is_somebody(person: Person) -> bool:
    """Whether a row is more than a rule, or a sum that was added below the list."""
    return any(folded(text) not in _NOBODY for text in (person.label, *person.ids))


def _give_keys(people: list[Person], lms: Lms) -> None:
    for person in people:
        person.key = key_of(person.name, person.ids, person.lms_id if lms.ids_last else "")
    uses = Counter(person.key for person in people)
    for person in people:
        if uses[person.key] > 1 or not (person.name or person.ids):
            person.key = digest(person.key, person.lms_id or person.line)


def _check_ids(people: list[Person], filename: str) -> list[str]:
    ids = (id for person in people for id in (*person.ids, person.lms_id))
    rounded = list(filter(ROUNDED_ID.fullmatch, ids))
    why = "a spreadsheet has rounded long ids, as in {}. Export it anew, without opening it."
    for lms_id, count in Counter(person.lms_id for person in people).items():
        if lms_id and count > 1:
            lines = " and ".join(str(person.line) for person in people if person.lms_id == lms_id)
            if lms_id in rounded:
                raise InputError(why.format(f"{lms_id} on lines {lines}"))
            raise InputError(f"{lms_id!r} is on lines {lines}. Keep one row for each student.")
    return [f"In `{filename}`, {why.format(id)}" for id in rounded[:1]]


def _layout(header: Line, body: Sequence[Line]) -> tuple[Lms, Layout]:
    layouts = ((lms, lms.layout(header, body)) for lms in LMS_BY_ID.values())
    return next((lms, layout) for lms, layout in layouts if layout)


def _find_table(text: str, encoding: str) -> tuple[Sheet, list[Line]]:
    """The delimiter that makes the most sense of the file, and its rows from the header on."""
    best: tuple[tuple[int, ...], Sheet, list[Line]] | None = None
    for delimiter in DELIMITERS:
        sheet = Sheet(text, encoding, delimiter)
        rows = [row for row in sheet.rows if any(row.texts)]
        top = rows[:_HEADER_WITHIN]
        for place, row in enumerate(top):
            lms, layout = _layout(row, top[place + 1 :])
            known = sum(len(layout.roles[role]) for role in IDENTITY)
            if not known and layout.id_column is None:  # anonymous marking has only that column
                continue
            # In a list with one heading, the comma of "Rivera, Ana" divides nothing.
            splits_names = len(row.cells) == 1 < max(len(other.cells) for other in top)
            sense = bool(lms.id), max(known, 1), min(len(row.cells), 9), not splits_names
            if not best or sense > best[0]:
                best = sense, sheet, rows[place:]
    if not best:
        raise InputError(
            "it has no row of headings that names the students. Add one, with a heading such as "
            "Name, Username, Email or ID."
            if text.strip("\ufeff \t\r\n")
            else "it is empty."
        )
    return best[1:]


def _columns(sheet: Sheet, layout: Layout, header: Line, body: Sequence[Line]) -> list[Column]:
    """A plain list ends with one that is not there yet, in case no other will do."""
    columns = [
        replace(
            column,
            heading=column.heading or header[column.index],
            is_likely=not layout.open_ended or _looks_like_scores(column, header, body),
        )
        for column in layout.columns
    ]
    if layout.open_ended:
        width = max(len(row.cells) for row in (header, *body))
        is_needed = not any(column.is_likely for column in columns)
        columns.append(Column(width, "Score", heading="Score", is_likely=is_needed))
    figures = [column.index for column in layout.columns] + layout.roles["maximum"]
    usual = _decimal_mark([row[index] for row in body for index in figures])
    return [
        replace(
            column,
            decimal_mark=_decimal_mark([row[column.index] for row in body])
            or usual
            or ("," if sheet.delimiter == ";" or "," in column.maximum else "."),
        )
        for column in columns
    ]


def _looks_like_scores(column: Column, header: Line, body: Sequence[Line]) -> bool:
    role = role_of(column.title)
    cells = [row[column.index] for row in body if not is_points_row(row)]
    if role == "score":  # "Note" may head marks or remarks
        return not any(cells) or any(number_in(cell) is not None for cell in cells)
    assignment = re.match(r"(lab|hw|homework|assignment|lesson)(?![a-z])", column.title, re.I)
    # `Attendance (%)` and `Cohort (25)` are no grades, if somebody has filled them in.
    out_of = column.maximum and not re.search(r"(?i)%|percent|[(\[]\d+[)\]]", header[column.index])
    return not role and bool(out_of or assignment or not any(cells))


def _person(row: Line, layout: Layout) -> Person:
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
    return Person(
        row.line,
        name=" ".join(" ".join(words).split()),
        ids=tuple(cells("user", "id", "email")),
        lms_id=_unmarked(row[layout.id_column]),
        group=next(iter(cells("group")), ""),
        section=next(iter(cells("section")), ""),
        cells={column.index: row[column.index] for column in layout.columns if row[column.index]},
        maximum=next(filter(None, (row[index] for index in layout.roles["maximum"])), ""),
    )


def _unmarked(cell: str) -> str:
    """An id may be written #007, '007 or ="007" to keep its zeros, or as 7.0 by a data tool."""
    return re.sub(r'^[#\']|^="(.*)"$|^(\d+)[.,]00?$', r"\1\2", cell)


def _decimal_mark(cells: Sequence[str]) -> str:
    """The mark that most of these numbers use, if any has one."""
    found = (re.fullmatch(r"[\d.,]*([.,])\d\d?|\d+([.,])000+", cell) for cell in cells)
    marks = Counter(mark[1] or mark[2] for mark in found if mark)
    return marks.most_common(1)[0][0] if marks else ""
