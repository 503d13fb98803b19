"""Brings the files in a course's folder up to date with its store."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from msgspec import Struct

from grading.classroom.course.course import Course, course_in, whole_grade
from grading.classroom.course.store import Store
from grading.classroom.facts import digest
from grading.classroom.grade.row import Row, pin_of
from grading.classroom.grade.standing import Standing
from grading.classroom.publish import gradebooks, handing_back
from grading.classroom.publish.folder import Folder
from grading.classroom.publish.notices import notices_of
from grading.classroom.publish.page_names import FEEDBACK_FOLDER, pages_of
from grading.classroom.publish.report import report_page
from grading.classroom.reports import tables
from grading.classroom.reports.pages import Feedback, Link, feedback_frame, feedback_section, render
from grading.classroom.reports.summary import LessonSummary
from grading.classroom.similar import Pair, Read, similar_pairs
from grading.display.wording import number
from grading.results import Grade
from grading.submission.process.package_files import digest_of_kit

_ROUTINE = ("Recognised the ", "Not graded: ", "No longer on the roster")


@dataclass
class Published:
    course: Course
    folder: Path
    feedback_folder: str
    urgent: list[str] = field(default_factory=list)  # the notices that may need something done
    suspect_checks: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)  # grades that changed on the same work
    gradebooks: list[str] = field(default_factory=list)


class _Part(Struct):
    """What is made from all of one lesson's exercises, which are slow to read."""

    exercise_lines: str
    section: str
    suspect_checks: list[str]
    pairs: list[Pair]


def publish(store: Store, course: Course | None = None, keep_all: bool = False) -> Published:
    """Call it only in the store's `turn`. After a kill, the next call finishes the work."""
    return _Publisher(store, course or course_in(store)).publish(keep_all)


def similar_in(store: Store, lesson: str) -> list[Pair]:
    return store.recall(f"similar {lesson}", list[Pair])


def _digests_of(course: Course) -> dict[Row, str]:
    """Each changes with all that the row's feedback shows."""
    around = {
        lesson: digest(digest_of_kit(), course.title(lesson), rules.show_private_checks)
        for lesson in course.rows
        for rules in [course.policy.of(lesson)]
    }
    return {
        row: digest(around[lesson], row.result and row.result.digest, row.grade)[:16]
        for standing in course.standings.values()
        for lesson, row in standing.rows.items()
    }


class _Publisher:
    def __init__(self, store: Store, course: Course) -> None:
        self._store, self._course, self._kit = store, course, digest_of_kit()
        pages = pages_of(student.label for student in course.standings)
        self._links = {
            student.label: Link(student.label, student.name or student.label, pages[student.label])
            for student in course.standings
        }
        self._digests = _digests_of(course)
        self._rows = list(self._digests)

    def publish(self, keep_all: bool) -> Published:
        store, course, setup = self._store, self._course, self._course.facts.setup
        remembers = setup.only is None
        done = Published(
            course, store.folder, handing_back.FOLDER if remembers else FEEDBACK_FOLDER
        )
        # These are slow to make, and a marker would have to wait for a transaction.
        parts = [self._part(lesson, rows) for lesson, rows in course.rows.items() if lesson]
        with store.transaction():
            done.moved = self._record()
        done.suspect_checks = [warning for part in parts for warning in part.suspect_checks]
        notices = list(dict.fromkeys([*setup.notices, *setup.grading_notices, *notices_of(course)]))
        done.urgent = [notice for notice in notices if not notice.startswith(_ROUTINE)]
        routine = [notice for notice in notices if notice.startswith(_ROUTINE)]
        notices = [*done.urgent, *gradebooks.notices_about_cells(course), *routine]
        notices += [f"A grade moved: {case}." for case in done.moved]
        with Folder(store, keep_all) as folder:
            for name, data in gradebooks.gradebooks(store, course):
                folder.write(name, data)
                done.gradebooks.append(name)
            for name, data in self._tables(parts):
                folder.write(name, data)
            sections = [part.section for part in parts]
            report = report_page(course, self._links, sections, notices, done.suspect_checks)
            folder.write("report.html", report)
            self._write_results(folder, notices)
            for standing in course.standings.values():
                self._write_feedback(folder, standing)
            if remembers:
                handing_back.Returns(course, self._links, self._digests, self._whole).write(folder)
            if earlier := folder.finish():
                what = "results that were here" if folder.keeps_all else "files that you had edited"
                done.urgent.insert(0, f"The {what} are now in {earlier}")
        return done

    def _whole(self, row: Row) -> Grade:
        return whole_grade(self._store, self._course, row)

    def _part(self, lesson: str, rows: list[Row]) -> _Part:
        def make() -> _Part:
            grades = list(map(self._whole, rows))
            summary = LessonSummary(lesson, self._course.title(lesson), grades)
            return _Part(
                tables.exercise_lines(grades),
                render("lesson.html", lesson=summary, students=self._links),
                summary.suspect_checks,
                self._similar(lesson, rows, grades),
            )

        inputs = digest([(self._digests[row], self._links[row.student.label]) for row in rows])
        return self._store.made(f"lesson {lesson}", inputs, _Part, make)

    def _similar(self, lesson: str, rows: list[Row], grades: list[Grade]) -> list[Pair]:
        """A mark changes a lesson's part, but not which work is alike."""

        def compare() -> list[Pair]:
            read: Read = self._store.made(name := f"traits {lesson}", self._kit, Read, dict)
            pairs = similar_pairs(lesson, grades, read)
            self._store.remember(name, read, self._kit)
            return pairs

        work = [
            (row.student.label, row.grade.file, row.result.digest) for row in rows if row.result
        ]
        inputs = digest(self._kit, work, self._course.policy.of(lesson).show_private_checks)
        return self._store.made(f"similar {lesson}", inputs, list[Pair], compare)

    def _record(self) -> list[str]:
        """Keep what a later run compares with, and give the grades that moved since the last."""
        store, course, decisions = self._store, self._course, self._course.decisions
        store.add_written(gradebooks.newly_written(course))
        states = [row.typed_pin for row in self._rows if row.typed_pin]
        for row in (row for row in self._rows if row.overrides):
            states += [(pin_of(override), seen) for override, seen in row.pins(decisions)]
        pins = {where: seen for where, seen in states if not decisions.at(where)}
        store.add(decisions.step(pins | course.finished_marking(), author=""))
        before, scores, moved = store.recall("scores", dict[str, str]), {}, []
        for row in self._rows:
            if row.choice and (grade := row.grade).score is not None:
                key = f"{grade.student} {grade.lesson} {row.choice.attempt.work}"
                scores[key] = now = f"{number(grade.score)}/{number(grade.max_score)}"
                if before.get(key, now) != now:
                    moved.append(f"{grade.student}, {grade.lesson}: {before[key]} -> {now}")
        if scores != before:
            store.remember("scores", scores)
        return moved

    def _tables(self, parts: list[_Part]) -> Iterator[tuple[str, bytes]]:
        standings = self._course.standings.values()
        grades = (row.grade for standing in standings for row in standing.rows.values())
        yield "grades.csv", tables.csv_file(tables.GRADE_COLUMNS, tables.grade_lines(grades))
        lines = "".join(part.exercise_lines for part in parts)
        yield "exercises.csv", tables.csv_file(tables.EXERCISE_COLUMNS, lines)
        yield "similar.csv", tables.similar_csv(pair for part in parts for pair in part.pairs)
        totals = []
        for standing in standings:
            total, link = standing.total.grade, self._links[standing.student.label]
            scores = total.score or 0, total.max_score
            totals.append((*link[:2], *scores, " ".join(standing.dropped), total.status))
        header = "student,name,score,max_score,dropped,status"
        yield "totals.csv", tables.csv_file(header, tables.csv_lines(totals))

    def _write_results(self, folder: Folder, notices: list[str]) -> None:
        course = self._course
        about = {
            "lesson_titles": {lesson: course.title(lesson) for lesson in course.rows if lesson},
            "seed": int(course.facts.setup.options.get("seed", 0)),
            "notices": notices,
        }
        start = tables.results_start(about)
        pieces: dict[str, Callable[[], bytes]] = {digest(start): lambda: start}
        standings = (standing for standing in course.standings.values() if standing.rows)
        for place, standing in enumerate(standings):
            rows, is_first = standing.rows.values(), place == 0
            inputs = digest(is_first, [self._digests[row] for row in rows])
            pieces[inputs] = partial(tables.results_lines, map(self._with_json, rows), is_first)
        folder.make("results.json", pieces | {"end": lambda: tables.RESULTS_END})

    def _with_json(self, row: Row) -> tuple[Grade, bytes]:
        return row.grade, self._store.exercises_json(row.choice.attempt.job if row.choice else "")

    def _write_feedback(self, folder: Folder, standing: Standing) -> None:
        link, rows = self._links[standing.student.label], standing.rows.values()
        term = standing.total.grade, standing.left_out, standing.excused
        lessons = [(self._course.title(row.lesson), row.grade) for row in rows]
        frame = cache(partial(feedback_frame, Feedback(link.name, lessons, *term)))
        inputs = digest(self._kit, link, term, [self._digests[row] for row in rows])
        pieces = {inputs: lambda: frame()[0]}
        for place, row in enumerate(rows, 1):
            pieces[f"{place} {self._digests[row]}"] = partial(self._section, place, row)
        folder.make(link.page, pieces | {f"end {self._kit[:16]}": lambda: frame()[1]})

    def _section(self, place: int, row: Row) -> bytes:
        return feedback_section(place, self._course.title(row.lesson), self._whole(row))
