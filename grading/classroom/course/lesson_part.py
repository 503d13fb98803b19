"""One lesson's share of the term's files. It is made again only when something in it changes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from grading.classroom.course.attempts import exercises_json, exercises_of, owners_in
from grading.classroom.course.given import Given
from grading.classroom.course.people import People
from grading.classroom.course.standing import LessonStandings, Standing
from grading.classroom.course.store import Store, digest, dumped, loaded
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.policy import Policy
from grading.classroom.reports import pages, summary, tables
from grading.classroom.reports.students import Student
from grading.classroom.similar import Pair, Read, similar_pairs
from grading.errors import InputError
from grading.results import Grade, GradeStatus

_NO_EXERCISES = '"exercises": []'
_NO_KIND = ("wrong_outcome", "first_difference")  # these say where a fault is, and not what it is


class Row(NamedTuple):
    """A final grade, light enough to hold for a whole term."""

    student: int
    lesson: str
    status: GradeStatus
    score: float | None
    max_score: float
    attempt: int
    digest: str  # of all that its feedback shows
    mistakes: list[str]  # summaries, which one slip has in common across exercises
    only_awaits_marks: bool
    lms: str
    home: str  # the upload to which its feedback goes back
    came_with: list[str]
    record: str  # the grade as results.json has it, but for its exercises

    def grade(self) -> Grade:
        return loaded(self.record, Grade)

    def whole_grade(self, store: Store) -> Grade:
        return replace(self.grade(), exercises=exercises_of(store, self.attempt))

    def results_line(self, store: Store) -> str:
        exercises = exercises_json(store, self.attempt)
        return self.record.replace(_NO_EXERCISES, f'"exercises": {exercises}', 1)


@dataclass
class LessonPart:
    inputs: str
    is_set: bool  # for the class, so that those without it are `missing`
    rows: list[Row]
    notices: list[str]
    grade_lines: str
    exercise_lines: str
    section: str  # of the report


class Parts:
    def __init__(
        self, store: Store, given: Given, people: People, policy: Policy | None, kit: str
    ) -> None:
        self._store, self._given, self._people, self._policy = store, given, people, policy
        self._kit = kit
        self._work: dict[str, list[tuple[int, str, list[int]]]] = defaultdict(list)
        sql = "SELECT lesson, id, digest, name, members FROM attempts JOIN results ON attempt = id"
        for lesson, id, result, name, members in store.rows(f"{sql} ORDER BY id"):
            self._work[lesson].append((id, result, list(map(people.of, owners_in(name, members)))))
        active = {each for work in self._work.values() for *_, owners in work for each in owners}
        self._active = len(active)
        self.expected = people.enrolled or active - people.doubts.keys()
        self.students = sorted(
            active | self.expected, key=lambda each: people.labels[each].casefold()
        )
        self.lessons = sorted({*self._work, *given.lessons_set}, key=lambda name: (not name, name))
        self.moved: list[tuple[Row, Row]] = []  # before and after, on the same work
        self._class = digest(
            [(id, people.labels[id], people.full_name(id)) for id in self.students],
            sorted(self.expected),
            self._active,
            people.doubts,
        )

    def of(self, lesson: str, students: Mapping[str, Student]) -> LessonPart:
        store, given = self._store, self._given
        marks = "SELECT group_concat(version) FROM marks WHERE lesson = ?"
        roster = given.roster_for(lesson)
        inputs = digest(
            *(self._kit, self._class, self._work[lesson], store.rows(marks, lesson)),
            *(given.lessons.get(lesson), lesson in given.lessons_set, given.columns.get(lesson)),
            *(given.policy, roster and roster.files),
        )
        return store.made(
            f"lesson {lesson}", inputs, LessonPart, lambda: self._make(lesson, inputs, students)
        )

    def pairs(self, lesson: str) -> list[Pair]:
        return self._store.last_made(f"similar {lesson}", list[Pair]) or []

    def _make(self, lesson: str, inputs: str, students: Mapping[str, Student]) -> LessonPart:
        store, facts = self._store, self._given.lessons.get(lesson)
        handed_in = {each for *_, owners in self._work[lesson] for each in owners}
        is_set = bool(facts) and (
            lesson in self._given.lessons_set or 3 * len(handed_in) > self._active
        )
        lessons = LessonStandings(store, self._given, self._people, self._policy, lesson)
        standings = lessons.of(self.expected - self._exempt(lesson) if is_set else ())
        grades = [each.grade for each in standings]
        results = {id: result for id, result, _ in self._work[lesson]}
        rows = [_row(each, results) for each in standings]
        self._note_moves(lesson, rows)
        self._keep_for_marking(lesson, standings, rows)
        work = digest(
            self._kit,
            [
                (g.student, r.attempt, results.get(r.attempt))
                for g, r in zip(grades, rows, strict=True)
            ],
        )
        store.made(f"similar {lesson}", work, list[Pair], lambda: self._compare(lesson, grades))
        title = facts.title if facts else ""
        return LessonPart(
            *(inputs, is_set, rows, list(lessons.notices)),
            *(tables.grade_lines(grades), tables.exercise_lines(grades)),
            title and pages.lesson_section(summary.LessonSummary(lesson, title, grades), students),
        )

    def _compare(self, lesson: str, grades: list[Grade]) -> list[Pair]:
        name = f"traits {lesson}"
        read: Read = self._store.made(name, self._kit, Read, dict)
        pairs = similar_pairs(lesson, grades, read)
        self._store.run("UPDATE made SET value = ? WHERE name = ?", dumped(read), name)
        return pairs

    def _exempt(self, lesson: str) -> set[int]:
        given, column = self._given.roster_for(lesson), self._given.column_of(lesson, self._policy)
        if not given or not (lesson in given.lessons if given.for_one_assignment else column):
            return set()
        try:
            roster = given.read(self._store, None if given.lessons else column, to_fill=True)
        except InputError:  # filling in the gradebook names the cause
            return set()
        pairs = zip(roster.people, given.names, strict=True)
        return {self._people.of(name) for person, name in pairs if person.exempt}

    def _note_moves(self, lesson: str, rows: list[Row]) -> None:
        earlier = self._store.last_made(f"lesson {lesson}", LessonPart)
        before = {(row.student, row.attempt): row for row in earlier.rows} if earlier else {}
        for row in rows:
            old = before.get((row.student, row.attempt), row)
            if row.attempt and (old.score, old.max_score) != (row.score, row.max_score):
                self.moved.append((old, row))

    def _keep_for_marking(self, lesson: str, standings: list[Standing], rows: list[Row]) -> None:
        by_attempt = defaultdict(list)  # a group is marked once
        for standing, row in zip(standings, rows, strict=True):
            if standing.attempt:
                by_attempt[standing.attempts[-1].id].append((standing, row))
        run, namesakes = self._store.run, Counter(each.grade.name for each in standings)
        with self._store.transaction():
            run("DELETE FROM answers WHERE lesson = ?", lesson)
            run("DELETE FROM reviews WHERE lesson = ?", lesson)
            for latest, members in by_attempt.items():
                names = ", ".join(
                    it.name if it.name and namesakes[it.name] == 1 else it.student
                    for it in (each.grade for each, _ in members)
                )
                causes = dict.fromkeys(cause for each, _ in members for cause in each.causes)
                first, row = members[0]
                record = dumped(([each.id for each in first.attempts], row.attempt, row.record))
                sql = "REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)"
                run(sql, latest, lesson, names, dumped(list(causes)), record)
                for question, (attempt, alike, text) in first.to_mark.items():
                    sql = "REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)"
                    run(sql, lesson, question, alike, attempt, names, text)


def _row(standing: Standing, results: Mapping[int, str]) -> Row:
    grade, attempt = standing.grade, standing.attempt.id if standing.attempt else 0
    record = tables.as_results_json(replace(grade, exercises=[]))
    # A file that came by email has its feedback sent to an earlier upload, if there was one.
    handed = [each.handed for each in standing.attempts]
    uploads = [each for each in handed if LMS_BY_ID[each.grade.lms].name_to_return(each.home, "")]
    upload = uploads[-1] if uploads else None
    found = (each for exercise in grade.exercises for each in exercise.diagnoses)
    return Row(
        *(standing.student, grade.lesson, grade.status, grade.score, grade.max_score, attempt),
        digest(record, results.get(attempt)),
        sorted({each.summary for each in found if each.id not in _NO_KIND}),
        standing.only_awaits_marks,
        *((upload.grade.lms, upload.home, upload.came_with) if upload else ("", "", [])),
        record,
    )
