"""Links each new name to the student whose it is. A link that is in doubt awaits a ruling."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cached_property

from grading.classroom.course.people import TAG, Name, People
from grading.classroom.course.store import Store, digest
from grading.classroom.gradebook import Roster
from grading.classroom.gradebook.lookup import spellings
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.contract import Person
from grading.classroom.sheet import folded
from grading.results import Grade

_MOST_SUGGESTIONS = 30  # each compares a name with the whole class


def name_in_download(store: Store, grade: Grade, lessons: list[str]) -> int:
    name = Name(grade.student, grade.name, grade.lms, grade.lms_id, "", False)
    identity = (name.lasting_id,) if name.lasting_id else (name.student, name.lms_id)
    numbered_afresh = bool(name.lms_id and not name.lasting_id)
    return _kept(store, digest(name.lms, identity, lessons * numbered_afresh), name)


def names_in_roster(store: Store, roster: Roster) -> list[int]:
    seen: Counter[Name] = Counter()
    ids = []
    for name in (_listed(person, roster) for person in roster.people):
        seen[name] += 1
        ids.append(_kept(store, digest(name, seen[name]), name))
    return ids


def _listed(person: Person, roster: Roster) -> Name:
    lms_id = person.lms_id if LMS_BY_ID[roster.lms.id].ids_last else ""
    ids = "\n".join(person.ids)
    return Name(person.label, person.name, roster.lms.id if lms_id else "", lms_id, ids, True)


def _kept(store: Store, identity: str, name: Name) -> int:
    store.run("INSERT OR IGNORE INTO names VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", identity, *name)
    return int(store.value("SELECT id FROM names WHERE identity = ?", identity))


class Linker:
    def __init__(self, store: Store, people: People) -> None:
        self._store = store
        self.people = people
        self._suggestions = 0

    def link(self, id: int, others: Iterable[int], *, sure: bool) -> None:
        for other in others:
            self._store.run("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", id, other, sure)
            if sure:
                self.people.join(id, other)

    def link_rosters(self, today: Collection[int]) -> None:
        """Find on today's roster the people of earlier ones."""
        names, listed = self.people.names, set(today)
        by_id, by_name = defaultdict(list), defaultdict(list)
        for id in today:
            for each in _ids(names[id]):
                by_id[each].append(id)
            for spelling in spellings(names[id].name):
                by_name[spelling].append(id)
        earlier = [id for id, name in names.items() if name.listed and id not in listed]
        found = {
            id: {by_id[each][0] for each in _ids(names[id]) if len(by_id.get(each, ())) == 1}
            for id in earlier
        }
        for id in earlier:
            self.link(id, found[id], sure=len(found[id]) == 1)
        known = {self.people.of(id) for id in earlier} | {
            id for id in today if id < max(earlier, default=0)
        }
        # If the rosters have ids of one kind, a namesake with another id may well be a newcomer.
        ids_compare = any(found.values()) or bool(earlier and min(today) < max(earlier))
        uses = Counter(folded(names[id].name) for id in {self.people.of(each) for each in earlier})
        for id in earlier:
            if self.people.of(id) not in self.people.enrolled:
                alike = by_name.get(folded(names[id].name), [])
                alike = [each for each in alike if self.people.of(each) not in known]
                is_alone = len(alike) == 1 and uses[folded(names[id].name)] <= 1
                self.link(id, alike, sure=is_alone and not (ids_compare and _ids(names[id])))

    def link_by_spelling(self, id: int, beside: Collection[int]) -> None:
        """Find a name that no roster accounts for. Those `beside` it in its download are others."""
        people, name = self.people, self.people.names[id]
        others = {people.of(each) for each in beside}

        def could_be(spelling: str) -> set[int]:
            students = {people.of(each) for each in self._by_spelling.get(spelling, ())} - others
            return {each for each in students if not self._has_other_id(each, name)}

        own = {folded(each) for each in _texts(name)} - {""}
        if alike := set().union(*map(could_be, own)):
            self.link(id, sorted(alike), sure=len(alike) == 1 and not TAG.search(name.student))
        elif self._suggestions < _MOST_SUGGESTIONS:
            self._suggestions += 1
            spelling = folded(TAG.sub("", name.student))
            close = get_close_matches(spelling, self._by_spelling, 5, cutoff=0.85)
            close = [each for each in close if _digits(each) == _digits(spelling)]
            self.link(id, sorted(set().union(*map(could_be, close))), sure=False)

    def _has_other_id(self, student: int, name: Name) -> bool:
        return bool(name.lasting_id) and any(
            other.lms == name.lms and other.lasting_id not in ("", name.lasting_id)
            for other in self.people.names_of[student]
        )

    @cached_property
    def _by_spelling(self) -> dict[str, list[int]]:
        by_text = defaultdict(list)
        for id, name in self.people.names.items():
            for text in _texts(name):
                by_text[text].append(id)
        found: dict[str, list[int]] = defaultdict(list)
        for text, ids in by_text.items():
            for spelling in spellings(text):
                found[spelling] += ids
        return found


def _ids(name: Name) -> set[str]:
    lasting = [f"{name.lms} {name.lms_id}"] * bool(name.lms_id)
    return {each.casefold() for each in (*name.ids.splitlines(), *lasting)}


def _texts(name: Name) -> set[str]:
    texts = {TAG.sub("", name.student), name.name, *name.ids.splitlines()}
    return (texts | {text.partition("@")[0] for text in texts}) - {""}


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
