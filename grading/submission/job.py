"""What goes into a submission's process, and what comes out."""

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn, Protocol

from grading.results import ExerciseResult, add_up
from grading.submission.lacks import Lack
from grading.submission.notebook_file import Cell

StopReason = Literal["time", "memory", "waiting", "crash"]

WHY_STOPPED: dict[StopReason, str] = {
    "time": "ran for too long",
    "memory": "used too much memory",
    "waiting": "waited for something that never came",
    "crash": "ended or crashed Python",
}
EXIT_CODES: dict[StopReason, int] = {"time": 76, "memory": 77}


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 5.0
    check_seconds: float = 1.0
    memory_mb: int = 1024
    file_mb: int = 100


@dataclass(frozen=True)
class Errand:
    name: str  # of a module in `errands`
    seed: int


@dataclass
class Job:
    lesson: str
    cells: list[Cell]
    limits: Limits
    seed: int
    files: dict[str, bytes] = field(default_factory=dict)  # the rest of what was handed in, by path
    place: str = ""  # among them: a script's path, or a notebook's folder and "/"
    stopped: dict[str, StopReason] = field(default_factory=dict)  # steps not to try again
    wary: bool = False  # undo changes to the grader after every step, which is slow
    errand: Errand | None = None  # takes the place of the advice and the private checks


@dataclass
class Outcome:
    exercises: list[ExerciseResult]
    notes: list[str] = field(default_factory=list)
    needs_review: bool = False
    lacks: list[Lack] = field(default_factory=list)  # only if points were lost
    detector_errors: list[str] = field(default_factory=list)  # for whoever wrote the exercise
    found: Any = None  # by the job's errand
    gaps: list[str] = field(default_factory=list, compare=False)  # from `sandbox.contain`
    is_repeatable: bool = True  # or else another run may do better

    def flag(self, *notes: str, at: int | None = None) -> None:
        """Ask for a review. Each note is added once, and comes last unless `at` gives a place."""
        at = len(self.notes) if at is None else at
        self.notes[at:at] = [note for note in notes if note not in self.notes]
        self.needs_review |= bool(notes)

    @property
    def score(self) -> float:
        return add_up(exercise.score for exercise in self.exercises)

    @property
    def lost_points(self) -> bool:
        return any(exercise.score < exercise.max_score for exercise in self.exercises)


class Watcher(Protocol):
    """The process's line to the grader, which starts it again without a step that failed."""

    def begin(self, step: str, seconds: float) -> str:
        """Start a step. If it has brought a process down before, give why it must be skipped."""

    def give_up(self, reason: StopReason) -> NoReturn: ...
