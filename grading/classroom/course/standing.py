"""Where each student stands in one lesson: the attempt that counts, its marks, and the policy."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import msgspec

from grading.classroom.course.attempts import Attempt, attempts_at, counted, exercises_of, in_order
from grading.classroom.course.by_hand import DESIGN_QUESTION, HandMarks, likeness
from grading.classroom.course.given import Given
from grading.classroom.course.people import People
from grading.classroom.course.store import Store
from grading.classroom.intake.collect import in_class_order
from grading.classroom.policy import Policy, apply_policy
from grading.classroom.policy.apply import Entry
from grading.display import wording
from grading.results import DESIGN, Grade, WrittenAnswer

NEW_WORK = "New work came after an earlier attempt was marked. Its marks for answers still count."
NOW_LATE = "This attempt loses more marks for lateness than the first one did."


@dataclass
class Standing:
    student: int
    grade: Grade
    attempts: list[Attempt] = field(default_factory=list)
    attempt: Attempt | None = None  # the one that counts
    causes: list[str] = field(default_factory=list)  # for a review, settled or not
    # For each question, the attempt on which to mark it, its likeness and its text.
    to_mark: dict[str, tuple[int, str, str]] = field(default_factory=dict)
    awaited: list[str] = field(default_factory=list)  # questions that count, and have no mark
    only_awaits_marks: bool = False


class LessonStandings:
    def __init__(
        self, store: Store, given: Given, people: People, policy: Policy | None, lesson: str
    ) -> None:
        self._store, self._given, self._people, self._lesson = store, given, people, lesson
        self._marks = HandMarks(store, lesson)
        self._policy = policy and self._for_this_lesson(policy)
        self._tables = given.tables({lesson: sum(self._marks.worth.values())})
        self.notices: list[str] = []

    def of(self, expected: Collection[int]) -> list[Standing]:
        """A row for all who handed in, and a `missing` one for the others who were `expected`."""
        by_student = defaultdict(list)
        for attempt in attempts_at(self._store, self._lesson):
            for student in {self._people.of(name) for name in attempt.owners}:
                by_student[student].append(attempt)
        rows = [self._handed_in(student, in_order(own)) for student, own in by_student.items()]
        rows += [self._missing(student) for student in expected if student not in by_student]
        rows.sort(key=lambda row: in_class_order(row.grade))
        if self._policy:
            grades, self.notices = apply_policy(
                self._policy, [r.grade for r in rows], *self._tables
            )
            for row, grade in zip(rows, grades, strict=True):
                row.grade = grade
            self._flag_late_repeats(self._policy, [row for row in rows if len(row.attempts) > 1])
        for row in rows:
            self._settle(row)
        return rows

    def _for_this_lesson(self, policy: Policy) -> Policy:
        def own(entries: dict[str, Entry]) -> dict[str, Entry]:
            return {
                where: msgspec.structs.replace(entry, student=self._people.label_for(entry.student))
                for where, entry in entries.items()
                if entry.lesson in ("", self._lesson)
            }

        extensions, overrides = own(policy.extensions), own(policy.overrides)
        return msgspec.structs.replace(policy, extensions=extensions, overrides=overrides)

    def _missing(self, student: int) -> Standing:
        most, notes = (
            sum(self._tables[0][self._lesson].values()),
            ["Nothing was handed in for this lesson."],
        )
        grade = Grade(self._people.labels[student], self._lesson, "missing", None, most, notes)
        grade.name = self._people.full_name(student)
        return Standing(student, grade)

    def _handed_in(self, student: int, attempts: list[Attempt]) -> Standing:
        review = self._marks.reviews.get(attempts[-1].id)
        attempt, grade = counted(attempts, review.value.instead if review else 0)
        row = Standing(student, grade, attempts, attempt)
        if attempt.owners != [attempt.name]:
            grade.notes.append(f"This is the work of the group `{grade.student}`.")
            grade.lms_id = ""
        grade.student, grade.name = self._people.labels[student], self._people.full_name(student)
        grade.exercises = exercises_of(self._store, attempt.id)
        earlier = attempts[: attempts.index(attempt)]
        if any(map(self._marks.is_marked, earlier)):
            grade.ask_for_review(NEW_WORK)
        self._marks.apply_review(grade, attempts[-1].id)
        if grade.score is not None and (facts := self._given.lessons.get(self._lesson)):
            if not grade.exercises:
                grade.written = [WrittenAnswer(id, it, "") for id, it in facts.questions.items()]
            grade.written = [*grade.written, WrittenAnswer(DESIGN, DESIGN_QUESTION, "")]
            self._marks.apply_answers(grade, attempt, self._sources(row, [attempt, *earlier[::-1]]))
        return row

    def _sources(self, row: Standing, newest_first: list[Attempt]) -> dict[str, Attempt]:
        """A mark stays with its attempt, and counts until a changed answer has been marked."""
        attempt, sources = newest_first[0], {}
        for answer in row.grade.written:
            alike, to_mark = likeness(answer, row.grade.exercises), attempt
            if not row.grade.exercises:
                alike = f"~{attempt.id}"  # only a person can read this file
            if source := self._marks.marked_in(answer.id, newest_first):
                sources[answer.id] = source
                if source is not attempt and alike == self._likeness_in(source, answer):
                    to_mark = source
            is_done = source is to_mark and self._marks.is_scored(answer.id, to_mark)
            if alike and not is_done and self._marks.worth.get(answer.id):
                row.awaited.append(answer.id)
            row.to_mark[answer.id] = to_mark.id, alike, answer.text
        return sources

    def _likeness_in(self, attempt: Attempt, answer: WrittenAnswer) -> str:
        then = next((each for each in attempt.result.written if each.id == answer.id), answer)
        return likeness(then, exercises_of(self._store, attempt.id))

    def _flag_late_repeats(self, policy: Policy, rows: Iterable[Standing]) -> None:
        """A student who sends old work again, a little changed, should not pay for it unseen."""
        most = sum(self._tables[0].get(self._lesson, {}).values())
        for row in rows:
            first = row.attempts[0].result
            if row.attempt is row.attempts[0] or row.grade.score is None or first.score is None:
                continue
            then = row.grade.copy(submitted_at=first.submitted_at, marked_late=first.marked_late)
            trials = [each.copy(score=most, exercises=[]) for each in (then, row.grade)]
            before, after = (apply_policy(policy, [each], *self._tables)[0][0] for each in trials)
            if (after.score or 0) < (before.score or 0):
                row.grade.ask_for_review(NOW_LATE)

    def _settle(self, row: Standing) -> None:
        grade = row.grade
        if row.attempt and grade.status in ("review", "unreadable"):
            raw = row.attempt.result
            row.causes = raw.notes * (raw.status != "graded") + grade.staff_notes
            row.causes = row.causes or ["The grader asked for a look."]
        review = self._marks.reviews.get(row.attempts[-1].id if row.attempts else 0)
        if review and set(row.causes) <= set(review.value.causes):
            grade.status = "graded" if grade.score is not None else grade.status
            grade.staff_notes.append(f"Reviewed by {review.marker}.")
        if others := self._people.doubts.get(row.student):
            names = " or ".join(f"`{self._people.labels[each]}`" for each in others)
            grade.ask_for_review(f"This may be {names}. Say who it is on the marking page.")
        if row.awaited:
            row.only_awaits_marks = grade.status == "graded"
            grade.ask_for_review(f"{wording.counted(len(row.awaited), 'answer')} still to mark.")
