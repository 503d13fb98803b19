"""What `cardgrade run --course` does: add to a term, grade what is new, and write its files."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rich.console import Console

from grading.catalog import load_lessons
from grading.checking.declarations import Lesson
from grading.classroom.course.downloads import add_download
from grading.classroom.course.given import Given, LessonFacts, given_to, kept
from grading.classroom.course.owners import add_rosters, find_owners
from grading.classroom.course.publish import Published, publish
from grading.classroom.course.report import to_look_at
from grading.classroom.course.results import grade_outdated
from grading.classroom.course.store import Store, digest, loaded, opened
from grading.classroom.grade_class import ClassRun
from grading.classroom.intake.collect import Intake
from grading.classroom.policy import check_policy, read_policy
from grading.classroom.raw_scores import gaps_in_containment, intake_of, points_of
from grading.classroom.reports import terminal
from grading.display.wording import counted, number
from grading.errors import InputError, unknown
from grading.submission.process.cache import digest_of_checks
from grading.submission.process.pool import Pool, Settings, usable_cores


@dataclass
class CourseRun:
    asked: ClassRun  # its `out` is the course's folder
    options: dict[str, int | float]  # the seed and the limits, where they were typed

    def carry_out(self) -> None:
        asked, console = self.asked, terminal.QuietWhenUnread(highlight=False)
        asked.refuse_clashes_of_folders("--course")
        for path in asked.paths:
            if not path.exists():
                raise InputError(
                    f"{path} does not exist. Check the spelling and the current folder."
                )
        waiting = partial(console.print, "Another command is using this course. Waiting for it…")
        is_start = bool(asked.paths or asked.rosters or asked.policy)
        with opened(asked.out, create=is_start) as store, store.turn(waiting):
            given = given_to(store)
            settings = self._settings(store, given)
            lessons = load_lessons(settings.exercise_files)
            with (
                ThreadPoolExecutor(asked.workers or usable_cores()) as threads,
                Pool(lessons, settings) as pool,
                terminal.progress(console) as on_progress,
            ):
                pool.start_early()
                added = self._add(store, given, lessons)
                checks = digest_of_checks(settings.exercise_files, settings.portable)
                checks = digest(checks, settings.seed, settings.limits)
                grade_outdated(
                    store, lessons, pool, threads, checks, on_progress, retry=not asked.paths
                )
            given.notices += [*pool.notices, *gaps_in_containment(pool, [asked.out])]
            store.keep_setting("given", given)
            self._tell(publish(store), added, console)

    def _settings(self, store: Store, given: Given) -> Settings:
        asked = self.asked.settings
        limits = dict(given.options | self.options)
        seed = int(limits.pop("seed", 0))
        files = asked.exercise_files or [file.copy(store) for file in given.exercises]
        return Settings(replace(asked.limits, **limits), seed, files, asked.portable)  # type: ignore[arg-type]

    def _add(self, store: Store, given: Given, lessons: Mapping[str, Lesson]) -> list[int]:
        """Keep all that this run was given, or if any of it is refused, none."""
        asked = self.asked
        given.notices = []
        self._describe_lessons(store, given, lessons)
        roster = asked.roster(to_fill=bool(asked.column))
        policy = read_policy(asked.policy) if asked.policy else given.read_policy(store)
        if policy:
            worth = "SELECT lesson, total(json_extract(value, '$.points')) FROM marks"
            by_hand = dict(store.rows(f"{worth} WHERE kind = 'Worth' GROUP BY lesson"))
            check_policy(policy, *given.tables(by_hand))
        own = [
            asked.out,
            *asked.rosters,
            *asked.settings.exercise_files,
            *filter(None, [asked.policy]),
        ]
        read = partial(
            intake_of,
            lessons=lessons,
            limits=asked.intake_limits,
            ignore=own,
            keep_documents=True,
            lesson_if_unsure=asked.lessons[0] if len(asked.lessons) == 1 else None,
        )
        with ExitStack() as stack:
            downloads = _downloads(asked.paths, lambda paths: stack.enter_context(read(paths)))
            stack.enter_context(store.transaction())
            added = [
                id for each in downloads for id in add_download(store, given, each, asked.lessons)
            ]
            given.notices += [notice for each in downloads for notice in each.notices]
            self._remember(store, given, added, bool(roster))
        return added

    def _describe_lessons(self, store: Store, given: Given, lessons: Mapping[str, Lesson]) -> None:
        for name in self.asked.lessons:
            if name not in lessons:
                raise InputError(unknown("lesson", name, lessons))
        used = {name for (name,) in store.rows("SELECT DISTINCT lesson FROM attempts")}
        for name in sorted({*used, *given.lessons_set} - {"", *lessons}):
            raise InputError(
                f"The course has work for `{name}`, which none of these exercise files declares. "
                "--exercises replaces all the earlier ones, so name each that you still need."
            )
        given.lessons = {
            name: LessonFacts(
                lesson.title,
                points_of(lesson),
                given.lessons[name].editions if name in given.lessons else [],
                lesson.questions,
            )
            for name, lesson in lessons.items()
        }

    def _remember(self, store: Store, given: Given, added: list[int], has_roster: bool) -> None:
        asked = self.asked
        if files := [kept(store, path) for path in asked.settings.exercise_files]:
            given.notices += [
                f"`{old.name}` is no longer among the exercise files."
                for old in given.exercises
                if old.name not in [file.name for file in files]
            ]
            given.exercises = files
        if asked.policy:
            given.policy = kept(store, asked.policy)
        if has_roster:
            add_rosters(store, given, [kept(store, each) for each in asked.rosters], asked.encoding)
        if asked.column:
            latest = store.value("SELECT lessons FROM downloads ORDER BY id DESC LIMIT 1") or "[]"
            given.columns |= dict.fromkeys(asked.lessons or loaded(latest, list[str]), asked.column)
        given.options |= self.options
        given.lessons_set = sorted({*given.lessons_set, *asked.lessons})
        given.notices += find_owners(store, given, added, has_roster)
        for option, each in [
            ("policy", given.policy),
            *(("exercises", it) for it in given.exercises),
        ]:
            if each and each.has_changed(store):
                given.notices.append(
                    f"`{each.name}` has changed since the course was given it. The course keeps "
                    f"to its own copy until you give --{option} again."
                )
        store.keep_setting("given", given)

    def _tell(self, done: Published, added: list[int], console: Console) -> None:
        term, folder, new = done.term, self.asked.out, set(added)
        say = partial(terminal.say, console)
        if self.asked.paths:
            say(
                f"Added {counted(len(added), 'attempt')}."
                if added
                else "The course has all of this already."
            )
        rows = [row for row in term.rows if row.attempt in new]
        if len(rows) > terminal.MOST_ROWS:
            rows = [row for row in rows if row.status != "graded"][: terminal.MOST_ROWS]
        terminal.print_rows([row.whole_grade(term.store) for row in rows], console)
        for name, part in term.parts.items():
            statuses = Counter(row.status for row in part.rows).most_common()
            say(f"{name or 'Unknown lesson'}: {', '.join(f'{n} {it}' for it, n in statuses)}.")
        if term.moved or not self.asked.paths:
            say(f"{counted(len(term.moved), 'grade')} moved{':' if term.moved else '.'}")
        for old, row in term.moved:
            before, after = (f"{number(it.score or 0)}/{number(it.max_score)}" for it in (old, row))
            say(f"  {term.people.labels[row.student]}, {row.lesson}: {before} -> {after}")
        terminal.print_notices([each for each in done.notices if each not in done.told], console)
        for name in (
            "report.html",
            "grades.csv",
            "similar.csv",
            *done.gradebooks,
            "feedback",
            "return",
        ):
            say(f"  {folder / name}")
        say(f"{len(to_look_at(term))} to look at. To review and mark: cardgrade mark {folder}")


def _downloads(paths: list[Path], read: Callable[[list[Path]], Intake]) -> list[Intake]:
    """Paths that each hold a class are downloads in their order. Any others make up one."""
    downloads = []
    for path in paths:
        try:
            downloads.append(read([path]))
        except InputError:
            return [read(paths)]
        if len(paths) > 1 and len({each.grade.student for each in downloads[-1].submissions}) < 2:
            return [read(paths)]
    return downloads
