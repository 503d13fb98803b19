"""What each cell of the gradebook holds, and whether the course or its staff put that there."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from grading.classroom.facts import Column, Facts, Person, Written
from grading.classroom.grade.gradebook import Gradebook, Target, key_of
from grading.classroom.grade.uploads import Version, Witness, uploaded, values_since
from grading.classroom.grade.worksheets import Lessons
from grading.classroom.roster.read import is_worksheet
from grading.classroom.roster.students import Class, Student, Students
from grading.classroom.sheet import folded, number_in

_NOT_OWED = {
    **dict.fromkeys(("ex", "excused", "exempt", "exempted"), "excused"),
    "na": "not set this work",
}


class Rival(NamedTuple):
    """What another export has in a cell, where staff entered that or what today's has."""

    sha256: str
    text: str


class Cell(Struct, eq=False):
    target: Target  # of an earlier export, if today's lacks this student or this column
    person: Person
    maximum: float | None
    had: str  # in the export
    last_written: float | None  # by the course, unless it has taken that back
    is_ours: bool = False  # the course wrote the export's number, and staff did not type it
    turn: int = 0  # how often the exports have come to hold a number that they typed
    typed_out_of: float | None = None  # the maximum when they last did
    was_overwritten: bool = False  # by a gradebook that no export shows to have gone up
    rival: Rival | None = None
    earned: float | None = None  # by the work, where staff typed a number
    value: float | None = None  # what to write; None leaves it as it was
    is_settled: bool = False  # so `value` is what the work earns
    is_cleared: bool = False  # it has a number that nothing earns
    is_withheld: bool = False  # its whole row stays out of the upload
    why_left: str = ""

    @property
    def not_owed(self) -> str:
        return _NOT_OWED.get(folded(self.had), "") if self.had else ""

    @property
    def number(self) -> float | None:
        return number_in(self.had) if self.had else None

    @property
    def has_other_text(self) -> bool:
        return self.number is None and bool(folded(self.had)) and not self.not_owed

    @property
    def overwrites(self) -> bool:
        """Whether the course's number takes the place of one that staff typed."""
        return not (self.is_ours or self.value is None or self.number in (None, self.value))

    @property
    def entry(self) -> str:
        """Tells this number from the same one, typed again later or as a total of other lessons."""
        return " ".join([f"{self.number} {self.turn}", *self.target.lessons])


class _Place(NamedTuple):
    """A column of one export, with that export's rows."""

    sha256: str
    target: Target
    rows: dict[Student, Person]


class _Shown(NamedTuple):
    text: str
    maximum: float | None


class Cells:
    """Follows each column through all the exports, under any heading that it has had."""

    def __init__(self, gradebook: Gradebook, facts: Facts, students: Students) -> None:
        self._gradebook, self._remembers = gradebook, facts.setup.only is None
        self._rows = {
            id(roster): {students.by_key[person.key]: person for person in roster.people}
            for roster in facts.rosters
        }
        self._homes = facts.setup.homes
        self._places = {target: self._places_of(target) for target in gradebook.targets}
        for lessons in gradebook.without_column:
            assert gradebook.export is not None
            if places := self._places_of(Target(gradebook.export, Column(0, ""), lessons)):
                self._places[places[-1].target] = places
        self._last_written: dict[tuple[Target, Student | None], float | None] = {}
        self._versions: dict[tuple[Target, Student | None], list[Version]] = defaultdict(list)
        self._overwritten: dict[tuple[Target, Student | None, str], int] = {}  # by which gradebook
        self._add_written(facts.written, students)
        self._uploaded = cache(self._find_upload)
        self._peers = cache(self._find_peers)

    def by_student(self) -> dict[Student, list[Cell]]:
        """What staff entered for a lesson outlasts an export that lacks its student or column."""
        cells = defaultdict(list)
        for target, places in self._places.items():
            seen, given = set[Student](), list(dict.fromkeys(place.sha256 for place in places))
            own = (place for place in places if place.target.roster.file)
            todays_last = sorted(own, key=lambda place: place.target is target)
            for place in reversed(todays_last):
                is_written = place.target in self._gradebook.targets
                newer = given[given.index(place.sha256) + 1 :]  # if it was given again
                unseen = place.rows if is_written else place.rows.keys() - seen
                for student in unseen if is_written or not target.is_total else ():
                    if is_written or student.is_enrolled or student.senders:
                        cells[student].append(self._cell(target, place, student, newer))
                seen.update(unseen)
        return cells

    def _cell(self, target: Target, place: _Place, student: Student, newer: list[str]) -> Cell:
        person, column = place.rows[student], place.target.column
        had, ours = person.cells.get(column.index, ""), self._last_written.get((target, student))
        cell = Cell(place.target, person, _maximum(column, person), had, ours)
        number = cell.number
        cell.is_ours = number is not None and number == ours
        if cell.is_ours and not newer:
            return cell
        versions, shown = self._versions[target, student], self._shown(target, student)
        values = [version.value for version in versions]
        if number is not None and not cell.is_ours:
            exports = list(shown)[: list(shown).index(place.sha256) + 1]
            newest = max(self._uploaded(sha256, self._peers()[student]) for sha256 in exports)
            cell.is_ours = number in values_since(versions, newest)
            for value, run in groupby(shown.values(), lambda old: number_in(old.text)):
                if value == number and not cell.is_ours:
                    cell.turn, cell.typed_out_of = cell.turn + 1, next(run).maximum
            # A number that is there again after an upload replaced it has been typed again.
            while self._overwritten.get((target, student, cell.entry), math.inf) <= newest:
                cell.turn += 1
            cell.was_overwritten = (target, student, cell.entry) in self._overwritten
        later = [sha256 for sha256 in newer if sha256 in shown]
        for sha256 in (later if had else [id for id in shown if shown[id].text])[-1:]:
            text = shown[sha256].text
            if text != had and (_is_by_staff(text, values) or _is_by_staff(had, values)):
                cell.rival = Rival(sha256, text)
        return cell

    def _shown(self, target: Target, student: Student) -> dict[str, _Shown]:
        """The cell by each export, in the order that those were first given."""
        shown: dict[str, _Shown] = {}
        for sha256, there, rows in self._places[target]:
            if person := rows.get(student):
                text = person.cells.get(there.column.index, "")
                if text or sha256 not in shown:
                    shown[sha256] = _Shown(text, _maximum(there.column, person))
        return shown

    def _find_peers(self) -> dict[Student, Class]:
        """Those whom the same exports list. An upload for others shows nothing about them."""
        listings, peers = defaultdict(list), defaultdict(list)
        for export, rows in self._rows.items():
            for student in rows:
                listings[student].append(export)
        for student, exports in listings.items():
            peers[tuple(exports)].append(student)
        return {student: own for own in map(frozenset, peers.values()) for student in own}

    def _find_upload(self, sha256: str, peers: Class) -> int:
        """The gradebook that an export agrees best with."""
        return uploaded(
            Witness(self._versions[target, who], number_in(text), target.is_total)
            for target, places in self._places.items()
            for place in [place for place in places if place.sha256 == sha256][-1:]
            for who in peers.intersection(place.rows)
            for text in [place.rows[who].cells.get(place.target.column.index, "")]
        )

    def _places_of(self, target: Target) -> list[_Place]:
        """Oldest first. Within one export, today's column comes last."""
        taken = {other.key for other in self._gradebook.targets}
        former = defaultdict(set)
        for home in () if target.is_total else self._homes:
            key = key_of(target.roster, home.heading)
            if home.lesson in target.lessons and key not in taken:
                former[home.export].add(key)
        places = []
        for roster in self._gradebook.exports_like(target):
            columns = [Target(roster, column, target.lessons) for column in roster.columns]
            for key in (*sorted(former[roster.sha256]), target.key):
                for there in (there for there in columns if there.key == key):
                    if roster is target.roster and there.column == target.column:
                        there = target
                    places.append(_Place(roster.sha256, there, self._rows[id(roster)]))
        return places

    def _add_written(self, gradebooks: list[list[Written]], students: Students) -> None:
        targets = cache(self._targets_showing)
        for gradebook, batch in enumerate(gradebooks):
            for written in batch:
                student = students.by_key.get(written.person)
                for target, is_own in targets(written.heading, written.lessons, written.is_total):
                    if written.value is not None:
                        self._versions[target, student].append(Version(gradebook, written.value))
                    if is_own:
                        self._last_written[target, student] = written.value
                    if written.over:
                        self._overwritten.setdefault((target, student, written.over), gradebook)

    def _targets_showing(
        self, heading: str, lessons: Lessons, is_total: bool
    ) -> list[tuple[Target, bool]]:
        """Where a number of ours may show up, and whether it was written for that very cell."""
        found = []
        for target in self._places:
            is_for = not set(lessons).isdisjoint(target.lessons)
            if self._remembers and (is_total or target.is_total):  # it is always the same total
                is_for = is_total == target.is_total
            is_there = key_of(target.roster, heading) == target.key
            # A lesson may move to another column, but every worksheet has the same heading.
            may_move = self._remembers and not is_worksheet(target.roster)
            if (is_for or is_there) if may_move else (is_for and is_there):
                found.append((target, is_for and is_there))
        return found


def _maximum(column: Column, person: Person) -> float | None:
    return number_in(column.maximum or person.maximum) or None


def _is_by_staff(text: str, ours: Sequence[float]) -> bool:
    return _NOT_OWED.get(folded(text)) == "excused" or number_in(text) not in (None, *ours)
