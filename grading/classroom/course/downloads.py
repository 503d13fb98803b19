"""Adds a download to the store, and says whose each attempt is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grading.classroom.course.attempts import Handed, KeptFile
from grading.classroom.course.given import Given, GivenRoster
from grading.classroom.course.linking import Linker, name_in_download, names_in_roster
from grading.classroom.course.people import People
from grading.classroom.course.store import Store, digest, dumped, loaded, now
from grading.classroom.download.found import Found
from grading.classroom.gradebook import Roster
from grading.classroom.gradebook.lookup import Fit, Lookup
from grading.classroom.intake.attempts import Submission
from grading.classroom.intake.collect import Intake
from grading.classroom.intake.companions import Mentions
from grading.classroom.lms import LMS_BY_ID


def add_download(store: Store, intake: Intake, lessons_named: Sequence[str]) -> list[int]:
    """Keep every file, and give the ids of the attempts that are new."""
    shas = {file.path: store.keep(file.original()) for file in intake.files if file.original}
    grades = [each.grade for each in intake.submissions]
    identity = digest(
        sorted(shas.values()),
        [(g.student, g.lms, g.lms_id, g.lesson, g.submitted_at) for g in grades],
        [shas.get(g.file) for g in grades],
    )
    if store.value("SELECT 1 FROM downloads WHERE digest = ?", identity):
        return []
    before = store.rows("SELECT lessons FROM downloads")
    earlier = {name for (text,) in before for name in loaded(text, list[str])}
    counts = Counter(grade.lesson for grade in grades if grade.lesson)
    usual = {name for name, count in counts.items() if count * 2 > max(counts.values())}
    lessons = sorted(lessons_named or usual - earlier or usual)
    is_a_new_week = not earlier.issuperset(lessons)
    sql = "INSERT INTO downloads VALUES (NULL, ?, ?, ?)"
    download = store.run(sql, identity, now(), dumped(lessons)).lastrowid
    for path, sha256 in shas.items():
        store.run("INSERT INTO files VALUES (?, ?, ?)", download, path, sha256)
    added = []
    for submission in intake.submissions:
        handed = _handed(submission, shas, lessons)
        grade = handed.grade
        grade.lesson = grade.lesson or next(iter(lessons), "")
        if grade.lesson in earlier.difference(lessons) and (
            is_a_new_week or grade.lesson < lessons[0]
        ):
            grade.marked_late = True
            grade.notes.append(f"This was handed in later, with the work for `{lessons[0]}`.")
        name = name_in_download(store, grade, lessons)
        row = store.run(
            "INSERT OR IGNORE INTO attempts (identity, lesson, download, name, record)"
            " VALUES (?, ?, ?, ?, ?)",
            digest(name, grade.lesson, handed.work, grade.submitted_at),
            *(grade.lesson, download, name, dumped(handed)),
        )
        added += [row.lastrowid or 0] * row.rowcount
    return added


def _handed(submission: Submission, shas: dict[str, str], lessons: list[str]) -> Handed:
    files = [
        KeptFile(
            *(file.path, shas[file.path], file.kind == "script", file.edition),
            *(file.owner.submitted_at, file.place),
            {path: shas[each.path] for path, each in file.companions.items()},
        )
        for file in submission.files
    ]
    work: list[object] = [
        (found.digest.hex(), kept.companions if _uses_companions(found) else {})
        for found, kept in zip(submission.files, files, strict=True)
    ]
    unreadable = (shas.get(submission.grade.file), submission.grade.notes)
    return Handed(submission.grade, files, digest(work or unreadable), submission.home, lessons)


def _uses_companions(file: Found) -> bool:
    mentions = Mentions([file] if file.companions else [])
    return any(part in mentions for path in file.companions for part in path.split("/"))


def add_roster(store: Store, given: Given, new: GivenRoster) -> None:
    roster = new.read(store)
    new.names = names_in_roster(store, roster)
    new.for_one_assignment = not LMS_BY_ID[roster.lms.id].ids_last
    earlier = [each for each in given.rosters if each.for_one_assignment and each.lessons]
    given.rosters = [*(earlier if new.for_one_assignment else []), new]
    Linker(store, People(store, new.names)).link_rosters(new.names)


def find_owners(store: Store, given: Given, added: Sequence[int], is_new_roster: bool) -> list[str]:
    """Link the names of new attempts, and after a new roster those that are not on it."""
    linker = Linker(store, People(store, given.rosters[-1].names if given.rosters else ()))
    people, rosters, notices = linker.people, _Rosters(store, given), []
    rosters.find_assignment()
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


class _Rosters:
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

    def find_assignment(self) -> None:
        """A roster for one assignment belongs to the latest download whose numbers it shares."""
        rosters = self._given.rosters
        if not rosters or not rosters[-1].for_one_assignment or rosters[-1].lessons:
            return
        roster, lookup, _ = self.read(rosters[-1])
        for download, lessons in self._store.rows("SELECT id, lessons FROM downloads ORDER BY -id"):
            records = self._store.rows("SELECT record FROM attempts WHERE download = ?", download)
            grades = [loaded(record, Handed).grade for (record,) in records]
            fits = [lookup.fit(grade) for grade in grades if grade.lms == roster.lms.id]
            if 2 * sum(bool(fit.people and not fit.concern) for fit in fits) > len(fits):
                found = rosters[-1].lessons = loaded(lessons, list[str])
                rosters[:-1] = [each for each in rosters[:-1] if not set(each.lessons) & set(found)]
                return
