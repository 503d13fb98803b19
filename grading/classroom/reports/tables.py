"""The outputs that other programs read: grades.csv, exercises.csv and results.json."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grading.display import wording
from grading.display.escaping import one_line
from grading.results import ExerciseResult, Run

FORMAT_VERSION = 1

_Cell = str | float | None
_GRADE_COLUMNS = "student,lesson,score,max_score,status,notes,name,lms_id,submitted_at,file"
_EXERCISE_COLUMNS = "student,lesson,exercise,score,max_score,status,checks_passed,checks,mistakes"
_LONGEST_CELL = 32_000  # Excel breaks a row at 32,767 characters
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def grades_csv(run: Run) -> bytes:
    rows = (
        (
            *(grade.student, grade.lesson, grade.score, grade.max_score, grade.status),
            " | ".join([*grade.notes, *grade.staff_notes]),
            *(grade.name, grade.lms_id, grade.submitted_at, grade.file),
        )
        for grade in run.grades
    )
    return _csv(_GRADE_COLUMNS, rows)


def exercises_csv(run: Run) -> bytes:
    rows = (
        (
            *(grade.student, grade.lesson, exercise.id, exercise.score, exercise.max_score),
            wording.state(exercise),
            sum(check.status == "passed" for check in exercise.checks),
            len(exercise.checks),
            " ".join(diagnosis.id for diagnosis in exercise.diagnoses),
        )
        for grade in run.grades
        for exercise in grade.exercises
    )
    return _csv(_EXERCISE_COLUMNS, rows)


def results_json(run: Run) -> Iterator[bytes]:
    """The whole run, a grade to a line, so that it is never all in memory as text."""
    # ASCII escapes carry any string unchanged, even half a surrogate pair.
    encode = json.JSONEncoder(default=_fields).encode
    about = {name: value for name, value in vars(run).items() if name != "grades"}
    opening = encode({"format_version": FORMAT_VERSION, **about}).removesuffix("}")
    yield f'{opening}, "grades": ['.encode("ascii")
    for index, grade in enumerate(run.grades):
        yield (b",\n" if index else b"\n") + encode(grade).encode("ascii")
    yield b"\n]}\n"


def _fields(record: object) -> dict[str, Any]:
    if isinstance(record, ExerciseResult):
        return {**vars(record), "score": record.score, "max_score": record.max_score}
    return vars(record)


def _csv(header: str, rows: Iterable[Sequence[_Cell]]) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(header.split(","))
    writer.writerows(map(_cell, row) for row in rows)
    text = buffer.getvalue()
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
