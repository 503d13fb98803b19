"""Turns the paths that an instructor gives into submissions, accounting for every file."""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grading.classroom.download.found import CellStore, Found, Owner, digest_of, examine
from grading.classroom.download.recognise import Lessons
from grading.classroom.download.walk import IntakeLimits, disk_name, is_zip, shared_start, walk
from grading.classroom.intake.attempts import Submission, submissions_of
from grading.classroom.intake.companions import find_helpers, give_to_owners
from grading.classroom.intake.programs import gather_own_programs, gather_programs
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Download
from grading.display.wording import counted
from grading.errors import InputError
from grading.results import Grade
from grading.submission.notebook_file import read_cells

_LONGEST_NAME = 500  # that an LMS's patterns are tried on


@dataclass
class Intake:
    submissions: list[Submission]
    notices: list[str]
    files: list[Found]


@contextmanager
def collect(
    paths: Iterable[Path | str],
    lessons: Lessons,
    *,
    forced_lesson: str | None = None,
    limits: IntakeLimits = IntakeLimits(),  # noqa: B008 (frozen)
    ignore: Collection[Path] = (),
    starters: Iterable[Path] = (),
    keep_documents: bool = False,
    lesson_if_unsure: str | None = None,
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
        found = {
            root: [
                examine(each, lessons, limits, store, keep_documents)
                for each in walk(root, limits, skipped)
            ]
            for root in roots
        }
        helpers: dict[Found, Found] = {}
        for parent in {root.parent for root in roots}:
            beside = [file for root in roots if root.parent == parent for file in found[root]]
            helpers |= find_helpers(beside, lessons)
            rest = [
                (each.parts[:-1], each.parts[-1], each) for each in beside if each not in helpers
            ]
            helpers |= gather_programs(rest, lessons)
        for root, label in roots.items():
            unclaimed = [file for file in found[root] if file not in helpers]
            _find_owners(root, label, Download(unclaimed, lessons, disk_name(root.parent)))
            for file in helpers.keys() & found[root]:
                file.parts = label + file.parts
        give_to_owners(helpers)
        files = [file for each in found.values() for file in each]
        files += [
            replace(file, lesson=lesson, edition=edition)
            for file in files
            for lesson, edition in file.further_lessons.items()
        ]
        for file in files:
            if file.lesson and not lessons[file.lesson] and not file.problem:
                file.problem = f"The file is `{file.lesson}`, which is not graded."
            elif lesson_if_unsure and file.unsure and file.kind == "notebook":
                file.other_lesson, file.problem, file.lesson = file.problem, "", lesson_if_unsure
        intake = _share_out(files, lessons, untouched, forced_lesson, limits)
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


def _find_owners(root: Path, label: tuple[str, ...], download: Download) -> None:
    files = download.files
    _read_lms_names(download)
    named = {file for file in files if file.owner.home}
    for file in files:
        is_download = is_zip(file.parts[0]) or root.is_dir()
        if len(file.parts) == 1 and is_download and file not in named:
            raise InputError(f"{root}: {file.problem} Download it again, or unpack it yourself.")
    for lms in LMS_BY_ID.values():
        lms.settle(download)
    for file in files:
        # In an LMS's download, a stray file that is not work makes no student.
        if not file.owner.home or (named and file not in named and not file.is_work):
            file.owner, file.passed_over = Owner(), file.passed_over or file.problem
        else:
            file.owner.home = label + file.owner.home
        file.parts = label + file.parts


def _read_lms_names(download: Download) -> None:
    """Give an owner to each file that an LMS named, or that is inside something it named."""
    owners_of = {file: list(_named_owners(file, download.lessons)) for file in download.files}
    # A name that only looks like a student's, on a folder of several students, is not one.
    inside = defaultdict(set)
    for outer, inner, *_ in (owners for owners in owners_of.values() if len(owners) > 1):
        if len(outer.home) == 1 or not is_zip(outer.home[-1]):  # a student's own zip is theirs
            inside[outer.home].add((inner.student, inner.tag))
    for file, owners in owners_of.items():
        if owners:
            file.owner = owners[len(owners) > 1 and len(inside[owners[0].home]) > 1]


def _named_owners(file: Found, lessons: Collection[str]) -> Iterator[Owner]:
    for end, name in enumerate(file.parts, 1):
        for lms in LMS_BY_ID.values() if len(name) <= _LONGEST_NAME else ():
            if owner := lms.owner_of(file.parts[:end], end == len(file.parts), lessons):
                yield owner
                break


def _share_out(
    files: list[Found],
    lessons: Lessons,
    untouched: Collection[bytes],
    forced_lesson: str | None,
    limits: IntakeLimits,
) -> Intake:
    for file in files:
        if file.is_receipt:
            file.problem, file.lesson = "The attempt holds no file.", ""
    students = _students([file for file in files if file.owner.home])
    for own in students.values():
        gather_own_programs(own, lessons, untouched)
    submissions = [
        submission
        for student, own in students.items()
        for submission in submissions_of(student, own, untouched, forced_lesson, limits.file_bytes)
    ]
    submissions.sort(key=lambda each: in_class_order(each.grade))
    people = {(each.grade.lms, each.grade.student) for each in submissions}
    notices = [
        f"Recognised the {LMS_BY_ID[lms].title} layout: {counted(count, 'student')}."
        for lms, count in sorted(Counter(lms for lms, _ in people if lms).items())
    ]
    handed_out = {f"{lesson}_checks.py" for lesson in lessons}  # it comes back with the folder
    passed_over = (
        file
        for file in files
        if file.passed_over and not file.is_receipt and file.parts[-1] not in handed_out
    )
    notices += sorted(f"Not graded: `{file.path}`. {file.passed_over}" for file in passed_over)
    return Intake(submissions, notices, files)


def in_class_order(grade: Grade) -> tuple[str, str, str]:
    return grade.student.casefold(), grade.student, grade.lesson


def _students(files: list[Found]) -> dict[str, list[Found]]:
    """Each person's files, under a name that nobody else has."""
    _split_namesakes([file for file in files if not file.owner.lms])
    people = defaultdict(list)
    for file in files:
        people[file.owner.student, file.owner.lms, file.owner.tag].append(file)
    sharing = Counter(student for student, _, _ in people)
    students: dict[str, list[Found]] = {}
    for (student, lms, tag), own in sorted(people.items()):
        if sharing[student] > 1 and (tag or lms):
            student = f"{student} ({tag or lms})"
        while student in students:
            student += "*"
        students[student] = own
    return students


def _split_namesakes(files: list[Found]) -> None:
    """One name in two folders is one person, unless both answer the same lesson differently."""
    answers: dict[tuple[str, str], dict[str, set[bytes]]] = defaultdict(dict)
    for file in files:
        if file.is_work:
            places = answers[file.owner.student, file.lesson]
            places.setdefault(_place(file.owner), set()).add(file.digest)
    twice = {
        student
        for (student, _), places in answers.items()
        if len(set(map(frozenset, places.values()))) > 1
    }
    why = "This name has different work in another folder, so it was graded as two people."
    for owner in (file.owner for file in files if file.owner.student in twice):
        owner.tag, owner.why_review = _place(owner), why


def _place(owner: Owner) -> str:
    return "/".join(owner.home[:-1] or owner.home)
