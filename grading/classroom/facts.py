"""What a course knows, apart from what staff have decided. It is plain data, stored as is."""

import hashlib
from typing import Any

from msgspec import Struct

from grading.results import add_up
from grading.submission.records import dumped


class Sender(Struct, frozen=True):
    """Whoever handed something in, as a download names them. A student may be several senders."""

    key: str
    lms: str
    label: str
    tag: str = ""  # tells namesakes apart
    lms_id: str = ""
    name: str = ""


def sender(lms: str, label: str, tag: str = "", lms_id: str = "", name: str = "") -> Sender:
    return Sender(digest(lms, label, tag), lms, label, tag, lms_id, name)


class Result(Struct, omit_defaults=True):
    """What the checks made of an attempt. The store keeps each check's details apart."""

    digest: str  # of this and of those details
    exercises: dict[str, tuple[float, float]]  # the score and the maximum, by id
    notes: list[str] = []
    needs_review: bool = False
    edition: int | None = None
    answers: dict[str, str] = {}  # the text, by question
    likeness: dict[str, str] = {}  # by question: equal for answers that are marked together
    mistakes: list[str] = []  # summaries, which one slip has in common across exercises
    is_migrated: bool = False  # an earlier release made it

    @property
    def score(self) -> float:
        return add_up([score for score, _ in self.exercises.values()])


class Attempt(Struct, omit_defaults=True):
    """One file that answers one lesson, or that was meant to and cannot be read."""

    id: str
    sender: Sender
    lesson: str  # empty when an unreadable file gives no clue
    work: str  # equal for the same code and words, whatever the outputs and the file's name
    job: str  # equal where the checks would be given the very same files
    path: str
    home: str  # the file or folder that the LMS named
    file: str = ""  # the sha256 of its bytes
    form: str = "notebook"  # or "script", or "program" for a main.py that stands for its folder
    place: str = ""  # among its companions, as a `Job` has it
    companions: dict[str, str] = {}  # the sha256 of each, by path
    submitted_at: str = ""
    resent_at: str = ""  # where a worksheet shows that the very same file came again
    upload: int = 0  # a number that grows with each upload, if the LMS has one
    late: bool = False  # by the LMS's word
    problem: str = ""  # why it cannot be graded
    concerns: list[str] = []  # why a person should look, in words that the student may read
    result: Result | None = None  # filled in when the course is opened


class Download(Struct):
    """The attempts that lay together in one folder or zip."""

    id: str
    attempts: list[str]
    named: list[str] = []  # lessons, by --lesson
    files: dict[str, str] = {}  # the sha256 of every file in it, by path


class Column(Struct, frozen=True):
    """A column of a roster that can take a grade."""

    index: int
    title: str  # the heading without the LMS's additions
    maximum: str = ""  # as written
    obstacle: str = ""  # why it cannot be filled as it stands, and what to do
    heading: str = ""
    is_likely: bool = True  # to be meant for our grades
    decimal_mark: str = "."


class Person(Struct, omit_defaults=True):
    """A row of a roster."""

    line: int
    name: str  # given name first, where the roster tells which that is
    ids: tuple[str, ...]  # user names, numbers and email addresses
    lms_id: str = ""
    key: str = ""  # the same in every roster that lists them in the same way
    group: str = ""
    section: str = ""
    cells: dict[int, str] = {}  # of the columns that can take a grade, unless they are empty
    maximum: str = ""  # where each row gives its own
    locked: bool = False
    # A worksheet tells these about the work that it is for.
    submitted_at: str = ""
    late: bool = False
    draft: bool = False
    extended: bool = False

    @property
    def label(self) -> str:
        return self.name or next(iter(self.ids), self.lms_id)


class File(Struct, frozen=True):
    """One that the instructor gave, of which the course keeps a copy."""

    path: str  # where it was
    name: str
    sha256: str


class Roster(Struct):
    """A class list or a gradebook. One that is for a single assignment is a worksheet."""

    lms: str
    people: list[Person]
    file: File | None = None  # None if it is never filled in
    columns: list[Column] = []
    encoding: str = "utf-8"
    delimiter: str = ","
    header_line: int = 1
    width: int = 0
    identity: list[int] | None = None  # the columns that an LMS needs back; a list keeps them all
    stamp: tuple[int, str] | None = None  # a column that a row with a grade needs, and its text
    notices: list[str] = []
    downloads: list[str] = []  # that were given with it
    merged: str = ""  # the sha256 of an export that only another copy of the course was given

    @property
    def sha256(self) -> str:
        return self.file.sha256 if self.file else self.merged

    @property
    def filename(self) -> str:
        return self.file.name if self.file else ""


class Written(Struct, frozen=True):
    """A number that the course has put in a gradebook."""

    person: str  # a key
    heading: str
    lessons: tuple[str, ...]
    value: float | None  # None takes the last one back
    is_total: bool = False
    over: str = ""  # the entry of staff's that it replaces


class Home(Struct, frozen=True):
    """The column that a lesson had in one export."""

    export: str  # its sha256
    lesson: str
    wanted: str  # as staff named it
    heading: str


class Outline(Struct):
    """Enough of a lesson to mark and report on it without running an exercise file."""

    title: str
    points: dict[str, float]  # by exercise
    questions: dict[str, str] = {}


class Setup(Struct):
    """What the instructor gave a course, which holds until they give something else."""

    id: str = ""  # shared by every copy of the course
    only: list[str] | None = None  # with --out, the downloads of the last command
    withdrawn: list[str] = []  # downloads that were given by mistake
    rosters: list[str] = []  # by id, oldest first
    policy: File | None = None
    exercises: list[File] = []
    options: dict[str, int | float] = {}  # the seed and the limits
    columns: dict[str, str] = {}  # from --column, by lesson
    homes: list[Home] = []
    named: list[list[str]] = []  # the --lesson of each command
    lessons: dict[str, Outline] = {}
    notices: list[str] = []  # of the last command
    grading_notices: list[str] = []  # of the last one that ran students' code

    @property
    def named_lessons(self) -> set[str]:
        return {lesson for lessons in self.named for lesson in lessons}


class Facts(Struct):
    setup: Setup
    attempts: list[Attempt]  # in the order of their ids
    downloads: list[Download]
    rosters: list[Roster]  # oldest first
    written: list[list[Written]]  # what was new in each gradebook, oldest first


def digest(*values: Any) -> str:
    return hashlib.sha256(dumped(values)).hexdigest()[:24]
