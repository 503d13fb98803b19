"""Reads each file once, and keeps its cells on disk so that a large class takes little memory."""

import hashlib
import pickle
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import IO, Literal

from grading.classroom.download.recognise import (
    Lessons,
    UnsureOfLesson,
    further_lessons,
    lesson_named_in,
    lesson_of_wreck,
    recognise,
)
from grading.classroom.download.walk import Entry, IntakeLimits, Parts, size_text
from grading.submission.encoding import decode
from grading.submission.notebook_file import (
    Cell,
    Unreadable,
    declared_lesson,
    read_cells,
    refuse_other_formats,
)

# A document is something handed in instead of a notebook, such as a PDF.
FileKind = Literal["notebook", "script", "archive", "document", "other"]

_KINDS: dict[FileKind, str] = {
    "archive": r"\.(zip|rar|7z|tar|tgz|gz)$",
    "document": r"\.(pdf|html?|mhtml|docx?|odt|rtf|pages|url|webloc|lnk)$",
    "script": r"\.py(\.txt)?$",
    "notebook": r"\.ipynb",
}
_HEAD_BYTES = 8192
_NOTEBOOK_START = re.compile(r'\{\s*"(cells|nbformat|metadata)"')


@dataclass
class Owner:
    """What a file's place says about it. One person has one `(lms, student, tag)`."""

    student: str = ""
    home: Parts = ()  # the file or folder whose name says so; empty while it is nobody's
    lms: str = ""
    tag: str = ""  # tells namesakes apart
    lms_id: str = ""
    name: str = ""
    submitted_at: str = ""
    late: bool = False
    why_review: str = ""  # why a person should confirm whose it is
    folder: Parts = ()  # that holds the home. One folder is one download.


def iso_time(text: str, form: str) -> str:
    """The time that `text` gives in a `strptime` form, as `submitted_at` holds it, or ""."""
    try:
        return datetime.strptime(text, form).isoformat()
    except ValueError:
        return ""


@dataclass(eq=False)
class Found:
    """One file: either work on a lesson, or a `problem`."""

    parts: Parts
    kind: FileKind
    problem: str = ""
    lesson: str = ""  # with a problem, only what its name or remains suggest
    declared: bool = False
    unsure: bool = False  # of which lesson it answers
    further_lessons: list[str] = field(default_factory=list)
    digest: bytes = b""  # empty when it has no cells to read
    cells: Callable[[], list[Cell]] = list
    first_line: str = ""  # of a .txt file, which may be an LMS's receipt
    owner: Owner = field(default_factory=Owner)
    is_receipt: bool = False  # it describes an attempt, and is no part of it
    is_program: bool = False  # a main.py that stands for its folder
    other_lesson: str = ""  # what it seemed to be, before --lesson said otherwise
    passed_over: str = ""  # why it is not graded
    size: int = 0
    original: Callable[[], bytes] | None = None  # unless it is too large, or cannot be opened
    companions: dict[str, "Found"] = field(default_factory=dict)  # to grade it among, by path
    place: str = ""  # its own among those, as a `Job` has it

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def broken(self) -> bool:
        """Whether it was surely meant as work, and cannot be graded."""
        return self.kind in ("notebook", "archive") and (self.unsure or not self.digest)

    @property
    def is_work(self) -> bool:
        return self.broken or not self.problem


class CellStore:
    """Files in a nameless temporary file: no student's code can open it, no kill can leave it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def keep(self, data: bytes) -> Callable[[], bytes]:
        start = self._file.seek(0, 2)
        self._file.write(data)
        self._file.flush()  # or a forked child would write it again
        return partial(self._load, start, len(data))

    def keep_cells(self, cells: list[Cell]) -> Callable[[], list[Cell]]:
        load = self.keep(pickle.dumps(cells))
        return lambda: pickle.loads(load())

    def _load(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)


def examine(entry: Entry, lessons: Lessons, limits: IntakeLimits, store: CellStore) -> Found:
    name = entry.parts[-1]
    kinds = (kind for kind, ending in _KINDS.items() if re.search(ending, name, re.IGNORECASE))
    found = Found(entry.parts, next(kinds, "other"), size=entry.size)
    data = b""
    try:
        if not entry.problem and entry.size <= limits.file_bytes:
            found.original = store.keep(entry.read(entry.size + 1))
        data = _content(entry, found, limits)
        cells = read_cells(data, ".py" if found.kind == "script" else name)
        found.kind = "script" if found.kind == "script" else "notebook"
        found.digest, found.cells = digest_of(cells), store.keep_cells(cells)
        found.declared = bool(declared_lesson(cells))
        found.lesson = recognise(cells, name, lessons)
        found.further_lessons = further_lessons(cells, lessons)
    except Unreadable as problem:
        found.problem, found.unsure = str(problem), isinstance(problem, UnsureOfLesson)
        if not found.digest:
            names = (lesson_named_in(part, lessons) for part in reversed(entry.parts))
            found.lesson = lesson_of_wreck(data, lessons) or next(filter(None, names), "")
    return found


def digest_of(cells: Iterable[Cell]) -> bytes:
    """Equal for two files that differ only in outputs, metadata and empty cells."""
    digest = hashlib.sha256()
    for cell in cells:
        if source := cell.source.rstrip():
            digest.update(f"{cell.kind} {len(source)} {source}".encode())
    return digest.digest()


def _content(entry: Entry, found: Found, limits: IntakeLimits) -> bytes:
    """The bytes of a file that may hold cells. Of any other, only the start is read."""
    if entry.problem:
        raise Unreadable(entry.problem)
    if found.kind not in ("notebook", "script"):
        head = entry.read(_HEAD_BYTES)
        refuse_other_formats(head)
        text = decode(head).lstrip()
        is_text = entry.parts[-1].lower().endswith(".txt")
        if is_text:
            found.first_line = text.partition("\n")[0].strip()
        if is_text and declared_lesson([Cell("code", text)]):
            found.kind = "script"
        elif not _NOTEBOOK_START.match(text):
            raise Unreadable("The file is not a notebook or a .py file.")
    if not found.original:
        size, limit = size_text(entry.size), size_text(limits.file_bytes)
        raise Unreadable(f"The file is {size}, over the limit of {limit}.")
    return found.original()
