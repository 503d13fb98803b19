"""What the intake hands to the runner."""

from collections.abc import Callable
from dataclasses import dataclass, field

from grading.submission.notebook_file import Cell


@dataclass(frozen=True)
class SubmittedFile:
    name: str  # where it was in what the instructor gave us
    submitted_at: str  # ISO 8601 from the LMS or timestamp.txt, or ""
    edition: int | None
    cells: Callable[[], list[Cell]]  # from any thread, until `collect` is left


@dataclass
class Submission:
    """One student's work on one lesson. The fields that `Grade` also has mean the same."""

    student: str
    lesson: str
    files: list[SubmittedFile] = field(default_factory=list)  # several when they compete
    file: str = ""
    problem: str = ""  # why there are no files
    needs_review: bool = False
    notes: list[str] = field(default_factory=list)
    staff_notes: list[str] = field(default_factory=list)
    name: str = ""
    lms: str = ""
    lms_id: str = ""
    marked_late: bool = False


@dataclass
class Intake:
    submissions: list[Submission]
    notices: list[str]
