"""What `cardgrade run` does: grade, apply the roster and the policy, and write the results."""

from dataclasses import dataclass, replace
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grading.catalog import load_lessons
from grading.classroom.download.walk import IntakeLimits
from grading.classroom.gradebook import fill_gradebook, match_roster, read_roster
from grading.classroom.policy import apply_policy, check_policy, read_policy
from grading.classroom.raw_scores import grade_paths, points_of
from grading.classroom.reports import write_reports
from grading.classroom.reports.terminal import print_summary
from grading.classroom.writing import explaining_errors
from grading.errors import InputError
from grading.submission.process.pool import Settings, usable_cores


@dataclass
class ClassRun:
    paths: list[Path]
    out: Path
    settings: Settings
    intake_limits: IntakeLimits
    lesson: str | None
    roster: Path | None
    column: str | None
    policy: Path | None
    encoding: str | None
    workers: int | None

    def carry_out(self) -> None:
        # Whatever can be refused is refused before the slow part.
        self._refuse_clashes()
        lessons = load_lessons(self.settings.exercise_files)
        roster = read_roster(self.roster, self.column, self.encoding) if self.roster else None
        policy = read_policy(self.policy) if self.policy else None
        points = {name: points_of(lesson) for name, lesson in lessons.items()}
        if policy:
            check_policy(policy, points)
        console = Console(highlight=False)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bar:
            task = bar.add_task("Grading", total=None)

            def on_progress(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total)
                if done == 0:
                    with explaining_errors(self.out):
                        self.out.mkdir(parents=True, exist_ok=True)
                if not console.is_terminal and (done % 100 == 0 or done == total):
                    console.print(f"Graded {done} of {total}")

            run = grade_paths(
                self.paths,
                self.settings,
                lessons=lessons,
                forced_lesson=self.lesson,
                workers=self.workers or usable_cores(),
                cache_folder=self.out / ".cache",
                intake_limits=self.intake_limits,
                ignore=[path for path in (self.out, self.roster, self.policy) if path],
                on_progress=on_progress,
            )

        extra_files = {}
        if roster:
            graded = {name: sum(points[name].values()) for name in run.lesson_titles}
            matched = match_roster(roster, run.grades, graded, policy.lessons if policy else ())
            run.grades = matched.grades
            run.notices += matched.notices
        if policy:
            run.grades, notices = apply_policy(policy, run.grades, points)
            run.notices += notices
        if roster:
            filled = fill_gradebook(roster, replace(matched, grades=run.grades))
            extra_files[filled.filename] = filled.data
            run.notices += filled.notices
        write_reports(run, self.out, extra_files)
        print_summary(run, console)
        for name in ("report.html", "grades.csv", *extra_files, "feedback"):
            console.print(f"  {self.out / name}", markup=False, emoji=False, soft_wrap=True)

    def _refuse_clashes(self) -> None:
        if self.column and not self.roster:
            raise InputError("--column names a column of a gradebook, so it needs --roster.")
        out = self.out.resolve()
        for path in self.paths:
            if path.resolve().is_relative_to(out):
                raise InputError(
                    f"The results would be written among the submissions in {path}. Give --out a "
                    "folder of its own."
                )
        if self.roster and self.roster.resolve().parent == out:
            raise InputError(
                f"{self.roster} is in the results folder, where it could be written over. Move "
                "it, or give --out another folder."
            )
