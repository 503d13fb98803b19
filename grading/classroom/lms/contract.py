"""What the rest of the grader asks of an LMS. Each overrides only what it has."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grading.classroom.download.found import Found, Owner
from grading.classroom.download.walk import Parts
from grading.classroom.facts import Column, Person
from grading.classroom.sheet import Line


@dataclass(frozen=True)
class Batch:
    """The files in one of the paths that the instructor gave."""

    files: list[Found]
    lessons: Collection[str]
    parent: str  # the name of the folder that it sits in


@dataclass
class Layout:
    roles: dict[str, list[int]]  # as from `roles_in`
    columns: list[Column]
    id_column: int | None = None  # holds the `lms_id` that a download's names give
    open_ended: bool = False  # a plain list: any column may hold anything, and one may be added
    needed: Sequence[int] = ()  # columns that the LMS wants back, besides names and ids
    stamp: tuple[int, str] | None = None  # as a `Roster` has it


class Lms:
    id = ""  # stored in results.json, so for good
    title = ""
    names_by_login = False  # an owner's `student` may be a user name or a number
    ids_last = True  # a student's `lms_id` is the same for every assignment, with no worksheets
    ids_can_change = False  # so work under an unknown one may be an enrolled student's
    hidden_advice = ""  # if a column says N/A for everyone
    clock_may_be_utc = False  # where a time gives no zone

    def owner_of(self, home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
        """Whose the file or folder is, if this LMS gave it the name `home[-1]`."""
        return None

    def name_as_uploaded(self, name: str) -> str:
        """A file's name without what this LMS put before it."""
        return name

    def settle(self, batch: Batch) -> None:
        """Finish what takes more than one name: amend owners, and mark the LMS's own files."""

    def name_to_return(self, home: str, file_name: str) -> str | None:
        """The path in a zip by which this LMS takes back feedback on `home`, if it takes any."""
        return None

    def upload_number(self, home: str) -> int:
        """A number that grows with each upload, or 0 if the name has none."""
        return 0

    def layout(self, header: Line, body: Sequence[Line]) -> Layout | None:
        """Where things are in a gradebook, if this LMS exported it."""
        return None

    def student(self, person: Person, row: Line, layout: Layout) -> Person | None:
        """A gradebook's row as this LMS means it, or None if it is no student's."""
        return person

    def own_files(self, batch: Batch) -> list[Found]:
        return [file for file in batch.files if file.owner.home and file.owner.lms == self.id]
