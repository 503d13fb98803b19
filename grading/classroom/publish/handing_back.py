"""Packs feedback into zips, named so that the LMS which the work came from takes it back."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from grading.classroom.course.course import Course
from grading.classroom.facts import Attempt, digest
from grading.classroom.grade.choice import is_after
from grading.classroom.grade.row import Row
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.publish.folder import Folder
from grading.classroom.reports.as_text import feedback_text
from grading.classroom.reports.pages import Feedback, Link, feedback_page
from grading.results import ExerciseResult, Grade, WrittenAnswer

FOLDER = "return"
_FEEDBACK = "feedback.html"
_FOR_A_GROUP = "This is the whole group's feedback. Your own mark is in the gradebook."

Entries = dict[str, list[Row]]


class Returns:
    """A row's digest changes with all that its feedback shows, and `whole` gives its grade."""

    def __init__(
        self,
        course: Course,
        links: Mapping[str, Link],
        digests: Mapping[Row, str],
        whole: Callable[[Row], Grade],
    ) -> None:
        self._course, self._links, self._digests, self._whole = course, links, digests, whole

    def write(self, folder: Folder) -> None:
        for lesson, entries in self._zips().items():
            digests = {
                name: "".join(self._digests[row] for row in rows) for name, rows in entries.items()
            }
            whole, changes = f"{FOLDER}/{lesson}.zip", f"{FOLDER}/{lesson}-changed.zip"
            # Canvas adds a comment for every file of every upload, so one zip has only what is new.
            changed = _names_in(folder.path(changes)) & entries.keys()
            pack = partial(self._pack, folder.path(whole), entries, digests, changed)
            folder.make(whole, inputs := digest(digests), pack)
            if changed:
                some = {name: entries[name] for name in changed}
                pack = partial(self._pack, folder.path(whole), some, digests, set())
                folder.make(changes, inputs, pack)

    def _zips(self) -> dict[str, Entries]:
        """Feedback goes back with the assignment that it was uploaded to."""
        zips: dict[str, Entries] = defaultdict(lambda: defaultdict(list))
        for lesson, rows in self._course.rows.items():
            for row in rows if lesson else ():
                if not row.choice:
                    continue
                upload = self._newest_upload(row)
                came_for = self._course.assignments.came_for.get(upload.id) or (lesson,)
                file = _FEEDBACK if came_for == (lesson,) else f"feedback {lesson}.html"
                name = LMS_BY_ID[upload.sender.lms].name_to_return(upload.home, file)
                by_hand = self._links[row.student.label].page.rpartition("/")[2]
                zips[lesson if lesson in came_for or not name else came_for[0]][
                    name or by_hand
                ].append(row)
        return zips

    def _newest_upload(self, row: Row) -> Attempt:
        """An LMS takes feedback only on what it has now, even if the work came before."""
        assert row.choice is not None
        uploads = [attempt for attempt in row.choice.attempts if attempt.sender.lms]
        if len(uploads) > 1:
            uploads = [it for it in uploads if not self._course.assignments.is_stray(it)] or uploads
            uploads = [it for it in uploads if not any(is_after(other, it) for other in uploads)]
        return uploads[0] if uploads else row.choice.attempt

    def _pack(
        self, old_path: Path, entries: Entries, digests: Mapping[str, str], changed: set[str]
    ) -> Iterator[bytes]:
        """An entry's comment is its digest, so one that has not changed is copied and not made."""
        old = None
        with suppress(OSError, zipfile.BadZipFile):
            old = zipfile.ZipFile(old_path)
        with old or io.BytesIO(), zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
            for name, rows in sorted(entries.items()):
                entry, before, data = _entry(name), None, None
                entry.comment = digests[name].encode()
                with suppress(KeyError, zipfile.BadZipFile):
                    before = old and old.read(name)
                    data = before if old and old.getinfo(name).comment == entry.comment else None
                new.writestr(entry, data := data or self._content(name, rows))
                if old and data != before:
                    changed.add(name)
        yield buffer.getvalue()

    def _content(self, name: str, rows: list[Row]) -> bytes:
        """Canvas keeps the upload's own name, so its ending decides the form of the feedback."""
        grades = list({row.lesson: self._whole(row) for row in rows}.values())
        student = rows[0].student.name or rows[0].student.label
        if len({row.student for row in rows}) > 1:
            student, grades = "your group", list(map(_for_a_group, grades))
        feedback = Feedback(student, [(self._course.title(it.lesson), it) for it in grades])
        ending = PurePosixPath(name).suffix.lower()
        if ending in (".html", ".htm"):
            return feedback_page(feedback)
        if ending == ".zip":
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                archive.writestr(_entry(_FEEDBACK), feedback_page(feedback))
            return buffer.getvalue()
        parts = list(feedback_text(feedback))
        if ".ipynb" in name.lower():
            return _notebook(parts)
        lines = "\n\n".join(text for _, text in parts).splitlines()
        return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _names_in(path: Path) -> set[str]:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return set(archive.namelist())
    return set()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    return entry


def _for_a_group(grade: Grade) -> Grade:
    """Without what is one member's own affair, such as an extension."""
    parts: list[ExerciseResult | WrittenAnswer] = [*grade.exercises, *grade.written]
    score = sum(part.score or 0 for part in parts) if parts else None
    most = sum(part.max_score for part in parts)
    return replace(
        grade, status="graded", score=score, max_score=most, notes=[_FOR_A_GROUP], arithmetic=[]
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
