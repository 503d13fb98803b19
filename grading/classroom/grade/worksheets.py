"""Which of a lesson's worksheets are filled in: the newest for each section, of one assignment."""

from collections.abc import Sequence
from typing import NamedTuple

from grading.classroom.facts import Roster

Lessons = tuple[str, ...]


class Worksheet(NamedTuple):
    roster: Roster
    lessons: Lessons
    senders: int  # in the largest download that has its numbers

    @property
    def people(self) -> set[str]:
        return {person.key for person in self.roster.people}

    @property
    def numbers(self) -> set[str]:
        """Each assignment numbers its participants afresh."""
        return {person.lms_id for person in self.roster.people}

    def overlaps(self, other: "Worksheet") -> bool:
        """Whether both are for one lesson of the same student."""
        if set(self.lessons).isdisjoint(other.lessons):
            return False
        return bool(self.people & other.people or self.numbers & other.numbers)

    def gives_way_to(self, other: "Worksheet") -> bool:
        """As that of a second assignment does, which was made for late work."""
        is_smaller = self.senders < other.senders
        return is_smaller and self.overlaps(other) and self.numbers.isdisjoint(other.numbers)


def newest(sheets: Sequence[Worksheet]) -> list[Worksheet]:
    """Of those that can be filled in. `sheets` are oldest first."""
    kept: list[Worksheet] = []
    for sheet in (sheet for sheet in sheets if sheet.roster.file):
        kept = [*(older for older in kept if not older.overlaps(sheet)), sheet]
    return kept
