"""Fills in a term's gradebook: a column for each lesson, and one for the total."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from grading.classroom.course.given import GivenRoster
from grading.classroom.course.store import digest
from grading.classroom.course.term import Term
from grading.classroom.gradebook import Matched, Roster
from grading.classroom.gradebook.fill import cells_to_fill, suffix_of
from grading.errors import InputError
from grading.results import Grade, GradeStatus

_TOTAL = "the term"


@dataclass
class _Column:
    index: int = 0
    cells: list[tuple[int, str]] = field(default_factory=list)  # by line
    notices: list[str] = field(default_factory=list)


def gradebooks(term: Term, notices: list[str], told: set[str]) -> Iterator[tuple[str, bytes]]:
    """Each roster that has something to take, under its name in the course's folder.

    `told` gets the notices that a column had when it was last filled.
    """
    for given in term.given.rosters:
        values: dict[int, dict[int, str]] = defaultdict(dict)
        for heading, lessons in _plan(term, given, notices):
            parts = [
                term.parts[name].inputs for name in (term.parts if lessons is None else lessons)
            ]
            inputs = digest(given, parts, term.given.policy)
            make = partial(_fill, term, given, heading, lessons)
            before = term.store.last_made(key := f"column {heading} {lessons}", _Column)
            column = term.store.made(key, inputs, _Column, make)
            notices += column.notices
            if column.cells and before:
                told.update(before.notices)
            for line, text in column.cells:
                values[line][column.index] = text
        if values:
            name = "-".join(["gradebook", *given.lessons]) + suffix_of(given.files[0].name)
            yield name, given.read(term.store).sheet.with_cells(values)


def _plan(
    term: Term, given: GivenRoster, notices: list[str]
) -> list[tuple[str | None, list[str] | None]]:
    """Each heading with the lessons that it adds up. None is the obvious column, or the total."""
    if given.for_one_assignment:
        if not given.lessons:
            notices.append(f"`{given.files[0].name}` fits no download so far, so it is not filled.")
        return [(None, [name for name in given.lessons if name in term.parts])] * bool(
            given.lessons
        )
    by_heading = defaultdict(list)
    for lesson in term.counted:
        by_heading[term.given.column_of(lesson, term.policy)].append(lesson)
    total = term.policy.term.column if term.policy else None
    without = by_heading.pop(None, [])
    if without and not by_heading and not total:
        return [(None, without if len(without) == 1 else None)]
    if without and by_heading:
        notices.append(
            f"Not in the gradebook, for want of a `column` in the policy: {', '.join(without)}."
        )
    if total in by_heading:
        notices.append(f"`{total}` is the column of a lesson, so it does not get the term's total.")
    return [*by_heading.items(), *[(total, None)] * bool(total and total not in by_heading)]


def _fill(
    term: Term, given: GivenRoster, heading: str | None, lessons: list[str] | None
) -> _Column:
    what = ", ".join(lessons) if lessons else "the term's total"
    advice = "Give each lesson its `column` in the policy, and --roster an export that has them."
    try:
        roster = given.read(term.store, heading, to_fill=True)
    except InputError as error:
        cause = str(error).replace("check --column. ", "")
        return _Column(notices=[f"Not in the gradebook: {what}. {cause} {advice}"])
    is_new_column = roster.column.index >= len(roster.header.cells)
    if lessons is None and heading is None and not is_new_column:
        cause = f"`{roster.column.title}` may be meant for one lesson."
        return _Column(notices=[f"Not in the gradebook: {what}. {cause} {advice}"])
    cells, notices = cells_to_fill(roster, _matched(term, given, roster, lessons))
    if lessons is None and len({each.max_score for each in term.totals.values()} - {0}) > 1:
        notices.append("Totals are out of different maximums, so each is scaled to the largest.")
        notices[0] = notices[0].removesuffix(" The file gives no maximum, so nothing was scaled.")
    notices[1:] = [f"`{roster.column.title}`: {each}" for each in notices[1:]]
    return _Column(roster.column.index, cells, notices)


def _matched(term: Term, given: GivenRoster, roster: Roster, lessons: list[str] | None) -> Matched:
    """Editions and dropped lessons give people different maximums, so scale them to one."""
    marks: dict[str, dict[int, tuple[GradeStatus, float | None, float]]] = defaultdict(dict)
    for lesson in lessons or ():
        marks[lesson] = {
            r.student: (r.status, r.score, r.max_score) for r in term.parts[lesson].rows
        }
    for student, total in term.totals.items() if lessons is None else ():
        rows = [row for name, row in term.rows_of[student].items() if name in term.counted]
        if any(row.score is not None for row in rows):
            is_settled = all(row.status in ("graded", "missing") for row in rows)
            marks[_TOTAL][student] = (
                "graded" if is_settled else "review",
                total.score,
                total.max_score,
            )
    most = {name: max((each[2] for each in own.values()), default=0) for name, own in marks.items()}
    suspects = {each for students in term.people.doubts.values() for each in students}
    matched = Matched(due=set(marks))
    for person, name in zip(roster.people, given.names, strict=True):
        student = term.people.of(name)
        matched.people[str(name)] = person
        for lesson, own in marks.items():
            status, score, maximum = own.get(student, ("missing", None, 0))
            score = score and maximum and score * most[lesson] / maximum
            matched.grades.append(Grade(str(name), lesson, status, score, most[lesson]))
            if student in suspects and (score is None or lessons is None):
                matched.in_doubt.add(person)
    return matched
