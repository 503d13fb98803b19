"""Who is who: the rows of rosters and the senders of downloads, gathered into students.

It depends only on which facts and rulings there are, and not on the order in which they came.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import combinations

from grading.classroom.facts import Attempt, Download, Person, Roster, Sender
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.roster.groups import Groups, Listing
from grading.classroom.roster.lookup import Fit, Lookup, spellings
from grading.classroom.roster.read import ROUNDED_ID
from grading.classroom.sheet import folded

_MOST_SUGGESTIONS = 30  # each compares a name with the whole class


@dataclass(eq=False)
class Student:
    id: str  # the key of their first row or sender. Any of their keys finds them.
    people: list[Person] = field(default_factory=list)  # from the newest roster on
    senders: list[Sender] = field(default_factory=list)
    label: str = ""  # the `student` of grades.csv, which nobody else has
    is_enrolled: bool = False  # on today's roster; with none, everyone who is not in doubt
    could_be: list["Student"] = field(default_factory=list)  # until somebody rules on it

    @cached_property
    def name(self) -> str:
        names = [person.name for person in self.people] + [sender.name for sender in self.senders]
        return next(filter(None, names), "")

    @cached_property
    def section(self) -> str:
        return next((person.section for person in self.people if person.section), "")

    @cached_property
    def keys(self) -> list[str]:
        listed = dict.fromkeys(person.key for person in self.people)
        return [*listed, *(sender.key for sender in self.senders)]

    @property
    def clues(self) -> list[str]:
        """All the names and ids by which somebody might mean this student."""
        listed = (clue for person in self.people for clue in (person.name, *person.ids))
        sent = (
            clue for sender in self.senders for clue in (sender.name, sender.label, sender.lms_id)
        )
        return list(dict.fromkeys(filter(None, (*listed, *sent))))


Class = frozenset[Student]


class Students:
    """`rosters` begin with today's class. A ruling gives a sender's student by a key, or ""."""

    def __init__(
        self,
        rosters: Sequence[Roster],
        attempts: Sequence[Attempt],
        downloads: Sequence[Download],
        rulings: Mapping[str, str],
    ) -> None:
        self.by_key: dict[str, Student] = {}
        self.concerns: dict[str, str] = {}  # by sender: why to confirm whose work it is
        self._lookup: Lookup[Student] = Lookup()
        self._listings: dict[str, list[Listing[Student]]] = defaultdict(list)  # by group
        self._classes: list[Class] = []  # by each export, newest first
        self._group_senders: dict[str, str] = {}  # the folded name of the group, by sender
        self._lessons: dict[str, set[str]] = defaultdict(set)  # by sender
        self._downloads: dict[str, set[str]] = defaultdict(set)  # by sender, and by attempt
        self._lmss = {roster.lms for roster in rosters}
        for roster in rosters:
            self._add_roster(roster, is_class=roster is rosters[0] and roster.file is not None)
        self.has_roster = any(student.is_enrolled for student in self.by_key.values())
        for download in downloads:
            for id in download.attempts:
                self._downloads[id].add(download.id)
        senders: dict[str, Sender] = {}
        for attempt in attempts:
            key = attempt.sender.key
            if key not in senders or len(attempt.sender.name) > len(senders[key].name):
                senders[key] = attempt.sender
            self._lessons[key].add(attempt.lesson)
            self._downloads[key] |= self._downloads[attempt.id]
        in_order = sorted(senders.values(), key=self._surest_first)
        unruled = [sender for sender in in_order if sender.key not in rulings]
        self._find_by_spelling(self._find_on_rosters(unruled))
        self._follow([sender for sender in in_order if sender.key in rulings], rulings)
        self._groups = Groups(
            self._listings, self._group_senders, attempts, downloads, self._downloads
        )
        self.all = list(dict.fromkeys(self.by_key.values()))
        self._suggest(rulings)
        if not self.has_roster:
            for student in self.all:
                student.is_enrolled = not student.could_be
        self._give_labels()

    @cached_property
    def enrolled(self) -> Class:
        return frozenset(student for student in self.all if student.is_enrolled)

    def class_of(self, student: Student) -> Class:
        """As the newest export that lists them has it, which may be one section's."""
        listings = (one for one in (self.enrolled, *self._classes) if student in one)
        return next(listings, self.enrolled)

    def versions_of(self, own: Class) -> list[Class]:
        """A class as it is, as it was before some joined or left, and with its other sections."""
        before = [one for one in self._classes if 2 * len(one & own) > len(own)]
        return [own, *before, own.union(*self._classes)]

    def owners(self, attempt: Attempt) -> tuple[list[Student], dict[Student, str]]:
        """One student or a group's members, and for whom a person should confirm that, and why."""
        sender = attempt.sender
        if sender.key not in self._group_senders:
            student, why = self.by_key[sender.key], self.concerns.get(sender.key)
            return [student], {student: why} if why else {}
        members, in_doubt = self._groups.members(attempt)
        if self._groups.has_namesake(attempt):
            why = f"The download has two groups that are named `{sender.label}`."
            return members, dict.fromkeys(members, why)
        why = (
            f"The rosters differ on who is in `{sender.label}`. Its work now goes to "
            f"{', '.join(student.name or student.label for student in members)}. Accept it if "
            "that is right. If not, give this lesson's whole download alone, with the export and "
            "the right list."
        )
        return members, dict.fromkeys(in_doubt, why)

    def named(self, text: str) -> list[Student]:
        """Those whom an entry of the policy may mean."""
        labelled = [student for student in self.all if student.label == text]
        return labelled or self._by_clue.get(folded(text), [])

    def nearest(self, text: str) -> Student | None:
        close = get_close_matches(folded(text), self._by_clue, 1)
        return self._by_clue[close[0]][0] if close else None

    @cached_property
    def _by_clue(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.all:
            for clue in {folded(clue) for clue in (student.label, *student.clues)} - {""}:
                found[clue].append(student)
        return found

    def _surest_first(self, sender: Sender) -> tuple[object, ...]:
        first_lesson = min(self._lessons[sender.key] - {""}, default="~")
        return not _lasting_id(sender), not sender.lms, first_lesson, sender.label, sender.tag

    def _add_roster(self, roster: Roster, is_class: bool) -> None:
        """Two rows of one roster are two students, whatever else says otherwise."""
        lookup, taken = self._lookup, set[Student]()
        keys = [person.key for person in roster.people]
        known = {key: self.by_key[key] for key in keys if key in self.by_key}
        taken.update(known.values())

        def claim(key: str, found: list[Student]) -> None:
            if key not in known and len(found) == 1 and found[0] not in taken:
                known[key] = found[0]
                taken.add(found[0])

        for person in (person for person in roster.people if person.key not in known):
            claim(person.key, lookup.with_ids_of(person, roster.lms))
        # Numbers that are for one assignment hold too, where they agree for most of the others.
        rows = () if LMS_BY_ID[roster.lms].ids_last else roster.people
        numbered = {person.key: lookup.numbered(person, roster.lms) for person in rows}
        if 2 * sum(known.get(key) in found for key, found in numbered.items()) > len(known):
            for key, found in numbered.items():
                claim(key, found)
        # Where both rosters have ids of one kind, a namesake with another id is somebody else.
        ids_compare = any(person.ids for person in roster.people if person.key in known)
        uses = Counter(folded(person.name) for person in roster.people)
        for person in (person for person in roster.people if person.key not in known):
            found = lookup.named(person.name)
            is_alone = len(found) == uses[folded(person.name)] == 1
            if is_alone and not (ids_compare and person.ids and found[0].people[0].ids):
                claim(person.key, found)
        groups = defaultdict(list)
        for person in roster.people:
            student = known.get(person.key) or Student(person.key, is_enrolled=is_class)
            self.by_key[person.key] = student
            student.people.append(person)
            lookup.add(student, person, roster.lms)
            groups[folded(person.group)].append(student)
        if roster.file:
            self._classes.append(frozenset(self.by_key[key] for key in keys))
        for name in groups.keys() - {""}:
            self._listings[name].append(Listing(roster, groups[name]))

    def _find_on_rosters(self, senders: list[Sender]) -> list[Sender]:
        """Give those whom no roster accounts for."""
        strangers = []
        claims: dict[Student, list[tuple[Sender, Fit[Student]]]] = defaultdict(list)
        for sender in senders:
            fit = self._lookup.fit(sender)
            # The number beside a group's name is no student's, but a login may look like a group.
            is_login = LMS_BY_ID[sender.lms].names_by_login and fit.found
            if (name := folded(sender.name or sender.label)) in self._listings and not is_login:
                self._group_senders[sender.key] = name
            elif not fit.found:
                strangers.append(sender)
            elif len(fit.found) > 1 or not fit.is_sure:
                self._place(sender, None, fit.found, fit.concern)
            else:
                claims[fit.found[0]].append((sender, fit))
        for student, own in claims.items():
            is_rough = any(map(ROUNDED_ID.fullmatch, student.people[0].ids))
            rivals = {
                sender
                for (one, _), (other, _) in combinations(own, 2)
                if self._are_apart(one, other) or (is_rough and one.label != other.label)
                for sender in (one, other)
            }
            for sender, fit in own:
                if sender in rivals and not fit.by_lms_id:
                    self._place(sender, None, [student], "Another sender fits the same row.")
                else:
                    self._place(sender, student, [], fit.concern)
        return strangers

    def _find_by_spelling(self, strangers: list[Sender]) -> None:
        """Join each to the one student whose other senders are spelled in the same way."""
        if not strangers:
            return
        index: dict[str, list[Student]] = defaultdict(list)
        namesakes = defaultdict(list)
        for sender in strangers:
            namesakes[sender.label].append(sender)

        def enter(sender: Sender, student: Student) -> None:
            if student.could_be:
                return
            for spelling in _spellings_of(sender):
                if student not in index[spelling]:
                    index[spelling].append(student)

        for student in dict.fromkeys(self.by_key.values()):
            for sender in student.senders:
                enter(sender, student)
        for sender in strangers:
            own = [_lasting_id(sender), folded(sender.label), folded(sender.name)]
            alike = dict.fromkeys(student for text in own for student in index.get(text, ()))
            same_id = index.get(own[0], [])
            found = same_id or [
                student
                for student in alike
                if not any(self._are_apart(sender, other) for other in student.senders)
            ]
            has_twin = any(self._are_apart(sender, other) for other in namesakes[sender.label])
            if len(found) == 1 and (same_id or not has_twin):
                enter(sender, self._place(sender, found[0]))
            else:
                enter(sender, self._place(sender, None, found))

    def _follow(self, ruled: list[Sender], rulings: Mapping[str, str]) -> None:
        """A ruling may name a sender who was ruled on in turn."""
        waiting = list(ruled)
        while waiting:
            ready = (sender for sender in waiting if rulings[sender.key] in self.by_key)
            sender = next(ready, None) or min(waiting, key=lambda other: bool(rulings[other.key]))
            waiting.remove(sender)
            self._place(sender, self.by_key.get(rulings[sender.key]))

    def _suggest(self, rulings: Mapping[str, str]) -> None:
        """A stranger may be a misspelled student, or one who seems to have handed nothing in."""
        known = [student for student in self.all if student.people or self._is_sure(student)]
        open_ones = [
            student
            for student in self.all
            if not (student.people or student.could_be or self._is_sure(student))
            and student.id not in rulings
        ]
        if not open_ones:
            return
        index: dict[str, list[Student]] = defaultdict(list)
        for student in known if self.has_roster else self.all:
            for spelling in {text for clue in student.clues for text in spellings(clue)}:
                index[spelling].append(student)
        for number, student in enumerate(open_ones):
            lessons = self._lessons_of(student) - {""}
            absent = [
                other
                for other in known
                if other.is_enrolled and lessons.isdisjoint(self._lessons_of(other))
            ]
            spelling = folded(student.senders[0].label)
            alike = dict.fromkeys(
                other
                for text in (_close_to(spelling, index) if number < _MOST_SUGGESTIONS else ())
                for other in index[text]
                if other is not student
                and student not in other.could_be
                and self._downloads_of(student).isdisjoint(self._downloads_of(other))
            )
            # With more strangers than absentees, the roster is of just one section.
            rivals = sum(not lessons.isdisjoint(self._lessons_of(other)) for other in open_ones)
            student.could_be = list(alike) or (absent if rivals <= len(absent) else [])

    def _is_sure(self, student: Student) -> bool:
        """Whether an LMS vouches for them as a person of their own."""
        sources = {sender.lms for sender in student.senders if _lasting_id(sender)}
        if self.has_roster:  # only its own list can show that its number is nobody's there
            sources = {lms for lms in sources & self._lmss if not LMS_BY_ID[lms].ids_can_change}
        return bool(sources) and not student.could_be

    def _give_labels(self) -> None:
        def plain(student: Student) -> str:
            label = student.senders[0].label if student.senders else student.people[0].label
            for person in (person for person in student.people if person.group):
                label = label.removeprefix(f"{person.group}-")  # as Moodle names a member's folder
            return label

        for student in self.all:
            student.senders.sort(key=self._surest_first)
        uses, taken = Counter(map(plain, self.all)), set()
        for student in sorted(self.all, key=lambda student: student.id):
            label = plain(student)
            if uses[label] > 1:
                tags = [sender.tag for sender in student.senders]
                tags += [next(iter(row.ids), f"line {row.line}") for row in student.people]
                label += f" ({next(filter(None, tags), 'unsure')})"
            while label in taken:
                label += "*"
            student.label = label
            taken.add(label)
        self.all.sort(key=lambda student: (student.label.casefold(), student.label))

    def _place(
        self,
        sender: Sender,
        student: Student | None,
        could_be: Iterable[Student] = (),
        why: str = "",
    ) -> Student:
        student = student or Student(sender.key, could_be=list(could_be))
        student.senders.append(sender)
        self.by_key[sender.key], self.concerns[sender.key] = student, why
        return student

    def _are_apart(self, one: Sender, other: Sender) -> bool:
        """Whether an LMS says that these are two people."""
        if one.lms != other.lms or one.tag == other.tag:
            return False
        if not one.lms or (_lasting_id(one) and _lasting_id(other)):
            return bool(one.tag and other.tag)
        return not self._downloads[one.key].isdisjoint(self._downloads[other.key])

    def _lessons_of(self, student: Student) -> set[str]:
        return {lesson for sender in student.senders for lesson in self._lessons[sender.key]}

    def _downloads_of(self, student: Student) -> set[str]:
        return {id for sender in student.senders for id in self._downloads[sender.key]}


def _close_to(spelling: str, known: Collection[str]) -> list[str]:
    """Misspelled but for its digits, or with words added, as in `Ana Rivera late`."""
    digits = re.sub(r"\D", "", spelling)
    close = get_close_matches(spelling, known, 6, cutoff=0.85)
    inside = [text for text in known if len(text) > 5 and text.isalpha() and text in spelling]
    return inside + [text for text in close if re.sub(r"\D", "", text) == digits]


def _lasting_id(sender: Sender) -> str:
    lasts = sender.lms_id and LMS_BY_ID[sender.lms].ids_last
    return f"{sender.lms} {sender.lms_id}" if lasts else ""


def _spellings_of(sender: Sender) -> set[str]:
    mailbox = sender.label.partition("@")[0]
    texts = spellings(sender.label) | spellings(mailbox) | spellings(sender.name)
    return (texts | {_lasting_id(sender)}) - {""}
