"""A student's feedback as plain text, for where a page cannot go."""

from collections.abc import Iterator
from textwrap import indent

from grading.classroom.reports.pages import Feedback
from grading.display import text, wording
from grading.display.escaping import one_line, visible
from grading.results import ExerciseResult, Grade


def feedback_text(feedback: Feedback) -> Iterator[tuple[bool, str]]:
    """Each part, and whether it is a heading. As on the page, there are no notes for staff."""
    for title, grade in feedback.lessons:
        score = _out_of(grade.score, grade.max_score)
        yield True, one_line(f"Feedback for {feedback.name}. {title}: {score}")
        notes = list(grade.notes)
        if grade.status == "review":
            notes.insert(0, "Your instructor has yet to look at this, so the score may change.")
        if notes:
            yield False, visible("\n".join(notes))
        if len(grade.arithmetic) > 1:
            yield (
                False,
                visible("\n".join(f"{figure:>14}  {words}" for words, figure in grade.arithmetic)),
            )
        for exercise in grade.exercises:
            yield False, text.exercise(exercise, 0)
            if exercise.code.strip():
                yield False, visible("\n".join(_code(exercise, grade)))
        for answer in grade.written:
            lines = [answer.question, indent(answer.text, "  > ")]
            if answer.max_score:
                lines.append(_out_of(answer.score, answer.max_score))
            lines += [f"From your marker: {comment}" for comment in answer.comments]
            yield False, visible("\n".join(filter(None, lines)))


def _out_of(score: float | None, most: float) -> str:
    if score is None:
        return "no score yet"
    return f"{wording.number(score)} of {wording.counted(most, 'mark')}"


def _code(exercise: ExerciseResult, grade: Grade) -> Iterator[str]:
    for number, line in enumerate(exercise.code.rstrip().split("\n"), exercise.first_line):
        yield f"{number:3}  {line}"
        for remark in grade.remarks:
            if (remark.exercise, remark.line) == (exercise.id, number):
                yield f"     ▲ From your marker: {remark.text}"
