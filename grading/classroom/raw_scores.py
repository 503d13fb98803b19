"""One grading run: intake, then the runner, then plain results."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from cardlib.learn import find_lessons
from grading.catalog import load_lessons
from grading.checking.declarations import Lesson
from grading.classroom.download.found import Found
from grading.classroom.download.walk import IntakeLimits
from grading.classroom.intake.attempts import Submission
from grading.classroom.intake.collect import Intake, collect
from grading.errors import InputError, unknown
from grading.results import Grade, Run, add_up
from grading.submission.edition import edition_of
from grading.submission.job import Outcome
from grading.submission.process.pool import Pool, Settings
from grading.submission.process.sandbox import readable_folders
from grading.submission.written import written_answers


def points_of(lesson: Lesson) -> dict[str, float]:
    """What each exercise of a lesson is worth."""
    return {
        id: add_up(check.points for check in exercise.checks)
        for id, exercise in lesson.exercises.items()
    }


def grade_paths(
    paths: Iterable[Path],
    settings: Settings,
    *,
    lessons: Mapping[str, Lesson] | None = None,
    forced_lesson: str | None = None,
    workers: int = 1,
    cache_folder: Path | None = None,
    intake_limits: IntakeLimits | None = None,
    ignore: Collection[Path] = (),
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Run:
    """Grade every submission in `paths`. Scores are raw: no roster or policy is applied."""
    paths = list(paths)
    lessons = lessons or load_lessons(settings.exercise_files)
    if forced_lesson is not None and forced_lesson not in lessons:
        raise InputError(unknown("lesson", forced_lesson, lessons))
    collecting = intake_of(
        paths,
        lessons,
        forced_lesson=forced_lesson,
        limits=intake_limits or IntakeLimits(),
        ignore=[*ignore, *settings.exercise_files],
    )
    grades: list[Grade] = []
    with ThreadPoolExecutor(workers) as threads, Pool(lessons, settings, cache_folder) as pool:
        pool.start_early()
        with collecting as intake:
            on_progress(0, len(intake.submissions))
            for grade in threads.map(
                lambda each: grade_submission(each, lessons, pool), intake.submissions
            ):
                grades.append(grade)
                on_progress(len(grades), len(intake.submissions))

    notices = intake.notices + pool.notices
    notices += gaps_in_containment(pool, [*paths, *ignore, *settings.exercise_files])
    titles = {grade.lesson: lessons[grade.lesson].title for grade in grades if grade.lesson}
    return Run(grades, titles, settings.seed, notices)


def intake_of(
    paths: Iterable[Path], lessons: Mapping[str, Lesson], **options: Any
) -> AbstractContextManager[Intake]:
    """`collect`, for these lessons."""
    asked_for = {
        name: {
            each.file.path if each.file else each.answer
            for each in lesson.in_notebook.values()
            if sum(points_of(lesson).values())
        }
        for name, lesson in lessons.items()
    }
    return collect(paths, asked_for, starters=find_lessons(), **options)


def gaps_in_containment(pool: Pool, private: Iterable[Path]) -> Iterator[str]:
    if pool.not_enforced:
        yield f"Not enforced on this system: {'; '.join(pool.not_enforced)}."
    for path in private:
        if any(path.resolve().is_relative_to(folder) for folder in readable_folders()):
            yield (
                f"`{path}` is inside Python's own folders, where students' code is allowed to "
                "read it."
            )


def _grade_file(file: Found, lesson: str, pool: Pool) -> Outcome:
    files = {path: each.content() for path, each in file.companions.items() if each.content}
    return pool.grade(lesson, file.cells(), files, file.place)


def grade_submission(submission: Submission, lessons: Mapping[str, Lesson], pool: Pool) -> Grade:
    grade, lesson = submission.grade, lessons.get(submission.grade.lesson)
    grade.max_score = add_up(points_of(lesson).values()) if lesson else 0
    if lesson is None or not submission.files:
        return grade

    outcomes = [(_grade_file(file, lesson.name, pool), file) for file in submission.files]
    outcome, file = max(outcomes, key=lambda pair: pair[0].score)
    if len(outcomes) > 1:
        scores = ", ".join(f"`{each.path}` {result.score:g}" for result, each in outcomes)
        grade.staff_notes.append(f"The best of these counts: {scores}.")
    if outcome.needs_review:
        grade.status = "review"
    cells = file.cells()
    grade.edition = edition_of(lesson, cells)
    grade.written = written_answers(lesson.questions, cells)
    grade.score, grade.exercises = outcome.score, outcome.exercises
    grade.notes += outcome.notes
    grade.file, grade.submitted_at = file.path, file.owner.submitted_at
    return grade
