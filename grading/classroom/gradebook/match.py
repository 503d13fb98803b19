"""Which row of the roster each student is. A doubtful match is reported, never made."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from grading.classroom.gradebook.lookup import Lookup, spellings
from grading.classroom.gradebook.roster import ROUNDED_ID, Roster
from grading.classroom.intake.collect import in_class_order
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Person
from grading.classroom.sheet import folded
from grading.errors import InputError
from grading.results import Grade

_MOST_SUGGESTIONS = 30  # each compares a name with the whole roster


@dataclass
class Matched:
    grades: list[Grade] = field(default_factory=list)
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


def add_details(roster: Roster, other: Roster) -> None:
    """Give the people of `roster` the groups and user names that another list has for them."""
    lookup = Lookup(roster)
    pairs = [(found, each) for each in other.people if len(found := lookup.same_as(each)) == 1]
    if len(pairs) * 2 <= min(len(roster.people), len(other.people)):
        raise InputError(
            f"Few of the people in {other.filename} are in {roster.filename}. Only the first "
            "--roster is filled in; another adds groups and user names for the same people."
        )
    for (person,), details in pairs:
        person.ids = tuple(dict.fromkeys(person.ids + details.ids))
        person.group = details.group or person.group
    roster.notices.extend(other.notices)
    roster.notices.append(
        f"`{other.filename}` is not filled in. It gave the groups and user names of {len(pairs)} "
        f"of the {len(roster.people)} students in `{roster.filename}`."
    )


def match_roster(
    roster: Roster,
    grades: Sequence[Grade],
    lessons: Mapping[str, float],
    due: Collection[str] = (),
) -> Matched:
    """Give `grades` their full names, and add a `missing` row for work not handed in.

    `lessons` gives the maximum of each lesson that can count. Unless `due` says which of them
    the class was set, that is inferred from what they handed in.
    """
    lookup = Lookup(roster)
    shared = Counter([*{each.student for each in grades}, *(each.label for each in roster.people)])

    def name_for(person: Person) -> str:
        alone = shared[person.label] == 1 and len(lookup.same_as(person)) <= 1
        return person.label if alone else _by_line(person)

    matched = _match(roster, lookup, grades, {person: name_for(person) for person in roster.people})
    handed_in = matched.by_person()
    sets = [own.keys() & lessons.keys() for own in handed_in.values()]
    matched.due = lessons.keys() & due if due else _lessons_set(sets) if sets else set(lessons)
    absent = []
    for person in roster.people:
        own = handed_in[person]
        lacking = sorted(matched.due - own.keys())
        for lesson, grade in own.items():
            if lesson in lessons and lesson not in matched.due:
                grade.ask_for_review(_not_set(lesson, matched.due))
            elif lesson in matched.due and lacking and not due:
                grade.ask_for_review(
                    f"Most of the class also handed in {', '.join(lacking)}, so the gradebook "
                    "counts that too. If it should not, name what was set with --lesson."
                )
        # An unreadable file that names no lesson may be any of them.
        if person in matched.in_doubt or "" in own or person.exempt:
            continue
        row = Grade(name_for(person), "", "missing", None, 0, name=person.name)
        if first := next(iter(own.values()), None):
            row.student, row.lms, row.lms_id = first.student, first.lms, first.lms_id
        else:
            row.lms, row.lms_id = roster.lms.id if person.lms_id else "", person.lms_id
            matched.people[row.student] = person
            absent.append(row.student)
        for lesson in lacking:
            notes = ["Nothing was handed in for this lesson."]
            matched.grades.append(row.copy(lesson=lesson, max_score=lessons[lesson], notes=notes))
    matched.grades.sort(key=in_class_order)
    if absent:
        matched.notices.append(f"On the roster, but with no submission: {', '.join(absent)}.")
    return matched


def _lessons_set(handed_in: list[set[str]]) -> set[str]:
    """The commonest lesson, and any that most who sent it sent too. Nothing, if it has a rival."""
    counts = Counter(lesson for own in handed_in for lesson in own)
    commonest = max(sorted(counts), key=counts.__getitem__, default="")
    beside = Counter(lesson for own in handed_in if commonest in own for lesson in own)
    due = {lesson for lesson, count in beside.items() if count * 2 > counts[commonest]}
    return set() if any(counts[each] == counts[commonest] for each in counts.keys() - due) else due


def _not_set(lesson: str, due: Collection[str]) -> str:
    why = f"the class was set {', '.join(sorted(due))}" if due else "as many sent another lesson"
    return (
        f"This is {lesson}, but {why}, so it is not in the gradebook. To count it, name each "
        "lesson that was set with --lesson."
    )


def _match(
    roster: Roster, lookup: Lookup, grades: Sequence[Grade], names: Mapping[Person, str]
) -> Matched:
    matched = Matched(notices=list(roster.notices))
    by_student = defaultdict(list)
    for grade in grades:
        by_student[grade.student].append(grade.copy())

    def leave(people: Collection[Person], own: list[Grade], why: str) -> None:
        matched.in_doubt.update(people)
        matched.notices.append(why)
        for grade in own:
            grade.ask_for_review(why)

    work_of: dict[Person, list[Grade]] = defaultdict(list)
    unmatched = {}
    for student, own in by_student.items():
        fit = lookup.fit(own[0])
        if fit.group:
            for person in fit.people:
                work_of[person] += [
                    _members_grade(each, names[person], person, roster) for each in own
                ]
            continue
        if fit.conflicting:
            leave(fit.people, own, fit.concern)
        elif len(fit.people) > 1:
            lines = " or ".join(str(person.row.line) for person in fit.people)
            why = f"`{student}` could be line {lines} of the roster, so enter that grade yourself."
            leave(fit.people, own, why)
        elif fit.people:
            for grade in own if fit.concern else ():
                grade.ask_for_review(fit.concern)
            work_of[fit.people[0]] += own
            continue
        else:
            unmatched[student] = own
        matched.grades += own
    for person, own in work_of.items():
        students = dict.fromkeys(f"`{grade.student}`" for grade in own)
        accounts = {each.lms_id for each in own if each.lms_id and LMS_BY_ID[each.lms].ids_last}
        rounded = any(map(ROUNDED_ID.fullmatch, person.ids)) and len(students) > 1
        both = f"The work of {' and '.join(students)} fits {_by_line(person)}"
        matched.grades += _one_for_each_row(own)
        if rounded or len(accounts) > 1 or len({grade.lesson for grade in own}) < len(own):
            leave([person], own, f"{both} twice over, so enter that grade yourself.")
            continue
        if len(students) > 1:
            matched.notices.append(f"{both}. Their different lessons were added together.")
        matched.in_doubt.discard(person)
        for grade in own:
            matched.people[grade.student], grade.name = person, grade.name or person.name
    _report_unmatched(roster, unmatched, matched)
    return matched


def _members_grade(grade: Grade, student: str, person: Person, roster: Roster) -> Grade:
    notes = [*grade.notes, f"This is the work of the group `{person.group}`."]
    lms = roster.lms.id if person.lms_id else ""
    return grade.copy(student=student, name=person.name, lms=lms, lms_id=person.lms_id, notes=notes)


def _one_for_each_row(own: list[Grade]) -> list[Grade]:
    """Two groups of one name give a member two grades for a lesson, which need two names."""
    seen = set()
    for grade in own:
        while (grade.student, grade.lesson) in seen:
            grade.student += "*"
        seen.add((grade.student, grade.lesson))
    return own


def _by_line(person: Person) -> str:
    return f"{person.label} (line {person.row.line})"


def _report_unmatched(roster: Roster, unmatched: dict[str, list[Grade]], matched: Matched) -> None:
    taken = set(matched.people.values())
    absent = [person for person in roster.people if person not in taken]
    free = {
        spelling: person.label
        for person in absent
        for spelling in (*spellings(person.name), *map(folded, person.ids))
    }
    for count, (student, own) in enumerate(unmatched.items()):
        close = get_close_matches(folded(student), free, 1) if count < _MOST_SUGGESTIONS else []
        why = f"`{student}` is not on the roster, so has no place in the gradebook."
        why += f" Is it {free[close[0]]}?" if close else ""
        matched.notices.append(why)
        # With more strangers than absentees, the roster is of just one section.
        for grade in own if close or len(unmatched) <= len(absent) else ():
            grade.ask_for_review(why)
    if unmatched and not any(person.name for person in roster.people):
        matched.notices.append(
            "The roster has no names to match by. Export it with first and last names."
        )
