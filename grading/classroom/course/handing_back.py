"""Packs feedback into zips, named so that the LMS which the work came from takes it back."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from grading.classroom.course.lesson_part import Row
from grading.classroom.course.store import digest
from grading.classroom.course.term import Term
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.reports import pages
from grading.classroom.reports.as_text import feedback_text
from grading.classroom.reports.students import Student
from grading.classroom.writing import replacing
from grading.results import ExerciseResult, Grade, WrittenAnswer

FOLDER = "return"
_FEEDBACK = "feedback.html"
_FOR_A_GROUP = "This is the whole group's feedback. Your own mark is in the gradebook."

Entries = dict[str, list[Row]]


def zips_of(term: Term) -> dict[str, Entries]:
    """By each zip's name. Feedback goes back with the assignment that it was uploaded to."""
    zips: dict[str, Entries] = defaultdict(lambda: defaultdict(list))
    for row in term.rows:
        if row.attempt and row.lesson:
            lesson = (
                row.lesson if row.lesson in row.came_with or not row.came_with else row.came_with[0]
            )
            file = (
                _FEEDBACK if row.came_with in ([], [row.lesson]) else f"feedback {row.lesson}.html"
            )
            name = LMS_BY_ID[row.lms].name_to_return(row.home, file)
            page = term.students[row.student].page.rpartition("/")[2]
            zips[f"{FOLDER}/{lesson}.zip"][name or page].append(row)
    return zips


def digests_of(term: Term, entries: Entries) -> dict[str, str]:
    return {
        name: term.kit[:8] + "".join(row.digest for row in rows) for name, rows in entries.items()
    }


def write_zip(term: Term, path: Path, entries: Entries) -> None:
    """An entry's comment is its digest, so one that has not changed is copied and not made anew."""
    digests = {name: digest(each).encode() for name, each in digests_of(term, entries).items()}
    with replacing(path) as file, ExitStack() as stack:
        old = {}
        with suppress(OSError, zipfile.BadZipFile):
            archive = stack.enter_context(zipfile.ZipFile(path))
            old = {(each.filename, each.comment): each for each in archive.infolist()}
        with zipfile.ZipFile(file, "w") as new:
            for name, rows in sorted(entries.items()):
                entry, data = _entry(name), None
                entry.comment = digests[name]
                with suppress(KeyError, zipfile.BadZipFile):
                    data = archive.read(old[name, entry.comment]) if old else None
                new.writestr(entry, data or _content(term, name, rows))


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    return entry


def _content(term: Term, name: str, rows: list[Row]) -> bytes:
    """Canvas keeps the upload's own name, so the feedback takes the form that its ending tells."""
    grades = list({row.lesson: row.whole_grade(term.store) for row in rows}.values())
    if len({row.student for row in rows}) > 1:
        grades = list(map(_for_a_group, grades))
    student, ending = Student(grades[0].student, grades, ""), PurePosixPath(name).suffix.lower()
    if ending in (".html", ".htm"):
        return pages.feedback_page(student, term.titles)
    if ending == ".zip":
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr(_entry(_FEEDBACK), pages.feedback_page(student, term.titles))
        return buffer.getvalue()
    parts = list(feedback_text(student, term.titles))
    if ".ipynb" in name.lower():
        return _notebook(parts)
    lines = "\n\n".join(text for _, text in parts).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _for_a_group(grade: Grade) -> Grade:
    """Without what is one member's own affair, such as an extension."""
    parts: list[ExerciseResult | WrittenAnswer] = [*grade.exercises, *grade.written]
    score = sum(each.score or 0 for each in parts) if parts else None
    most = sum(each.max_score for each in parts)
    return grade.copy(
        student="your group",
        name="",
        status="graded",
        score=score,
        max_score=most,
        notes=[_FOR_A_GROUP],
    )


def _notebook(parts: list[tuple[bool, str]]) -> bytes:
    def cells() -> Iterator[dict[str, object]]:
        for is_heading, text in parts:
            # No run of backticks in the text can close a longer fence, so all of it stays text.
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            plain = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
            source = f"## {plain}" if is_heading else f"{fence}text\n{text}\n{fence}"
            yield {"cell_type": "markdown", "metadata": {}, "source": source}

    notebook = {"cells": list(cells()), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1).encode()
