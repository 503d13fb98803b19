"""The outputs that other programs read: grades.csv, exercises.csv and results.json."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from grading.classroom.similar import Pair
from grading.display import wording
from grading.display.escaping import one_line
from grading.results import ExerciseResult, Grade
from grading.submission.records import dumped

FORMAT_VERSION = 1
RESULTS_END = b"\n]}\n"

_Cell = str | float | None
GRADE_COLUMNS = "student,lesson,score,max_score,status,notes,name,lms_id,submitted_at,file,section"
EXERCISE_COLUMNS = "student,lesson,exercise,score,max_score,status,checks_passed,checks,mistakes"
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_LONGEST_CELL = 32_000  # Excel breaks a row at 32,767 characters
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def similar_csv(pairs: Iterable[Pair]) -> bytes:
    strongest_first = sorted(pairs, key=lambda pair: -pair.strength)
    rows = ((pair.lesson, pair.student, pair.other, pair.evidence) for pair in strongest_first)
    return csv_file("lesson,student,other,evidence", csv_lines(rows))


def grade_lines(grades: Iterable[Grade]) -> str:
    return csv_lines(
        (
            *(grade.student, grade.lesson, grade.score, grade.max_score, grade.status),
            " | ".join([*grade.notes, *grade.staff_notes]),
            *(grade.name, grade.lms_id, grade.submitted_at, grade.file, grade.section),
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


def results_start(about: dict[str, Any]) -> bytes:
    """results.json has this, then a line for each grade, and then `RESULTS_END`."""
    return as_json({"format_version": FORMAT_VERSION, **about})[:-1] + b',"grades":['


def results_lines(grades: Iterable[tuple[Grade, bytes]], is_first: bool) -> bytes:
    """Each grade comes with its exercises, as `exercises_json` gave them."""
    lines = (
        as_json(grade).replace(b'"exercises":[]', b'"exercises":' + exercises, 1)
        for grade, exercises in grades
    )
    return (b"\n" if is_first else b",\n") + b",\n".join(lines)


def exercises_json(exercises: Iterable[ExerciseResult]) -> bytes:
    return as_json(
        [
            vars(exercise) | {"score": exercise.score, "max_score": exercise.max_score}
            for exercise in exercises
        ]
    )


def as_json(value: object) -> bytes:
    """In ASCII, whose escapes carry any string unchanged, even half a surrogate pair."""
    return _BEYOND_ASCII.sub(_escaped, dumped(value))


def _escaped(found: re.Match[bytes]) -> bytes:
    return json.dumps(found[0].decode())[1:-1].encode()


def csv_lines(rows: Iterable[Sequence[_Cell]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()


def csv_file(header: str, lines: str) -> bytes:
    text = f"{header}\r\n{lines}"
    # Excel needs a byte order mark to see UTF-8, but it trips simple readers: add it only if so.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


@lru_cache(maxsize=4096)  # a term repeats most of its cells
def _cell(value: _Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        text = (value if value.isprintable() else one_line(value))[:_LONGEST_CELL]
        # A spreadsheet must show people's text, never calculate it.
        return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
    return wording.number(value, places=4)
