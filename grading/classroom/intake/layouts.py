"""Whose a file is and when it was handed in, from the names that an LMS gives its downloads."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from grading.classroom.intake.found import Found
from grading.classroom.intake.recognise import lesson_pattern
from grading.classroom.intake.walk import Parts, is_zip, shared_start

LMS_NAMES = {
    "canvas": "Canvas",
    "moodle": "Moodle",
    "blackboard": "Blackboard",
    "brightspace": "Brightspace",
    "nbgrader": "nbgrader",
}

_CANVAS = re.compile(
    r"(?:(?P<anon_late>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>[\w'-]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?P<rest>(?P<attachment>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_DATE_IN_A_NAME = re.compile(r"20\d\d_1[0-2]_[0-3]\d(?!\d)|20\d\d[01]\d[0-3]\d_[0-2]\d{3}(\d\d)?_")
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.+")
_BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>_.+|\.txt)")
_RECEIPT_LINE = re.compile(r"[^:：]+[:：]\s*(?P<name>.*?)\s*\((?P<user>[^()]+)\)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) ?- (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*?\d{4}.*?)(?: - .+|\.zip)?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_BRIGHTSPACE_TIME = re.compile(
    r"(?:(?P<month>[a-z]+)\.? (?P<day>\d\d?)|(?P<day2>\d\d?) (?P<month2>[a-z]+)\.?),? "
    r"(?P<year>\d{4}) (?P<hour>\d\d?)[_:.]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?m\.?)?"
)


@dataclass(frozen=True)
class Owner:
    """What a file's place says about it. One person has one `(lms, student, tag)`."""

    student: str
    home: Parts  # the file or folder whose name says so
    lms: str = ""
    tag: str = ""  # tells namesakes apart
    lms_id: str = ""
    name: str = ""
    submitted_at: str = ""
    late: bool = False
    doubt: str = ""  # why a person should confirm whose it is


def lms_owners(files: Sequence[Found], lessons: Collection[str]) -> dict[Found, Owner]:
    """The owner of each file that an LMS named, or that is inside something it named."""
    claims = {file: _claims(file.parts, lessons) for file in files}
    # A name that only looks like a student's, on a folder of several students, is not one.
    inside = defaultdict(set)
    for chain in claims.values():
        students_zip = chain and len(chain[0].home) > 1 and is_zip(chain[0].home[-1])
        if len(chain) > 1 and not students_zip:
            inside[chain[0].home].add((chain[1].student, chain[1].tag))
    owners = {
        file: chain[1] if len(chain) > 1 and len(inside[chain[0].home]) > 1 else chain[0]
        for file, chain in claims.items()
        if chain
    }
    _name_blackboard_users(owners)
    _join_brightspace_assignments(owners)
    return owners


def is_receipt(file: Found, owner: Owner) -> bool:
    """Whether Blackboard wrote this file to describe an attempt."""
    found = _BLACKBOARD.fullmatch(file.parts[-1])
    return bool(found and found["rest"] == ".txt" and owner.home == file.parts)


def nbgrader_time(text: str) -> str:
    """The time in a timestamp.txt, with an offset if it gives one, or ""."""
    try:
        time = datetime.fromisoformat(re.sub(r" ?(UTC|GMT)$| (?=[+-]\d+$)", "", text))
    except ValueError:
        return ""
    offset = "+00:00" if text.endswith(("UTC", "GMT")) and not time.tzinfo else ""
    return time.isoformat(timespec="seconds") + offset


def _claims(parts: Parts, lessons: Collection[str]) -> list[Owner]:
    homes = [parts[:end] for end in range(1, len(parts) + 1)]
    return [owner for home in homes if (owner := _owner(home, home == parts, lessons))]


def _owner(home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
    text = home[-1]
    if len(text) > 500:
        return None
    if found := _MOODLE.fullmatch(text):
        name, number = found["name"].strip(), found["id"]
        return Owner(name or number, home, "moodle", number, number, name)
    if found := _BLACKBOARD.fullmatch(text):
        time = _iso(*map(int, found["time"].split("-")))
        return Owner(found["who"], home, "blackboard", submitted_at=time)
    if found := _BRIGHTSPACE.fullmatch(text):
        name, time = found["name"].strip(), _brightspace_time(found["time"])
        return Owner(name, home, "brightspace", found["id"], name=name, submitted_at=time)
    found = _CANVAS.fullmatch(text)
    if not found or any(lesson_pattern(lesson).match(found["rest"]) for lesson in lessons):
        return None  # ana_4821_10_strategies.ipynb has no attachment number
    if found["anon"]:
        return Owner(f"anon_{found['anon']}", home, "canvas", late=bool(found["anon_late"]))
    dated = _DATE_IN_A_NAME.match(text, found.start("id"))
    is_upload = is_file or (len(home) > 1 and is_zip(text))
    if dated or (not is_upload and re.fullmatch(r"\d?\d?|20\d\d", found["attachment"] or "")):
        return None  # cs_101_2026_fall is a course's folder
    number = found["id"]
    return Owner(found["name"] or number, home, "canvas", number, number, late=bool(found["late"]))


def _iso(year: int, month: int, day: int, hour: int, minute: int, second: int = 0) -> str:
    try:
        return datetime(year, month, day, hour, minute, second).isoformat()
    except ValueError:
        return ""


def _brightspace_time(text: str) -> str:
    found = _BRIGHTSPACE_TIME.fullmatch(text.lower().strip())
    if not found or (month := (found["month"] or found["month2"])[:3]) not in _MONTHS:
        return ""
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    day = int(found["day"] or found["day2"])
    return _iso(int(found["year"]), _MONTHS.index(month) + 1, day, hour, int(found["minute"]))


def _name_blackboard_users(owners: dict[Found, Owner]) -> None:
    """Split `<assignment>_<user>`, where either may hold underscores."""
    ours = {file: owner for file, owner in owners.items() if owner.lms == "blackboard"}
    receipts, titles = {}, set()
    neighbours = defaultdict(set)
    for file, owner in ours.items():
        neighbours[owner.home[:-1]].add(owner.student)
        line = _RECEIPT_LINE.fullmatch(file.first_line) if is_receipt(file, owner) else None
        if line and owner.student.endswith("_" + line["user"]):
            receipts[owner.student] = line["user"], line["name"]
            titles.add(owner.student.removesuffix(line["user"]))
    shared = {
        folder: min(whos)[: shared_start(whos)] if len(whos) > 1 else ""
        for folder, whos in neighbours.items()
    }
    for file, owner in ours.items():
        who = owner.student
        title = max((each for each in titles if who.startswith(each)), key=len, default="")
        start = len(title) or shared[owner.home[:-1]].rfind("_") + 1
        start = start or who.find("_", who.rfind(" ") + 1) + 1 or who.rfind("_") + 1
        user, name = receipts.get(who, (who[start:] or who, ""))
        owners[file] = replace(owner, student=user, lms_id=user, name=name)


def _join_brightspace_assignments(owners: dict[Found, Owner]) -> None:
    """Let the second number differ between downloads. In one, other numbers are other people."""
    ours = {file: owner for file, owner in owners.items() if owner.lms == "brightspace"}
    numbers = defaultdict(set)
    for owner in ours.values():
        numbers[owner.student, owner.home[:-1]].add(owner.tag)
    namesakes = {student for (student, _), tags in numbers.items() if len(tags) > 1}
    for file, owner in ours.items():
        if owner.student in namesakes:
            doubt = "This name appears with different numbers, so it was graded as two people."
            owners[file] = replace(owner, doubt=doubt)
        else:
            owners[file] = replace(owner, tag=owner.tag.partition("-")[0])
