"""Brings a course of format 1 to format 2. No cell changes until a person has looked at it.

Its ids come from its content, so that copies of one course can be upgraded apart and then merged.
"""

import json
from collections import defaultdict
from typing import Any

import msgspec

from grading.classroom.course.course import Course, course_in
from grading.classroom.course.scoring import cells_of, result_of
from grading.classroom.course.store import Store
from grading.classroom.decisions import (
    Decision,
    Hold,
    Item,
    LineComment,
    Mark,
    Review,
    Ruling,
    Seen,
    Subject,
    Value,
    Worth,
    subject,
)
from grading.classroom.download.found import Found, digest_of
from grading.classroom.facts import (
    Attempt,
    Download,
    File,
    Outline,
    Person,
    Roster,
    Setup,
    Written,
    digest,
    loaded,
    sender,
)
from grading.classroom.grade.row import Row, comments_part, out_of
from grading.classroom.grade.standing import token_of
from grading.classroom.intake.submissions import identified, work_of
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.roster.lookup import add_details
from grading.classroom.roster.read import key_of, read_roster
from grading.classroom.sheet import number_in
from grading.results import ExerciseResult

_UNSEEN = Seen("", "", "", 0, 0)


def migrate(store: Store) -> None:
    _Migration(store).run()


def hold_regraded(store: Store, before: Course) -> None:
    """Today's checks are stricter than those that gave the stored results."""
    now, holds = course_in(store), {}
    for old in (row for rows in before.rows.values() for row in rows):
        student = now.students.by_key[old.student.id]
        row = now.standings[student].rows.get(old.lesson) if student in now.standings else None
        if row and (why := _difference(old.grade.score, old.grade.max_score, row)):
            holds[_hold_at(row)] = Hold(f"{why} It was graded with today's checks.")
    store.add(now.decisions.step(holds, author=""))


def _difference(score: float | None, most: float, row: Row) -> str:
    was, now = out_of(score or 0, most), out_of(row.grade.score or 0, row.grade.max_score)
    return f"It was {was}, and is now {now}." if was != now and (score or row.grade.score) else ""


def _hold_at(row: Row) -> Subject:
    return subject(Hold, row.lesson, "", row.student.id)


class _Migration:
    def __init__(self, store: Store) -> None:
        self._store, self._old = store, store.tables_of_format_1()
        self._given = json.loads(dict(self._old["settings"]).get("given", "{}"))
        self._made = {name: json.loads(value) for name, _, value in self._old["made"]}
        self._names = {id: rest for id, _, *rest in self._old["names"]}
        self._keys: dict[int, str] = {}  # of each name
        self._attempts: dict[int, Attempt] = {}  # the one whose result counted
        self._downloads: dict[int, str] = {}
        self._groups: list[tuple[int, str, list[int]]] = []
        self._rows = [  # as they were last published
            (row[0], row[1], row[2], row[3], row[4], row[5])
            for name, part in self._made.items()
            if name.startswith("lesson ")
            for row in part["rows"]
        ]

    def run(self) -> None:
        self._move_attempts()
        self._store.keep_setup(self._setup())
        self._move_marks()
        self._keep_counting()
        self._move_reviews()
        course = course_in(self._store)
        questions = (question for lesson in course.rows for question in course.questions(lesson))
        self._decide(
            {at: it for q in questions if q.counts for at, it in q.progress_to_record().items()}
        )
        self._hold_changes(self._move_cells(course))

    def _decide(self, values: dict[Subject, Any], author: str = "") -> None:
        self._store.add(
            Decision(digest(at, it, author), at, it, author) for at, it in values.items()
        )

    def _move_attempts(self) -> None:
        results = {attempt: json.loads(record) for attempt, _, _, record in self._old["results"]}
        exercises = dict(self._old["exercises"])
        contents: dict[int, list[str]] = defaultdict(list)
        files: dict[int, dict[str, str]] = defaultdict(dict)
        for download, path, sha256 in self._old["files"]:
            files[download][path] = sha256
        for id, _, lesson, download, name, members, record in self._old["attempts"]:
            handed, result = json.loads(record), results.get(id)
            own = [
                self._attempt(lesson, handed, file, files[download])
                for file in handed["files"] or [None]
            ]
            counted = next((it for it in own if result and it.path == result["file"]), own[0])
            self._store.add(own)
            contents[download] += [attempt.id for attempt in own]
            if counted.job and result and result["score"] is not None:
                counted.result, details = result_of(
                    loaded(exercises[id], list[ExerciseResult]),
                    result["notes"][len(handed["grade"]["notes"]) :],
                    result["status"] == "review"
                    and len(result["notes"]) > len(handed["grade"]["notes"]),
                    result["edition"],
                    {answer["id"]: answer["text"] for answer in result["written"]},
                )
                counted.result.is_migrated = True
                self._store.keep_result(counted.job, "", counted.result, details)
            self._attempts[id], self._keys[name] = counted, counted.sender.key
            if members != "[]":
                self._groups.append(
                    (download, counted.sender.name or counted.sender.label, json.loads(members))
                )
        for download, ids in contents.items():
            self._downloads[download] = digest(sorted(set(ids)), [])
            self._store.add(
                [Download(self._downloads[download], sorted(set(ids)), [], files[download])]
            )

    def _attempt(self, lesson: str, handed: Any, file: Any, shas: dict[str, str]) -> Attempt:
        """The LMS's own name for a file is read again, as format 1 mixed it with guesses."""
        grade, home = handed["grade"], handed["home"]
        lms = LMS_BY_ID[grade["lms"]]
        owner = lms.owner_of((home,), True, ())
        label, tag = grade["student"].rstrip("*"), ""
        if owner and owner.tag:  # the label may end in it, to tell namesakes apart
            is_whole = label.endswith(f" ({owner.tag})")
            label, tag = owner.student, owner.tag if is_whole else owner.tag.partition("-")[0]
        lms_id = owner.lms_id if owner and owner.tag else grade["lms_id"]
        path = file["path"] if file else grade["file"]
        attempt = Attempt(
            *(
                "",
                sender(lms.id, label, tag, lms_id, grade["name"]),
                lesson,
                handed["work"],
                "",
                path,
                home,
            ),
            file=shas.get(path, ""),
            submitted_at=file["submitted_at"] if file else owner.submitted_at if owner else "",
            upload=lms.upload_number(home),
            late=bool(owner and owner.late),
        )
        if not file:
            attempt.problem = grade["notes"][0]
            attempt.work = digest(attempt.file, attempt.problem)
            return identified(attempt)
        attempt.place, attempt.companions = file["place"], file["companions"]
        if file["is_script"]:
            is_program = path.endswith("main.py") and file["place"] in file["companions"]
            attempt.form = "program" if is_program else "script"
        if attempt.form != "program":
            cells = cells_of(self._store, attempt)
            found = Found((), "notebook", digest=digest_of(cells), cells=cells.copy)
            attempt.work = work_of(found, attempt.companions)
        if grade["status"] == "review":
            notes = (
                note for note in grade["notes"] if not note.startswith(("This was", "The latest"))
            )
            attempt.concerns = list(notes) or ["This needed a review before the upgrade."]
        return identified(attempt)

    def _setup(self) -> Setup:
        given, store = self._given, self._store
        setup = Setup(digest([row[1:3] for row in self._old["downloads"][:1]]))
        setup.policy = msgspec.convert(given.get("policy"), File | None)
        setup.exercises = msgspec.convert(given.get("exercises", []), list[File])
        setup.options, setup.columns = given.get("options", {}), given.get("columns", {})
        setup.named = [[lesson] for lesson in given.get("lessons_set", [])]
        setup.lessons = msgspec.convert(given.get("lessons", {}), dict[str, Outline])
        self._rosters = []
        for old in given.get("rosters", []):
            files = msgspec.convert(old["files"], list[File])
            roster, *others = (
                read_roster(it, store.content(it.sha256), old["encoding"]) for it in files
            )
            for other in others:
                add_details(roster, other)
            roster.downloads = [
                self._downloads[id]
                for id, _, _, lessons in self._old["downloads"]
                if id in self._downloads and json.loads(lessons) == old["lessons"]
            ]
            self._keys |= {id: it.key for id, it in zip(old["names"], roster.people, strict=True)}
            setup.rosters.append(store.add_roster(roster))
            self._rosters.append(roster)
        # Format 1 kept only the names from earlier rosters, and each group's members as they were.
        gone = [id for id, name in self._names.items() if name[-1] and id not in self._keys]
        earlier = [Roster(self._names[id][2], [self._person(id)]) for id in gone]
        for download, group, members in self._groups:
            people = [self._person(id, group) for id in members]
            earlier.append(Roster("", people, downloads=[self._downloads[download]]))
        setup.merged_rosters = list(dict.fromkeys(map(store.add_roster, earlier)))
        return setup

    def _person(self, id: int, group: str = "") -> Person:
        _, name, _, lms_id, lines, _ = self._names[id]
        ids = tuple(lines.splitlines())
        key = self._keys.setdefault(id, key_of(name, ids, lms_id))
        return Person(0, name, ids, lms_id, key, group)

    def _marks(self, kind: str) -> list[tuple[str, str, int, Any, str]]:
        rows = sorted(self._old["marks"], key=lambda row: row[5])  # oldest first
        return [
            (it[0], it[2], it[3], json.loads(it[4]), it[6])
            for it in rows
            if it[1] == kind and it[4]
        ]

    def _move_marks(self) -> None:
        said: dict[Subject, tuple[Value, str]] = {}
        for _, _, name, value, marker in self._marks("Who"):
            ruling = Ruling(self._keys.get(value["other"], ""))
            if name in self._keys:
                said[subject(Ruling, about=self._keys[name])] = ruling, marker
        for lesson, question, _, value, marker in self._marks("Worth"):
            said[subject(Worth, lesson, question)] = Worth(value["points"]), marker
        for lesson, question, id, value, marker in self._marks("Item"):
            said[subject(Item, lesson, question, str(id))] = (
                Item(value["text"], value["points"], id),
                marker,
            )
        for lesson, question, id, value, marker in self._marks("Answer"):
            attempt, items = self._attempts[id], tuple(sorted(map(str, value["items"])))
            likeness = attempt.result.likeness.get(question) if attempt.result else None
            is_zero = value.get("judged", False) and not items
            mark = Mark(attempt.work, items, value["comment"], is_zero, value["alone"])
            said[subject(Mark, lesson, question, f"{attempt.sender.key} {likeness}")] = mark, marker
        for lesson, line, id, value, marker in self._marks("LineComment"):
            where = subject(LineComment, lesson, comments_part(self._attempts[id]), line)
            said[where] = LineComment(value["text"]), marker
        for where, (value, marker) in said.items():
            self._decide({where: value}, marker)

    def _keep_counting(self) -> None:
        """Format 1 took the class to be those who had handed anything in."""
        course = course_in(self._store)
        setup, active = course.facts.setup, [it for it in course.records.values() if it.choices]
        for lesson in course.lessons.keys() - course.counted:
            senders = sum(lesson in it.choices and lesson not in it.strays for it in active)
            if 2 * senders > len(active):
                setup.named = sorted([*setup.named, [lesson]])
        self._store.keep_setup(setup)

    def _move_reviews(self) -> None:
        """A score set by hand came before marks, weights and lateness. It becomes their result."""
        course, old_rows = course_in(self._store), {row[5]: row for row in self._rows}
        reviews: dict[Row, tuple[Review, str]] = {}
        for lesson, _, id, value, marker in self._marks("Review"):
            attempt, instead = self._attempts[id], self._attempts.get(value["instead"])
            old = old_rows.get(value["instead"] or id) or next(
                (
                    old_rows[n]
                    for n, it in self._attempts.items()
                    if n < id
                    and n in old_rows
                    and (it.sender, it.lesson) == (attempt.sender, lesson)
                ),
                None,
            )
            for student in course.students.owners(attempt)[0]:
                if not (row := course.standings[student].rows.get(lesson)):
                    continue
                is_settled = bool(old) and old[2] in ("graded", "unreadable")  # type: ignore[index]
                seen = row.seen(course.decisions) if is_settled else _UNSEEN
                score = (
                    old[3]
                    if old and value["score"] is not None and not row.override
                    else value["score"]
                )
                accepted = tuple(
                    token_of(it, seen) for it in row.causes if it.can_be_accepted and is_settled
                )
                before = reviews[row][0] if row in reviews else Review(seen)
                comment = " ".join(dict.fromkeys(filter(None, [before.comment, value["comment"]])))
                chosen = instead.work if instead else ""
                reviews[row] = Review(seen, accepted, score, comment, chosen), marker
        for row, (review, marker) in reviews.items():
            self._decide({subject(Review, row.lesson, "", row.student.keys[-1]): review}, marker)

    def _move_cells(self, course: Course) -> dict[tuple[str, str, int], float]:
        """Give what the last gradebook had, by the column's lessons and the row's line."""
        cells, written = {}, []
        for target in course.gradebook.targets:
            people = {person.line: person for person in target.roster.people}
            made = (
                column
                for name, column in self._made.items()
                if name.startswith("column ")
                and column["cells"]
                and column["index"] == target.column.index
                if target.roster is course.gradebook.export or repr(target.lessons[0]) in name
            )
            last = [(line, number_in(text)) for column in made for line, text in column["cells"]]
            # A total in the export is one that an earlier run wrote, as each run replaced it.
            totals = [
                (line, number_in(it.cells.get(target.column.index, "")))
                for line, it in people.items()
            ]
            for line, value in (totals if target.is_total else []) + last:
                if value is not None and line in people:
                    written.append(
                        Written(people[line].key, target.column.heading, target.lessons, value)
                    )
            for line, value in last:
                if value is not None:
                    cells[target.column.heading, target.lessons[0], line] = value
        self._store.add_written(written)
        return cells

    def _hold_changes(self, cells: dict[tuple[str, str, int], float]) -> None:
        course, holds = course_in(self._store), {}
        for name, lesson, _, score, most, _ in self._rows:
            student = course.students.by_key.get(self._keys.get(name, ""))
            row = (
                course.standings[student].rows.get(lesson) if student in course.standings else None
            )
            if row and (why := _difference(score, most, row)):
                holds[_hold_at(row)] = Hold(why)
        self._decide(holds)
        course, holds = course_in(self._store), {}
        for standing in course.standings.values():
            for cell in standing.cells:
                target = cell.target
                was = cells.get((target.column.heading, target.lessons[0], cell.person.line))
                now = cell.number if cell.value is None else cell.value
                rows = [standing.rows[it] for it in target.lessons if it in standing.rows]
                if was != now and (was is not None or cell.is_settled) and self._rows:
                    why = f"`{target.column.title}` had {'nothing' if was is None else f'{was:g}'}."
                    for row in [standing.total] if target.is_total else rows:
                        if not course.decisions.at(_hold_at(row)):
                            holds[_hold_at(row)] = Hold(why)
        self._decide(holds)
