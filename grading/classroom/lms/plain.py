"""No LMS: a file is its sub-folder's, or else its own name says whose. Any CSV is a roster."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from grading.classroom.download.found import Found, Owner
from grading.classroom.download.recognise import lesson_named_in, lesson_pattern
from grading.classroom.download.walk import is_zip, shared_start
from grading.classroom.facts import Column
from grading.classroom.lms.contract import Batch, Layout, Lms
from grading.classroom.lms.headings import IDENTITY, is_points_row, role_of, roles_in
from grading.classroom.sheet import Line

_EXTENSIONS = re.compile(
    r"(\.(ipynb|py|json|txt|zip|rar|7z|tar|tgz|gz|pdf|m?html?|docx?|odt|rtf|pages|url|webloc|lnk))+$",
    re.IGNORECASE,
)
_COPY_MARK = re.compile(r"^copy of | ?\(\d{1,2}\)$|[ -]+copy ?\d*$|-checkpoint$", re.IGNORECASE)
# Words for a piece of work or a pile of it, which name nobody.
_NOBODY = re.compile(
    r"(?:[\W_]*(?:assignments?|homework|hw|labs?|lessons?|my-lessons|week|notebooks?|untitled"
    r"|submissions?|submitted|solutions?|final|draft|old|new|backup|copy|scratch|late|archive"
    r"|(?:e-?)?mail(?:ed|s)?|inbox|extras?|resubmissions?"
    r"|my_program|downloads?|helpers?|utils|v(?=\d)|(?:section|class)(?:[ _-][a-z])?)"
    r"(?![a-z])[\W_]*+\d{0,4}+)++",
    re.IGNORECASE,
)
_REVISION = re.compile(r"draft|old|backup|copy|v\d", re.IGNORECASE)
_CROWD = 3  # so many differently named answers to one lesson are a class, not a student's drafts
_STATED_MAXIMUM = re.compile(
    r"(?i)(.*?)[\s(\[]*(?:(?<!\d)/|\b(?:out of|max(?:imum)?[.:]*))\s*(\d[\d.,]*)[^\d/]*"
)
_IN_POINTS = re.compile(r"(?i)(.+?)[\s(\[-]+(\d[\d.,]*) ?(?:p|pts?|points?|punkte|marks?)[.)\]]*")
_BARE_NUMBER = re.compile(r"([^/]*?)\s*(?:/|[(\[])\s*(\d{1,3}(?:[.,]\d+)?|1000) ?(%?)[)\]]?")
_IN_PERCENT = re.compile(r"(?i)(.*?)[\s(\[]*(?:\bin )?(?:(?<!\d)%|percent(?:age)?)[)\]]?")


class Plain(Lms):
    names_by_login = True

    def settle(self, batch: Batch) -> None:
        files = [file for file in batch.files if not file.owner.home and not file.passed_over]
        lessons = batch.lessons
        _share_out(files, 0, lessons)
        nameless = [file for file in files if file.owner.home and not file.owner.student]
        others = [file for file in files if file.owner.student]
        student = _is_one_student(nameless, others) and _wrapper(nameless, lessons, batch.parent)
        for file in nameless:
            file.owner = Owner(student, file.parts[:1]) if student else _own_student(file, lessons)
        date_by_timestamps(self.own_files(batch))

    def layout(self, header: Line, body: Sequence[Line]) -> Layout:
        layout = Layout(roles_in(header), [], open_ended=True)
        for index, heading in enumerate(header.texts):
            if heading and role_of(heading) not in (*IDENTITY, "maximum"):
                points = next((row[index] for row in body[:3] if is_points_row(row)), "")
                column = _column(index, heading)
                stated_elsewhere = points or layout.roles["maximum"]
                if stated_elsewhere and (column.obstacle or not column.maximum):
                    column = Column(index, column.title, points)
                layout.columns.append(column)
        return layout


def _column(index: int, heading: str) -> Column:
    """A column, with the maximum that its heading gives."""
    text = unicodedata.normalize("NFKC", heading)[:200]
    if found := _STATED_MAXIMUM.fullmatch(text) or _IN_POINTS.fullmatch(text):
        return Column(index, found[1] or heading, found[2])
    found = _BARE_NUMBER.fullmatch(text)
    if found and (found[2] == "100" or (not found[3] and re.fullmatch(r"\d*[05]", found[2]))):
        return Column(index, found[1], found[2])
    if found:  # `Lab 3/4` may be two labs or a date, and `Lab (20%)` a share of the course
        fix = f"may or may not be out of {found[2]}. End its heading like '(out of {found[2]})'"
        return Column(index, found[1], found[2], fix)
    if found := _IN_PERCENT.fullmatch(text):
        return Column(index, found[1] or "Score", "100")
    return Column(index, heading)


def stem(name: str) -> str:
    return _EXTENSIONS.sub("", name) or name


def person_in(name: str, lessons: Collection[str]) -> str:
    """The person in a name such as `ana_03_deck (1).ipynb`, or "" if it names nobody."""
    person = stem(_COPY_MARK.sub("", stem(name)))
    for lesson in sorted(lessons, key=len, reverse=True):
        pieces = lesson_pattern(lesson).split(person)
        if len(pieces) > 1:
            pieces = [piece.strip(" _-.,") for piece in pieces]
            if re.fullmatch(r"\d", pieces[-1]):  # 03_deck-2 is a copy
                pieces.pop()
            kept = filter(None, pieces)
            person = "_".join(piece for piece in kept if not _NOBODY.fullmatch(piece))
    return "" if _NOBODY.fullmatch(person) or name == "main.py" else person.strip()


def _share_out(files: Sequence[Found], depth: int, lessons: Collection[str]) -> None:
    """Share out the files of a folder that is no one student's; its children are at `depth`."""
    loose = [file for file in files if len(file.parts) == depth + 1]
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) > depth + 1:
            folders[stem(file.parts[depth])].append(file)
    for file in loose:
        if file.kind != "other" or depth == 0:
            file.owner = Owner(person_in(file.parts[-1], lessons), file.parts)
    with_work = sum(any(file.kind != "other" for file in inside) for inside in folders.values())
    alone = with_work <= 1 and not any(file.is_work for file in loose)
    for name, inside in folders.items():
        student = person_in(name, lessons)
        lone = alone and len(folders) == 1
        if lone or not student or _is_crowd(inside, depth, lessons, 2 if alone else _CROWD):
            _share_out(inside, depth + 1, lessons)
        else:
            for file in inside:
                file.owner = Owner(student, file.parts[: depth + 1])


def _is_crowd(files: Sequence[Found], depth: int, lessons: Collection[str], size: int) -> bool:
    folder = person_in(files[0].parts[depth], lessons).casefold()
    people = set()
    for file in files:
        names = (person_in(part, lessons) for part in file.parts[depth + 1 :])
        person = next(filter(None, names), "").casefold()
        # `deck2` and `ana_best` are drafts of one student's.
        draft = folder in person or file.lesson.rpartition("_")[2] in person
        if not file.problem and len(person) > 1 and not draft:
            people.add((file.lesson, person))
    return any(count >= size for count in Counter(lesson for lesson, _ in people).values())


def _is_one_student(nameless: Sequence[Found], others: Sequence[Found]) -> bool:
    """Whether files that name nobody are one student's lessons, not several people's."""
    originals = [file for file in nameless if not _REVISION.search(file.parts[-1])]
    work = {(file.lesson, file.digest) for file in originals if file.is_work}
    distinct = len(work) == len({lesson for lesson, _ in work})
    return bool(nameless) and distinct and not any(file.is_work for file in others)


def _wrapper(files: Sequence[Found], lessons: Collection[str], parent: str) -> str:
    """The name of the nearest folder around all of `files` that could be a person's."""
    around = files[0].parts[: shared_start([file.parts[:-1] for file in files])][::-1]
    person = next(filter(None, (person_in(name, lessons) for name in around)), "")
    if person or (len(files) == 1 and not _is_lesson_name(files[0], lessons)):
        return person
    return person_in(parent, lessons) or "unnamed"


def _is_lesson_name(file: Found, lessons: Collection[str]) -> bool:
    """Whether everyone's file for a lesson has this name."""
    return file.is_program or bool(lesson_named_in(file.parts[-1], lessons))


def _own_student(file: Found, lessons: Collection[str]) -> Owner:
    if not _is_lesson_name(file, lessons):
        return Owner(stem(file.parts[-1]), file.parts)
    why = "Nothing in the file's name or folder says whose it is."
    return Owner(
        f"unnamed ({file.parts[-1]})", file.parts, tag=file.digest.hex()[:6], why_review=why
    )


def date_by_timestamps(files: Sequence[Found]) -> None:
    """Date the files beside or below a timestamp.txt, unless the student zipped it themselves."""
    times = {}
    for file in files:
        inside = file.parts[len(file.owner.home) - 1 :]  # `<student>/<assignment>/` or `<student>/`
        in_place = inside[-1] == "timestamp.txt" and len(inside) <= 3
        if in_place and not any(map(is_zip, inside)) and (time := _timestamp(file.first_line)):
            times[file.parts[:-1]], file.is_receipt = time, True
    for file in files:
        folders = (file.parts[:end] for end in range(len(file.owner.home), len(file.parts)))
        file.owner.submitted_at = next(filter(None, map(times.get, folders)), "")


def _timestamp(text: str) -> str:
    try:
        time = datetime.fromisoformat(re.sub(r" ?(UTC|GMT)$| (?=[+-]\d+$)", "", text))
    except ValueError:
        return ""
    offset = "+00:00" if text.endswith(("UTC", "GMT")) and not time.tzinfo else ""
    return time.isoformat(timespec="seconds") + offset
