"""What `cardgrade run` does: grade, apply the roster and the policy, and write the results."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from grading.catalog import load_lessons
from grading.classroom.download.walk import IntakeLimits
from grading.classroom.gradebook import (
    Roster,
    add_details,
    fill_gradebook,
    match_roster,
    read_roster,
)
from grading.classroom.policy import apply_policy, check_policy, read_policy
from grading.classroom.raw_scores import grade_paths, points_of
from grading.classroom.reports import write_reports
from grading.classroom.reports.terminal import QuietWhenUnread, print_summary, progress
from grading.classroom.writing import explaining_errors
from grading.errors import InputError, unknown
from grading.submission.job import Limits
from grading.submission.process.pool import Settings, usable_cores

_OPTIONS_FILE = ".cardgrade-options.json"


@dataclass
class ClassRun:
    paths: list[Path]
    out: Path
    settings: Settings
    intake_limits: IntakeLimits
    lessons: list[str]
    rosters: list[Path]  # the first is filled in
    column: str | None
    policy: Path | None
    encoding: str | None
    workers: int | None

    def carry_out(self) -> None:
        # Whatever can be refused is refused before the slow part.
        self._refuse_clashes()
        lessons = load_lessons(self.settings.exercise_files)
        for name in self.lessons:
            if name not in lessons:
                raise InputError(unknown("lesson", name, lessons))
        roster = self.roster()
        policy = read_policy(self.policy) if self.policy else None
        points = {name: points_of(lesson) for name, lesson in lessons.items()}
        if policy:
            check_policy(policy, points)
        console = QuietWhenUnread(highlight=False)
        with progress(console) as show_progress:

            def on_progress(done: int, total: int) -> None:
                if done == 0:
                    with explaining_errors(self.out):
                        self.out.mkdir(parents=True, exist_ok=True)
                show_progress(done, total)

            run = grade_paths(
                self.paths,
                self.settings,
                lessons=lessons,
                forced_lesson=self.lessons[0] if len(self.lessons) == 1 else None,
                workers=self.workers or usable_cores(),
                cache_folder=self.out / ".cache",
                intake_limits=self.intake_limits,
                ignore=[path for path in (self.out, *self.rosters, self.policy) if path],
                on_progress=on_progress,
            )

        extra_files = {}
        if roster:
            rules = policy.lessons.items() if policy else ()
            worthless = {name for name, each in rules if 0 in (each.weight, each.points)}
            can_count = {*run.lesson_titles, *self.lessons} - worthless
            maximums = {name: sum(points[name].values()) for name in can_count}
            matched = match_roster(roster, run.grades, maximums, self.lessons)
            run.grades = matched.grades
            run.notices += matched.notices
        if policy:
            run.grades, notices = apply_policy(policy, run.grades, points)
            run.notices += notices
        if roster:
            filled = fill_gradebook(roster, replace(matched, grades=run.grades))
            extra_files[filled.filename] = filled.data
            run.notices += filled.notices
        run.notices += self._changed_options()
        record = json.dumps({"format_version": 1, "options": self._options()}).encode()
        earlier = write_reports(run, self.out, {**extra_files, _OPTIONS_FILE: record})
        print_summary(run, console)
        show = partial(console.print, markup=False, emoji=False, soft_wrap=True)
        for name in ("report.html", "grades.csv", "similar.csv", *extra_files, "feedback"):
            show(f"  {self.out / name}")
        if earlier:
            show(f"The results that were here, with any edits of yours, are now in {earlier}")

    def roster(self, to_fill: bool = True) -> Roster | None:
        if not self.rosters:
            return None
        roster = read_roster(self.rosters[0], self.column, self.encoding, to_fill=to_fill)
        for path in self.rosters[1:]:
            add_details(roster, read_roster(path, None, self.encoding, to_fill=False))
        return roster

    def _options(self) -> list[str]:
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
            given[name.replace("_", "-")] = [limit] * (limit != getattr(Limits, name))
        return [f"--{name} {each}" for name, values in given.items() for each in values if each]

    def _changed_options(self) -> list[str]:
        try:
            before = json.loads((self.out / _OPTIONS_FILE).read_bytes())["options"]
        except (OSError, ValueError, LookupError):
            return []
        return [
            f"The last run here had `{option}` and this one has not, so grades may differ."
            for option in before
            if option not in self._options()
        ]

    def _refuse_clashes(self) -> None:
        if self.column and not self.rosters:
            raise InputError("--column names a column of a gradebook, so it needs --roster.")
        if len(self.lessons) > 1 and not self.rosters:
            raise InputError(
                "Several --lesson say what a gradebook adds up, so they need --roster."
            )
        if (self.out / "course.sqlite3").exists():
            raise InputError(
                f"{self.out} holds a course. To add to it, use --course and not --out."
            )
        self.refuse_clashes_of_folders("--out")

    def refuse_clashes_of_folders(self, option: str) -> None:
        out = self.out.resolve()
        for path in self.paths:
            if path.resolve().is_relative_to(out):
                raise InputError(
                    f"The results would be written among the submissions in {path}. Give "
                    f"{option} a folder of its own."
                )
        for roster in self.rosters:
            if roster.resolve().parent == out:
                raise InputError(
                    f"{roster} is in the results folder, where it could be written over. Move "
                    f"it, or give {option} another folder."
                )
