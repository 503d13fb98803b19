"""Which row of the roster each student is. A doubtful match is reported, never made."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from grading.classroom.gradebook.roster import Roster
from grading.classroom.intake.collect import in_class_order
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Person
from grading.classroom.sheet import folded
from grading.results import Grade

_STRAY_SHARE = 1 / 4
_MOST_SUGGESTIONS = 30  # each compares a name with the whole roster


@dataclass
class Matched:
    grades: list[Grade]
    people: dict[str, Person] = field(default_factory=dict)  # by `student`
    in_doubt: set[Person] = field(default_factory=set)
    due: set[str] = field(default_factory=set)  # the lessons that the class was set
    notices: list[str] = field(default_factory=list)

    def by_person(self) -> dict[Person, dict[str, Grade]]:
        found: dict[Person, dict[str, Grade]] = defaultdict(dict)
        for grade in self.grades:
            if grade.student in self.people:
                found[self.people[grade.student]][grade.lesson] = grade
        return found


def match_roster(
    roster: Roster,
    grades: Sequence[Grade],
    lessons: Mapping[str, float],
    assigned: Collection[str] = (),
) -> Matched:
    """Give `grades` their full names, and add a `missing` row for work not handed in.

    `lessons` maps each lesson graded to its maximum. One of them that hardly anybody handed in
    is taken for a mistake and is missing for nobody, unless it is in `assigned`.
    """
    index = _Index(roster)
    matched = _match(roster, index, [replace(grade) for grade in grades])
    handed_in = matched.by_person()
    counts = Counter(lesson for own in handed_in.values() for lesson in own if lesson)
    least = max(counts.values(), default=0) * _STRAY_SHARE
    matched.due = {each for each in lessons if each in assigned or counts[each] >= least}
    taken = Counter([*{grade.student for grade in grades}, *(each.label for each in roster.people)])
    absent = []
    for person in roster.people:
        own = handed_in[person]
        # An unreadable file that names no lesson may be any of them.
        if person in matched.in_doubt or "" in own:
            continue
        row = Grade(person.label, "", "missing", None, 0, name=person.name)
        if first := next(iter(own.values()), None):
            row.student, row.lms, row.lms_id = first.student, first.lms, first.lms_id
        else:
            row.lms, row.lms_id = roster.lms.id if person.lms_id else "", person.lms_id
            if taken[person.label] > 1 or index.candidates(row) != [person]:
                row.student = _by_line(person)
            matched.people[row.student] = person
            absent.append(row.student)
        for lesson in sorted(matched.due - own.keys()):
            notes = ["Nothing was handed in for this lesson."]
            blank = replace(row, notes=notes, staff_notes=[], exercises=[])
            matched.grades.append(replace(blank, lesson=lesson, max_score=lessons[lesson]))
    matched.grades.sort(key=in_class_order)
    if absent:
        matched.notices.append(f"On the roster, but with no submission: {', '.join(absent)}.")
    return matched


def _match(roster: Roster, index: "_Index", grades: list[Grade]) -> Matched:
    matched = Matched(grades)
    by_student = defaultdict(list)
    for grade in grades:
        by_student[grade.student].append(grade)
    submitters, unmatched = defaultdict(list), []
    for student, own in by_student.items():
        people = index.candidates(own[0])
        if len(people) == 1:
            submitters[people[0]].append(student)
        elif people:
            matched.in_doubt.update(people)
            lines = " or ".join(str(person.row.line) for person in people)
            matched.notices.append(
                f"`{student}` could be line {lines} of the roster, so enter that grade yourself."
            )
        else:
            unmatched.append(student)
    for person, students in submitters.items():
        own = [grade for student in students for grade in by_student[student]]
        accounts = {each.lms_id for each in own if each.lms_id and LMS_BY_ID[each.lms].ids_last}
        both = f"{' and '.join(f'`{each}`' for each in students)} match {_by_line(person)}"
        if len(accounts) > 1 or len({grade.lesson for grade in own}) < len(own):
            matched.in_doubt.add(person)
            matched.notices.append(f"{both}, so enter that grade yourself.")
            continue
        if len(students) > 1:
            matched.notices.append(f"{both} with different lessons, which were added together.")
        matched.in_doubt.discard(person)
        for grade in own:
            matched.people[grade.student], grade.name = person, grade.name or person.name
        if not roster.lms.ids_last and all(
            grade.lms == roster.lms.id and grade.lms_id != person.lms_id for grade in own
        ):
            matched.notices.append(
                f"`{students[0]}` was matched by name alone, as the participant numbers differ. "
                "Check that the worksheet is for the right assignment."
            )
    matched.notices += _unmatched_notices(roster, unmatched, set(matched.people.values()))
    return matched


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._lms = roster.lms
        self._people: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in roster.people:
            keys = {("lms", person.lms_id.casefold())}
            keys |= {("id", _plain_id(each)) for each in person.ids}
            keys |= {("mailbox", _plain_id(each.partition("@")[0])) for each in person.ids}
            keys |= {("name", spelling) for spelling in _spellings(person.name)}
            for key in keys:
                if key[1]:
                    self._people[key].append(person)

    def candidates(self, grade: Grade) -> list[Person]:
        """The people that the surest clue points to."""
        if grade.lms_id and grade.lms == self._lms.id:
            found = self._people["lms", grade.lms_id.casefold()]
            if found or self._lms.ids_last:
                return found
        student = re.sub(r" \([^()]*\)$", "", grade.student)
        if LMS_BY_ID[grade.lms].names_by_login:
            numbers = [word for word in _words(student) if len(word) > 4 and not word.isalpha()]
            for kind, clues in (("id", [student]), ("mailbox", [student]), ("id", numbers)):
                if found := self._all(kind, [_plain_id(clue) for clue in clues]):
                    return found
        found = self._all("name", [folded(student)]) or self._all("name", [folded(grade.name)])
        if len(found) > 1:
            return [person for person in found if grade.lms_id in person.ids] or found
        return found

    def _all(self, kind: str, clues: Sequence[str]) -> list[Person]:
        return list(dict.fromkeys(each for clue in clues for each in self._people[kind, clue]))


def _by_line(person: Person) -> str:
    return f"{person.label} (line {person.row.line})"


def _plain_id(text: str) -> str:
    """A spreadsheet drops the zeros that lead a number."""
    return text.lstrip("0") if text.isdigit() else text.casefold()


def _words(text: str) -> list[str]:
    return [word for word in map(folded, re.split(r"[\s,_.]+", text)) if word]


def _spellings(name: str) -> set[str]:
    """A name with the family name first or last, wherever that begins."""
    words = _words(name)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _unmatched_notices(roster: Roster, unmatched: list[str], taken: set[Person]) -> list[str]:
    free = {
        spelling: person.label
        for person in roster.people
        if person not in taken
        for spelling in (*_spellings(person.name), *map(folded, person.ids))
    }
    notices = []
    for count, student in enumerate(unmatched):
        close = get_close_matches(folded(student), free, 1) if count < _MOST_SUGGESTIONS else []
        hint = f" Is it {free[close[0]]}?" if close else ""
        notices.append(f"`{student}` is not on the roster, so has no place in the gradebook.{hint}")
    if unmatched and not any(person.name for person in roster.people):
        notices.append("The roster has no names to match by. Export it with first and last names.")
    return notices
