"""What a course should say, by the seven rules of a grade. It imports nothing from `grading`.

It is told who sent each file and for which assignment, which the course has to work out. Where
the rules leave it open whether a row is held, a `Row` has `doubts`, and either is right.
"""

from dataclasses import dataclass, field
from itertools import combinations, count

LESSONS = ("01_card", "02_comparing_cards", "03_deck")
TOTAL = "total"
POINTS = 20  # from the checks of each lesson
PER_DAY, MOST_FOR_DAYS, MARKED_LATE = 10, 30, 10  # percent
EXTENSION = 2  # days
DAY = 24 * 60
_clock = count()


def due_day(lesson):
    return 7 * LESSONS.index(lesson)


def column_maximum(column):
    return 100 if column == TOTAL else 10


@dataclass(frozen=True)
class Work:
    id: int
    lesson: str
    earns: float | None  # None for a PDF
    words: str = ""
    flagged: bool = False

    def __repr__(self):
        what = "PDF" if self.earns is None else f"earns {self.earns:.2f}"
        about = [f"work {self.id}", self.lesson, what, self.words, self.flagged and "flagged"]
        return f"<{', '.join(filter(None, about))}>"


@dataclass(frozen=True)
class Attempt:
    sender: str  # a student, or a nickname
    work: Work
    assignment: tuple = ()  # the lessons that it set. An email has none.
    minute: int | None = None
    upload: int | None = None
    late: bool = False
    is_beside_work: bool = False  # for another lesson

    def is_after(self, other):
        pairs = (self.minute, other.minute), (self.upload, other.upload)
        return any(None not in pair and pair[0] > pair[1] for pair in pairs)


@dataclass(frozen=True)
class Policy:
    has_penalty: bool = True
    doubled: str = ""  # a lesson
    drop_lowest: int = 0
    extended: str = ""  # a student
    override: tuple = ()  # a student, a lesson, a score and a comment


@dataclass(frozen=True)
class Review:
    saw: tuple = field(repr=False)  # the row's `facts` and `maximums`
    accepted: frozenset = field(repr=False)
    score: float | None
    comment: str
    chosen: Work | None
    typed: float | None
    keeps_typed: bool
    earned: float | None


@dataclass(frozen=True)
class Mark:
    items: frozenset
    is_zero: bool
    work: Work


@dataclass(frozen=True)
class Decision:
    id: int
    subject: tuple
    value: object
    author: str
    replaces: tuple
    is_undo: bool


@dataclass
class Row:
    maximums: tuple  # as it is, and once the question counts
    facts: tuple = field(default=(), repr=False)
    works: list = field(default_factory=list)
    counted: Work | None = None
    sender: str = ""
    score: float | None = None
    comment: str = ""
    causes: set = field(default_factory=set)  # for which it must be held
    doubts: set = field(default_factory=set)  # for which it may be
    typed: float | None = None
    earned: float | None = None  # on the scale of the typed number
    keeps_typed: bool = False
    is_excused: bool = False
    is_misplaced: bool = False


def gist(value):
    if isinstance(value, Review):
        return value.score, value.comment, value.chosen, value.keeps_typed
    return (value.items, value.is_zero) if isinstance(value, Mark) else value


class Course:
    def __init__(self, students):
        self.students = students  # all who were ever enrolled
        self.export = {}  # the cells of each student who is enrolled: a number, "EX" or None
        self.classes = [set(students)]  # by each export
        self.last_seen = {}  # the cells of those who have left, too
        self.entered = {}  # by student and lesson: what staff put there, by any export
        self.exported = set()  # each student, column and cell that any export has had
        self.contested = set()  # students for whom a merged copy's export had something else
        self.unearned = set()  # students and columns whose last settled grade may be none
        self.policy, self.seed, self.named = Policy(), 0, set()
        self.downloads, self.decisions = set(), {}
        self.finished = set()  # lessons whose question has been marked to the end
        self.overridden = {}  # what the row was when each override came
        self.written = {}  # by student and column: each settled grade, oldest first

    def note_export(self):
        self.classes.append(set(self.export))
        self.last_seen |= {student: dict(cells) for student, cells in self.export.items()}
        for student, cells in self.export.items():
            for lesson, cell in cells.items():
                self.exported.add((student, lesson, cell))
                if cell not in (None, *self.written.get((student, lesson), ())):
                    self.entered.setdefault((student, lesson), set()).add(cell)

    def decide(self, subject, *values, author="", is_undo=False):
        replaces = tuple(decision.id for decision in self._heads(subject))
        for value in values:
            decision = Decision(next(_clock), subject, value, author, replaces, is_undo)
            self.decisions[decision.id] = decision
        return decision

    def undo(self, decision, was_refused):
        """Undo takes back only one's own step. Where others have had a say, it may refuse."""
        subject, (kind, lesson, *about) = decision.subject, decision.subject
        before = [self.decisions[id].value for id in decision.replaces]
        before = [value for value in before if value is not None]
        marks = self._all("mark", lesson).values()
        is_in_use = kind == "item" and not before and any(about[0] in m.items for m in marks)
        if was_refused:
            authors = {
                other.author for other in self.decisions.values() if other.subject == subject
            }
            assert is_in_use or len(authors) > 1, f"it refused to undo {decision}"
            return
        assert not is_in_use, f"it undid {decision}, which marks rest on"
        assert set(map(gist, self.said(*subject))) <= {gist(decision.value)}, "it undid another's"
        self.decide(subject, *before or [None], author=decision.author, is_undo=True)

    def merge(self, copy):
        self.downloads |= copy.downloads
        self.decisions = dict(sorted((self.decisions | copy.decisions).items()))
        self.finished |= copy.finished
        self.contested |= copy.contested | {
            student
            for student, column, cell in copy.exported
            if column != "midterm" and cell not in (None, *self.written.get((student, column), ()))
        }

    def _heads(self, subject):
        own = [decision for decision in self.decisions.values() if decision.subject == subject]
        replaced = {id for decision in own for id in decision.replaces}
        return [decision for decision in own if decision.id not in replaced]

    def said(self, *subject):
        """More than one thing, if copies were merged. To take back one's own says nothing."""
        heads = self._heads(subject)
        return [head.value for head in heads if head.value is not None or not head.is_undo]

    def value(self, *subject):
        return next((value for value in reversed(self.said(*subject)) if value is not None), None)

    def is_disputed(self, *subject):
        return len(set(map(gist, self.said(*subject)))) > 1

    def disputes(self):
        subjects = [subject for subject in self._subjects() if subject[0] != "answers"]
        return [subject for subject in subjects if self.is_disputed(*subject)]

    def _subjects(self, *start):
        subjects = dict.fromkeys(decision.subject for decision in self.decisions.values())
        return [subject for subject in subjects if subject[: len(start)] == start]

    def _all(self, kind, lesson):
        values = {subject[2:]: self.value(*subject) for subject in self._subjects(kind, lesson)}
        return {about: value for about, value in values.items() if value is not None}

    def items(self, lesson):
        return {text: points for (text,), points in self._all("item", lesson).items()}

    def worth(self, lesson):
        return self.value("worth", lesson) or max(self.items(lesson).values(), default=0)

    def points_of(self, lesson, mark):
        items = self.items(lesson)
        if mark and (mark.is_zero or mark.items & items.keys()):
            return min(sum(items.get(text, 0) for text in mark.items), self.worth(lesson))
        return None

    def owner(self, sender):
        return sender if sender in self.students else self.value("ruling", sender) or sender

    def attempts(self, lesson):
        """Rule 3: a notebook that earns nothing and came beside another lesson is none."""
        return [
            attempt
            for attempt in set().union(*self.downloads)
            if attempt.work.lesson == lesson
            and not (attempt.is_beside_work and attempt.work.earns == 0)
        ]

    def senders(self, lesson):
        return sorted({self.owner(attempt.sender) for attempt in self.attempts(lesson)})

    def is_misplaced(self, attempt):
        return attempt.work.lesson not in attempt.assignment and self.came_with_the_class(attempt)

    def came_with_the_class(self, attempt):
        return any(
            attempt in download and 2 * len({other.sender for other in download}) > len(self.export)
            for download in self.downloads
        )

    def handed_in(self, lesson):
        placed = [attempt for attempt in self.attempts(lesson) if not self.is_misplaced(attempt)]
        senders = {self.owner(attempt.sender) for attempt in placed}
        return senders | {
            name
            for name, cells in self.export.items()
            if _is_number(cells[lesson])
            if cells[lesson] not in self.written.get((name, lesson), ())
        }

    def counts(self, lesson):
        """Rule 3."""
        senders = self.handed_in(lesson)
        return lesson in self.named or any(
            2 * len(senders & enrolled) > len(enrolled) for enrolled in self.classes
        )

    def raw(self, work):
        """Each step of the seed costs a mark."""
        return None if work.earns is None else max(work.earns - self.seed, 0)

    def penalty(self, student, attempt):
        """Rule 2: the percent that comes off, and whether a person must look instead."""
        is_extended = self.policy.extended == student
        if not self.policy.has_penalty:
            return 0, False
        if attempt.minute is not None:
            days = attempt.minute // DAY - due_day(attempt.work.lesson) - EXTENSION * is_extended
            percent = min(max(days, 0) * PER_DAY, MOST_FOR_DAYS)
            return percent, bool(percent) and self.is_misplaced(attempt)
        if self.is_misplaced(attempt) or (attempt.late and is_extended):
            return 0, True
        return MARKED_LATE if attempt.late else 0, False

    def row(self, student, lesson):
        weight, worth = 2 if self.policy.doubled == lesson else 1, self.worth(lesson)
        by_hand = worth if lesson in self.finished else 0
        row = Row((weight * (POINTS + by_hand), weight * (POINTS + worth)))
        attempts = [a for a in self.attempts(lesson) if self.owner(a.sender) == student]
        row.works = sorted({attempt.work for attempt in attempts}, key=lambda work: work.id)
        row.facts = tuple((work, self.raw(work)) for work in row.works)
        review = self.value("review", lesson, student)
        if attempts:
            percent = self._choose(row, student, attempts, review and review.chosen)
            if row.counted.earns is None:
                row.causes.add("unreadable")
            else:
                marks = self._marks(row, attempts, by_hand, review and review.chosen)
                earned = weight * (self.raw(row.counted) + marks)
                row.score = max(earned - row.maximums[0] * percent / 100, 0)
        elif set(self.senders(lesson)) - set(self.students):
            row.doubts.add("a nickname may be theirs")
        if row.is_misplaced and not self.counts(lesson):
            row.doubts |= row.causes & {"may be late"} | {"it was not set"}
            row.causes -= row.doubts
        self._apply_decisions(row, student, lesson, review)
        return row

    def _choose(self, row, student, attempts, chosen):
        """Rule 1: only times and upload numbers order attempts. Give the penalty."""
        penalties, misplaced = {}, set()
        for work in row.works:
            copies = [attempt for attempt in attempts if attempt.work == work]
            if not (placed := [copy for copy in copies if not self.is_misplaced(copy)]):
                misplaced.add(work)
            elif placed != copies and not any(map(self.came_with_the_class, placed)):
                row.doubts.add("may be misplaced")  # a few files do not show their assignment
            penalties[work] = min(self.penalty(student, copy) for copy in placed or copies)

        def share(work):
            return round(max((self.raw(work) or 0) - POINTS * penalties[work][0] / 100, 0), 6)

        readable = [attempt for attempt in attempts if attempt.work.earns is not None] or attempts
        latest = {a.work for a in readable if not any(other.is_after(a) for other in readable)}
        work = chosen if chosen in row.works else max(sorted(latest, key=repr), key=share)
        row.counted, row.is_misplaced = work, len(misplaced) == len(row.works)
        row.sender = next(attempt.sender for attempt in attempts if attempt.work == work)
        percent, may_be_late = penalties[work]
        if may_be_late:
            row.causes.add("may be late")
        if work.flagged:
            row.causes.add("flagged")
        if work == chosen:
            return percent
        if len(set(map(share, latest))) > 1:
            row.causes.add("no order")
        elif len(latest) > 1:  # any of them may be the one that counts
            row.doubts |= row.causes | {"no order, and equal"}
            row.causes = set()
        own = [attempt for attempt in attempts if attempt.work == work]
        for pdf in (attempt for attempt in attempts if attempt not in readable):
            if not any(attempt.is_after(pdf) for attempt in own):
                row.causes.add("a PDF may be the latest")
        costs_marks = any(share(attempt.work) > share(work) for attempt in readable)
        if costs_marks and (percent or work in misplaced or not self.raw(work)):
            row.causes.add("the latest is late, empty or misplaced")
        return percent

    def _marks(self, row, attempts, worth, chosen):
        """Rules 4 and 6. A mark on an answer that has since changed stands until it is marked."""
        lesson, keys = row.counted.lesson, {(a.sender, a.work.words) for a in attempts}
        own = self.value("mark", lesson, row.sender, row.counted.words)
        marks = {key: mark for key, mark in self._all("mark", lesson).items() if key in keys}
        newest = max(marks, key=lambda k: self._heads(("mark", lesson, *k))[-1].id, default=None)
        key = (row.sender, row.counted.words) if own else newest
        if key and self.is_disputed("mark", lesson, *key):
            row.causes.add("disputed")
        if key and marks[key].work != row.counted and not chosen:
            is_sure = "no order, and equal" not in row.doubts
            (row.causes if is_sure else row.doubts).add("new work after a mark")
        if not worth:
            return 0
        rubric = self._subjects("item", lesson) + self._subjects("worth", lesson)
        if any(self.is_disputed(*subject) for subject in rubric):
            row.causes.add("disputed")
        if row.counted.words and self.points_of(lesson, own) is None:
            row.causes.add("to mark")
        return self.points_of(lesson, marks.get(key)) or 0

    def _apply_decisions(self, row, student, lesson, review):
        """Rules 4 and 5."""
        most, override = row.maximums[0], self.policy.override
        override = override if override[:2] == (student, lesson) else None
        saw, score = None, None
        if override:
            saw = self.overridden.setdefault(override, (row.facts, row.maximums))
            score, row.comment = override[2:]
        if review and (review.score is not None or not override):
            saw, row.comment = review.saw, review.comment
            if override and override[2] != review.score:
                row.causes.add(("two scores", override[2], review.score))
            score = review.score
        elif override and saw == (row.facts, row.maximums):
            row.causes &= {"disputed"}
        if score is not None:
            row.score = min(score, most)
            row.causes.discard("to mark")
            if score > most:
                row.causes.add(("above the maximum", score, most))
        self._read_cell(row, student, lesson, review)
        if saw and saw[0] != row.facts:
            row.causes.add("changed after a decision")
        if score is not None and saw[1] != row.maximums:
            row.causes.add(("new maximum", saw[1][0], row.maximums))
        if self.is_disputed("review", lesson, student):
            row.causes.add("disputed")
        accepted = {cause for cause, facts in self.accepted(student, lesson) if facts == row.facts}
        row.doubts |= {cause for cause in row.causes if ("perhaps", cause) in accepted}
        row.causes -= {cause for cause in row.causes if {cause, ("perhaps", cause)} & accepted}
        if row.is_excused:
            is_read = self.counts(lesson) or self.handed_in(lesson)  # or its column is not
            unsettled = set() if is_read else row.causes | row.doubts
            row.causes, row.doubts = set(), unsettled | {student} & self.contested

    def accepted(self, student, lesson):
        reviews = filter(None, self.said("review", lesson, student))
        return frozenset().union(*(review.accepted for review in reviews))

    def _read_cell(self, row, student, lesson, review):
        has_column = self.counts(lesson) or self.handed_in(lesson)
        cells = self.export.get(student, self.last_seen.get(student, {}) if has_column else {})
        cell = cells.get(lesson)
        row.is_excused = cell == "EX"
        is_ours = cell in self.written.get((student, lesson), ())
        is_erased = cell is None and student in self.export and has_column
        if is_erased and (student, lesson) in self.entered:
            row.causes.add("an entry has gone")
        elif (student, lesson) in self.entered or student in self.contested:
            row.doubts.add("the export may be an old one")
        is_gone = student not in self.export
        if not _is_number(cell) or (is_ours and (is_gone or row.score is not None)):
            return
        row.typed, is_seen = cell, review and review.typed == cell
        row.keeps_typed = review.keeps_typed if is_seen else True
        row.earned = row.score and row.score / row.maximums[0] * column_maximum(lesson)
        if not row.keeps_typed:
            return
        if is_seen and review.earned != row.earned:
            is_seen = None not in (review.earned, row.earned)
            is_seen = is_seen and abs(review.earned - row.earned) < 0.011
            row.doubts.add("rounding may hide the change")
        row.doubts |= row.causes - {"disputed"}  # the number may have settled them
        row.causes -= row.doubts
        score = cell / column_maximum(lesson) * row.maximums[0]
        if row.score is not None and abs(score - row.score) <= 0.0005 * row.maximums[0] + 1e-9:
            row.doubts.add("it is what the work earns")
            return
        if not is_seen and row.score is not None:
            row.causes.add("typed")
        elif is_ours:
            row.doubts.add("the work has gone to somebody else")
        row.score = score

    def unmarked(self, lesson):
        """Each answer that counts, by its student, and whether it lacks a mark."""
        rows = {student: self.row(student, lesson) for student in self.senders(lesson)}
        marks = self._all("mark", lesson)
        return {
            student: self.points_of(lesson, marks.get((row.sender, row.counted.words))) is None
            for student, row in rows.items()
            if row.counted.words
        }

    def answers(self, lesson):
        rows = (self.row(student, lesson) for student in self.senders(lesson))
        return frozenset((row.sender, row.counted.words) for row in rows if row.counted.words)

    def note_finished_marking(self):
        """Rule 6. It is enough that copies have marked, between them, all that a marker saw."""
        for lesson in filter(self.worth, set(LESSONS) - self.finished):
            marks = self._all("mark", lesson)
            for answers in filter(None, [self.answers(lesson), *self.said("answers", lesson)]):
                if all(self.points_of(lesson, marks.get(key)) is not None for key in answers):
                    self.finished.add(lesson)

    def total(self, rows):
        """The best share that dropping can give, or None if there is nothing to add up."""
        if all(row.score is None for row in rows):
            return None
        return max(
            sum(row.score or 0 for row in kept) / sum(row.maximums[0] for row in kept)
            for kept in combinations(rows, max(len(rows) - self.policy.drop_lowest, 1))
        )

    def held_cells(self, student, column):
        """Rule 6: the last settled grade, or else what the export had."""
        had = self.export[student][column]
        last = self.written.get((student, column), [had])[-1]
        is_in_doubt = (student, column) in self.entered or student in self.contested
        return (last, had) if is_in_doubt or (student, column) in self.unearned else (last,)


def _is_number(cell):
    return isinstance(cell, float)
