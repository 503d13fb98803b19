"""Turns the given paths into downloads of attempts, accounting for every file."""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grading.classroom.download.found import CellStore, Found, Owner, digest_of, examine
from grading.classroom.download.recognise import Lessons
from grading.classroom.download.walk import (
    IntakeLimits,
    Parts,
    disk_name,
    is_zip,
    shared_start,
    walk,
)
from grading.classroom.facts import Attempt, Download, digest
from grading.classroom.intake.companions import HELPER, find_helpers, give_to_owners
from grading.classroom.intake.programs import PART, gather_own_programs, gather_programs
from grading.classroom.intake.submissions import attempts_in, sha256_of
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Batch
from grading.display.wording import counted
from grading.errors import InputError
from grading.submission.notebook_file import read_cells

_LONGEST_NAME = 500  # that an LMS's patterns are tried on


@dataclass
class Intake:
    downloads: list[Download]
    attempts: list[Attempt]
    notices: list[str]
    files: list[Found]


@contextmanager
def collect(
    paths: Iterable[Path | str],
    lessons: Lessons,
    *,
    named: Sequence[str] = (),
    limits: IntakeLimits = IntakeLimits(),  # noqa: B008 (frozen)
    ignore: Collection[Path] = (),
    starters: Iterable[Path] = (),
) -> Iterator[Intake]:
    """Find each sender's attempts. The files can be read until the block ends.

    `lessons` gives the names that each lesson asks for; one that asks for none is not graded.
    `starters` are the notebooks as students received them, to tell untouched copies from work.
    `named` are the lessons that staff say this is for.
    """
    untouched = {digest_of(read_cells(path.read_bytes(), path.name)) for path in starters}
    skipped = {path.resolve() for path in ignore}
    roots = _roots(paths)
    with tempfile.TemporaryFile() as spool:
        store = CellStore(spool)
        found = {
            root: [examine(entry, lessons, limits, store) for entry in walk(root, limits, skipped)]
            for root in roots
        }
        helpers: dict[Found, Found] = {}
        for parent in {root.parent for root in roots}:
            beside = [file for root in roots if root.parent == parent for file in found[root]]
            helpers |= find_helpers(beside, lessons)
            rest = [file for file in beside if file not in helpers]
            helpers |= gather_programs({file: file.parts for file in rest}, lessons)
        for root, label in roots.items():
            unclaimed = [file for file in found[root] if file not in helpers]
            _find_owners(root, label, Batch(unclaimed, lessons, disk_name(root.parent)))
            for file in found[root]:
                file.parts = label + file.parts
        give_to_owners(helpers)
        files = [file for root in roots for file in found[root]]
        files += [replace(file, lesson=lesson) for file in files for lesson in file.further_lessons]
        for file in files:
            if file.lesson and not lessons[file.lesson] and not file.problem:
                file.problem = f"The file is `{file.lesson}`, which is not graded."
        intake = _share_out(files, lessons, untouched, sorted(named), limits)
        if not intake.attempts:
            where = ", ".join(map(str, roots))
            raise InputError(
                f"Found no submissions in {where}. Give a notebook, a .py file, or a folder or "
                "zip that holds some."
            )
        yield intake


def _roots(paths: Iterable[Path | str]) -> dict[Path, tuple[str, ...]]:
    """Each path once, with the folders that tell it from others of the same name."""
    given: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the spelling and the current folder.")
        given.setdefault(path.resolve(), Path(os.path.abspath(path)))  # noqa: PTH100
    roots = [path for real, path in given.items() if given.keys().isdisjoint(real.parents)]
    namesakes = defaultdict(list)
    for root in roots:
        namesakes[root.name].append(root.parts[:-1])
    shared = {name: shared_start(folders) for name, folders in namesakes.items()}
    return {
        root: tuple(disk_name(Path(part)) for part in root.parts[shared[root.name] : -1])
        for root in sorted(roots)
    }


def _find_owners(root: Path, label: tuple[str, ...], batch: Batch) -> None:
    files = batch.files
    _read_lms_names(batch)
    named = {file for file in files if file.owner.home}
    for file in files:
        is_download = is_zip(file.parts[0]) or root.is_dir()
        if len(file.parts) == 1 and is_download and file not in named:
            raise InputError(f"{root}: {file.problem} Download it again, or unpack it yourself.")
    for lms in LMS_BY_ID.values():
        lms.settle(batch)
    for file in files:
        # In an LMS's download, a stray file that is not work makes no student.
        if not file.owner.home or (named and file not in named and not file.is_work):
            file.owner, file.passed_over = Owner(), file.passed_over or file.problem
        else:
            file.owner.folder = (str(root.parent), *file.owner.home[:-1])
            file.owner.home = label + file.owner.home


def _read_lms_names(batch: Batch) -> None:
    """Give an owner to each file that an LMS named, or that is inside something it named."""
    owners_of = {file: list(_named_owners(file, batch.lessons)) for file in batch.files}
    # A name that only looks like a student's, on a folder of several students, is not one.
    inside = defaultdict(set)
    for outer, inner, *_ in (owners for owners in owners_of.values() if len(owners) > 1):
        if len(outer.home) == 1 or not is_zip(outer.home[-1]):  # a student's own zip is theirs
            inside[outer.home].add((inner.student, inner.tag))
    for file, owners in owners_of.items():
        if len(owners) > 1 and len(inside[owners[0].home]) > 1:
            file.owner = owners[1]
        elif owners:
            file.owner = owners[0]


def _named_owners(file: Found, lessons: Collection[str]) -> Iterator[Owner]:
    for end, name in enumerate(file.parts, 1):
        if len(name) > _LONGEST_NAME:
            continue
        for lms in LMS_BY_ID.values():
            if owner := lms.owner_of(file.parts[:end], end == len(file.parts), lessons):
                yield owner
                break


def _share_out(
    files: list[Found],
    lessons: Lessons,
    untouched: Collection[bytes],
    named: list[str],
    limits: IntakeLimits,
) -> Intake:
    by_sender: dict[tuple[str, str, str], list[Found]] = defaultdict(list)
    by_folder: dict[Parts, dict[object, list[Found]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        if file.is_receipt:
            file.problem, file.lesson = "The attempt holds no file.", ""
        if (owner := file.owner).home:
            by_sender[owner.lms, owner.student, owner.tag].append(file)
            by_folder[owner.folder][owner.lms, owner.student, owner.tag].append(file)
    for senders in by_folder.values():
        for own in senders.values():
            gather_own_programs(own, lessons, untouched)
    if len(named) == 1:
        for own in by_sender.values():
            _take_as(named[0], own, untouched)
    intake = Intake([], [], [], files)
    for senders in by_folder.values():
        attempts = [
            attempt
            for own in senders.values()
            for attempt in attempts_in(own, untouched, limits.file_bytes)
        ]
        ids = sorted({attempt.id for attempt in attempts})
        kept = {file.path: sha256_of(file) for own in senders.values() for file in own}
        intake.downloads.append(Download(digest(ids, named), ids, named, kept))
        intake.attempts += attempts
    intake.notices = [
        f"Recognised the {LMS_BY_ID[lms].title} layout: {counted(count, 'student')}."
        for lms, count in sorted(Counter(lms for lms, _, _ in by_sender if lms).items())
    ]
    handed_out = {f"{lesson}_checks.py" for lesson in lessons}  # it comes back with the folder
    intake.notices += sorted(
        f"Not graded: `{file.path}`. {file.passed_over}"
        for file in files
        if file.passed_over and not file.is_receipt and file.parts[-1] not in handed_out
    )
    return intake


def _take_as(lesson: str, files: list[Found], untouched: Collection[bytes]) -> None:
    """If none of a sender's files is the lesson that staff named, what they sent stands for it."""
    runnable = [file for file in files if file.digest and file.problem not in (HELPER, PART)]
    runnable = [file for file in runnable if file.digest not in untouched] or runnable
    found = {file.lesson for file in runnable if not file.problem}
    for file in files:
        if not file.digest and not file.lesson and (file.broken or not runnable):
            file.lesson = lesson
    if lesson in found or len(found) > 1:
        runnable = [file for file in runnable if file.unsure and lesson not in found]
    for file in runnable:
        if f"`{lesson}`" not in file.problem:  # as one of those that it could be
            file.other_lesson = file.problem or f"The file is for `{file.lesson}`."
        file.lesson, file.problem, file.passed_over = lesson, "", ""
