"""Which rows of a roster a submission can belong to."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from grading.classroom.gradebook.roster import ROUNDED_ID, Roster
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Person
from grading.classroom.sheet import folded
from grading.results import Grade

_GROUP_ADVICE = "If it is a group's work, add a --roster with a Group column."


@dataclass
class Fit:
    people: list[Person]  # if several, one of them, unless they are a `group`
    group: str = ""
    concern: str = ""  # why a person should confirm it
    conflicting: bool = False  # so it is not even safe to fill in


class Lookup:
    def __init__(self, roster: Roster) -> None:
        self._lms = roster.lms
        self._people: dict[tuple[str, str], list[Person]] = defaultdict(list)
        self._rounded: list[tuple[str, Decimal, Person]] = []
        for person in roster.people:
            ids = {("lms", person.lms_id), *(("id", each) for each in person.ids)}
            ids |= {("mailbox", each.partition("@")[0]) for each in person.ids if "@" in each}
            keys = {(kind, text.casefold()) for kind, text in ids}
            keys |= {(f"{kind} as a number", _as_number(text)) for kind, text in ids}
            keys |= {("name", spelling) for spelling in spellings(person.name)}
            for key in (*keys, ("group", folded(person.group))):
                if key[1]:
                    self._people[key].append(person)
            self._rounded += [
                (kind, Decimal(text.replace(",", ".")), person)
                for kind, text in ids
                if ROUNDED_ID.fullmatch(text)
            ]

    def fit(self, grade: Grade) -> Fit:
        student = re.sub(r" \([^()]*\)$", "", grade.student)
        members = self._people["group", folded(grade.name or grade.student)]
        names = {person.group for person in members}
        group = Fit(members, names.pop() if len(names) == 1 else "")
        named = self._named(student) or self._named(grade.name)
        lms = LMS_BY_ID[grade.lms]
        if members and not lms.names_by_login:  # the number beside a group's name is no student's
            return group
        if grade.lms_id and lms is self._lms:
            fit = self._by_lms_id(grade, grade.name or student, named)
        elif lms.names_by_login:
            numbers = [word for word in _words(student) if len(word) > 4 and not word.isalpha()]
            clues = [self._with("id", student), self._with("mailbox", student)]
            clues += [[person for number in numbers for person in self._with("id", number)], named]
            rest = "".join(word for word in _words(student) if word not in numbers)
            fit = Fit(_narrowed(*clues, self._named(rest)) if any(clues) else [])
        else:
            fit = Fit(_narrowed(named, self._with("id", grade.lms_id)) if named else [])
        return fit if fit.people else group

    def same_as(self, other: Person) -> list[Person]:
        """Who a row of another list can be."""
        by_id = [person for each in other.ids for person in self._with("id", each)]
        return _narrowed(by_id, self._named(other.name), *map(self._named, other.ids))

    def _by_lms_id(self, grade: Grade, name: str, named: list[Person]) -> Fit:
        lms, number = self._lms, grade.lms_id
        numbered = self._with("lms", number)
        if not numbered:
            why = f"It was matched by name alone, as no row has the number {number}."
            why += " Check that the roster is for this assignment."
            return Fit([]) if lms.ids_last else Fit(named, concern=why)
        people = _narrowed(numbered, named)
        first = people[0]
        if len(people) > 1 or first in named or lms.names_by_login or not first.name:
            return Fit(people)
        why = f"The file is named after `{name}`, but number {number} is {first.name}."
        if lms.ids_last:  # so this person did hand it in, perhaps under another first name
            words = tuple(_words(first.name))
            alike = name == number or folded(name).startswith(words) or folded(name).endswith(words)
            return Fit(people, concern="" if alike else f"{why} {_GROUP_ADVICE}")
        ours, theirs = set(_words(first.name)), set(_words(name))
        anonymous = folded(name + number) in map(folded, first.row.cells)
        if anonymous or (not named and (ours <= theirs or theirs <= ours)):
            return Fit(people)
        why += f" Check that the roster is for this assignment. {_GROUP_ADVICE}"
        return Fit([first, *named], concern=why, conflicting=True)

    def _named(self, name: str) -> list[Person]:
        return self._people["name", folded(name)]

    def _with(self, kind: str, id: str) -> list[Person]:
        """Who has this id, or else what a spreadsheet would have made of it."""
        number = _as_number(id)
        found = self._people[kind, id.casefold()] or self._people[f"{kind} as a number", number]
        if found or not number:
            return found
        return [
            person
            for its_kind, rounded, person in self._rounded
            if its_kind == kind and Decimal(number).quantize(rounded, "ROUND_HALF_UP") == rounded
        ]


def _narrowed(*clues: list[Person]) -> list[Person]:
    """Those whom the surest clue points to. Later clues only choose among them."""
    people = next(filter(None, clues), [])
    for clue in clues:
        people = [person for person in people if person in clue] or people
    return list(dict.fromkeys(people))


def _as_number(id: str) -> str:
    """A spreadsheet drops leading zeros, and may group the digits."""
    if not re.fullmatch(r"[0-9]{1,20}|[0-9]{1,3}([,.'\s][0-9]{3}){1,5}", id):
        return ""
    return re.sub(r"\D", "", id).lstrip("0")


def _words(text: str) -> list[str]:
    return [word for word in map(folded, re.split(r"[\s,_.]+", text)) if word]


def spellings(name: str) -> set[str]:
    """A name with the family name first or last, wherever that begins."""
    words = _words(name)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
