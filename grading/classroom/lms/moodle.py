"""Moodle: `Ana Rivera_731_assignsubmission_file/`, and one assignment's grading worksheet."""

import re
from collections.abc import Collection, Sequence

from grading.classroom.download.found import Owner
from grading.classroom.download.walk import Parts
from grading.classroom.lms.contract import Column, Layout, Lms, Person
from grading.classroom.lms.headings import role_of, roles_in
from grading.classroom.sheet import Row, folded, number_in

# A group has its own name and number here, and the default group has no number.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_.+")
_PARTICIPANT = re.compile(r"(?:\D{5,}?|[^\x00-\x7f]+)\s*(\d+)")
_NO = ("no", "non", "nein", "nee", "nej", "nao", "nie", "否", "нет", "いいえ")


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
        return f"{found['name'].replace('_', ' ')}_{found['id']}_assignsubmission_file/{file_name}"

    def layout(self, header: Row, body: Sequence[Row]) -> Layout | None:
        """The rows give a worksheet away, even when its headings are in another language."""
        headings, roles = [folded(heading) for heading in header.cells], roles_in(header)
        leftmost = next(index for index, heading in enumerate(header.texts) if heading)
        first = headings.index("identifier") if "identifier" in headings else leftmost
        participants = sum(bool(_PARTICIPANT.fullmatch(row[first])) for row in body)
        if participants * 2 <= len(body) or re.search(r"\d", header[first]):
            return None
        named = "gradecanbechanged" in headings
        in_english = named or headings[first] == "identifier"
        for grade in roles["score"] if in_english else _grade_by_place(header, body[0]):
            roles["maximum"] = roles["maximum"] or [grade + 1] * bool(number_in(body[0][grade + 1]))
            roles["name"] = roles["name"] or [first + 1] * (not role_of(header[first + 1]))
            roles["id"] = [index for index in roles["id"] if index != first]
            roles["changeable"] = [headings.index("gradecanbechanged") if named else grade + 2]
            obstacle = "is graded on a scale. Set its grade type to Point, and export again" * (
                "scale" in headings
            )
            return Layout(roles, [Column(grade, header[grade], "", obstacle)], first, True)
        return None

    def student(self, person: Person, layout: Layout) -> Person | None:
        participant = _PARTICIPANT.fullmatch(person.lms_id)
        person.lms_id = participant[1] if participant else ""
        person.locked = folded(person.row[layout.roles["changeable"][0]]) in _NO
        return person


def _grade_by_place(header: Row, row: Row) -> list[int]:
    """In any language: the grade, its maximum, yes or no, then two dates or dashes."""
    return [
        index
        for index in range(1, len(header.cells) - 4)
        if (not row[index] or number_in(row[index]) is not None)
        and number_in(row[index + 1])
        and row[index + 2].isalpha()
        and re.search(r"^-$|\d{4}.*\d\d?:\d\d", row[index + 3])
    ]
