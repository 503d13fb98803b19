"""Adds to a course what other copies of it have. The copies are never changed."""

import shutil
import tempfile
from pathlib import Path

from msgspec.structs import replace

from grading.classroom.course.opening import opened
from grading.classroom.course.store import FILE_NAME, Store
from grading.classroom.facts import Setup, digest
from grading.display.wording import counted
from grading.errors import InputError


def merge(store: Store, setup: Setup, copy: Path) -> list[str]:
    """`copy` is a course's folder, or its one file under any name. Give notices."""
    path = copy / FILE_NAME if copy.is_dir() else copy
    if not path.is_file():
        raise InputError(f"There is no course in {copy}. Give its folder, or its {FILE_NAME}.")
    with tempfile.TemporaryDirectory() as scratch:
        for ending in ("", "-journal"):  # a kill may have left a step for SQLite to take back
            if (part := path.with_name(path.name + ending)).exists():
                shutil.copyfile(part, Path(scratch, FILE_NAME + ending))
        try:
            with opened(Path(scratch)) as other:
                return _take(store, setup, other, copy)
        except InputError as error:
            raise InputError(str(error).replace(str(Path(scratch, FILE_NAME)), str(path))) from None


def _take(store: Store, setup: Setup, other: Store, copy: Path) -> list[str]:
    theirs = other.facts()
    if theirs.setup.id != setup.id:
        raise InputError(
            f"{copy} is another course, and not a copy of this one, so nothing was merged. Each "
            "assistant needs a copy of this course's own folder."
        )
    attempts, decisions = store.take_in(other)
    notices = [
        f"`{copy}` had {counted(len(attempts), 'new attempt')} and "
        f"{counted(decisions, 'new decision')}."
    ]
    # Decisions may name people by the copy's rosters, so those are kept, but never filled in.
    unknown = [it for it in theirs.rosters if digest(it) not in setup.rosters]
    ids = {store.add_roster(replace(roster, file=None, columns=[])) for roster in unknown}
    setup.merged_rosters = sorted({*setup.merged_rosters, *ids})
    files = [it.file for it in unknown if it.file]
    files += [
        file
        for file in (theirs.setup.policy, *theirs.setup.exercises)
        if file and file.sha256 not in [it.sha256 for it in (setup.policy, *setup.exercises) if it]
    ]
    if files:
        names = ", ".join(f"`{file.name}`" for file in files)
        notices.append(f"`{copy}` has other versions of {names}. This course keeps to its own.")
    return notices
