"""Which lessons go in which columns of the instructor's files."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grading.classroom.facts import Column, Facts, Home, Roster
from grading.classroom.grade.assignments import Assignments
from grading.classroom.grade.worksheets import Lessons, Worksheet
from grading.classroom.policy.read import Policy
from grading.classroom.roster.columns import column_of
from grading.classroom.roster.read import is_worksheet
from grading.classroom.roster.students import Student, Students
from grading.classroom.sheet import number_in
from grading.errors import InputError

TOTAL = "term total"  # in place of a lesson
_NUMBERED = re.compile(r"(\(\d+\)|\|\d+)$")  # as by Canvas and Blackboard
_ADVICE = "Give each lesson its `column` in the policy, and --roster an export that has them."


@dataclass(eq=False)
class Target:
    """A column, with the lessons that it adds up."""

    roster: Roster
    column: Column
    lessons: Lessons
    is_total: bool = False

    @cached_property
    def key(self) -> str:
        return key_of(self.roster, self.column.heading)


def key_of(roster: Roster, heading: str) -> str:
    """What tells a column from others. One that is renamed in the LMS keeps its number."""
    number = _NUMBERED.search(heading) if roster.lms else None
    return number[0] if number else heading


def rounded(value: float) -> float:
    """To two decimals, with halves going up."""
    return math.floor(round(value * 100, 6) + 0.5) / 100


class Gradebook:
    def __init__(self, facts: Facts, policy: Policy, assignments: Assignments) -> None:
        self._facts, self._assignments = facts, assignments
        given = [roster for roster in facts.rosters if roster.file]
        self._exports = [roster for roster in facts.rosters if not is_worksheet(roster)]
        self.export = self.class_list = given[-1] if given else None
        if self.export and is_worksheet(self.export):
            self.export = None
            if assignments.worksheets:  # the class is as the latest lesson's has it
                latest = max(reversed(assignments.worksheets), key=lambda sheet: sheet.lessons)
                self.class_list = latest.roster
        self._wanted = {
            lesson: heading
            for lesson in facts.setup.lessons
            if (heading := facts.setup.columns.get(lesson) or policy.of(lesson).column)
        }
        self._columns: dict[tuple[int, str | None], Column] = {}
        self._swapped: dict[str, tuple[Column, Column]] = {}  # a heading's old and new column
        self.headings = {lesson: self._heading_of(lesson) for lesson in self._wanted}
        if policy.term.column and facts.setup.only is None:  # --out knows only part of a term
            self._wanted[TOTAL] = policy.term.column
        self._unearned: set[str] = set()  # lessons whose column has our number, and no work
        self.targets: list[Target] = []
        self.without_column: list[Lessons] = []  # in today's export
        self.notices: list[str] = []

    def new_homes(self) -> list[Home]:
        """What to record, so that a lesson's column is known after it is renamed or replaced."""
        if not (self.export and self.export.file):
            return []
        homes = []
        for lesson, wanted in self._wanted.items():
            column = self._found(self.export, self._heading_of(lesson))
            if wanted in self._swapped:  # what staff enter in the old column still counts
                column, _ = self._swapped[wanted]
            if column:
                homes.append(Home(self.export.file.sha256, lesson, wanted, column.heading))
        return [home for home in homes if home not in self._facts.setup.homes]

    def _heading_of(self, lesson: str) -> str:
        """As staff named it, unless the column has been renamed since."""
        wanted, homes, export = self._wanted[lesson], self._facts.setup.homes, self.export
        known = [home.heading for home in homes if (home.lesson, home.wanted) == (lesson, wanted)]
        if not (export and known) or wanted in self._swapped:
            return wanted
        key = key_of(export, known[-1])
        same = [column for column in export.columns if key_of(export, column.heading) == key]
        if len(same) != 1 or (named := self._found(export, wanted)) == same[0]:
            return wanted
        if named:
            self._swapped[wanted] = same[0], named
        return wanted if named or same[0].title == wanted else same[0].heading

    def _column(self, roster: Roster, heading: str | None) -> Column:
        if heading in self._swapped:
            old, new = self._swapped[heading]
            raise InputError(
                f"{heading!r} has passed to another column, so it may mean `{old.heading}` or "
                f"`{new.heading}`. Give the right one's whole heading in the policy."
            )
        if (key := (id(roster), heading)) not in self._columns:  # finding one reads every row
            self._columns[key] = column_of(roster, heading)
        return self._columns[key]

    def _found(self, roster: Roster, heading: str | None) -> Column | None:
        try:
            return self._column(roster, heading)
        except InputError:  # planning the gradebook names the cause
            return None

    def add_graded_by_staff(self, senders: Mapping[str, set[Student]], students: Students) -> None:
        """Add those to whom staff gave a number, in a column that is one lesson's own."""
        if not (export := self.export):
            return
        columns = {lesson: self._found(export, text) for lesson, text in self.headings.items()}
        numbers: dict[tuple[Student | None, str, float | None], str] = {
            (student, key_of(export, column.heading), number): lesson
            for lesson, column in columns.items()
            if column and list(columns.values()).count(column) == 1
            for person in export.people
            if (student := students.by_key[person.key]) not in senders[lesson]
            if (number := number_in(person.cells.get(column.index, ""))) is not None
        }
        for ours in (ours for batch in self._facts.written if numbers for ours in batch):
            cell = students.by_key.get(ours.person), key_of(export, ours.heading), ours.value
            if cell in numbers:
                self._unearned.add(numbers.pop(cell))
        for (who, *_), lesson in numbers.items():
            senders[lesson].update(filter(None, [who]))

    def plan(self, counted: Sequence[str], handed_in: Mapping[str, int]) -> None:
        """`handed_in` says how many students sent each lesson that is worth something."""
        for roster, lessons, _ in self._assignments.worksheets:
            lessons = _among(lessons, counted) or _among(lessons, handed_in)
            if len(lessons) > 1 and not self._facts.setup.named_lessons.issuperset(lessons):
                self.notices.append(which_were_set(f"`{roster.filename}`", lessons))
            else:
                self._add(roster, None, lessons)
        if not self.export:
            covered = {lesson for sheet in self._assignments.worksheets for lesson in sheet.lessons}
            if covered and (names := ", ".join(sorted(set(counted) - covered))):
                self.notices.append(
                    f"Not in any gradebook: {names}. Give its worksheet as --roster."
                )
            return
        unearned = self._unearned if self._facts.setup.only is None else ()  # --out forgets work
        by_heading = defaultdict(list)
        for lesson, heading in self.headings.items():
            by_heading[heading].append(lesson)
        for heading, own in by_heading.items():
            # A lesson that does not count yet fills only a column that is all its own.
            wanted = [*counted, *handed_in, *unearned] if len(own) == 1 else counted
            self._add(self.export, heading, _among(own, wanted))
        total = self._heading_of(TOTAL) if TOTAL in self._wanted else ""
        rest = [lesson for lesson in counted if lesson not in self.headings]
        if total in by_heading:
            self.notices.append(f"`{total}` is a lesson's column, so it does not get the total.")
        elif total:
            self._add(self.export, total, tuple(counted), is_total=True)
        if not by_heading and not total:
            rest = self._use_the_obvious_column(self.export, rest, handed_in)
        if rest and (by_heading or not total):
            what = "Only in the term's total" if total else "Not in the gradebook"
            self.notices.append(f"{what}: {', '.join(rest)}. {_ADVICE}")

    def exports_like(self, target: Target) -> list[Roster]:
        """Every export of the file that has this column, oldest first."""
        if not is_worksheet(target.roster):
            return self._exports
        own = Worksheet(target.roster, target.lessons, 0)
        return [sheet.roster for sheet in self._assignments.sheets if sheet.overlaps(own)]

    def _use_the_obvious_column(
        self, roster: Roster, counted: list[str], handed_in: Mapping[str, int]
    ) -> list[str]:
        """One assignment goes in it, or the total if it is a new column. Give the lessons left."""
        most = max(handed_in.values(), default=0)
        lessons = counted or [lesson for lesson, count in handed_in.items() if count == most]
        named = self._facts.setup.named
        assignments: list[Collection[str]] = [*named, *self._assignments.lessons.values()]
        column = self._found(roster, None)
        if len(lessons) == 1 or any(map(set(lessons).issubset, assignments)):
            self._add(roster, None, tuple(lessons))
        elif counted and column and column.index >= roster.width:
            self._add(roster, None, tuple(lessons), is_total=True)
        elif len(named) == 1:
            self._add(roster, None, _among(lessons, named[0]))
            return [lesson for lesson in lessons if lesson not in named[0]]
        else:
            return lessons
        return []

    def _add(
        self, roster: Roster, heading: str | None, lessons: Lessons, is_total: bool = False
    ) -> None:
        if not lessons:
            return
        what = "the term's total" if is_total else ", ".join(lessons)
        try:
            column = self._column(roster, heading)
        except InputError as error:
            cause = f"In `{roster.filename}`, {str(error)[0].lower()}{str(error)[1:]}"
            self.notices.append(f"Not in the gradebook: {what}. {cause}")
            if roster is self.export and not is_total:
                self.without_column.append(lessons)
            return
        for other in self.targets:  # two spellings of one heading
            if other.roster is roster and other.column == column:
                if not is_total:
                    other.lessons += lessons
                return
        self.targets.append(Target(roster, column, lessons, is_total))


def which_were_set(place: str, lessons: Lessons) -> str:
    """Students who hand in their whole folder send earlier lessons too."""
    return (
        f"{place} is not filled in, because its download has {' and '.join(lessons)}. Give the "
        "download again, with --lesson for each lesson that was set."
    )


def _among(lessons: Sequence[str], wanted: Collection[str]) -> Lessons:
    return tuple(lesson for lesson in lessons if lesson in wanted)
