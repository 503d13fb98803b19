"""Plays a term on a real course and on the model, and compares them after every step."""

import re
import shutil
import tempfile
import zipfile
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from pytest import approx

from grading.classroom.facts import sender
from grading.classroom.run import Command
from tests.courses import table
from tests.grading.classroom import pretend
from tests.grading.classroom.terms import lmss, model
from tests.grading.classroom.terms.lmss import LMSS, STUDENTS, TITLES, full_name
from tests.grading.classroom.terms.model import DAY, LESSONS, TOTAL, Attempt, Work

NICKNAMES = {"Pat": "quizwhiz", "Kim": "xylophone"}  # by the marker who knows whose it is
# Too few to be half of a download, or of the class. That would be another assignment.
WITH_EXTRAS, WITH_EMAIL = STUDENTS[:2], [STUDENTS[0], *NICKNAMES.values()]
LEAVERS = STUDENTS[1], STUDENTS[-1]
# These take most of a step's time, and decide no grade.
LEFT_OUT = {
    "course.adding.find_lessons": list,
    "terminal.print_summary": lambda *_: None,
    "publish.files.similar_pairs": lambda *_: [],
    "publish.files.render": lambda *_, **__: "",
    "publish.files.report_page": lambda *_: b"",
    "publish.files._Publisher._write_feedback": lambda *_: None,
    "publish.handing_back.Returns.write": lambda *_: None,
}

picks = st.integers(0, 839)  # an index into whatever there is to choose from by then
lessons = st.sampled_from(LESSONS)
students = st.sampled_from(STUDENTS[:3])  # few, so that much happens to the same rows
kinds = st.sampled_from(
    [20, 15, 10, 20, 15, "flagged", "empty", "pdf", "same", "first", "touched up"]
)
extras = st.sampled_from([None, None, "idle", "new", "same"])
hand_ins = st.tuples(kinds, st.sampled_from([0, 0, 1, 3]), extras, st.booleans())
groupings = st.sampled_from(["one by one", "together", "parent"])


def pick(options, index):
    options = list(options)
    return options[index % len(options)] if options else None


def run(term, **given):
    Command(term.folder, remembers=True, workers=1, **given).carry_out()


@dataclass
class Copy:
    term: pretend.Term
    model: model.Course
    marker: str
    steps: list = field(default_factory=list)  # that its marker can undo
    given: set = field(default_factory=set)  # paths
    columns: set = field(default_factory=set)  # that it has an export or a worksheet for


class Terms(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.numbers = ExitStack(), count(1)
        self.root = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.enter_context(patch("grading.classroom.run.Pool", pretend.Pool))
        for name, stand_in in LEFT_OUT.items():
            self.stack.enter_context(patch(f"grading.classroom.{name}", stand_in))
        self.handed_in = {}  # by assignment and student: lists of attempts, oldest first
        self.works = {}  # by sender, lesson and route
        self.downloads = {}  # by path
        self.worksheets = {}  # by the path of a download: its lesson, and the cells at that time
        self.has_replayed, self.other = False, None

    def teardown(self):
        self.stack.close()

    @property
    def model(self):
        return self.here.model

    @initialize(
        lms=st.sampled_from(list(LMSS)),
        is_paired=st.booleans(),
        first=st.lists(hand_ins, min_size=4, max_size=7),
    )
    def start(self, lms, is_paired, first):
        self.lms = LMSS[lms]()
        is_paired = is_paired and not self.lms.has_worksheets
        self.assignments = [LESSONS[:2], LESSONS[2:]] if is_paired else [(it,) for it in LESSONS]
        self.cells = {student: dict.fromkeys(TITLES) for student in STUDENTS}  # in the LMS
        self.main = Copy(pretend.Term(self.root, self.stack), model.Course(STUDENTS), "Pat")
        self.here = self.main
        self.model.export = deepcopy(self.cells)
        run(self.main.term, **self.policy_file())
        if not self.lms.has_worksheets:
            self.main.columns = set(TITLES)
            self.run(**self.export_file(self.cells))
        self.students_hand_in(0, first, False, 0, "now")

    # What students do

    @rule(
        assignment=picks,
        what=st.lists(hand_ins, min_size=1, max_size=7),
        is_zipped=st.booleans(),
        start=st.sampled_from([0, 0, 1, 2]),
        when=st.sampled_from(["now", "now", "later"]),
    )
    def students_hand_in(self, assignment, what, is_zipped, start, when):
        assignment = pick(self.assignments, assignment)
        own = self.handed_in.setdefault(assignment, {})
        for student, choices in zip(STUDENTS[start:], what, strict=False):
            self.hand_in(own.setdefault(student, []), student, assignment, *choices)
        attempts = self.in_the_lms(assignment)
        files = {name: data for it in attempts for name, data in self.lms.files(it).items()}
        path = self.root / "downloads" / f"download-{next(self.numbers)}"
        if is_zipped:
            path.parent.mkdir(exist_ok=True)
            with zipfile.ZipFile(path := path.with_suffix(".zip"), "w") as archive:
                for name in sorted(files):
                    archive.writestr(name, files[name])
        else:
            self.main.term.put(path, files)
        if self.lms.has_worksheets:
            self.worksheets[path] = assignment[0], self.column(assignment[0])
        self.arrives(path, attempts, when)

    def in_the_lms(self, assignment):
        return frozenset(
            attempt
            for submissions in self.handed_in[assignment].values()
            for _, submission in submissions[0 if self.lms.keeps_every_attempt else -1 :]
            for attempt in submission
        )

    def column(self, lesson):
        return {student: cells[lesson] for student, cells in self.cells.items()}

    def hand_in(self, earlier, student, assignment, kind, days_late, extra, rewords):
        works = [self.work(student, lesson, kind, rewords) for lesson in assignment]
        if len(works) > 1:  # an empty one would not be handed in
            works = [self.work(student, it.lesson, 10) if it.earns == 0 else it for it in works]
        other = [lesson for lesson in LESSONS if lesson not in assignment][rewords - 1]
        if extra and all(work.earns for work in works):
            if extra == "idle":
                works.append(Work(next(self.numbers), other, 0))
            elif student in WITH_EXTRAS and not self.lms.has_worksheets:
                work = self.work(student, other, "same" if extra == "same" else 15)
                works += [work] if work.earns else []
        days_late = max([days_late, *(days for days, _ in earlier)])
        number, lms = next(self.numbers), self.lms
        minute = (model.due_day(assignment[0]) + days_late) * DAY + number
        evidence = {"minute": minute} if lms.has_times else {}
        if lms.has_upload_numbers:
            evidence = {"upload": 9000 + number, "late": days_late > 0}
        attempts = [
            Attempt(student, work, assignment, **evidence, is_beside_work=len(works) > 1)
            for work in works
        ]
        earlier.append((days_late, attempts))

    def work(self, sender, lesson, kind, rewords=False, route="lms"):
        """No two earn the same, unless one is the other touched up."""
        id, earlier = next(self.numbers), self.works.setdefault((sender, lesson, route), [])
        words = f"{'Another' if rewords else 'An'} answer from {sender}, by {route}."
        if earlier and kind in ("same", "first"):
            work = earlier[0 if kind == "first" else -1]
        elif earlier and kind == "touched up":
            work = replace(earlier[-1], id=id)
        elif kind in ("pdf", "empty"):
            work = Work(id, lesson, None if kind == "pdf" else 0)
        else:
            earns = (kind if isinstance(kind, int) else 17) - id / 256
            work = Work(id, lesson, earns, words, kind == "flagged")
        earlier.append(work)
        return work

    @rule(
        sender=st.sampled_from(WITH_EMAIL),
        lesson=lessons,
        kind=st.sampled_from([20, 15, "flagged", "touched up"]),
        when=st.sampled_from(["now", "now", "later"]),
    )
    def somebody_emails(self, sender, lesson, kind, when):
        work = self.work(sender, lesson, kind, route="email")
        name = full_name(sender)
        copies = sum(path.name.startswith(f"{name}_{lesson}") for path in self.downloads)
        path = f"downloads/inbox/{name}_{lesson}{f' ({copies})' if copies else ''}.ipynb"
        path = self.main.term.put(path, lmss.content_of(work))
        self.arrives(path, frozenset([Attempt(sender, work)]), when)

    def arrives(self, path, attempts, when):
        new = sorted(map(repr, attempts.difference(*self.downloads.values())))
        note("\n    ".join([f"  {path.name} has {len(attempts)} files. New are:", *new]))
        self.downloads[path] = attempts
        if when == "now":
            self.add([path])

    # What the instructor does

    @rule(grouping=groupings, order=st.lists(picks, min_size=1, max_size=3))
    def add_downloads(self, grouping, order):
        if grouping == "parent":
            self.add(list(self.downloads), self.root / "downloads")
            return
        waiting = [path for path in self.downloads if path not in self.here.given]
        paths = list(dict.fromkeys(pick(waiting or self.downloads, index) for index in order))
        for group in [paths] if grouping == "together" else [[path] for path in paths]:
            self.add(group)

    @rule(assignment=picks, what=st.lists(hand_ins, min_size=2, max_size=2))
    def add_two_downloads_newest_first(self, assignment, what):
        for choices in what:
            self.students_hand_in(assignment, [choices], False, 0, "later")
        for path in list(self.downloads)[:-3:-1]:
            self.add([path])

    def add(self, paths, parent=None):
        own = [path for path in paths if path in self.worksheets]
        if len({self.worksheets[path][0] for path in own}) < len(own):
            for path in paths:  # nothing could tell which worksheet is of which download
                self.add([path])
            return
        self.here.given.update(paths)
        self.model.downloads.update(self.downloads[path] for path in paths)
        sheets = [self.worksheet(*self.worksheets[path], self.downloads[path]) for path in own]
        self.run(paths=[parent] if parent else paths, rosters=sheets)

    def worksheet(self, lesson, cells, attempts):
        self.here.columns.add(lesson)
        for student, cell in cells.items():
            self.model.export[student][lesson] = cell
        self.model.note_export()
        return self.main.term.put(f"{lesson}.csv", self.lms.worksheet(lesson, cells, attempts))

    @precondition(lambda self: not (self.has_replayed or self.worksheets))
    @precondition(lambda self: 2 < len(self.downloads) < 7)
    @rule(data=st.data())
    def start_afresh_in_two_ways(self, data):
        """Rule 1, also for the rows that the model leaves open."""
        self.has_replayed = True
        blank = {student: dict.fromkeys(TITLES) for student in STUDENTS}
        given = self.export_file(blank) | self.policy_file()
        apart, together = (pretend.Term(self.root, self.stack, name) for name in "ab")
        *first, last = data.draw(st.permutations(range(len(self.downloads))))
        for index in first:
            run(apart, paths=[list(self.downloads)[index]])
        run(apart, paths=[list(self.downloads)[last]], **given)
        run(together, paths=[self.root / "downloads"], **given)
        for name in ("gradebook.csv", "totals.csv"):
            assert apart.read(name) == together.read(name), f"rule 1: {name} differs"

    @rule(
        change=st.one_of(
            st.fixed_dictionaries({"has_penalty": st.booleans()}),
            st.fixed_dictionaries({"doubled": st.sampled_from(["", *LESSONS])}),
            st.fixed_dictionaries({"drop_lowest": st.integers(0, 1)}),
            st.fixed_dictionaries({"extended": st.sampled_from(["", *STUDENTS[:2]])}),
            st.fixed_dictionaries({"override": st.tuples(students, lessons, st.just(20))}),
        )
    )
    def edit_the_policy(self, change):
        if "override" in change:
            if self.other:
                return
            change = {"override": (*change["override"], f"Override {next(self.numbers)}.")}
        self.model.policy = replace(self.model.policy, **change)
        self.run(**self.policy_file())

    @rule(what=st.sampled_from(["regrade", *LESSONS]))
    def give_an_option(self, what):
        if what == "regrade":
            self.model.seed = 1 - self.model.seed
            self.run(options={"seed": self.model.seed})
        else:
            self.model.named.add(what)
            self.run(lessons=[what])

    @rule(
        uploads=st.booleans(),
        edits=st.lists(
            st.tuples(
                students,
                st.sampled_from([*LESSONS, LESSONS[0], "midterm"]),
                st.sampled_from(["number", "number", "EX", None]),
            ),
            max_size=2,
        ),
        leaver=st.sampled_from([None, None, *LEAVERS]),
        exports=st.sampled_from([True, True, False]),
    )
    def use_the_lms(self, uploads, edits, leaver, exports):
        for student, cells in self.lms.read(self.here.term.folder).items() if uploads else ():
            self.cells[student] |= cells
        for student, column, cell in edits:
            if cell == "number" or (cell and self.lms.has_worksheets):
                cell = round(0.11 + next(self.numbers) / 100, 2)
            self.cells[student][column] = cell
        if exports and self.lms.has_worksheets:
            sheets = [
                self.worksheet(lesson, self.column(lesson), self.in_the_lms((lesson,)))
                for lesson in sorted(self.here.columns)
            ]
            self.run(rosters=sheets)
        elif exports:
            self.model.export = {k: dict(v) for k, v in self.cells.items() if k != leaver}
            self.model.note_export()
            self.run(**self.export_file(self.model.export))

    @precondition(lambda self: self.lms.numbers_its_columns and not self.other)
    @rule(column=st.sampled_from([*LESSONS, TOTAL]), uploads=st.booleans())
    def rename_a_column(self, column, uploads):
        self.lms.titles[column] = f"Task {next(self.numbers)}"
        self.use_the_lms(uploads, [], None, True)

    @precondition(lambda self: not (self.lms.has_worksheets or self.other))
    @rule(first=st.sampled_from([0, 1, 2]), uploads=st.booleans())
    def export_by_section(self, first, uploads):
        """The model knows of no sections, so it skips a lesson that might count in only one."""
        self.use_the_lms(uploads, [], None, True)
        counted = list(filter(self.model.counts, LESSONS))
        sections = [STUDENTS[:3], STUDENTS[3:5], STUDENTS[5:]]
        if any(self.model.handed_in(lesson) for lesson in LESSONS if lesson not in counted):
            return
        for section in sections[first:] + sections[:first]:
            run(self.here.term, **self.export_file({name: self.cells[name] for name in section}))
            self.compare_section(section)
        self.use_the_lms(False, [], None, True)

    @precondition(lambda self: not self.lms.has_worksheets)
    @rule(lesson=lessons, is_named=st.booleans())
    def give_last_years_download_and_withdraw_it(self, lesson, is_named):
        files = {f"Old {n}.ipynb": lmss.content_of(Work(n, lesson, 5)) for n in range(2)}
        names = [lesson] if is_named and self.model.counts(lesson) else []
        if lesson not in self.model.named:
            mistake = {"paths": [self.main.term.put("last-year", files)], "lessons": names}
            run(self.here.term, **mistake)
            self.run(**mistake, withdraws=True)
            shutil.rmtree(mistake["paths"][0])

    # What markers do

    def marker(self):
        marker = self.here.term.marker(self.here.marker)
        marker.office.refresh()
        return marker

    def decided(self, page, subject, value):
        note(f"  {self.here.marker}: {subject} = {value}")
        assert not page.startswith("Refused"), page
        self.here.steps.append(self.model.decide(subject, value, author=self.here.marker))
        self.note_answers(*subject)

    def note_answers(self, kind, lesson, *_):
        if kind in ("item", "worth", "mark") and self.model.worth(lesson):
            self.model.decide(("answers", lesson), self.model.answers(lesson))

    def publish(self):
        self.here.term.publish()
        self.compare()

    def lesson_with_work(self, index):
        return pick(filter(self.model.senders, LESSONS), index)

    @rule(
        lesson=picks,
        student=students,
        action=st.sampled_from(["accept", "accept", "score", "score", "zero", "reopen"]),
        choice=st.none() | picks,
        keeps_typed=st.booleans(),
    )
    def review(self, lesson, student, action, choice, keeps_typed):
        lesson = self.lesson_with_work(lesson)
        row, before = self.model.row(student, lesson), self.model.value("review", lesson, student)
        if (student, lesson) not in self.rows() or (action == "reopen" and not before):
            return
        marker, subject = self.marker(), ("review", lesson, student)
        marker.review(full_name(student), lesson)
        if action == "reopen":
            self.decided(marker.submit("review", action="reopen"), subject, None)
            self.publish()
            return
        number = next(self.numbers)
        score = {"score": 12 + number / 256, "zero": 0}.get(action)
        comment = f"Comment {number}." if before or score is not None else ""
        keeps_typed = row.typed is None or (keeps_typed and score is None)
        fields = {"score": "" if score is None else score, "comment": comment}
        fields["typed"], chosen = "keep" if keeps_typed else "ours", None
        if len(row.works) > 1:
            chosen = row.counted if choice is None else pick(row.works, choice)
            fields["counted"] = self.id_of(marker, student, chosen)
        seen = row.causes - {"to mark", "disputed", "typed"}
        seen |= {("perhaps", doubt) for doubt in row.doubts - {"to mark"}}
        accepted = self.model.accepted(student, lesson) | {(it, row.facts) for it in seen}
        saw = row.facts, row.maximums
        typed = row.typed, keeps_typed, row.earned
        review = model.Review(saw, accepted, score, comment, chosen, *typed)
        self.decided(marker.submit("review", **fields), subject, review)
        self.publish()

    def id_of(self, marker, student, work):
        course, store = marker.office.course, marker.office.store
        (found,) = course.students.named(full_name(student))
        works = course.records[found].choices[work.lesson].works
        return next(it.work for it in works if store.content(it.file) == lmss.content_of(work))

    @rule(
        lesson=picks,
        action=st.sampled_from(["add", "add", "change", "remove", "out of"]),
        item=picks,
        points=st.sampled_from([2, 1, 5]),
    )
    def edit_a_rubric(self, lesson, action, item, points):
        lesson, marker = self.lesson_with_work(lesson), self.marker()
        text = pick(self.model.items(lesson), item)
        marker.question(lesson)
        if action == "out of":
            if self.model.value("worth", lesson) != points:
                self.decided(marker.submit("worth", points=points), ("worth", lesson), points)
        elif action == "add" or not text:
            text = f"Item {next(self.numbers)}."
            self.decided(marker.add_item(text, points, lesson), ("item", lesson, text), points)
        elif action == "remove" or self.model.items(lesson)[text] != points:
            form = re.findall(r'id="(item-\w+)"', marker.page.rpartition(f'value="{text}"')[0])[-1]
            page = marker.submit(form, text=text, points=points, action=action)
            self.decided(page, ("item", lesson, text), None if action == "remove" else points)
        self.publish()

    @rule(lesson=picks, how_many=st.sampled_from([9, 9, 1, 2, "again"]), item=picks)
    def mark_answers(self, lesson, how_many, item):
        lesson = pick(filter(self.model.items, LESSONS), lesson) or self.lesson_with_work(lesson)
        if not self.model.items(lesson):
            self.edit_a_rubric(list(filter(self.model.senders, LESSONS)).index(lesson), "add", 0, 2)
        answers = self.model.unmarked(lesson)
        waiting = [student for student in answers if answers[student]]
        for student in list(answers)[:1] if how_many == "again" else waiting[:how_many]:
            row, marker = self.model.row(student, lesson), self.marker()
            subject = "mark", lesson, row.sender, row.counted.words
            before, text = self.model.value(*subject), pick([*self.model.items(lesson), ""], item)
            items = (before.items if before else frozenset()) ^ {text} if text else frozenset()
            mark = model.Mark(items, not text, row.counted) if items or not text else None
            if model.gist(mark) != model.gist(before):
                marker.answer(full_name(student), lesson)
                page = marker.submit("mark", action=marker.button(text) if text else "zero")
                self.decided(page, subject, mark)
                self.model.note_finished_marking()
        self.publish()

    def can_rule_on(self, nickname):
        """Not where a review would then be about another student's work: the rules are silent."""
        owner = self.model.owner(nickname)
        has_review = any(self.model.value("review", lesson, owner) for lesson in LESSONS)
        return owner == nickname or not (has_review or self.other)

    @rule(student=students, lesson=lessons)
    def rule_on_a_name(self, student, lesson):
        nickname = NICKNAMES[self.here.marker[:3]]
        if not any(it.sender == nickname for own in self.model.downloads for it in own):
            self.somebody_emails(nickname, lesson, 20, "now")
        if self.model.owner(nickname) != student and self.can_rule_on(nickname):
            marker = self.marker()
            marker.open("names")
            key = sender("", nickname).key
            page = marker.submit(f"name-{key}", student="named", name=full_name(student))
            self.decided(page, ("ruling", nickname), student)
            self.publish()

    @precondition(lambda self: self.here.steps)
    @rule()
    def undo(self):
        kind, about, *_ = self.here.steps[-1].subject
        if kind != "ruling" or self.can_rule_on(about):
            was_refused = self.marker().send("undo").startswith("Refused")
            self.model.undo(self.here.steps.pop(), was_refused)
            if not was_refused:
                self.note_answers(kind, about)
            self.publish()

    # Copies

    @rule()
    def split_or_change_desks(self):
        if not self.other:
            term = pretend.Term(self.root, self.stack, f"copy-{next(self.numbers)}")
            shutil.copytree(self.main.term.folder, term.folder)
            marker = f"Kim of {term.folder.name}"
            self.other = Copy(term, deepcopy(self.model), marker)
            self.other.given, self.other.columns = set(self.main.given), set(self.main.columns)
        self.here = self.other if self.here is self.main else self.main

    @precondition(lambda self: self.other)
    @rule(is_done=st.booleans())
    def merge(self, is_done):
        self.here = self.main
        self.model.merge(self.other.model)
        self.run(copies=[self.other.term.folder])
        self.other = None if is_done else self.other

    @rule(data=st.data(), what=st.sampled_from(["review", "rubric", "marks"]), student=students)
    def two_markers_decide_the_same_thing(self, data, what, student):
        def draw(*options):
            return data.draw(st.sampled_from(options))

        for _ in range(2):
            self.split_or_change_desks()
            if what == "review":
                self.review(0, student, draw("accept", "score", "reopen"), None, True)
            elif what == "rubric":
                self.edit_a_rubric(0, draw("change", "remove", "out of"), 0, draw(1, 2, 5))
            else:
                self.mark_answers(0, draw("again", 1, 9), draw(0, 1))
        self.merge(draw(True, False))

    @precondition(lambda self: self.model.disputes())
    @rule(index=picks, side=picks)
    def settle_a_dispute(self, index, side):
        kind, lesson, *about = pick(self.model.disputes(), index)
        index = list(filter(self.model.senders, LESSONS)).index(lesson)
        if kind == "review":
            self.review(index, about[0], "score", None, True)
        elif kind == "worth":
            self.edit_a_rubric(index, "out of", 0, 3 + side % 2)
        elif kind == "item":
            item = list(self.model.items(lesson)).index(about[0])
            self.edit_a_rubric(index, "change", item, 3 + side % 2)

    # The comparison

    def export_file(self, cells):
        return {"rosters": [self.main.term.put("export.csv", self.lms.export(cells))]}

    def policy_file(self):
        return {"policy": self.main.term.put("policy.toml", lmss.policy_file(self.model.policy))}

    def run(self, **given):
        run(self.here.term, **given)
        self.compare()

    def rows(self, name="grades.csv"):
        students = {full_name(student): student for student in STUDENTS}
        return {
            (students.get(row["name"], row["student"]), row.get("lesson")): row
            for row in table(self.here.term.folder / name)
        }

    def compare(self):
        course, term = self.model, self.here.term
        course.note_finished_marking()
        shown, totals = self.rows(), self.rows("totals.csv")
        upload = self.lms.read(term.folder)
        counted = list(filter(course.counts, LESSONS))
        for student in STUDENTS:
            rows = {lesson: course.row(student, lesson) for lesson in LESSONS}
            for lesson, row in rows.items():
                is_owed = lesson in counted and student in course.export and not row.is_excused
                self.compare_row(row, shown.get((student, lesson)), is_owed, (student, lesson))
            if self.is_left_out(student, upload):
                is_in_doubt = any((student, lesson) in course.entered for lesson in TITLES)
                assert is_in_doubt or student in course.contested, (
                    f"rule 7: the upload lacks {student}"
                )
            elif student in course.export:
                cells = course.export[student] | upload.get(student, {})
                for lesson, row in rows.items():
                    status = shown.get((student, lesson), {}).get("status")
                    if lesson in self.here.columns:
                        self.compare_cell(student, lesson, row, status, cells[lesson])
                owed = [rows[lesson] for lesson in counted if not rows[lesson].is_excused]
                statuses = [shown.get((student, lesson), {}).get("status") for lesson in counted]
                self.compare_total(student, owed, statuses, totals[student, None], cells[TOTAL])
                for column, cell in upload.get(student, {}).items():
                    if cell in (written := course.written.get((student, column), [])):
                        written.append(cell)
        assert upload.keys() <= course.export.keys(), "rule 7: the students differ"
        for student, cells in upload.items():
            kept = {"midterm": course.export[student]["midterm"]} if self.lms.is_plain_list else {}
            assert {k: v for k, v in cells.items() if k == "midterm"} == kept, "rule 7"

    def is_left_out(self, student, upload):
        """Of any file of the upload."""
        most = max(map(len, upload.values()), default=0)
        return student in self.model.export and len(upload.get(student, ())) < most

    def compare_section(self, section):
        """The rows and totals of those whom the export lacks stay as they were, too."""
        shown, totals = self.rows(), self.rows("totals.csv")
        assert self.lms.read(self.here.term.folder).keys() <= set(section)
        for student in STUDENTS:
            rows = {lesson: self.model.row(student, lesson) for lesson in LESSONS}
            for lesson, row in rows.items():
                self.compare_row(row, shown.get((student, lesson)), False, (student, lesson))
            owed = [
                rows[it] for it in filter(self.model.counts, LESSONS) if not rows[it].is_excused
            ]
            if (share := self.model.total(owed)) and self.cells[student][TOTAL] is None:
                score, most = (float(totals[student, None][key]) for key in ("score", "max_score"))
                assert score / most == approx(share, abs=0.001), f"the total of {student}"

    def compare_row(self, row, shown, is_owed, where):
        why = f"{where}: the model has {row}, and the course {shown}"
        if not shown:
            assert not (row.works or is_owed), f"rule 3: no row for {why}"
            assert row.score is None or row.is_excused, f"rule 4: no row for {why}"
            return
        assert float(shown["max_score"]) == row.maximums[0], f"rule 6: the maximum of {why}"
        if row.score is None:
            assert shown["status"] == ("unreadable" if row.works else "missing"), why
        else:
            assert float(shown["score"] or "nan") == approx(row.score, abs=0.006), why
            allowed = (
                ["review"] if row.causes else ["graded", "review"] if row.doubts else ["graded"]
            )
            assert shown["status"] in allowed, f"the status of {why}"
        assert row.comment in shown["notes"], f"rule 4: the comment of {why}"

    def compare_cell(self, student, lesson, row, status, cell):
        course, why = self.model, f"the cell of {student} for {lesson}, {row}"
        had, held = course.export[student][lesson], course.held_cells(student, lesson)
        if row.is_excused or row.keeps_typed:
            assert cell == had, f"rule 5: {why}"
        elif row.is_misplaced and not course.counts(lesson):
            assert cell == had, f"rule 3: {why}"
        elif "may be misplaced" in row.doubts and not course.counts(lesson) and cell == had:
            course.unearned.add((student, lesson))
        elif row.score is None or not (course.counts(lesson) or course.handed_in(lesson)):
            course.unearned.add((student, lesson))
            if row.typed is not None and not row.causes | row.doubts:
                assert cell == (0 if course.counts(lesson) else None), f"nothing earns {why}"
            else:
                assert cell in (had, *held) or (had is not None and not cell), f"rule 6: {why}"
            if cell == 0:
                course.written.setdefault((student, lesson), []).append(cell)
        elif status == "review":
            assert cell in held, f"rule 6: {why}"
        else:
            self.settled(student, lesson, row.score / row.maximums[0], cell)

    def compare_total(self, student, rows, statuses, shown, cell):
        course, why = self.model, f"the total of {student}, {shown}, from {rows}"
        had, held = course.export[student][TOTAL], course.held_cells(student, TOTAL)
        share, is_held = course.total(rows), shown["status"] == "review"
        is_typed = had is not None and had not in course.written.get((student, TOTAL), ())
        # Somebody who was away may have missed an upload, and that looks like a typed number.
        was_away = any(student not in enrolled for enrolled in course.classes)
        if share is None and not is_typed:
            course.unearned.add((student, TOTAL))
            assert cell in held if is_held else cell is None, f"nothing earns {why}"
            return
        if is_typed or (was_away and is_held and cell == had):
            assert cell == had or (not is_typed and cell in held), f"rule 5: {why}"
            return
        if "review" in statuses or any(row.causes for row in rows):
            assert is_held, f"rule 6: {why}"
        elif not any(row.doubts for row in rows):
            assert not is_held, why
        assert float(shown["score"]) / float(shown["max_score"]) == approx(share, abs=0.001), why
        if is_held or TOTAL not in self.here.columns:
            assert cell in held, f"rule 6: {why}"
        else:
            self.settled(student, TOTAL, share, cell)

    def settled(self, student, column, share, cell):
        expected = share * model.column_maximum(column)
        assert cell == approx(expected, abs=0.006), f"the cell of {student} for {column}"
        self.model.written.setdefault((student, column), []).append(cell)
        self.model.unearned.discard((student, column))
