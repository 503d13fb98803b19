"""What the rest of the grader asks of an LMS. Each overrides only what it has."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grading.classroom.download.found import Found, Owner
from grading.classroom.download.walk import Parts
from grading.classroom.sheet import Row


@dataclass(frozen=True)
class Download:
    """One of the paths that the instructor gave."""

    files: list[Found]
    lessons: Collection[str]
    parent: str  # the name of the folder that it sits in


@dataclass(frozen=True)
class Column:
    """A column that can take a grade."""

    index: int
    title: str  # the heading without the LMS's additions
    maximum: str = ""  # as written
    obstacle: str = ""  # why it cannot be filled as it stands, and what to do


@dataclass
class Layout:
    roles: dict[str, list[int]]  # as from `roles_in`
    columns: list[Column]
    id_column: int | None = None  # holds the `lms_id` that a download's names give
    needs_maximum: bool = False
    open_ended: bool = False  # any column may hold anything, and one may be added


@dataclass(eq=False)
class Person:
    row: Row
    name: str  # given name first, where the roster tells which that is
    ids: tuple[str, ...]  # user names, numbers and email addresses
    lms_id: str
    group: str = ""
    grade: str = ""  # what the cell to be filled holds
    maximum: float | None = None
    locked: bool = False
    exempt: str = ""  # why they owe no work

    @property
    def label(self) -> str:
        return self.name or next(iter(self.ids), self.lms_id)


class Lms:
    id = ""  # stored in results.json, so for good
    title = ""
    names_by_login = False  # an owner's `student` may be a user name or a number
    ids_last = True  # a student's `lms_id` is the same for every assignment
    clock_may_be_utc = False  # where a time gives no zone

    def owner_of(self, home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
        """Whose the file or folder is, if this LMS gave it the name `home[-1]`."""
        return None

    def name_as_uploaded(self, name: str) -> str:
        """A file's name without what this LMS put before it."""
        return name

    def settle(self, download: Download) -> None:
        """Finish what takes more than one name: amend owners, and mark the LMS's own files."""

    def name_to_return(self, home: str, file_name: str) -> str | None:
        """The path in a zip by which this LMS takes back feedback on `home`, if it takes any."""
        return None

    def upload_number(self, home: str) -> int:
        """A number that grows with each upload, or 0 if the name has none."""
        return 0

    def layout(self, header: Row, body: Sequence[Row]) -> Layout | None:
        """Where things are in a gradebook, if this LMS exported it."""
        return None

    def student(self, person: Person, layout: Layout) -> Person | None:
        """A gradebook's row as this LMS means it, or None if it is no student's."""
        return person

    def own_files(self, download: Download) -> list[Found]:
        return [file for file in download.files if file.owner.home and file.owner.lms == self.id]
