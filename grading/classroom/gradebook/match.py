"""Which row of the roster each student is. A doubtful match is reported, never made."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from grading.classroom.gradebook.headings import folded
from grading.classroom.gradebook.roster import Person, Roster
from grading.results import Grade

_STRAY_SHARE = 1 / 4
_MOST_SUGGESTIONS = 30  # each compares a name with the whole roster


@dataclass
class Matched:
    grades: list[Grade]
    notices: list[str]


@dataclass
class Seating:
    """The grades of each person who has any, and what could not be settled."""

    grades: dict[Person, list[Grade]] = field(default_factory=dict)
    doubtful: set[Person] = field(default_factory=set)
    unmatched: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def assigned_lessons(self) -> set[str]:
        """The lessons that the class was set, as against one that a few sent by mistake."""
        counts = Counter(grade.lesson for own in self.grades.values() for grade in own)
        del counts[""]
        least = max(counts.values(), default=0) * _STRAY_SHARE
        return {lesson for lesson, count in counts.items() if count >= least}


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
    seating = seat(roster, grades)
    due = ((seating.assigned_lessons() or set(lessons)) | set(assigned)) & set(lessons)
    names = {own.student: each.name for each, owns in seating.grades.items() for own in owns}
    result = [replace(grade, name=grade.name or names.get(grade.student, "")) for grade in grades]
    taken = {grade.student for grade in grades}
    namesakes = Counter(person.label for person in roster.people)
    index = _Index(roster)
    absent = []
    for person in roster.people:
        own = seating.grades.get(person, [])
        handed_in = {grade.lesson for grade in own}
        # An unreadable file that names no lesson may be any of them.
        if person in seating.doubtful or "" in handed_in:
            continue
        row = Grade(person.label, "", "missing", None, 0, name=person.name)
        if own:
            row = replace(row, student=own[0].student, lms=own[0].lms, lms_id=own[0].lms_id)
        else:
            row.lms, row.lms_id = roster.lms if person.lms_id else "", person.lms_id
            shared = person.label in taken or namesakes[person.label] > 1
            if shared or index.candidates(row) != [person]:
                row.student = _by_line(person)
            absent.append(row.student)
        for lesson in sorted(due - handed_in):
            notes = ["Nothing was handed in for this lesson."]
            blank = replace(row, notes=notes, staff_notes=[], exercises=[])
            result.append(replace(blank, lesson=lesson, max_score=lessons[lesson]))
    result.sort(key=lambda grade: (grade.student.casefold(), grade.student, grade.lesson))
    notices = seating.notices + _unmatched_notices(roster, seating)
    if absent:
        notices.append(f"On the roster, but with no submission: {', '.join(absent)}.")
    return Matched(result, notices)


def seat(roster: Roster, grades: Sequence[Grade]) -> Seating:
    by_student = defaultdict(list)
    for grade in grades:
        by_student[grade.student].append(grade)
    index = _Index(roster)
    seating = Seating()
    claims = defaultdict(list)
    for student, own in by_student.items():
        people = index.candidates(own[0])
        if len(people) == 1:
            claims[people[0]].append(student)
        elif people:
            seating.doubtful.update(people)
            lines = " or ".join(str(person.row.line) for person in people)
            seating.notices.append(
                f"`{student}` could be line {lines} of the roster, so enter that grade yourself."
            )
        else:
            seating.unmatched.append(student)
    for person, students in claims.items():
        own = [grade for student in students for grade in by_student[student]]
        lessons = [grade.lesson for grade in own]
        two_accounts = len({grade.lms_id for grade in own if grade.lms == "canvas"}) > 1
        both = f"{' and '.join(f'`{each}`' for each in students)} match {_by_line(person)}"
        if len(students) > 1 and (two_accounts or len(set(lessons)) < len(lessons)):
            seating.doubtful.add(person)
            seating.notices.append(f"{both}, so enter that grade yourself.")
            continue
        if len(students) > 1:
            seating.notices.append(f"{both} with different lessons, which were added together.")
        seating.grades[person] = own
        if roster.lms == "moodle" and all(
            grade.lms == "moodle" and grade.lms_id != person.lms_id for grade in own
        ):
            seating.notices.append(
                f"`{students[0]}` was matched by name alone, as the participant numbers differ. "
                "Check that the worksheet is for the right assignment."
            )
    seating.doubtful -= seating.grades.keys()
    return seating


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._lms = roster.lms
        self._people: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in roster.people:
            keys = {("line", _by_line(person)), ("lms", person.lms_id.casefold())}
            keys |= {("id", _plain_id(each)) for each in person.ids}
            keys |= {("mailbox", _plain_id(each.partition("@")[0])) for each in person.ids}
            keys |= {("name", spelling) for spelling in _spellings(person.name)}
            for key in keys:
                if key[1]:
                    self._people[key].append(person)

    def candidates(self, grade: Grade) -> list[Person]:
        """The people that the surest clue points to."""
        if found := self._people["line", grade.student]:
            return found
        if grade.lms_id and grade.lms == self._lms:
            found = self._people["lms", grade.lms_id.casefold()]
            # Moodle numbers a student afresh for each assignment. Elsewhere, an id is final.
            if found or grade.lms != "moodle":
                return found
        student = re.sub(r" \([^()]*\)$", "", grade.student)
        if grade.lms not in ("canvas", "moodle", "brightspace"):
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


def _unmatched_notices(roster: Roster, seating: Seating) -> list[str]:
    free = {
        spelling: person.label
        for person in roster.people
        if person not in seating.grades
        for spelling in (*_spellings(person.name), *map(folded, person.ids))
    }
    notices = []
    for count, student in enumerate(seating.unmatched):
        close = get_close_matches(folded(student), free, 1) if count < _MOST_SUGGESTIONS else []
        hint = f" Is it {free[close[0]]}?" if close else ""
        notices.append(f"`{student}` is not on the roster, so has no place in the gradebook.{hint}")
    if seating.unmatched and not any(person.name for person in roster.people):
        notices.append("The roster has no names to match by. Export it with first and last names.")
    return notices
