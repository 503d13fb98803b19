"""Which lessons each download and worksheet was for, judged by what the class put in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grading.classroom.facts import Attempt, Download, Facts, Person, Roster
from grading.classroom.grade.causes import Cause
from grading.classroom.grade.worksheets import Lessons, Worksheet, newest
from grading.classroom.roster.lookup import names_agree
from grading.classroom.roster.read import is_worksheet
from grading.classroom.sheet import folded

_DRAFT = Cause("This is a draft that was not submitted.")
_OTHER_NUMBERS = Cause(
    "The worksheet numbers students in another way than the download.",
    "This work was matched by name alone. Check that the worksheet is for this assignment.",
)


class _Listing(NamedTuple):
    """An attempt's row in a worksheet."""

    person: Person
    lessons: Lessons
    came_together: bool  # the worksheet was given with this download, and with no other it fits


class Assignments:
    def __init__(self, facts: Facts) -> None:
        self.notices: list[str] = []
        self.came_for: dict[str, Lessons] = {}  # by attempt, where its assignment is known
        self.listed: dict[str, Person] = {}  # by attempt: its row in the newest worksheet
        self.causes: dict[str, Cause] = {}  # by attempt: what a worksheet puts in doubt
        self.sheets: list[Worksheet] = []  # of each lesson's own assignment, oldest first
        self.worksheets: list[Worksheet] = []  # those to fill in
        self._named = {download.id for download in facts.downloads if download.named}
        by_id = {attempt.id: attempt for attempt in facts.attempts}
        self._contents = {
            download.id: _handed_in([by_id[id] for id in download.attempts if id in by_id])
            for download in facts.downloads
        }
        self._sizes = {
            id: len({attempt.sender.key for attempt in attempts})
            for id, attempts in self._contents.items()
        }
        enrolled = next((roster.people for roster in reversed(facts.rosters) if roster.file), [])
        teams = {row.group or row.key for row in enrolled}  # a group hands in once
        class_size = max([*self._sizes.values(), len(teams), 2])
        self._whole = {id for id, size in self._sizes.items() if 2 * size > class_size}
        self.lessons = self._lessons_of(facts.downloads)  # by download
        attempts = self._gather()
        listings = self._read_worksheets(list(filter(is_worksheet, facts.rosters)))
        self.attempts = self._dated(attempts, listings)

    def is_stray(self, attempt: Attempt) -> bool:
        """Whether it came only in the download of another lesson's assignment."""
        return attempt.lesson not in (self.came_for.get(attempt.id) or (attempt.lesson,))

    def _lessons_of(self, downloads: Sequence[Download]) -> dict[str, Lessons]:
        usual = {id: _usual_lessons(attempts) for id, attempts in self._contents.items()}
        lessons = {}
        for download in downloads:
            own = usual[download.id]
            # A class that sends its whole folder each week sends the earlier lessons too.
            earlier = (usual[id] for id in self._whole if usual[id] < own)
            new = own.difference(*earlier) if download.id in self._whole else own
            lessons[download.id] = tuple(
                sorted(own.intersection(download.named) or new or sorted(own)[-1:])
            )
        return lessons

    def _gather(self) -> list[Attempt]:
        """A file that gives no clue to its lesson is taken for what its sender lacks."""
        gathered = {}
        for id, attempts in sorted(self._contents.items()):
            for attempt in attempts:
                is_placed = attempt.id in self.came_for and not self.is_stray(attempt)
                if id in self._whole and not is_placed:
                    self.came_for[attempt.id] = self.lessons[id]
                if attempt.lesson:
                    gathered[attempt.id, attempt.lesson] = attempt
                else:
                    for lesson in _lacking(attempt, attempts, self.lessons[id]) or [""]:
                        gathered[attempt.id, lesson] = replace(attempt, lesson=lesson)
        known = {id for id, lesson in gathered if lesson}
        return [
            gathered[id, lesson] for id, lesson in sorted(gathered) if lesson or id not in known
        ]

    def _read_worksheets(self, rosters: Sequence[Roster]) -> dict[str, list[_Listing]]:
        """Find the assignment of each. Give the listings by attempt, oldest first."""
        listings, sheets = defaultdict(list), []
        fits = [(roster, self._rows_by_download(roster)) for roster in rosters]
        # One that fits by its numbers is surer than any that was only given with a download.
        for roster, rows_by_download in sorted(fits, key=lambda fit: bool(fit[1])):
            downloads = list(rows_by_download) or self._contents.keys() & _given(roster, rosters)
            if not (lessons := self._assignment_of(roster, sorted(downloads))):
                continue
            senders = max((self._sizes[id] for id in rows_by_download), default=0)
            sheets.append(Worksheet(roster, lessons, senders))
            for id, rows in rows_by_download.items():
                if id not in self._whole or set(self.lessons[id]) & set(lessons):
                    came_together = rows_by_download.keys() & roster.downloads == {id}
                    for attempt_id, person in rows.items():
                        listings[attempt_id].append(_Listing(person, lessons, came_together))
        self._keep(sheets)
        return listings

    def _rows_by_download(self, roster: Roster) -> dict[str, dict[str, Person]]:
        """Each download that numbers people as the worksheet does, with its attempts' rows."""
        numbered = {person.lms_id: person for person in roster.people}
        groups = {folded(person.group): person for person in roster.people if person.group}
        names = {folded(person.name) for person in roster.people}
        found = {}
        for id, attempts in self._contents.items():
            rows, misfits = {}, 0
            for attempt in (attempt for attempt in attempts if attempt.sender.lms == roster.lms):
                name, person = attempt.sender.name, numbered.get(attempt.sender.lms_id)
                if folded(name) in groups:
                    rows[attempt.id] = groups[folded(name)]
                elif person and names_agree(person.name, name):
                    rows[attempt.id] = person
                elif person or folded(name) in names:  # anyone else is in another section
                    misfits += 1
            if rows and len(rows) >= misfits:
                found[id] = rows
        return found

    def _assignment_of(self, roster: Roster, downloads: list[str]) -> Lessons:
        """The lessons of the downloads that a worksheet may be for, if they agree."""
        largest = max((self._sizes[id] for id in downloads), default=0)
        large = [id for id in downloads if 2 * self._sizes[id] > largest and self.lessons[id]]
        large = [id for id in large if id in self._named] or large
        likely = [id for id in large if id in roster.downloads] or large
        choices = [self.lessons[id] for id in likely]
        fullest = max(choices, key=len, default=())
        if fullest and all(set(lessons) <= set(fullest) for lessons in choices):
            return fullest
        why = "fits more than one download" if choices else "fits no download so far"
        if roster.file:
            self.notices.append(
                f"`{roster.filename}` {why}, so it is not filled in. Give it with its own download."
            )
        return ()

    def _keep(self, sheets: list[Worksheet]) -> None:
        for sheet in sheets:
            if not any(map(sheet.gives_way_to, sheets)):
                self.sheets.append(sheet)
            elif sheet.roster.file and sheet.senders:
                self.notices.append(
                    f"`{sheet.roster.filename}` is not filled in, because more of the class handed "
                    f"in {' and '.join(sheet.lessons)} to another assignment. The grades go there."
                )
        self.worksheets = newest(self.sheets)
        for sheet in (sheet for sheet in self.worksheets if not sheet.senders):
            self._doubt_numbers(sheet.roster)

    def _doubt_numbers(self, roster: Roster) -> None:
        for id in roster.downloads:
            for attempt in self._contents.get(id, ()):
                if attempt.sender.lms == roster.lms:
                    self.causes[attempt.id] = _OTHER_NUMBERS

    def _dated(self, attempts: list[Attempt], listings: dict[str, list[_Listing]]) -> list[Attempt]:
        """The attempts, with the times and late marks that worksheets give them."""
        works, claims = defaultdict(set), defaultdict(set)
        for attempt in (attempt for attempt in attempts if attempt.id in listings):
            works[attempt.sender.key, attempt.lesson].add(attempt.work)
            for listing in (listing for listing in listings[attempt.id] if listing.came_together):
                claims[attempt.sender.key, attempt.lesson, listing.person.submitted_at].add(
                    attempt.work
                )

        def dated(attempt: Attempt, own: list[_Listing]) -> Attempt:
            own = [listing for listing in own if attempt.lesson in listing.lessons] or own
            newest = own[-1].person
            self.listed[attempt.id] = newest
            self.came_for.setdefault(attempt.id, own[-1].lessons)
            if newest.draft:
                self.causes[attempt.id] = _DRAFT
            # With several works, only a worksheet that came with one can date it.
            if len(works[attempt.sender.key, attempt.lesson]) > 1:
                own = [listing for listing in own if listing.came_together]
                # A time that another work has too came from an old worksheet, if there is a choice.
                who = attempt.sender.key, attempt.lesson
                own = [it for it in own if len(claims[*who, it.person.submitted_at]) == 1] or own
            times = [listing.person.submitted_at for listing in own if listing.person.submitted_at]
            late = all(listing.person.late for listing in own) if own else newest.late
            first, last = min(times, default=""), max(times, default="")
            return replace(attempt, submitted_at=first, resent_at=last, late=late)

        return [
            dated(attempt, listings[attempt.id]) if attempt.id in listings else attempt
            for attempt in attempts
        ]


def _given(roster: Roster, rosters: Sequence[Roster]) -> set[str]:
    """The downloads that came with a worksheet, or with another export of the same one."""
    rows = {(person.lms_id, person.key) for person in roster.people}
    return {
        id
        for other in rosters
        if any((person.lms_id, person.key) in rows for person in other.people)
        for id in other.downloads
    }


def _usual_lessons(attempts: list[Attempt]) -> set[str]:
    """Those that more than half of a download's senders sent."""
    sent = {(attempt.sender.key, attempt.lesson) for attempt in attempts if attempt.lesson}
    senders = {sender for sender, _ in sent}
    counts = Counter(lesson for _, lesson in sent)
    return {lesson for lesson, count in counts.items() if 2 * count > len(senders)}


def _lacking(attempt: Attempt, beside: list[Attempt], lessons: Lessons) -> set[str]:
    """The lessons that its sender never sent, or else did not send at that time."""
    own = [other for other in beside if other.sender.key == attempt.sender.key]
    ever = {other.lesson for other in own}
    then = {other.lesson for other in own if other.submitted_at == attempt.submitted_at}
    return set(lessons) - ever or set(lessons) - then


def _handed_in(attempts: list[Attempt]) -> list[Attempt]:
    """Without a notebook that earns nothing and came beside another lesson that earns something."""
    if len({attempt.lesson for attempt in attempts}) == 1:
        return attempts
    earning = defaultdict(set)

    def submission(attempt: Attempt) -> tuple[str, str]:
        """One download may have several of a sender's, and each loose file is one by itself."""
        return attempt.sender.key, attempt.submitted_at if attempt.sender.lms else attempt.home

    for attempt in attempts:
        if attempt.result and attempt.result.score:
            earning[submission(attempt)].add(attempt.lesson)

    def is_idle(attempt: Attempt) -> bool:
        result, others = attempt.result, earning[submission(attempt)]
        if not result or not others or attempt.lesson in others:
            return False
        return not (result.needs_review or any(result.answers.values()))

    return [attempt for attempt in attempts if not is_idle(attempt)]
