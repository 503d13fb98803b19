"""What `cardgrade run` and `merge` do: add to a course, grade what is new, and write its files.

`--out` is a course too. It uses only what one command names, and keeps only its decisions.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grading.catalog import load_lessons
from grading.checking.declarations import Lesson
from grading.classroom import terminal
from grading.classroom.course import adding, scoring
from grading.classroom.course.course import Course, course_in, policy_in
from grading.classroom.course.opening import opened
from grading.classroom.course.store import FILE_NAME, Store
from grading.classroom.download.walk import IntakeLimits
from grading.classroom.facts import Attempt, Roster, Setup
from grading.classroom.garbage import uncollected
from grading.classroom.grade.gradebook import which_were_set
from grading.classroom.policy.entries import check_policy
from grading.classroom.roster.columns import column_of
from grading.classroom.writing import write_atomically
from grading.errors import InputError, unknown
from grading.submission.job import Limits
from grading.submission.process.pool import Pool, Settings, usable_cores

_OPTIONS_FILE = ".cardgrade-options.json"
# Freeing a large course takes 0.1 s. A list that holds itself is not freed as Python ends.
_LATEST: list[object] = []


@dataclass
class Command:
    folder: Path
    remembers: bool  # it is --course, and not --out
    paths: list[Path] = field(default_factory=list)
    copies: list[Path] = field(default_factory=list)  # to merge
    settings: Settings = field(default_factory=Settings)
    options: dict[str, int | float] = field(default_factory=dict)  # the seed and limits, if typed
    intake_limits: IntakeLimits = field(default_factory=IntakeLimits)
    lessons: list[str] = field(default_factory=list)
    rosters: list[Path] = field(default_factory=list)
    column: str | None = None
    policy: Path | None = None
    encoding: str | None = None
    workers: int | None = None
    withdraws: bool = False  # its paths and lessons were given by mistake

    def carry_out(self) -> None:
        self._refuse_clashes()
        console = terminal.QuietWhenUnread(highlight=False, markup=False, emoji=False)
        if not console.is_terminal:  # a log has no edge to cut names and causes at
            console.width = 200
        waiting = partial(console.print, "Another command is using this folder. Waiting for it…")
        with self._store() as store, store.turn(waiting):
            setup = self._setup(store)
            settings = scoring.settings_of(store, setup, self.settings)
            lessons = load_lessons(settings.exercise_files)
            with Pool(lessons, settings) as pool, terminal.progress(console) as on_progress:
                pool.start_early()
                with store.transaction():  # if anything is refused, nothing is kept
                    downloads, added = self._add(store, setup, lessons)
                with uncollected():
                    facts = store.facts(with_ungraded=True)
                checks = scoring.digest_of_checks(settings)
                due = scoring.outdated(store, facts.attempts, lessons, checks)
                given, workers = [*self.paths, *self._own_files], self.workers or usable_cores()
                with _holding_changes(store, due, added), ThreadPoolExecutor(1) as meanwhile:
                    meanwhile.submit(_load_templates)
                    notices = scoring.score(
                        store, due, lessons, pool, settings, workers, given, on_progress
                    )
            store.add_results_to(facts, {attempt.job for attempt in due})
            setup = facts.setup
            setup.grading_notices = notices if due else setup.grading_notices
            if self.column:
                self._give_column(setup, course_in(store, facts), downloads, self.column)
            with uncollected():
                course = course_in(store, facts)
                _ = course.rows
            setup.homes += course.gradebook.new_homes()
            store.keep_setup(setup)
            from grading.classroom.publish.files import publish

            # --out forgets the last command's work, so the files that it replaces are kept.
            published = publish(store, course, keep_all=not self.remembers)
            if not self.remembers:
                record = {"format_version": 1, "options": self._typed_options()}
                write_atomically(self.folder / _OPTIONS_FILE, json.dumps(record).encode())
            _LATEST[:] = _LATEST, published
            is_adding = self.paths and not self.withdraws
            terminal.print_summary(published, added if is_adding else None, console, self.withdraws)

    def _give_column(self, setup: Setup, course: Course, downloads: list[str], column: str) -> None:
        found = [course.assignments.lessons[id] for id in downloads] or [tuple(course.counted[-1:])]
        if not self.lessons and len(several := max(found, key=len)) > 1:
            setup.notices.append(which_were_set(f"`{column}`", several))
        else:
            names = self.lessons or [lesson for own in found for lesson in own]
            setup.columns |= dict.fromkeys(names, column)

    @property
    def _own_files(self) -> list[Path]:
        given = (self.folder, *self.rosters, *self.settings.exercise_files, self.policy)
        return list(filter(None, given))

    @contextmanager
    def _store(self) -> Iterator[Store]:
        """A first command that is refused leaves nothing behind."""
        is_start = bool(self.paths or self.rosters or self.policy)
        is_new, is_empty = not self.folder.exists(), False
        try:
            with opened(self.folder, create=is_start) as store:
                try:
                    yield store
                except InputError:
                    is_empty = store.is_empty
                    raise
        finally:
            for name in (FILE_NAME, ".lock") if is_empty else ():
                (self.folder / name).unlink(missing_ok=True)
            if is_empty and is_new and not any(self.folder.iterdir()):
                self.folder.rmdir()

    def _setup(self, store: Store) -> Setup:
        setup = store.setup()
        if not store.is_empty and self.remembers != (setup.only is None) and not self.copies:
            raise InputError(
                f"{self.folder} holds the results of --out. Give --course a new folder."
                if self.remembers
                else f"{self.folder} holds a course. To add to it, use --course and not --out."
            )
        if not self.remembers:
            setup = Setup(setup.id, only=[], grading_notices=setup.grading_notices)
        setup.options |= self.options
        setup.notices = [] if self.remembers else self._dropped_options()
        return setup

    def _add(
        self, store: Store, setup: Setup, lessons: Mapping[str, Lesson]
    ) -> tuple[list[str], list[str]]:
        """Give the ids of this command's downloads, and of the attempts that are new."""
        for name in (name for name in self.lessons if name not in lessons):
            raise InputError(unknown("lesson", name, lessons))
        if self.lessons and sorted(self.lessons) not in setup.named:
            if self.withdraws:
                raise InputError(f"No command has named {' and '.join(self.lessons)} by itself.")
            setup.named = sorted([*setup.named, sorted(self.lessons)])
        rosters = adding.rosters_in(store, self.rosters, self.encoding)
        if self.copies:
            from grading.classroom.course.merging import merge

            setup.notices += merge(store, setup, self.copies)
        self._take_files(store, setup, lessons)
        self._check_column(store, setup, rosters)
        downloads, added = [], []
        if self.paths:
            limits, own = self.intake_limits, self._own_files
            with adding.intake_of(self.paths, lessons, self.lessons, limits, own) as intake:
                added = [] if self.withdraws else adding.add_intake(store, intake)
            downloads = [download.id for download in intake.downloads]
            setup.notices += intake.notices
            if not (self.remembers and set(downloads).isdisjoint(setup.withdrawn)):
                added = [attempt.id for attempt in intake.attempts]
            setup.withdrawn = [id for id in setup.withdrawn if id not in downloads]
            if not self.remembers:
                setup.only = downloads
        if self.withdraws:
            adding.withdraw(store, setup, downloads, sorted(self.lessons))
        adding.add_rosters(store, setup, rosters, downloads)
        setup.notices += [notice for roster in rosters for notice in roster.notices]
        setup.notices += adding.changed_since(store, setup)
        store.keep_setup(setup)
        return downloads, added

    def _take_files(self, store: Store, setup: Setup, lessons: Mapping[str, Lesson]) -> None:
        files = [adding.kept(store, path, "exercise file") for path in self.settings.exercise_files]
        setup.notices += [
            f"`{old.name}` is no longer among the exercise files."
            for old in setup.exercises
            if files and old.name not in [file.name for file in files]
        ]
        setup.exercises = files or setup.exercises
        had, setup.lessons = setup.lessons, {k: scoring.outline_of(v) for k, v in lessons.items()}
        if self.policy:
            setup.policy = adding.kept(store, self.policy, "policy")
        if not (self.policy or self.copies or had != setup.lessons):
            return
        facts, policy = store.facts(with_ungraded=True), policy_in(store, setup)
        used = {attempt.lesson for attempt in facts.attempts} | setup.named_lessons
        for name in sorted(used - {"", *lessons}) if self.remembers else ():
            raise InputError(
                f"The course has work for `{name}`, which none of these exercise files declares. "
                "--exercises replaces all the earlier ones, so name each that you still need."
            )
        if self.policy:
            setup.columns = {k: v for k, v in setup.columns.items() if not policy.of(k).column}
        if self.policy or files:
            course = course_in(store, replace(facts, setup=setup, attempts=[], rosters=[]))
            by_hand = {name: sum(q.worth for q in course.questions(name)) for name in lessons}
            stored = {
                id
                for attempt in facts.attempts
                if attempt.result
                for id in attempt.result.exercises
            }
            check_policy(policy, setup.lessons, by_hand, stored)

    def _check_column(self, store: Store, setup: Setup, rosters: list[Roster]) -> None:
        """--out cannot be told later where the grades go, so it asks before grading."""
        policy = policy_in(store, setup)
        has_columns = any(rules.column for rules in policy.lessons.values())
        for roster in rosters[:1] if self.column or not (self.remembers or has_columns) else ():
            try:
                column_of(roster, self.column)
            except InputError as error:
                raise InputError(f"Cannot use the roster {roster.filename}: {error}") from None
        if self.column and not (rosters or setup.rosters):
            raise InputError("--column names a column of a gradebook, so it needs --roster.")

    def _refuse_clashes(self) -> None:
        option, folder = "--course" if self.remembers else "--out", self.folder.resolve()
        for path in self.paths:
            if not path.exists():
                raise InputError(
                    f"{path} does not exist. Check the spelling and the current folder."
                )
            if path.resolve().is_relative_to(folder):
                raise InputError(
                    f"The results would be written among the submissions in {path}. Give "
                    f"{option} a folder of its own."
                )
        for roster in self.rosters:
            if roster.resolve().parent == folder:
                raise InputError(
                    f"{roster} is in the results folder, where it could be written over. Move "
                    f"it, or give {option} another folder."
                )

    def _typed_options(self) -> list[str]:
        """The options that can change a grade, as they are typed, but for the defaults."""
        given: dict[str, Sequence[object]] = {
            "exercises": [path.name for path in self.settings.exercise_files],
            "policy": [self.policy and self.policy.name],
            "roster": [path.name for path in self.rosters],
            "column": [self.column],
            "encoding": [self.encoding],
            "lesson": self.lessons,
            "seed": [self.settings.seed],
        }
        for name, limit in asdict(self.settings.limits).items():
            if limit != getattr(Limits, name):
                given[name.replace("_", "-")] = [limit]
        return [f"--{name} {value}" for name, values in given.items() for value in values if value]

    def _dropped_options(self) -> list[str]:
        try:
            before = json.loads((self.folder / _OPTIONS_FILE).read_bytes())["options"]
        except (OSError, ValueError, LookupError):
            return []
        if sum(option.startswith("--roster ") for option in before) <= len(self.rosters):
            before = [option for option in before if not option.startswith("--roster ")]  # renamed
        return [
            f"The last run here had `{option}` and this one has not, so grades may differ."
            for option in before
            if option not in self._typed_options()
        ]


def _load_templates() -> None:
    """They take as long to load as several notebooks take to grade, so none waits for them."""
    from grading.classroom.reports.pages import environment

    for name in environment().list_templates():
        environment().get_template(name)


def _holding_changes(
    store: Store, due: Sequence[Attempt], added: Sequence[str]
) -> AbstractContextManager[None]:
    """The first run after an upgrade grades the stored work again."""
    if not any(attempt.result and attempt.result.is_migrated for attempt in due):
        return nullcontext()
    from grading.classroom.course.migration import holding_regraded

    return holding_regraded(store, set(added))
