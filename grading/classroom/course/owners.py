"""Adds rosters to the store, and says whose each attempt is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grading.classroom.course.attempts import Handed
from grading.classroom.course.given import Given, GivenFile, GivenRoster
from grading.classroom.course.linking import Linker, names_in_roster
from grading.classroom.course.people import People
from grading.classroom.course.store import Store, dumped, loaded
from grading.classroom.gradebook import Roster
from grading.classroom.gradebook.lookup import Fit, Lookup
from grading.classroom.lms import LMS_BY_ID
from grading.results import Grade


def add_rosters(store: Store, given: Given, files: list[GivenFile], encoding: str | None) -> None:
    """The first is filled in, as is each other that is for one assignment. The rest add details."""
    sheets = [
        file
        for file in files
        if not LMS_BY_ID[GivenRoster([file], encoding).read(store).lms.id].ids_last
    ]
    per_assignment = files[0] in sheets
    filled = sheets if per_assignment else files[:1]
    given.rosters = [each for each in given.rosters if per_assignment and each.lessons]
    for file in filled:
        new = GivenRoster([file, *(each for each in files if each not in filled)], encoding)
        new.names, new.for_one_assignment = names_in_roster(store, new.read(store)), per_assignment
        given.rosters.append(new)
        Linker(store, People(store, new.names)).link_rosters(new.names)


def find_owners(store: Store, given: Given, added: Sequence[int], is_new_roster: bool) -> list[str]:
    """Link the names of new attempts, and after a new roster those that are not on it."""
    rosters, notices = Rosters(store, given), []
    rosters.find_assignments()
    linker = Linker(store, People(store, given.rosters[-1].names if given.rosters else ()))
    people = linker.people
    since = 0 if is_new_roster else min(added, default=None)
    sql = "SELECT id, download, name, record FROM attempts WHERE members = '[]' AND id >= ?"
    rows = store.rows(f"{sql} ORDER BY id", since)
    beside, new = defaultdict(set), set(added)
    for _, download, name, _ in rows:
        beside[download].add(name)
    seen_before = {
        name
        for (name,) in store.rows("SELECT name FROM attempts WHERE id < ?", min(added, default=0))
    }
    for id, download, name, record in rows:
        if id not in new and people.of(name) in people.enrolled:
            continue
        handed = loaded(record, Handed)
        fit, listed = rosters.fit(handed)
        concern = fit.concern if not fit.conflicting else ""
        if fit.group:
            store.run("UPDATE attempts SET members = ? WHERE id = ?", dumped(listed), id)
        elif name in people.rulings:
            continue
        elif listed:
            is_sure = len(listed) == 1 and not fit.conflicting
            if not is_sure and people.of(name) in people.enrolled:
                concern = f"`{handed.grade.student}` now fits more than one row of the roster."
            linker.link(name, listed, sure=is_sure)
        elif id in new and name not in seen_before and people.of(name) == name:
            linker.link_by_spelling(name, beside[download])
        if concern and id in new:
            handed.grade.ask_for_review(concern)
            store.run("UPDATE attempts SET record = ? WHERE id = ?", dumped(handed), id)
    if given.rosters and is_new_roster:
        notices += rosters.read(given.rosters[-1])[0].notices
    return notices


class Rosters:
    def __init__(self, store: Store, given: Given) -> None:
        self._store, self._given = store, given
        self._read: dict[int, tuple[Roster, Lookup, dict[object, int]]] = {}

    def read(self, given: GivenRoster) -> tuple[Roster, Lookup, dict[object, int]]:
        if id(given) not in self._read:
            roster = given.read(self._store)
            names: dict[object, int] = dict(zip(roster.people, given.names, strict=True))
            self._read[id(given)] = roster, Lookup(roster), names
        return self._read[id(given)]

    def fit(self, handed: Handed) -> tuple[Fit, list[int]]:
        grade, lesson = handed.grade, next(iter(handed.came_with), "")
        if not (given := self._given.roster_for(lesson)):
            return Fit([]), []
        if given.for_one_assignment and lesson not in given.lessons:
            grade = replace(grade, lms_id="")  # its numbers are another assignment's
        _, lookup, names = self.read(given)
        fit = lookup.fit(grade)
        return fit, [names[person] for person in fit.people]

    def numbers_fit(self, given: GivenRoster, grades: list[Grade]) -> bool:
        """Whether a roster for one assignment numbers most of these students as they are."""
        roster, lookup, _ = self.read(given)
        fits = [lookup.fit(grade) for grade in grades if grade.lms == roster.lms.id]
        return 2 * sum(bool(fit.people and not fit.concern) for fit in fits) > len(fits)

    def find_assignments(self) -> None:
        """Each such roster belongs to the latest download that it fits."""
        rosters, taken = self._given.rosters, set[str]()
        for new in [each for each in rosters[::-1] if each.for_one_assignment and not each.lessons]:
            for download, text in self._store.rows(
                "SELECT id, lessons FROM downloads ORDER BY -id"
            ):
                records = self._store.rows(
                    "SELECT record FROM attempts WHERE download = ?", download
                )
                grades = [loaded(record, Handed).grade for (record,) in records]
                lessons = loaded(text, list[str])
                if taken.isdisjoint(lessons) and self.numbers_fit(new, grades):
                    taken.update(lessons)
                    new.lessons = lessons
                    # In the old one's place: the latest assignment's roster stays the class.
                    first, *others = (id(it) for it in rosters if set(it.lessons) & set(lessons))
                    rosters[:] = [
                        new if id(it) == first else it for it in rosters if id(it) not in others
                    ]
                    break
