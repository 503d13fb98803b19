"""Turns the paths that an instructor gives into submissions, accounting for every file."""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grading.classroom.intake.attempts import Portfolio
from grading.classroom.intake.folders import is_timestamp, plain_owners
from grading.classroom.intake.found import CellStore, Found, digest_of, examine
from grading.classroom.intake.layouts import LMS_NAMES, Owner, is_receipt, lms_owners
from grading.classroom.intake.recognise import Lessons
from grading.classroom.intake.submission import Intake, Submission, SubmittedFile
from grading.classroom.intake.walk import IntakeLimits, disk_name, is_zip, shared_start, walk
from grading.errors import InputError
from grading.submission.notebook_file import read_cells

__all__ = ["Intake", "IntakeLimits", "Submission", "SubmittedFile", "collect"]


@contextmanager
def collect(
    paths: Iterable[Path | str],
    lessons: Lessons,
    *,
    forced_lesson: str | None = None,
    limits: IntakeLimits = IntakeLimits(),  # noqa: B008 (frozen)
    ignore: Collection[Path] = (),
    starters: Iterable[Path] = (),
) -> Iterator[Intake]:
    """Find each student's work. Their cells can be read until the block ends.

    `lessons` gives the names that each lesson asks for; one that asks for none is not graded.
    `starters` are the notebooks as students received them, to tell untouched copies from work.
    """
    untouched = {digest_of(read_cells(path.read_bytes(), path.name)) for path in starters}
    skipped = {path.resolve() for path in ignore}
    roots = _roots(paths)
    with tempfile.TemporaryFile() as spool:
        store = CellStore(spool)
        files: list[Found] = []
        owners: dict[Found, Owner] = {}
        for root, label in roots.items():
            found = [examine(each, lessons, limits, store) for each in walk(root, limits, skipped)]
            owners |= _owners(root, label, found, lessons)
            files += found
        for file in files:
            if file.lesson and not lessons[file.lesson] and not file.problem:
                file.problem = f"The file is `{file.lesson}`, which is not graded."
        intake = _share_out(files, owners, untouched, forced_lesson)
        if not intake.submissions:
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


def _owners(
    root: Path, label: tuple[str, ...], files: list[Found], lessons: Lessons
) -> dict[Found, Owner]:
    owners = lms_owners(files, lessons)
    for file in files:
        is_download = is_zip(file.parts[0]) or root.is_dir()
        if len(file.parts) == 1 and is_download and file not in owners:
            raise InputError(f"{root}: {file.problem} Download it again, or unpack it yourself.")
    # Brightspace adds an index page to its download.
    folders = {owner.home[:-1] for owner in owners.values() if owner.lms == "brightspace"}
    files[:] = [f for f in files if f.parts[-1] != "index.html" or f.parts[:-1] not in folders]
    rest = [file for file in files if file not in owners]
    from_lms = bool(owners)
    for file, owner in plain_owners(rest, lessons, disk_name(root.parent)).items():
        if not from_lms or file.broken or not file.problem:
            owners[file] = owner
    for file in files:
        file.parts = label + file.parts
    return {file: replace(owner, home=label + owner.home) for file, owner in owners.items()}


def _share_out(
    files: list[Found],
    owners: Mapping[Found, Owner],
    untouched: Collection[bytes],
    forced_lesson: str | None,
) -> Intake:
    submissions: list[Submission] = []
    passed_over = {
        file: file.problem or "It is outside nbgrader's `submitted` folder."
        for file in files
        if file not in owners
    }
    for student, own in _students(owners).items():
        for file, owner in own.items():
            if is_receipt(file, owner) or is_timestamp(file, owner):
                file.problem, file.lesson = "The attempt holds no file.", ""
        portfolio = Portfolio(student, own, untouched)
        submissions += portfolio.submissions(forced_lesson)
        for file, why in portfolio.passed_over.items():
            if not is_receipt(file, own[file]) and not is_timestamp(file, own[file]):
                passed_over[file] = why
    submissions.sort(key=lambda each: (each.student.casefold(), each.student, each.lesson))
    layouts = Counter(lms for lms, _ in {(each.lms, each.student) for each in submissions})
    notices = [
        f"Recognised the {LMS_NAMES[lms]} layout: {count} student{'s' * (count != 1)}."
        for lms, count in sorted(layouts.items())
        if lms
    ]
    notices += sorted(f"Not graded: `{file.path}`. {why}" for file, why in passed_over.items())
    return Intake(submissions, notices)


def _students(owners: Mapping[Found, Owner]) -> dict[str, dict[Found, Owner]]:
    """Each person's files, under a name that nobody else has."""
    people: dict[tuple[str, str, str], dict[Found, Owner]] = defaultdict(dict)
    for file, owner in _split_namesakes(owners).items():
        people[owner.student, owner.lms, owner.tag][file] = owner
    sharing = Counter(student for student, _, _ in people)
    students: dict[str, dict[Found, Owner]] = {}
    for (student, lms, tag), own in sorted(people.items()):
        if sharing[student] > 1 and (tag or lms):
            student = f"{student} ({tag or lms})"
        while student in students:
            student += "*"
        students[student] = own
    return students


def _split_namesakes(owners: Mapping[Found, Owner]) -> dict[Found, Owner]:
    """One name in two folders is one person, unless both answer the same lesson differently."""
    answers: dict[tuple[str, str], dict[tuple[str, ...], set[bytes]]] = defaultdict(dict)
    for file, owner in owners.items():
        if not owner.lms and (file.broken or not file.problem):
            places = answers[owner.student, file.lesson]
            places.setdefault(_place(owner), set()).add(file.digest)
    twice = {
        student
        for (student, _), places in answers.items()
        if len(set(map(frozenset, places.values()))) > 1
    }
    doubt = "This name has different work in another folder, so it was graded as two people."
    return {
        file: replace(owner, tag="/".join(_place(owner)), doubt=doubt)
        if owner.student in twice and not owner.lms
        else owner
        for file, owner in owners.items()
    }


def _place(owner: Owner) -> tuple[str, ...]:
    return owner.home[:-1] or owner.home
