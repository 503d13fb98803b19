"""The outputs that other programs read: grades.csv, exercises.csv and results.json."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grading.classroom.similar import Pair
from grading.display import wording
from grading.display.escaping import one_line
from grading.results import ExerciseResult, Grade, Run

FORMAT_VERSION = 1

_Cell = str | float | None
GRADE_COLUMNS = "student,lesson,score,max_score,status,notes,name,lms_id,submitted_at,file"
EXERCISE_COLUMNS = "student,lesson,exercise,score,max_score,status,checks_passed,checks,mistakes"
_LONGEST_CELL = 32_000  # Excel breaks a row at 32,767 characters
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def grades_csv(run: Run) -> bytes:
    return csv_file(GRADE_COLUMNS, grade_lines(run.grades))


def exercises_csv(run: Run) -> bytes:
    return csv_file(EXERCISE_COLUMNS, exercise_lines(run.grades))


def similar_csv(pairs: Iterable[Pair]) -> bytes:
    strongest_first = sorted(pairs, key=lambda pair: -pair.strength)
    rows = ((each.lesson, each.student, each.other, each.evidence) for each in strongest_first)
    return csv_file("lesson,student,other,evidence", csv_lines(rows))


def grade_lines(grades: Iterable[Grade]) -> str:
    return csv_lines(
        (
            *(grade.student, grade.lesson, grade.score, grade.max_score, grade.status),
            " | ".join([*grade.notes, *grade.staff_notes]),
            *(grade.name, grade.lms_id, grade.submitted_at, grade.file),
        )
        for grade in grades
    )


def exercise_lines(grades: Iterable[Grade]) -> str:
    return csv_lines(
        (
            *(grade.student, grade.lesson, exercise.id, exercise.score, exercise.max_score),
            wording.state(exercise),
            sum(check.status == "passed" for check in exercise.checks),
            len(exercise.checks),
            " ".join(diagnosis.id for diagnosis in exercise.diagnoses),
        )
        for grade in grades
        for exercise in grade.exercises
    )


def results_json(run: Run, grades: Iterable[str] | None = None) -> Iterator[bytes]:
    """The whole run, a grade to a line, so that it is never all in memory as text.

    `grades` are lines that are written already, to take the place of the run's own.
    """
    about = {name: value for name, value in vars(run).items() if name != "grades"}
    opening = as_results_json({"format_version": FORMAT_VERSION, **about}).removesuffix("}")
    yield f'{opening}, "grades": ['.encode("ascii")
    for index, grade in enumerate(grades or map(as_results_json, run.grades)):
        yield (b",\n" if index else b"\n") + grade.encode("ascii")
    yield b"\n]}\n"


def as_results_json(value: object) -> str:
    # ASCII escapes carry any string unchanged, even half a surrogate pair.
    return json.dumps(value, default=_fields)


def _fields(record: object) -> dict[str, Any]:
    if isinstance(record, ExerciseResult):
        return {**vars(record), "score": record.score, "max_score": record.max_score}
    return vars(record)


def csv_lines(rows: Iterable[Sequence[_Cell]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()


def csv_file(header: str, lines: str) -> bytes:
    text = f"{header}\r\n{lines}"
    # Excel needs a byte order mark to see UTF-8, but it trips simple readers: add it only if so.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _cell(value: _Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        text = one_line(value)[:_LONGEST_CELL]
        # A spreadsheet must show people's text, never calculate it.
        return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
    return wording.number(value, places=4)
