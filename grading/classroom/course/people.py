"""Who is who: the names that downloads and rosters use, gathered into students."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from grading.classroom.course.marks import Who, read_marks
from grading.classroom.course.store import Store
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.sheet import folded

TAG = re.compile(r" \([^()]*\)\**$")  # what tells two namesakes of one download apart


class Name(NamedTuple):
    student: str
    name: str
    lms: str
    lms_id: str
    ids: str  # a line for each user name, number and address
    listed: bool  # it is a row of a roster

    @property
    def lasting_id(self) -> str:
        return self.lms_id if LMS_BY_ID[self.lms].ids_last else ""

    @property
    def in_full(self) -> str:
        """All that tells this name from others, for a person to read."""
        parts = [self.name, TAG.sub("", self.student), self.lms_id, *self.ids.splitlines()]
        return " · ".join(dict.fromkeys(filter(None, parts)))


class People:
    """A student is known by the oldest of their names. `enrolled` are those on today's roster."""

    def __init__(self, store: Store, enrolled: Collection[int]) -> None:
        rows = store.rows("SELECT id, student, name, lms, lms_id, ids, listed FROM names")
        self.names = {id: Name(*rest) for id, *rest in rows}
        self.rulings = {id: mark for (_, id), mark in read_marks(store, Who).items()}
        self.enrolled = set(enrolled)
        self._joined: dict[int, int] = {}
        self._unsure: dict[int, list[int]] = defaultdict(list)
        for id, ruling in self.rulings.items():
            if ruling.value.other:
                self.join(id, ruling.value.other)
        for id, other, sure in store.rows("SELECT name, other, sure FROM links ORDER BY rowid"):
            if not sure:
                self._unsure[id].append(other)
            elif id not in self.rulings:
                self.join(id, other)

    def of(self, id: int) -> int:
        while id in self._joined:
            id = self._joined[id]
        return id

    def join(self, one: int, other: int) -> None:
        """Two rows of today's roster are two students, whatever else says otherwise."""
        older, newer = sorted((self.of(one), self.of(other)))
        if older != newer and not {older, newer} <= self.enrolled:
            self._joined[newer] = older
            if newer in self.enrolled:
                self.enrolled.remove(newer)
                self.enrolled.add(older)

    @cached_property
    def questions(self) -> dict[int, list[int]]:
        """Each name that has been in doubt, with the students that it could be."""
        found = {
            id: sorted({self.of(other) for other in others}) for id, others in self._unsure.items()
        }
        return {
            id: students
            for id, students in found.items()
            if id in self.rulings or not (self.of(id) in self.enrolled or self.of(id) in students)
        }

    @cached_property
    def doubts(self) -> dict[int, list[int]]:
        """The students who await a ruling, with those that each could be."""
        open_ones = (item for item in self.questions.items() if item[0] not in self.rulings)
        return {self.of(id): students for id, students in open_ones}

    @cached_property
    def names_of(self) -> dict[int, list[Name]]:
        found = defaultdict(list)
        for id, name in self.names.items():
            found[self.of(id)].append(name)
        return found

    @cached_property
    def labels(self) -> dict[int, str]:
        """The `student` of each one's rows."""
        labels: dict[str, int] = {}
        for student, (first, *_) in sorted(self.names_of.items()):
            label = first.student
            if label in labels and (tag := first.lms_id or first.ids.partition("\n")[0]):
                label = f"{label} ({tag})"
            while label in labels:
                label += "*"
            labels[label] = student
        return {student: label for label, student in labels.items()}

    def full_name(self, student: int) -> str:
        names = [each for each in reversed(self.names_of[student]) if each.name]
        return max(names, key=lambda each: each.listed).name if names else ""

    def label_for(self, text: str) -> str:
        """The `student` of the one person whom `text` names in any way, or else `text`."""
        found = self._by_clue.get(folded(text), ())
        is_label = text in self.labels.values()
        return self.labels[min(found)] if len(found) == 1 and not is_label else text

    @cached_property
    def _by_clue(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for student, names in self.names_of.items():
            clues = {(n.student, n.name, n.lasting_id, *n.ids.splitlines()) for n in names}
            for clue in {clue for each in clues for clue in each if clue}:
                found[folded(clue)].add(student)
        return found
