"""Brings the files in a course's folder up to date with its store."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from grading.classroom.course import handing_back
from grading.classroom.course.columns import gradebooks
from grading.classroom.course.report import term_report, totals_csv
from grading.classroom.course.store import Store, digest, dumped
from grading.classroom.course.term import Term
from grading.classroom.reports import pages, tables
from grading.classroom.reports.students import Student
from grading.classroom.writing import explaining_errors, remove_drafts, write_atomically
from grading.display.wording import counted
from grading.results import Run

_EDITABLE = (".csv", ".tsv", ".txt", ".xls")


@dataclass
class Published:
    term: Term
    notices: list[str]
    gradebooks: list[str] = field(default_factory=list)
    told: set[str] = field(default_factory=set)  # notices that an earlier run gave


def publish(store: Store) -> Published:
    """Call it only in the store's `turn`. After a kill, the next call finishes the work."""
    term, folder = Term(store), _Folder(store)
    done = Published(term, _notices(term))
    parts = term.parts.values()
    for name, data in gradebooks(term, done.notices, done.told):
        folder.write(name, data)
        done.gradebooks.append(name)
    grades, exercises = (
        "".join(p.grade_lines for p in parts),
        "".join(p.exercise_lines for p in parts),
    )
    folder.write("grades.csv", tables.csv_file(tables.GRADE_COLUMNS, grades))
    folder.write("exercises.csv", tables.csv_file(tables.EXERCISE_COLUMNS, exercises))
    folder.write("totals.csv", totals_csv(term))
    folder.write("similar.csv", tables.similar_csv(term.pairs))
    done.notices[:] = dict.fromkeys(done.notices)
    folder.write("report.html", term_report(term, done.notices))
    titles = {name: term.titles[name] for name in term.parts if name}
    run = Run([], titles, int(term.given.options.get("seed", 0)), done.notices)
    results = tables.results_json(run, (row.results_line(store) for row in term.rows))
    inputs = digest(run, [part.inputs for part in parts])
    folder.make("results.json", inputs, lambda path: write_atomically(path, results))
    for id, student in term.students.items():
        shown = [row.digest for row in term.rows_of[id].values()], term.totals[id].dropped
        inputs = digest(term.kit, shown, term.counted)
        folder.make(student.page, inputs, partial(_write_feedback, term, id))
    for name, entries in handing_back.zips_of(term).items():
        inputs = digest(handing_back.digests_of(term, entries))
        folder.make(name, inputs, partial(handing_back.write_zip, term, entries=entries))
    done.notices += folder.finish()
    return done


def _notices(term: Term) -> list[str]:
    notices = [
        *term.given.notices,
        *(each for part in term.parts.values() for each in part.notices),
    ]
    labels, doubts = term.people.labels, term.people.doubts
    if unsure := [f"`{labels[id]}`" for id in term.students if id in doubts]:
        notices.append(f"Say on the marking page who these are: {', '.join(unsure)}.")
    if gone := [
        f"`{labels[id]}`" for id in term.students if id not in term.expected and id not in doubts
    ]:
        notices.append(
            f"Not on the roster, so not in the gradebook; their work is kept: {', '.join(gone)}."
        )
    for name, part in term.parts.items():
        if name and not part.is_set:
            notices.append(
                f"Only {counted(len(part.rows), 'student')} handed in {name}, so it does not count "
                f"yet. If the class was set it, run with --lesson {name}."
            )
    return notices


def _write_feedback(term: Term, id: int, path: Path) -> None:
    own, student = term.rows_of[id], term.students[id]
    left_out = [name for name in own if name not in term.counted or name in term.totals[id].dropped]
    grades = [row.whole_grade(term.store) for row in own.values()]
    page = pages.feedback_page(Student(student.id, grades, "", left_out), term.titles)
    write_atomically(path, page)


class _Folder:
    """Remembers what it wrote, so as to skip what is unchanged and to notice an edit by hand."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._written = store.last_made("files", dict[str, str]) or {}
        self._wanted: set[str] = set()
        self._earlier: Path | None = None
        for name in ("", "feedback", handing_back.FOLDER):
            remove_drafts(store.folder / name)

    def write(self, name: str, data: bytes) -> None:
        self._wanted.add(name)
        path = self._path(name)
        if not path.is_file() or path.read_bytes() != data:
            self._keep_edits(name)
            write_atomically(path, data)
        if self._written.get(name) != (sha256 := hashlib.sha256(data).hexdigest()):
            self._written[name] = sha256
            self._remember()

    def make(self, name: str, inputs: str, write: Callable[[Path], None]) -> None:
        self._wanted.add(name)
        if self._written.get(name) != inputs or not self._path(name).is_file():
            write(self._path(name))
            self._written[name] = inputs

    def finish(self) -> list[str]:
        for name in self._written.keys() - self._wanted:
            self._keep_edits(name)
            with explaining_errors(self._path(name)), suppress(FileNotFoundError):
                self._path(name).unlink()
            del self._written[name]
        self._remember()
        return [f"Files that you had edited are now in {self._earlier}."] * bool(self._earlier)

    def _remember(self) -> None:
        self._store.run("REPLACE INTO made VALUES ('files', '', ?)", dumped(self._written))

    def _path(self, name: str) -> Path:
        # Links in the report expect UTF-8, which the locale may not be.
        return self._store.folder / os.fsdecode(name.encode())

    def _keep_edits(self, name: str) -> None:
        path = self._path(name)
        if name.endswith(_EDITABLE) and path.is_file():
            if hashlib.sha256(path.read_bytes()).hexdigest() == self._written.get(name):
                return
            numbered = (self._store.folder / "earlier" / str(number) for number in count(1))
            self._earlier = self._earlier or next(each for each in numbered if not each.exists())
            write_atomically(self._earlier / path.name, path.read_bytes())
