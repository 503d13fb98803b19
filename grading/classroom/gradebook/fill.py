"""Writes each student's total into the roster's own file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import PurePath

from grading.classroom.gradebook.match import Matched
from grading.classroom.gradebook.roster import Roster
from grading.classroom.lms.contract import Person
from grading.classroom.sheet import folded, number_in
from grading.results import Grade


@dataclass
class Filled:
    data: bytes
    filename: str
    notices: list[str]


def fill_gradebook(roster: Roster, matched: Matched) -> Filled:
    """The roster's file with one column filled."""
    values, notices = cells_to_fill(roster, matched)
    data = roster.sheet.with_cells({line: {roster.column.index: text} for line, text in values})
    return Filled(data, f"gradebook{suffix_of(roster.filename)}", notices)


def suffix_of(filename: str) -> str:
    return PurePath(filename).suffix.lower() or ".csv"


def cells_to_fill(roster: Roster, matched: Matched) -> tuple[list[tuple[int, str]], list[str]]:
    """What goes in the roster's column, by line, and notices."""
    grades, by_person = matched.grades, matched.by_person()
    worth = {grade.lesson: grade.max_score for grade in grades if grade.lesson in matched.due}
    counted = {lesson: points for lesson, points in sorted(worth.items()) if points}
    possible = sum(counted.values())
    index = roster.column.index
    values = {}
    remarks = defaultdict(list)
    for person in roster.people:
        own, old = by_person[person], person.grade
        doubt = "the match is in doubt" if person in matched.in_doubt else ""
        if reason := doubt or _reason_to_leave(person, own, counted):
            remarks[f"Left alone in the gradebook, as {reason}"].append(person.label)
            continue
        scores = {lesson: own[lesson].score if lesson in own else None for lesson in counted}
        total = sum(score or 0 for score in scores.values())
        new = _number(total * (person.maximum or possible) / possible, roster.decimal_mark)
        values[person.row] = new
        if lacking := [lesson for lesson, score in scores.items() if score is None]:
            remarks["Filled in with 0 for a lesson not handed in"].append(_with(person, lacking))
        if number_in(old) not in (None, number_in(new)):
            remarks["Replaced a grade"].append(_with(person, [f"{old} → {new}"]))
        if doubted := [grade.lesson for grade in own.values() if grade.status == "review"]:
            remarks["Look at these before uploading"].append(_with(person, doubted))

    notices = [_summary(roster, len(values), counted)]
    if strays := sorted({grade.lesson for grade in grades} - counted.keys() - {""}):
        notices.append(f"Left out of the gradebook: {', '.join(strays)}.")
    notices += [f"{remark}: {', '.join(people)}." for remark, people in sorted(remarks.items())]
    if index >= len(roster.header.cells):
        blanks = {person.row: "" for person in roster.people}
        values = blanks | values | {roster.header: roster.column.title}
    return [(row.line, text) for row, text in values.items()], notices


def _reason_to_leave(person: Person, own: Mapping[str, Grade], counted: Mapping[str, float]) -> str:
    if person.exempt:
        return person.exempt
    if person.locked:
        return "the grade is locked"
    if folded(person.grade) and number_in(person.grade) is None:
        return "the cell holds text"
    lacking = {lesson for lesson in counted if lesson not in own or own[lesson].score is None}
    if lacking and any(own[each].status == "unreadable" for each in own.keys() & {"", *lacking}):
        return "a file is unreadable"
    if len(lacking) == len(counted):
        return "nothing that counts was handed in"
    return ""


def _with(person: Person, details: Sequence[str]) -> str:
    return f"{person.label} ({', '.join(details)})"


def _number(value: float, decimal_mark: str) -> str:
    rounded = Decimal(f"{value:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded.normalize():f}".replace(".", decimal_mark)


def _summary(roster: Roster, filled: int, counted: Mapping[str, float]) -> str:
    summary = f"Filled in `{roster.column.title}` for {filled} of {len(roster.people)} students"
    if not counted:
        return summary + "."
    summary += f" with the total of {', '.join(counted)}, out of {sum(counted.values()):g}"
    if maximums := sorted({person.maximum for person in roster.people if person.maximum}):
        return f"{summary}, scaled to {' or '.join(f'{each:g}' for each in maximums)}."
    return f"{summary}. The file gives no maximum, so nothing was scaled."
