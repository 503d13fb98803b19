"""What the instructor gave a course, which holds until they give something else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grading.classroom.course.store import Store
from grading.classroom.gradebook import Roster, add_details, read_roster
from grading.classroom.policy import Policy, read_policy
from grading.classroom.writing import write_atomically

_COPIES = ".given"


@dataclass
class GivenFile:
    path: str  # where it was
    name: str
    sha256: str

    def copy(self, store: Store) -> Path:
        """The file on disk under its own name, as it was when it was given."""
        path, data = store.folder / _COPIES / self.sha256[:16] / self.name, self._data(store)
        if not path.is_file() or path.read_bytes() != data:
            write_atomically(path, data)
        return path

    def has_changed(self, store: Store) -> bool:
        return Path(self.path).is_file() and Path(self.path).read_bytes() != self._data(store)

    def _data(self, store: Store) -> bytes:
        return store.content(self.sha256)


def kept(store: Store, path: Path) -> GivenFile:
    return GivenFile(str(path.resolve()), path.name, store.keep(path.read_bytes()))


@dataclass
class GivenRoster:
    files: list[GivenFile]  # the first is filled in
    encoding: str | None
    names: list[int] = field(default_factory=list)  # of its people, in their order
    for_one_assignment: bool = False
    lessons: list[str] = field(default_factory=list)  # of that assignment, once it is known

    def read(self, store: Store, column: str | None = None, *, to_fill: bool = False) -> Roster:
        first, *others = (file.copy(store) for file in self.files)
        roster = read_roster(first, column, self.encoding, to_fill=to_fill)
        for path in others:
            add_details(roster, read_roster(path, None, self.encoding, to_fill=False))
        return roster


@dataclass
class LessonFacts:
    """Enough of a lesson to mark and report on it without running an exercise file."""

    title: str
    points: dict[str, float]  # by exercise
    editions: list[dict[str, float]]
    questions: dict[str, str]


@dataclass
class Given:
    rosters: list[GivenRoster] = field(default_factory=list)  # the last one is the class
    policy: GivenFile | None = None
    exercises: list[GivenFile] = field(default_factory=list)
    options: dict[str, int | float] = field(default_factory=dict)  # the seed and the limits
    columns: dict[str, str] = field(default_factory=dict)  # from --column, by lesson
    lessons_set: list[str] = field(default_factory=list)  # from --lesson
    lessons: dict[str, LessonFacts] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # of the last run

    def read_policy(self, store: Store) -> Policy | None:
        return read_policy(self.policy.copy(store)) if self.policy else None

    def roster_for(self, lesson: str) -> GivenRoster | None:
        fitting = (each for each in reversed(self.rosters) if lesson in each.lessons)
        return next(fitting, self.rosters[-1] if self.rosters else None)

    def column_of(self, lesson: str, policy: Policy | None) -> str | None:
        rules = policy.lessons.get(lesson) if policy else None
        return (rules and rules.column) or self.columns.get(lesson)

    def tables(
        self, by_hand: Mapping[str, float] = {}
    ) -> tuple[dict[str, dict[str, float]], dict[str, list[dict[str, float]]]]:
        """The points and the editions, as a policy takes them."""
        points = {name: dict(facts.points) for name, facts in self.lessons.items()}
        for name, worth in by_hand.items():
            if worth and name in points:
                points[name][""] = worth
        return points, {name: facts.editions for name, facts in self.lessons.items()}


def given_to(store: Store) -> Given:
    return store.setting("given", Given)
