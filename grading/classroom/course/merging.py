"""Adds to a course what other copies of it have. The copies are never changed."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from grading.classroom.course.opening import opened
from grading.classroom.course.store import FILE_NAME, Store
from grading.classroom.decisions import Decisions
from grading.classroom.facts import Facts, Setup, digest
from grading.display.wording import counted
from grading.errors import InputError


def merge(store: Store, setup: Setup, copies: Sequence[Path]) -> list[str]:
    """A copy is a course's folder, or its one file under any name. Give notices."""
    attempts, decisions, unused = 0, 0, set[str]()
    for copy in copies:
        with _opened_copy(copy) as other:
            theirs = other.facts(with_ungraded=True)
            if theirs.setup.id != setup.id:
                raise InputError(
                    f"{copy} is another course, and not a copy of this one, so nothing was "
                    "merged. Each assistant needs a copy of this course's own folder."
                )
            new_attempts, new_decisions = store.take_in(other, theirs)
        attempts, decisions = attempts + len(new_attempts), decisions + new_decisions
        unused.update(_take_rosters(store, setup, theirs), _other_files(setup, theirs.setup))
    notices = [
        f"Merged {counted(attempts, 'new attempt')} and {counted(decisions, 'new decision')}."
    ]
    if Decisions(store.decisions()).disputes:
        notices.append("Some markers decided differently. The marking page shows both sides.")
    if unused:
        names = ", ".join(f"`{name}`" for name in sorted(unused))
        notices.append(
            f"A copy was given its own {names}. This course keeps to the files you gave it."
        )
    return notices


@contextmanager
def _opened_copy(copy: Path) -> Iterator[Store]:
    path = copy / FILE_NAME if copy.is_dir() else copy
    if not path.is_file():
        raise InputError(f"There is no course in {copy}. Give its folder, or its {FILE_NAME}.")
    if path.suffix.lower() == ".zip":
        raise InputError(f"{copy} is a zip. Unzip it, and give the course's folder.")
    with tempfile.TemporaryDirectory() as scratch:
        own = Path(scratch, FILE_NAME)
        for ending in ("", "-journal"):  # a kill may have left a step for SQLite to take back
            if (part := path.with_name(path.name + ending)).exists():
                try:
                    shutil.copyfile(part, f"{own}{ending}")
                except OSError as error:
                    raise InputError(f"Cannot read {part}: {error.strerror}.") from None
        try:
            with opened(own.parent) as other:
                yield other
        except InputError as error:
            raise InputError(str(error).replace(str(own), str(path))) from None


def _take_rosters(store: Store, setup: Setup, theirs: Facts) -> list[str]:
    """A copy's own are never filled in, but they name people, and show what staff entered."""
    unknown = [roster for roster in theirs.rosters if digest(roster) not in setup.rosters]
    for roster in unknown:
        id = store.add_roster(replace(roster, file=None, merged=roster.sha256))
        if id not in setup.rosters:
            setup.rosters.append(id)
    return [roster.filename for roster in unknown if roster.file]


def _other_files(ours: Setup, theirs: Setup) -> list[str]:
    known = {file.sha256 for file in (ours.policy, *ours.exercises) if file}
    files = filter(None, (theirs.policy, *theirs.exercises))
    return [file.name for file in files if file.sha256 not in known]
