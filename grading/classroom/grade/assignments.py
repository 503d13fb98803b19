"""Which lessons each download and worksheet was for, judged by what the class put in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from grading.classroom.facts import Attempt, Download, Facts, Person, Roster, Sender
from grading.classroom.roster.read import is_worksheet
from grading.classroom.sheet import folded

Lessons = tuple[str, ...]


class Assignments:
    def __init__(self, facts: Facts) -> None:
        self.notices: list[str] = []
        self.came_for: dict[str, Lessons] = {}  # by attempt, where its assignment is known
        self.listed: dict[str, Person] = {}  # by attempt: its row in the newest worksheet
        self.worksheets: dict[Lessons, Roster] = {}  # the newest of each assignment
        self.sheets: list[tuple[Lessons, Roster]] = []  # all of them, oldest first
        by_id = {attempt.id: attempt for attempt in facts.attempts}
        self._contents = {
            download.id: _handed_in([by_id[id] for id in download.attempts if id in by_id])
            for download in facts.downloads
        }
        self._sizes = {id: len({a.sender.key for a in own}) for id, own in self._contents.items()}
        largest = max(
            [*self._sizes.values(), *(len(it.people) for it in facts.rosters[-1:] if it.file), 2]
        )
        self._whole = {id for id, size in self._sizes.items() if 2 * size > largest}
        self.lessons = self._lessons_of(facts.downloads)  # by download
        attempts = self._gather()
        self._read_worksheets(facts.rosters, attempts)
        self.attempts = sorted(attempts.values(), key=lambda attempt: (attempt.id, attempt.lesson))

    def is_stray(self, attempt: Attempt) -> bool:
        """Whether it came only in the download of another lesson's assignment."""
        return attempt.lesson not in (self.came_for.get(attempt.id) or (attempt.lesson,))

    def _lessons_of(self, downloads: Sequence[Download]) -> dict[str, Lessons]:
        usual = {}
        for id, attempts in self._contents.items():
            known = {(it.sender.key, it.lesson) for it in attempts if it.lesson}
            senders = len({key for key, _ in known})
            counts = Counter(lesson for _, lesson in known)
            usual[id] = {lesson for lesson, count in counts.items() if 2 * count > senders}
        lessons = {}
        for download in downloads:
            own = usual[download.id]
            # A class that sends its whole folder each week sends the earlier lessons too.
            earlier = (usual[id] for id in self._whole if usual[id] < own)
            new = own.difference(*earlier) if download.id in self._whole else own
            lessons[download.id] = tuple(sorted(own.intersection(download.named) or new or own))
        return lessons

    def _gather(self) -> dict[tuple[str, str], Attempt]:
        """A file that gives no clue to its lesson is taken for what its sender lacks."""
        gathered = {}
        for id, attempts in sorted(self._contents.items()):
            lessons = self.lessons[id]
            for attempt in attempts:
                if id in self._whole and (
                    self.is_stray(attempt) or attempt.id not in self.came_for
                ):
                    self.came_for[attempt.id] = lessons
                if attempt.lesson:
                    gathered[attempt.id, attempt.lesson] = attempt
                    continue
                own = [other for other in attempts if other.sender.key == attempt.sender.key]
                ever = {other.lesson for other in own}
                then = {it.lesson for it in own if it.submitted_at == attempt.submitted_at}
                lacking = set(lessons) - ever or set(lessons) - then
                for lesson in lacking or [""]:
                    gathered[attempt.id, lesson] = replace(attempt, lesson=lesson)
        for id in [id for id, lesson in gathered if lesson and (id, "") in gathered]:
            gathered.pop((id, ""), None)
        return gathered

    def _read_worksheets(
        self, rosters: Sequence[Roster], attempts: dict[tuple[str, str], Attempt]
    ) -> None:
        rows: dict[str, list[tuple[Person, Lessons, bool]]] = defaultdict(list)  # by attempt
        for roster in filter(is_worksheet, rosters):
            found = _rows_by_download(roster, self._contents)
            if not (lessons := self._assignment_of(roster, list(found))):
                continue
            self.sheets.append((lessons, roster))
            if roster.file:
                older = [other for other in self.worksheets if set(other) & set(lessons)]
                self.worksheets = {k: v for k, v in self.worksheets.items() if k not in older}
                self.worksheets[lessons] = roster
            for id, listed in found.items():
                if id not in self._whole or set(self.lessons[id]) & set(lessons):
                    is_its_own = found.keys() & roster.downloads == {id}
                    for attempt_id, person in listed.items():
                        rows[attempt_id].append((person, lessons, is_its_own))
        works = defaultdict(set)
        for attempt in (attempt for attempt in attempts.values() if attempt.id in rows):
            works[attempt.sender.key, attempt.lesson].add(attempt.work)
        for key, attempt in attempts.items():
            if own := rows.get(attempt.id):
                own = [row for row in own if attempt.lesson in row[1]] or own
                self.listed[attempt.id], lessons, _ = own[-1]
                self.came_for.setdefault(attempt.id, lessons)
                # With several works, only a worksheet that came with one can date it.
                people = [person for person, _, is_its_own in own if is_its_own]
                if len(works[attempt.sender.key, attempt.lesson]) == 1:
                    people = [person for person, _, _ in own]
                time = min(filter(None, (person.submitted_at for person in people)), default="")
                late = all(person.late for person in people) if people else own[-1][0].late
                attempts[key] = replace(attempt, submitted_at=time, late=late)

    def _assignment_of(self, roster: Roster, fitting: list[str]) -> Lessons:
        """The lessons of the download that a worksheet numbers in the same way."""
        largest = max((self._sizes[id] for id in fitting), default=0)
        large = [id for id in fitting if 2 * self._sizes[id] > largest and self.lessons[id]]
        likely = [id for id in large if id in roster.downloads] or large
        choices = sorted({self.lessons[id] for id in likely}, key=lambda it: (-len(it), it))
        if choices and all(set(lessons) <= set(choices[0]) for lessons in choices):
            return choices[0]
        why = "fits more than one download" if choices else "fits no download so far"
        if roster.file:
            self.notices.append(
                f"`{roster.filename}` {why}, so it is not filled in. Give it with its own download."
            )
        return ()


def _handed_in(attempts: list[Attempt]) -> list[Attempt]:
    """Without a notebook that earns nothing and came beside another lesson that earns something."""
    earning = defaultdict(set)
    for attempt in attempts:
        if attempt.result and attempt.result.score:
            earning[attempt.sender.key].add(attempt.lesson)

    def is_idle(attempt: Attempt) -> bool:
        result, others = attempt.result, earning[attempt.sender.key]
        if not result or not others or attempt.lesson in others:
            return False
        return not (result.needs_review or any(result.answers.values()))

    return [attempt for attempt in attempts if not is_idle(attempt)]


def _rows_by_download(
    roster: Roster, contents: dict[str, list[Attempt]]
) -> dict[str, dict[str, Person]]:
    """Each download most of whose attempts have a row in the worksheet, with those rows."""
    numbered = {person.lms_id: person for person in roster.people}
    groups = {folded(person.group): person for person in roster.people if person.group}

    def row_of(sender: Sender) -> Person | None:
        person = numbered.get(sender.lms_id)
        if person and person.name and sender.name not in (person.name, "Participant"):
            ours, theirs = (set(map(folded, name.split())) for name in (person.name, sender.name))
            person = person if ours <= theirs or theirs <= ours else None
        return groups.get(folded(sender.name)) or person

    found = {}
    for id, attempts in contents.items():
        own = [attempt for attempt in attempts if attempt.sender.lms == roster.lms]
        rows = {attempt.id: row for attempt in own if (row := row_of(attempt.sender))}
        if 2 * len(rows) > len(own):
            found[id] = rows
    return found
