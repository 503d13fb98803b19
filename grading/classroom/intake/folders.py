"""Whose a file is when no LMS named it: the sub-folder's, else the file's own name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from grading.classroom.intake.found import Found
from grading.classroom.intake.layouts import Owner, nbgrader_time
from grading.classroom.intake.recognise import lesson_pattern
from grading.classroom.intake.walk import Parts, is_zip, shared_start

_EXTENSIONS = re.compile(
    r"(\.(ipynb|py|json|txt|zip|rar|7z|tar|tgz|gz|pdf|m?html?|docx?|odt|rtf|pages|url|webloc|lnk))+$",
    re.IGNORECASE,
)
_COPY_MARK = re.compile(r"^copy of | ?\(\d{1,2}\)$|[ -]+copy ?\d*$|-checkpoint$", re.IGNORECASE)
# Words for a piece of work or a pile of it, which name nobody.
_NOBODY = re.compile(
    r"(?:[\W_]*(?:assignments?|homework|hw|labs?|lessons?|my-lessons|week|notebooks?|untitled"
    r"|submissions?|submitted|solutions?|final|draft|old|new|backup|copy|scratch|late|archive"
    r"|downloads?|helpers?|utils|v(?=\d)|(?:section|class)(?:[ _-][a-z])?)"
    r"(?![a-z])[\W_]*+\d{0,4}+)++",
    re.IGNORECASE,
)
_REVISION = re.compile(r"draft|old|backup|copy|v\d", re.IGNORECASE)
_NBGRADER_COPIES = ("source", "release", "autograded", "feedback")
_CROWD = 3  # so many differently named answers to one lesson are a class, not a student's drafts


def plain_owners(
    files: Sequence[Found], lessons: Collection[str], parent: str
) -> dict[Found, Owner]:
    """Owners for the files of one path, which sits in the folder `parent`. Some have none."""
    owners = _nbgrader_owners(files, lessons)
    courses = {owner.home[:-2] for owner in owners.values()}
    copies = {(*course, folder) for course in courses for folder in _NBGRADER_COPIES}
    rest = [
        file
        for file in files
        if file not in owners and not any(file.parts[: len(copy)] == copy for copy in copies)
    ]
    named = dict(_in_class(rest, 0, lessons))
    nameless = [file for file, owner in named.items() if not owner.student]
    others = [file for file, owner in named.items() if owner.student]
    if _is_one_student(nameless, others) and (student := _wrapper(nameless, lessons, parent)):
        named |= {file: Owner(student, file.parts[:1]) for file in nameless}
    else:
        for file in nameless:
            named[file] = _own_student(file, lessons)
    return _dated(owners | named)


def _stem(name: str) -> str:
    return _EXTENSIONS.sub("", name) or name


def _person(name: str, lessons: Collection[str]) -> str:
    """The person in a name such as `ana_03_deck (1).ipynb`, or "" if it names nobody."""
    person = _stem(_COPY_MARK.sub("", _stem(name)))
    for lesson in sorted(lessons, key=len, reverse=True):
        pieces = lesson_pattern(lesson).split(person)
        if len(pieces) > 1:
            pieces = [piece.strip(" _-.,") for piece in pieces]
            if re.fullmatch(r"\d", pieces[-1]):  # 03_deck-2 is a copy
                pieces.pop()
            kept = filter(None, pieces)
            person = "_".join(piece for piece in kept if not _NOBODY.fullmatch(piece))
    return "" if _NOBODY.fullmatch(person) else person.strip()


def _nbgrader_owners(files: Sequence[Found], lessons: Collection[str]) -> dict[Found, Owner]:
    owners = {}
    for file in files:
        folders = [_stem(part) for part in file.parts[:-3]]
        if "submitted" in folders:
            home = file.parts[: folders.index("submitted") + 2]
            if _person(home[-1], lessons):
                owners[file] = Owner(home[-1], home, "nbgrader")
    return owners


def _in_class(
    files: Sequence[Found], depth: int, lessons: Collection[str]
) -> Iterator[tuple[Found, Owner]]:
    """Share out the files of a folder that is no one student's; its children are at `depth`."""
    loose = [file for file in files if len(file.parts) == depth + 1]
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) > depth + 1:
            folders[_stem(file.parts[depth])].append(file)
    for file in loose:
        if file.kind != "other" or depth == 0:
            yield file, Owner(_person(file.parts[-1], lessons), file.parts)
    with_work = sum(any(file.kind != "other" for file in inside) for inside in folders.values())
    alone = with_work <= 1 and not any(_is_work(file) for file in loose)
    for name, inside in folders.items():
        student = _person(name, lessons)
        lone = alone and len(folders) == 1
        if lone or not student or _is_crowd(inside, depth, lessons, 2 if alone else _CROWD):
            yield from _in_class(inside, depth + 1, lessons)
        else:
            for file in inside:
                yield file, Owner(student, file.parts[: depth + 1])


def _is_work(file: Found) -> bool:
    return file.broken or not file.problem


def _is_crowd(files: Sequence[Found], depth: int, lessons: Collection[str], size: int) -> bool:
    folder = _person(files[0].parts[depth], lessons).casefold()
    people = set()
    for file in files:
        names = (_person(part, lessons) for part in file.parts[depth + 1 :])
        person = next(filter(None, names), "").casefold()
        # `deck2` and `ana_best` are drafts of one student's.
        draft = folder in person or file.lesson.rpartition("_")[2] in person
        if not file.problem and len(person) > 1 and not draft:
            people.add((file.lesson, person))
    return any(count >= size for count in Counter(lesson for lesson, _ in people).values())


def _is_one_student(nameless: Sequence[Found], others: Sequence[Found]) -> bool:
    """Whether files that name nobody are one student's lessons, not several people's."""
    originals = [file for file in nameless if not _REVISION.search(file.parts[-1])]
    work = {(file.lesson, file.digest) for file in originals if _is_work(file)}
    distinct = len(work) == len({lesson for lesson, _ in work})
    return bool(nameless) and distinct and not any(map(_is_work, others))


def _wrapper(files: Sequence[Found], lessons: Collection[str], parent: str) -> str:
    """The name of the nearest folder around all of `files` that could be a person's."""
    around = files[0].parts[: shared_start([file.parts[:-1] for file in files])][::-1]
    person = next(filter(None, (_person(name, lessons) for name in around)), "")
    if person or (len(files) == 1 and not _is_lesson_name(files[0], lessons)):
        return person
    return (not around and _person(parent, lessons)) or "unnamed"


def _is_lesson_name(file: Found, lessons: Collection[str]) -> bool:
    return any(lesson_pattern(lesson).search(file.parts[-1]) for lesson in lessons)


def _own_student(file: Found, lessons: Collection[str]) -> Owner:
    if not _is_lesson_name(file, lessons):
        return Owner(_stem(file.parts[-1]), file.parts)
    doubt = "Nothing in the file's name or folder says whose it is."
    return Owner(f"unnamed ({file.parts[-1]})", file.parts, doubt=doubt)


def _dated(owners: dict[Found, Owner]) -> dict[Found, Owner]:
    """Date the files beside or below a timestamp.txt, unless the student zipped it themselves."""
    times: dict[Parts, str] = {
        file.parts[:-1]: nbgrader_time(file.first_line)
        for file, owner in owners.items()
        if is_timestamp(file, owner)
    }
    for file, owner in owners.items():
        folders = (file.parts[:end] for end in range(len(owner.home), len(file.parts)))
        if time := next(filter(None, map(times.get, folders)), ""):
            owners[file] = replace(owner, submitted_at=time)
    return owners


def is_timestamp(file: Found, owner: Owner) -> bool:
    """Whether this is a usable timestamp.txt at `<student>/<assignment>/` or `<student>/`."""
    inside = file.parts[len(owner.home) - 1 :]
    return (
        owner.lms in ("", "nbgrader")
        and inside[-1] == "timestamp.txt"
        and len(inside) <= 3
        and not any(map(is_zip, inside))
        and bool(nbgrader_time(file.first_line))
    )
