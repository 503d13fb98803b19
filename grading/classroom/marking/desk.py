"""What every page of the marking site is given, and what it gives back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from grading.classroom.course.course import Course
from grading.classroom.decisions import Decision, Round, Subject, Value
from grading.classroom.grade.question import Question
from grading.classroom.marking.office import Office
from grading.classroom.roster.students import Student
from grading.classroom.sheet import number_in

LONGEST_COMMENT = 5000
MOST_POINTS = 1000


class Refusal(Exception):
    """What was asked for cannot be done. The message says why."""


class Conflict(Refusal):
    """The page is out of date, as when somebody else changed a mark first."""


@dataclass
class Page:
    template: str
    values: dict[str, Any]


def address(page: str, **values: object) -> str:
    """Relative, so that it keeps the token."""
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{page}?{query}" if query else page


@dataclass
class Desk:
    office: Office
    marker: str  # empty until they have given a name
    hides_names: bool
    fields: Mapping[str, str]  # of the address and the form

    @property
    def course(self) -> Course:
        return self.office.course

    def text(self, name: str) -> str:
        text = self.fields.get(name, "").replace("\r\n", "\n").strip()
        if len(text) > LONGEST_COMMENT:
            raise Refusal(f"That is longer than the limit of {LONGEST_COMMENT:,} characters.")
        return text

    def whole(self, name: str) -> int:
        text = self.text(name) or "0"
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise Refusal(f"“{text}” is not a whole number.")
        return int(text)

    def points(self, name: str, lowest: float, highest: float = MOST_POINTS) -> float:
        points = number_in(self.text(name).removeprefix("+").replace("−", "-") or "0")
        if points is None or not lowest <= points <= highest:
            raise Refusal(f"“{self.text(name)}” is not a number from {lowest:g} to {highest:g}.")
        return points

    @property
    def share(self) -> str:
        """Whose share this marker is working through: their own, unless they chose to help."""
        return self.text("share") or self.marker

    def lesson(self) -> str:
        if (name := self.text("lesson")) not in self.course.lessons:
            raise Refusal("There is no such lesson.")
        return name

    def question(self) -> Question:
        for question in self.course.questions(self.lesson()):
            if question.id == self.text("question"):
                return question
        raise Refusal("There is no such question.")

    def save(self, changes: Mapping[Subject, Value | None], page: str) -> None:
        """Make some changes as one step. `page` is where to show an undo."""
        self.record(self.office.decisions.step(changes, self.marker, page))

    def record(self, step: Sequence[Decision]) -> None:
        """Note how far the marking has come too, since this step or a later may set it back."""
        office, touched = self.office, {decision.subject[1:3] for decision in step}

        def questions() -> list[Question]:
            lessons = {lesson for lesson, _ in touched} & self.course.lessons.keys()
            found = (question for lesson in lessons for question in self.course.questions(lesson))
            return [question for question in found if (question.lesson, question.id) in touched]

        def note_progress() -> None:
            # Listing a large class's answers is slow, and a mark does not change which they are.
            listed: set[Subject] = office.kept("listed", set)
            for question in questions():
                if question.counts or question.at(Round) not in listed:
                    listed.update(progress := question.progress_to_record())
                    office.store.add(office.decisions.step(progress, author=""))

        note_progress()  # with the answers that have come since the last step
        office.store.add(step)
        office.refresh()
        note_progress()
        office.refresh()

    def version(self, where: Subject) -> str:
        """What a form carries, so that it cannot change what its marker has not seen."""
        return " ".join(decision.id for decision in self.office.decisions.standing(where))

    def expect_unchanged(self, where: Subject) -> None:
        if self.text("seen") != self.version(where):
            standing = self.office.decisions.standing(where)
            who = standing[-1].author if standing else "Somebody"
            raise Conflict(f"{who} changed this while you had it open.")

    def name(self, *students: Student) -> str:
        if self.hides_names:
            return f"Student {students[0].id[:5]}"
        return ", ".join(student.name or student.label for student in students)

    def without_names(self, note: str, students: Iterable[Student]) -> str:
        """A note may quote a file's name, which is often the student's."""
        if not self.hides_names:
            return note
        names: set[str] = set()
        for student in students:
            names.update(
                [student.label], student.clues, (other.label for other in student.could_be)
            )

        def shown(quoted: re.Match[str]) -> str:
            is_telling = "/" in quoted[0] or any(name in quoted[0] for name in names)
            return "…" if is_telling else quoted[0]

        return re.sub("`[^`]*`", shown, note)
