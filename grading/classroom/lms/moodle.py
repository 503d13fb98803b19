"""Moodle: `Ana Rivera_731_assignsubmission_file/`, and one assignment's grading worksheet."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from grading.classroom.dates import read_date
from grading.classroom.download.found import Owner
from grading.classroom.download.walk import Parts
from grading.classroom.facts import Column, Person
from grading.classroom.lms.contract import Layout, Lms
from grading.classroom.lms.headings import IDENTITY, roles_in
from grading.classroom.sheet import Line, folded, number_in

# A group has its own name and number here, and the default group has no number.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_.+")
_PARTICIPANT = re.compile(r"(?:\D{5,}?|[^\x00-\x7f]+)\s*(\d+)")
_NO = ("no", "non", "nein", "nee", "nej", "nao", "nie", "ei", "否", "нет", "いいえ")
_TIME = re.compile(r"-|(?=.*\d{4}).{0,80}\d\d?[:.]\d\d.{0,10}")
_WORD = re.compile(r"[^\d-]+")
_TIMES = ("lastmodifiedsubmission", "lastmodifiedgrade")
_DRAFT = re.compile(r"(?i)draft.*|[^(（]+[(（].+[)）]")  # as "Brouillon (non remis)"
# Moodle skips a grade whose record is newer than this, and uploading feedback makes a record.
_NEVER_STALE = "2037-12-31 00:00"


class Moodle(Lms):
    id, title = "moodle", "Moodle"
    ids_last = False  # participants are numbered afresh for each assignment

    def owner_of(self, home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
        if not (found := _NAME.fullmatch(home[-1])):
            return None
        name, number = found["name"].strip(), found["id"] or ""
        return Owner(name or number, home, self.id, number, number, name)

    def name_as_uploaded(self, name: str) -> str:
        return name.partition("_assignsubmission_file_")[2] or name

    def name_to_return(self, home: str, file_name: str) -> str | None:
        if not (found := _NAME.fullmatch(home)) or not found["id"]:
            return None
        # Versions before 4.1 need the last underscore, and later ones accept it.
        return f"{found['name'].replace('_', ' ')}_{found['id']}_assignsubmission_file_/{file_name}"

    def layout(self, header: Line, body: Sequence[Line]) -> Layout | None:
        """The rows give a worksheet away, even when its headings are in another language."""
        headings, roles = [folded(heading) for heading in header.cells], roles_in(header)
        leftmost = next(index for index, heading in enumerate(header.texts) if heading)
        first = headings.index("identifier") if "identifier" in headings else leftmost
        participants = sum(bool(_PARTICIPANT.fullmatch(row[first])) for row in body)
        if participants * 2 <= len(body) or re.search(r"\d", header[first]):
            return None
        in_english = "gradecanbechanged" in headings or headings[first] == "identifier"
        grade = next(iter(roles["score"] if in_english else _grade_by_place(header, body[0])), None)
        if grade is None:
            return None
        if not roles["maximum"] and number_in(body[0][grade + 1]):
            roles["maximum"] = [grade + 1]
        roles["id"] = [index for index in roles["id"] if index != first]
        if in_english:
            for role in ("status", "gradecanbechanged", *_TIMES):
                roles[role] = [index for index, heading in enumerate(headings) if heading == role]
        else:
            _find_by_place(roles, first, grade, body)
        obstacle = ""
        if "scale" in headings:
            obstacle = "is graded on a scale. Set its grade type to Point, and export again"
        layout = Layout(roles, [Column(grade, header[grade], "", obstacle)], first)
        for index in roles["lastmodifiedgrade"]:
            layout.stamp, layout.needed = (index, _NEVER_STALE), [index]
        return layout

    def student(self, person: Person, row: Line, layout: Layout) -> Person | None:
        def cell(role: str) -> str:
            return row[next(iter(layout.roles[role]), None)]

        participant = _PARTICIPANT.fullmatch(person.lms_id)
        person.lms_id = participant[1] if participant else ""
        person.locked = folded(cell("gradecanbechanged")) in _NO
        # Moodle groups no digits, so 10.000 is ten.
        person.maximum = re.sub(r"^(\d+[.,]\d{3})$", r"\g<1>0", person.maximum)
        # As in "Submitted for grading - 3 days late - Extension granted until: 9 March 2026, 9:00".
        state, *remarks = cell("status").split(" - ")
        person.draft = bool(_DRAFT.fullmatch(state))
        person.extended = any(map(_TIME.fullmatch, filter(None, remarks)))
        person.late = any(re.search(r"\d", text) and not _TIME.fullmatch(text) for text in remarks)
        with suppress(ValueError):  # a dash, or another language
            person.submitted_at = read_date(cell("lastmodifiedsubmission")).isoformat()
        return person


def _grade_by_place(header: Line, row: Line) -> list[int]:
    """In any language: the grade, its maximum, perhaps a workflow state, yes or no, and a time."""
    return [
        index
        for index in range(1, len(header.cells) - 4)
        if (not row[index] or number_in(row[index]) is not None)
        and number_in(row[index + 1])
        and any(
            _WORD.fullmatch(row[at]) and _TIME.fullmatch(row[at + 1])
            for at in (index + 2, index + 3)
        )
    ]


def _find_by_place(
    roles: dict[str, list[int]], first: int, grade: int, body: Sequence[Line]
) -> None:
    # With anonymous marking, the status stands where the name would.
    is_varied = 2 * len({row[first + 1] for row in body}) > len(body)
    if not roles["name"] and is_varied and first + 2 < grade:
        roles["name"] = [first + 1]
    later = range(grade + 2, len(body[0].cells))
    times = [index for index in later if all(_TIME.fullmatch(row[index]) for row in body)]
    roles["gradecanbechanged"] = [index - 1 for index in times[:1]]
    roles["lastmodifiedsubmission"], roles["lastmodifiedgrade"] = times[:1], times[1:2]
    # Any fields of a profile stand before the status, which matters only if it says more.
    known = {index for role in (*IDENTITY, "group") for index in roles[role]}
    roles["status"] = [
        index
        for index in range(1, grade)
        if index not in known
        and any(" - " in row[index] or _DRAFT.fullmatch(row[index]) for row in body)
    ]
