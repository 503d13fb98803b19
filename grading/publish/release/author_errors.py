"""Names the mistakes that an author can make in a lesson."""

import re
from collections.abc import Iterator

from grading.checking.declarations import Lesson
from grading.checking.homework import Make, shuffled
from grading.errors import unknown
from grading.publish.release.starter import answer_defining, marked_answers
from grading.submission.notebook_file import Cell, declared_lesson
from grading.submission.process.pool import Pool
from grading.submission.written import written_answers

_CHECK = re.compile(r"""\bcheck(\.ready|\.predict)?\(\s*["']([^"'\n]+)["']""")
_ANSWER_BOX = re.compile(r"^[#*_ ]*Your answer\b", re.IGNORECASE)
_SHORTEST_GIVEAWAY = 3  # lines


def problems_with(
    lesson: Lesson, solution: list[Cell], starter: list[Cell], pool: Pool
) -> list[str]:
    return [
        *_wrong_names(lesson, solution),
        *_wrong_solution(lesson, solution, pool),
        *_wrong_starter(lesson, starter, pool),
        *_answers_shown(solution, starter),
        *_wrong_homework(lesson, solution, starter),
    ]


def _wrong_names(lesson: Lesson, cells: list[Cell]) -> Iterator[str]:
    declared = declared_lesson(cells)
    if declared and (declared[1] or 1) != lesson.edition:
        yield f"it says edition {declared[1] or 1}, but its checks are edition {lesson.edition}."
    for id, exercise in lesson.exercises.items():
        if not exercise.checks:
            yield f"exercise {id!r} has no checks."
    for number, cell in enumerate(cells, start=1):
        for method, id in _CHECK.findall(cell.source) if cell.kind == "code" else []:
            kind = "prediction" if method == ".predict" else "exercise"
            known = lesson.predictions if method == ".predict" else lesson.in_notebook
            if id not in known:
                yield f"cell {number}: {unknown(kind, id, known)}"


def _wrong_solution(lesson: Lesson, cells: list[Cell], pool: Pool) -> Iterator[str]:
    outcome = pool.grade(lesson.name, cells)
    yield from (f"in the solution: {note}" for note in outcome.notes)
    for exercise in outcome.exercises:
        for check in exercise.checks:
            if check.status == "passed":
                continue
            why = [f"{check.waiting_for} is not written."] if check.waiting_for else []
            if failure := check.failure or check.staff_failure:
                why = [*failure.example[-1:], failure.message]
            yield f"the solution fails {check.id} in {exercise.id!r}. {' '.join(why)}".strip()


def _wrong_starter(lesson: Lesson, cells: list[Cell], pool: Pool) -> Iterator[str]:
    outcome = pool.grade(lesson.name, cells)
    yield from (f"with the answers taken out: {note}" for note in outcome.notes)
    yield from outcome.detector_errors
    for exercise in outcome.exercises:
        if free := [check.id for check in exercise.checks if check.score]:
            yield (
                f"the untouched notebook already passes {', '.join(free)} in {exercise.id!r}. "
                "Put the answer between SOLUTION markers, or make the check stricter."
            )


def _answers_shown(solution: list[Cell], starter: list[Cell]) -> Iterator[str]:
    shown = ["\n".join(_code_lines(cell.source)) for cell in starter]
    for number, cell in enumerate(solution, start=1):
        for answer in marked_answers(cell.source):
            lines = _code_lines(answer)
            for place, text in enumerate(shown, start=1):
                if len(lines) >= _SHORTEST_GIVEAWAY and "\n".join(lines) in text:
                    yield f"the answer in cell {number} can also be read in cell {place}."


def _wrong_homework(lesson: Lesson, solution: list[Cell], starter: list[Cell]) -> Iterator[str]:
    for id, exercise in lesson.exercises.items():
        answer = answer_defining(exercise.answer, [cell.source for cell in solution])
        if exercise.starter and not answer:
            yield f"all of {exercise.answer} must stand between one pair of SOLUTION markers."
        elif isinstance(exercise, Make) and exercise.puzzle != shuffled(answer):
            yield f"the last hint of {id!r} is not this solution. Run tools/refresh_lessons.py."
    boxes = [number for number, cell in enumerate(solution, 1) if _ANSWER_BOX.search(cell.source)]
    if len(boxes) > len(lesson.questions):
        yield (
            f'cell {boxes[-1]} says "Your answer", but only {len(lesson.questions)} of '
            f"{len(boxes)} such cells have a question, so what students write would be dropped. In "
            'the exercise file, add LESSON.question("an_id", "The text that ends the cell above").'
        )
    models, blanks = (written_answers(lesson.questions, cells) for cells in (solution, starter))
    for model, blank in zip(models, blanks, strict=True):
        if not any(cell.source.rstrip().endswith(model.question) for cell in starter):
            yield f"no cell ends with the text of question {model.id!r}."
        elif not model.text:
            yield f"question {model.id!r} has no model answer in the cell below it."
        elif blank.text:
            yield (
                f"{blank.text[:60]!r} would pass for a student's answer to {model.id!r}. Put it "
                "between SOLUTION markers, or start the next part with a ## heading."
            )


def _code_lines(source: str) -> list[str]:
    lines = (line.strip() for line in source.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
