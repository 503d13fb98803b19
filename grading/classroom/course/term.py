"""The term as it stands: every final grade, and each student's total."""

from collections import defaultdict
from functools import cached_property

from grading.classroom.course.given import given_to
from grading.classroom.course.lesson_part import Parts, Row
from grading.classroom.course.people import People
from grading.classroom.course.store import Store
from grading.classroom.course.totals import Total, total_of
from grading.classroom.reports.students import Student, pages_of
from grading.results import Grade
from grading.submission.process.package_files import digest_of_kit


class Term:
    def __init__(self, store: Store) -> None:
        self.store, self.kit = store, digest_of_kit()
        self.given = given = given_to(store)
        self.policy = given.read_policy(store)
        self.people = people = People(store, given.rosters[-1].names if given.rosters else ())
        self.titles = {name: facts.title for name, facts in given.lessons.items()}
        parts = Parts(store, given, people, self.policy, self.kit)
        self.expected, self.moved = parts.expected, parts.moved
        pages = pages_of(people.labels[id] for id in parts.students)
        self.students = {
            id: Student(label, [Grade(label, "", "missing", None, 0, name=name)], pages[label])
            for id in parts.students
            for label, name in [(people.labels[id], people.full_name(id))]
        }
        self.by_label = {student.id: student for student in self.students.values()}
        self.parts = {lesson: parts.of(lesson, self.by_label) for lesson in parts.lessons}
        self.pairs = [pair for lesson in self.parts for pair in parts.pairs(lesson)]
        self.rows = [row for part in self.parts.values() for row in part.rows]
        self.rows_of: dict[int, dict[str, Row]] = defaultdict(dict)
        for row in self.rows:
            self.rows_of[row.student][row.lesson] = row

    @cached_property
    def counted(self) -> list[str]:
        """The lessons that the class was set, and that are worth something."""
        parts = self.parts.items()
        return [name for name, it in parts if it.is_set and any(row.max_score for row in it.rows)]

    @cached_property
    def totals(self) -> dict[int, Total]:
        drop = self.policy.term.drop_lowest if self.policy else 0
        return {
            student: total_of(
                {
                    name: (own[name].score or 0, own[name].max_score)
                    for name in self.counted
                    if name in own and own[name].max_score
                },
                drop,
            )
            for student in self.students
            for own in [self.rows_of[student]]
        }
