"""A course as it stands. It is worked out afresh from the facts and the decisions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

from grading.classroom.course.store import Store
from grading.classroom.decisions import Decision, Decisions, Hold, Review, Ruling, Subject, Value
from grading.classroom.facts import Attempt, Facts, Setup
from grading.classroom.grade.assignments import Assignments
from grading.classroom.grade.causes import Cause
from grading.classroom.grade.cells import Cells
from grading.classroom.grade.choice import Choice, choose
from grading.classroom.grade.counting import counted_lessons
from grading.classroom.grade.gradebook import TOTAL, Gradebook
from grading.classroom.grade.question import DESIGN_QUESTION, Question
from grading.classroom.grade.row import Record, Row, Rules
from grading.classroom.grade.standing import Standing, in_order, standing_of
from grading.classroom.policy.entries import Entries, entries_by_student
from grading.classroom.policy.lateness import Lateness, lateness_of
from grading.classroom.policy.read import NO_POLICY, Policy, read_policy
from grading.classroom.roster.students import Class, Student, Students
from grading.results import DESIGN, ExerciseResult, Grade
from grading.submission.encoding import encoding_of

UPGRADE = "The upgrade changes this grade."


class Course:
    def __init__(self, facts: Facts, decisions: Decisions, policy: Policy) -> None:
        self.facts, self.decisions, self.policy = facts, decisions, policy
        self.lessons = facts.setup.lessons
        self.assignments = Assignments(facts)
        self.gradebook = Gradebook(facts, policy, self.assignments)
        self.rulings = {key: ruling.student for key, ruling in decisions.values(Ruling).items()}
        first = self.gradebook.class_list
        rosters = sorted(facts.rosters, key=lambda roster: roster is first)[::-1]
        self.students = Students(rosters, self.assignments.attempts, facts.downloads, self.rulings)
        self.notices = list(self.assignments.notices)
        entries = entries_by_student(policy, self.students, self.notices)
        self.records = {
            student: Record(student, entries.get(student) or Entries())
            for student in self.students.all
            if student.is_enrolled or student.senders
        }
        self.choices: dict[str, list[tuple[Student, Choice]]] = defaultdict(list)  # by lesson
        self._add_decisions()
        self._add_work()
        self._senders = self._senders_by_lesson()
        self.counted = self._counted_for(self.students.enrolled)
        self._plan()
        self._add_doubts()

    def title(self, lesson: str) -> str:
        if lesson == TOTAL:
            return "The term's total"
        return self.lessons[lesson].title if lesson in self.lessons else "Unknown lesson"

    def questions(self, lesson: str) -> list[Question]:
        """With the marks as they are now, which change more often than all else."""
        texts = self.lessons[lesson].questions | {DESIGN: DESIGN_QUESTION} if lesson else {}
        choices = [choice for _, choice in self.choices.get(lesson, ())]
        return [Question(lesson, id, text, choices, self.decisions) for id, text in texts.items()]

    def finished_marking(self) -> dict[Subject, Value | None]:
        """What to record so that each question that counts now goes on counting."""
        return {
            where: finished
            for lesson in self.lessons
            for question in self.questions(lesson)
            if question.counts
            for where, finished in question.progress_to_record().items()
        }

    def forget_grades(self) -> None:
        """After new marks. A review or a ruling may change more, and needs a new `Course`."""
        vars(self).pop("standings", None)
        vars(self).pop("rows", None)

    @cached_property
    def standings(self) -> dict[Student, Standing]:
        questions = {lesson: self.questions(lesson) for lesson in self.lessons}
        remembers = self.facts.setup.only is None

        @cache
        def rules_for(own: Class) -> Rules:
            counted = self._counted_for(own)
            return Rules(self.policy, self.lessons, counted, questions, self.decisions, remembers)

        return {
            student: standing_of(record, rules_for(self.students.class_of(student)))
            for student, record in self.records.items()
        }

    @cached_property
    def rows(self) -> dict[str, list[Row]]:
        """By lesson, with any files of no known lesson last."""
        rows = defaultdict(list)
        for standing in self.standings.values():
            for lesson, row in standing.rows.items():
                rows[lesson].append(row)
        return {lesson: rows[lesson] for lesson in in_order(rows)}

    def all_rows(self) -> Iterator[Row]:
        """With the totals, which a person may have to look at too."""
        for rows in self.rows.values():
            yield from rows
        yield from (standing.total for standing in self.standings.values())

    def _record(self, student: Student) -> Record:
        if student not in self.records:  # a group's member who has left
            self.records[student] = Record(student)
        return self.records[student]

    def _add_cause(self, student: Student, lesson: str, cause: Cause) -> None:
        self._record(student).causes.setdefault(lesson, []).append(cause)

    def _add_decisions(self) -> None:
        by_key, setup = self.students.by_key, self.facts.setup
        lessons = list(self.lessons)
        if setup.only is not None:  # the rest are about work that --out was not given this time
            given = {attempt.lesson for attempt in self.assignments.attempts} | setup.named_lessons
            lessons = [lesson for lesson in lessons if lesson in given]
        for lesson in (*lessons, "", TOTAL):
            for key, decision in self.decisions.current(Review, lesson).items():
                if key in by_key:
                    reviews = self._record(by_key[key]).reviews.setdefault(lesson, [])
                    reviews += self._standing(decision)
                    reviews.sort(key=lambda review: (bool(review.value), review.made_at, review.id))
            for key, hold in self.decisions.values(Hold, lesson).items():
                if key in by_key:
                    self._add_cause(by_key[key], lesson, Cause(UPGRADE, hold.why, "confirm"))

    def _standing(self, decision: Decision) -> list[Decision]:
        agreed = [other for other in self.decisions.standing(decision.subject) if other.value]
        return self.decisions.disputes.get(decision.subject, agreed)

    def _add_work(self) -> None:
        work: dict[tuple[Student, str], list[Attempt]] = defaultdict(list)
        for attempt in self.assignments.attempts:
            owners, concerns = self.students.owners(attempt)
            for student in owners:
                work[student, attempt.lesson].append(attempt)
            for student, concern in concerns.items():
                cause = Cause("Confirm whose work this is.", concern)
                self._add_cause(student, attempt.lesson, cause)
        is_stray = self.assignments.is_stray
        for (student, lesson), attempts in work.items():
            record = self._record(student)
            said = [decision.value for decision in record.reviews.get(lesson, ())]
            chosen = said[-1].chosen if said and isinstance(said[-1], Review) else ""
            choice = choose(attempts, chosen, partial(self._lateness, record), is_stray)
            record.choices[lesson] = choice
            self.choices[lesson].append((student, choice))
            if all(map(is_stray, attempts)):
                record.strays.add(lesson)
            if doubt := self.assignments.causes.get(choice.attempt.id):
                self._add_cause(student, lesson, doubt)

    def _lateness(self, record: Record, attempt: Attempt) -> Lateness:
        extension, assignments = record.entries.extension_for(attempt.lesson), self.assignments
        listed = assignments.listed.get(attempt.id)
        return lateness_of(attempt, self.policy, extension, assignments.is_stray(attempt), listed)

    def _senders_by_lesson(self) -> dict[str, set[Student]]:
        """For each lesson that is worth something."""
        senders: dict[str, set[Student]] = defaultdict(set)
        for student, record in self.records.items():
            for lesson in record.choices.keys() - record.strays:
                senders[lesson].add(student)
        self.gradebook.add_graded_by_staff(senders, self.students)
        return {
            lesson: senders[lesson]
            for lesson, outline in self.lessons.items()
            if self.policy.of(lesson).weighted(outline.points, outline.points)
        }

    def _counted_for(self, own: Class) -> list[str]:
        named = self.facts.setup.named_lessons
        return counted_lessons(self._senders, named, self.students.versions_of(own))

    def _plan(self) -> None:
        handed_in = {lesson: len(senders) for lesson, senders in self._senders.items() if senders}
        self.gradebook.plan(self.counted, handed_in)
        for student, cells in Cells(self.gradebook, self.facts, self.students).by_student().items():
            self._record(student).cells = cells

    def _add_doubts(self) -> None:
        for student, record in list(self.records.items()):
            for lesson, why in record.entries.doubts:
                for name in [lesson] if lesson else record.choices:
                    self._add_cause(student, name, Cause("The policy is unclear.", why, "open"))
            for lesson, choice in record.choices.items():
                self._add_doubts_about(record, lesson, choice)

    def _is_unknown(self, student: Student) -> bool:
        """A file that came through no LMS is most likely an enrolled student's, oddly named."""
        is_vouched_for = student.people or any(
            sender.lms or sender.key in self.rulings for sender in student.senders
        )
        return self.students.has_roster and not is_vouched_for

    def _add_doubts_about(self, record: Record, lesson: str, choice: Choice) -> None:
        student = record.student
        if student.could_be:
            names = " or ".join(f"`{other.label}`" for other in student.could_be[:3])
            cause = Cause("Say on the marking page who this is.", f"It may be {names}.", "names")
            self._add_cause(student, lesson, cause)
        elif self._is_unknown(student):
            detail = "Say on the marking page who it is, or accept it to leave it out."
            self._add_cause(student, lesson, Cause("This name is not on the roster.", detail))
        for other in student.could_be:
            cause = Cause("Unclaimed work may be theirs.", f"It is `{student.label}`.", "names")
            for name in [lesson] if lesson else self.counted:
                if other in self.records and name not in self.records[other].choices:
                    self._add_cause(other, name, cause)
        for attempt in choice.attempts:
            if ("Ruling", "", "", attempt.sender.key) in self.decisions.disputes:
                cause = Cause("Two rulings on a name differ.", remedy="disputes")
                self._add_cause(student, lesson, cause)
        if lesson in record.strays and lesson not in self.counted:
            choice.lateness = choice.lateness._replace(doubt="")  # it was not set, so is not late
            wanted = self.assignments.came_for[choice.attempt.id]
            if record.choices.keys().isdisjoint(wanted):
                detail = f"It is {lesson}, and the class was set {', '.join(wanted)}."
                self._add_cause(student, lesson, Cause("This may be the wrong notebook.", detail))


def policy_in(store: Store, setup: Setup) -> Policy:
    if not (file := setup.policy):
        return NO_POLICY
    data = store.content(file.sha256)
    encoding = store.made("policy encoding", file.sha256, str, partial(encoding_of, data))
    return read_policy(file.name, data, encoding)


def course_in(store: Store, facts: Facts | None = None) -> Course:
    facts = facts or store.facts()
    return Course(facts, Decisions(store.decisions()), policy_in(store, facts.setup))


def whole_grade(store: Store, course: Course, row: Row) -> Grade:
    """With its exercises. A private check has its example only where the policy shows that."""
    exercises = store.exercises(row.choice.attempt.job) if row.choice else []
    if course.policy.of(row.lesson).show_private_checks:
        exercises = with_private_examples(exercises)
    return replace(row.grade, exercises=exercises)


def with_private_examples(exercises: list[ExerciseResult]) -> list[ExerciseResult]:
    for check in (check for exercise in exercises for check in exercise.checks):
        if check.staff_failure:
            check.failure, check.private = check.staff_failure, False
    return exercises
