"""The facts in a course of format 1, as format 2 keeps them.

Format 1 numbered its attempts, names and downloads. An attempt held all of a student's files for
one lesson in one download, with the result of the one that counted.
"""

import json
from collections import defaultdict
from typing import Any

from msgspec import convert

from grading.classroom.course.scoring import cells_of, result_of
from grading.classroom.course.store import Store
from grading.classroom.download.found import Found, digest_of
from grading.classroom.facts import (
    Attempt,
    Download,
    File,
    Person,
    Roster,
    Setup,
    digest,
    sender,
)
from grading.classroom.intake.submissions import identified, work_of
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.roster.lookup import add_details
from grading.classroom.roster.read import key_of, read_roster
from grading.results import ExerciseResult
from grading.submission.records import loaded

# Today's rules work these out for themselves.
_NOTES_ON_ORDER = ("This was", "The latest")


class OldFacts:
    def __init__(self, store: Store, tables: dict[str, list[Any]]) -> None:
        self._store, self._tables = store, tables
        self._names = {name["id"]: name for name in tables["names"]}
        self._downloads: dict[int, str] = {}  # the id for each number
        self.attempts: dict[int, Attempt] = {}  # the file that counted, for each number
        self.keys: dict[int, str] = {}  # of a sender or a person, for each name's number

    def move(self) -> None:
        self._move_attempts()
        settings = {row["name"]: row["value"] for row in self._tables["settings"]}
        given = json.loads(settings.get("given", "{}"))
        same = ("policy", "exercises", "options", "columns", "lessons")
        setup = convert({name: given[name] for name in same if name in given}, Setup)
        first = self._tables["downloads"][:1]
        setup.id = digest([(download["digest"], download["added_at"]) for download in first])
        setup.named = sorted([lesson] for lesson in given.get("lessons_set", []))
        rosters = map(self._roster, given.get("rosters", []))
        setup.rosters = [self._store.add_roster(roster) for roster in rosters]
        setup.rosters[:0] = [*dict.fromkeys(map(self._store.add_roster, self._lists_of_names()))]
        self._store.keep_setup(setup)

    def _move_attempts(self) -> None:
        results = {row["attempt"]: json.loads(row["record"]) for row in self._tables["results"]}
        exercises = {row["attempt"]: row["record"] for row in self._tables["exercises"]}
        files: dict[int, dict[str, str]] = defaultdict(dict)  # these two go by download
        ids: dict[int, set[str]] = defaultdict(set)
        for row in self._tables["files"]:
            files[row["download"]][row["path"]] = row["sha256"]
        for row in self._tables["attempts"]:
            handed, result = json.loads(row["record"]), results.get(row["id"])
            attempts = [
                self._attempt(row["lesson"], handed, file, files[row["download"]])
                for file in handed["files"] or [None]
            ]
            self._store.add(attempts)
            ids[row["download"]].update(attempt.id for attempt in attempts)
            counted = max(attempts, key=lambda attempt: attempt.path == (result or {}).get("file"))
            self.attempts[row["id"]], self.keys[row["name"]] = counted, counted.sender.key
            if counted.job and result and result["score"] is not None:
                self._keep_result(counted, handed, result, exercises[row["id"]])
        for number, own in ids.items():
            self._downloads[number] = id = digest(sorted(own), [])
            self._store.add([Download(id, sorted(own), [], files[number])])

    def _attempt(self, lesson: str, handed: Any, file: Any, sha256s: dict[str, str]) -> Attempt:
        """The LMS's own name for a file is read again, as format 1 mixed it with guesses."""
        grade, home = handed["grade"], handed["home"]
        lms = LMS_BY_ID[grade["lms"]]
        owner = lms.owner_of((home,), True, ())
        label, tag, lms_id = grade["student"].rstrip("*"), "", grade["lms_id"]
        if owner and owner.tag:  # the label may end in it, to tell namesakes apart
            tag = owner.tag if label.endswith(f" ({owner.tag})") else owner.tag.partition("-")[0]
            label, lms_id = owner.student, owner.lms_id
        who, path = sender(lms.id, label, tag, lms_id, grade["name"]), grade["file"]
        attempt = Attempt("", who, lesson, handed["work"], "", file["path"] if file else path, home)
        attempt.file, attempt.upload = sha256s.get(attempt.path, ""), lms.upload_number(home)
        attempt.submitted_at = (file or grade)["submitted_at"]
        attempt.late = bool(owner and owner.late)
        if not file:
            attempt.problem = grade["notes"][0]
            attempt.work = digest(attempt.file, attempt.problem)
            return identified(attempt)
        attempt.place, attempt.companions = file["place"], file["companions"]
        if file["is_script"]:
            is_program = attempt.path.endswith("main.py") and attempt.place in attempt.companions
            attempt.form = "program" if is_program else "script"
        if attempt.form != "program":
            cells = cells_of(self._store, attempt)
            found = Found((), "notebook", digest=digest_of(cells), cells=cells.copy)
            attempt.work = work_of(found, attempt.companions)
        if grade["status"] == "review":
            notes = [note for note in grade["notes"] if not note.startswith(_NOTES_ON_ORDER)]
            attempt.concerns = notes or ["This needed a review before the upgrade."]
        return identified(attempt)

    def _keep_result(self, attempt: Attempt, handed: Any, old: Any, exercises: str) -> None:
        notes = old["notes"][len(handed["grade"]["notes"]) :]  # those before are about the file
        attempt.result, details = result_of(
            loaded(exercises, list[ExerciseResult]),
            notes,
            needs_review=old["status"] == "review" and bool(notes),
            edition=old["edition"],
            answers={answer["id"]: answer["text"] for answer in old["written"]},
        )
        attempt.result.is_migrated = True
        self._store.keep_result(attempt.job, "", attempt.result, details)

    def _roster(self, old: Any) -> Roster:
        roster, *others = (
            read_roster(file, self._store.content(file.sha256), old["encoding"])
            for file in convert(old["files"], list[File])
        )
        for other in others:
            add_details(roster, other)
        roster.downloads = [
            self._downloads[row["id"]]
            for row in self._tables["downloads"]
            if row["id"] in self._downloads and json.loads(row["lessons"]) == old["lessons"]
        ]
        if len(old["names"]) == len(roster.people):  # if not, they are found as in an older roster
            self.keys.update(zip(old["names"], (p.key for p in roster.people), strict=True))
        return roster

    def _lists_of_names(self) -> list[Roster]:
        """Format 1 kept only the names in earlier rosters, and a group's members as they were."""
        lists = [
            Roster(name["lms"], [self._person(number)])
            for number, name in self._names.items()
            if name["listed"] and number not in self.keys
        ]
        for row in self._tables["attempts"]:
            group = self.attempts[row["id"]].sender
            if numbers := json.loads(row["members"]):
                members = [self._person(number, group.name or group.label) for number in numbers]
                lists.append(Roster("", members, downloads=[self._downloads[row["download"]]]))
        return lists

    def _person(self, number: int, group: str = "") -> Person:
        old = self._names[number]
        name, ids, lms_id = old["name"], tuple(old["ids"].splitlines()), old["lms_id"]
        key = self.keys.setdefault(number, key_of(name, ids, lms_id))
        return Person(0, name, ids, lms_id, key, group)
