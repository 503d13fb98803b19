"""Adds to a raw grade the marks that people gave it."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grading.classroom.course.attempts import Attempt
from grading.classroom.course.marks import (
    Answer,
    Item,
    LineComment,
    Review,
    Worth,
    read_marks,
)
from grading.classroom.course.store import Store
from grading.display.wording import number
from grading.results import DESIGN, ExerciseResult, Grade, Remark, WrittenAnswer

DESIGN_QUESTION = "The code as a whole"
# Not "no", "not", "is" or "so": a word that can change the meaning keeps two answers apart.
_FILLER = re.compile(r"an?|the|that|just|well|i|think")


def likeness(answer: WrittenAnswer, exercises: Sequence[ExerciseResult]) -> str:
    """Equal for answers that differ only in case, punctuation, spacing and filler words."""
    if answer.id == DESIGN:
        lines = (line.rstrip() for each in exercises for line in each.code.split("\n"))
        text = "\n".join(filter(None, lines))
    else:
        words = re.findall(r"[\w']+|[=<>!+]=|[=<>+]", answer.text.casefold().replace("’", "'"))
        text = (
            " ".join(word for word in words if not _FILLER.fullmatch(word)) or answer.text.strip()
        )
    # Its start comes first, so that answers which begin alike are marked one after another.
    return text and f"{text[:40]} {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def points_for(answer: Answer, items: dict[int, Item], worth: float) -> float:
    return min(max(sum(items[id].points for id in answer.items if id in items), 0), worth)


def is_scored(answer: Answer, items: dict[int, Item], worth: float) -> bool:
    """A comment alone must not turn into a 0, as when the rubric comes later."""
    return not worth or answer.judged or any(items[id].points for id in answer.items if id in items)


class HandMarks:
    """All the marks of one lesson."""

    def __init__(self, store: Store, lesson: str) -> None:
        worths = read_marks(store, Worth, lesson).items()
        self.worth = {question: mark.value.points for (question, _), mark in worths}
        self.reviews = {id: mark for (_, id), mark in read_marks(store, Review, lesson).items()}
        self._answers = read_marks(store, Answer, lesson)
        self._items: dict[str, dict[int, Item]] = defaultdict(dict)
        for (question, id), item in read_marks(store, Item, lesson).items():
            self._items[question][id] = item.value
        self._remarks: dict[int, list[Remark]] = defaultdict(list)
        for (part, attempt), mark in read_marks(store, LineComment, lesson).items():
            exercise, _, line = part.rpartition(":")
            self._remarks[attempt].append(Remark(exercise, int(line), mark.value.text, mark.marker))

    def marked_in(self, question: str, attempts: Sequence[Attempt]) -> Attempt | None:
        """The first of these attempts whose answer has a mark."""
        return next((each for each in attempts if (question, each.id) in self._answers), None)

    def is_scored(self, question: str, attempt: Attempt) -> bool:
        mark = self._answers[question, attempt.id].value
        return is_scored(mark, self._items[question], self.worth.get(question, 0))

    def is_marked(self, attempt: Attempt) -> bool:
        review = self.reviews.get(attempt.id)
        questions = [DESIGN, *(each.id for each in attempt.result.written)]
        return bool(
            (review and (review.value.score is not None or review.value.comment))
            or self._remarks.get(attempt.id)
            or any((question, attempt.id) in self._answers for question in questions)
        )

    def apply_review(self, grade: Grade, attempt: int) -> None:
        if not (review := self.reviews.get(attempt)):
            return
        score, comment = review.value.score, review.value.comment
        if score is None:
            grade.notes += [f"From your marker: {comment}"] * bool(comment)
            return
        grade.notes.append(f"Your marker set the score to {number(score)}: {comment}")
        grade.status = "review" if grade.status == "unreadable" else grade.status
        if (grade.score or 0) > score:
            grade.ask_for_review(above(grade.score or 0))
        grade.score = score

    def apply_answers(self, grade: Grade, attempt: Attempt, sources: dict[str, Attempt]) -> None:
        """`sources` has, for each question, the attempt whose mark counts."""
        grade.remarks = self._remarks.get(attempt.id, [])
        written = []
        for answer in grade.written:
            answer = replace(answer, max_score=self.worth.get(answer.id, 0))
            if source := sources.get(answer.id):
                mark, items = self._answers[answer.id, source.id], self._items[answer.id]
                if self.is_scored(answer.id, source):
                    answer.score = points_for(mark.value, items, answer.max_score)
                used = (item for id, item in sorted(items.items()) if id in mark.value.items)
                answer.comments = [*map(_with_points, used), *filter(None, [mark.value.comment])]
                answer.marked_by = mark.marker
            if answer.id != DESIGN or source or answer.max_score:
                written.append(answer)
                grade.max_score += answer.max_score
                grade.score = (grade.score or 0) + (answer.score or 0)
        grade.written = written


def above(automatic: float) -> str:
    return f"The automatic score, {number(automatic)}, is above the one that was set by hand."


def _with_points(item: Item) -> str:
    sign = "+" if item.points > 0 else "−"
    return f"{item.text} ({sign}{number(abs(item.points))})" if item.points else item.text
