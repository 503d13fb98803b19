"""Runs the checks on the stored attempts that today's checks have not yet seen."""

import hashlib
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from cardlib.learn import find_lessons
from grading.checking.declarations import Lesson
from grading.classroom.course.store import Store
from grading.classroom.facts import Attempt, Outline, Result, Setup, digest
from grading.classroom.grade.question import likeness_of_code, likeness_of_words
from grading.classroom.intake.programs import cells_for_program
from grading.classroom.reports.tables import exercises_json
from grading.results import DESIGN, ExerciseResult, add_up
from grading.submission.edition import edition_of
from grading.submission.job import Job, Limits
from grading.submission.notebook_file import Cell, read_cells
from grading.submission.process.guards import package_folders, readable_folders
from grading.submission.process.package_files import digest_of_kit
from grading.submission.process.pool import Pool, Settings
from grading.submission.records import dumped
from grading.submission.written import headings_in, written_answers

_AT_ONCE = 32  # attempts in memory
_NO_KIND = ("wrong_outcome", "first_difference")  # these say where a fault is, and not what it is

Scored = tuple[Result, bytes, bool]  # with its exercises, and whether another try would agree


def points_of(lesson: Lesson) -> dict[str, float]:
    """What each exercise of a lesson is worth."""
    return {
        id: add_up(check.points for check in exercise.checks)
        for id, exercise in lesson.exercises.items()
    }


def outline_of(lesson: Lesson) -> Outline:
    return Outline(lesson.title, points_of(lesson), dict(lesson.questions))


def settings_of(store: Store, setup: Setup, typed: Settings) -> Settings:
    """The course's own, but for the exercise files that this command names."""
    options: dict[str, Any] = dict(setup.options)
    seed = int(options.pop("seed", 0))
    files = typed.exercise_files or [store.on_disk(file) for file in setup.exercises]
    return Settings(Limits(**options), seed, files, typed.portable)


def digest_of_checks(settings: Settings) -> str:
    """It changes with anything but the job that could change a result."""
    files = [hashlib.sha256(path.read_bytes()).hexdigest() for path in settings.exercise_files]
    # A package that was lacking may be there now.
    packages = [
        ascii(sorted({path.name for path in folder.glob("*")} - {"__pycache__"}))
        for folder in package_folders()
    ]
    limits = [float(limit) for limit in asdict(settings.limits).values()]
    options = settings.portable, settings.seed, limits
    return digest(sys.version, digest_of_kit(), files, packages, options)


def cells_of(store: Store, attempt: Attempt) -> list[Cell]:
    if attempt.form == "program":
        return cells_for_program(attempt.lesson)
    return read_cells(store.content(attempt.file), ".py" if attempt.form == "script" else "")


def job_of(store: Store, attempt: Attempt, settings: Settings) -> Job:
    files = {path: store.content(sha256) for path, sha256 in attempt.companions.items()}
    cells = cells_of(store, attempt)
    return Job(attempt.lesson, cells, settings.limits, settings.seed, files, attempt.place)


def outdated(
    store: Store, attempts: Sequence[Attempt], lessons: Mapping[str, Lesson], checks: str
) -> list[Attempt]:
    """One attempt for each job. A result for an edition that is gone is kept as it is."""
    used = store.checks_by_job()

    def is_due(attempt: Attempt) -> bool:
        if attempt.result and attempt.result.is_migrated:
            return attempt.result.edition == lessons[attempt.lesson].edition
        return bool(attempt.job) and used.get(attempt.job) != checks

    return list({attempt.job: attempt for attempt in attempts if is_due(attempt)}.values())


def score(
    store: Store,
    attempts: Sequence[Attempt],
    lessons: Mapping[str, Lesson],
    pool: Pool,
    settings: Settings,
    workers: int,
    private: Iterable[Path],
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[str]:
    """Give notices for the instructor. Students' code should be unable to read `private`."""
    checks, finished, kept_at = digest_of_checks(settings), [], time.monotonic()

    def scored(threads: ThreadPoolExecutor) -> Iterator[tuple[Attempt, Scored]]:
        waiting: deque[tuple[Attempt, Future[Scored]]] = deque()
        for number, attempt in enumerate(attempts, 1):
            job = job_of(store, attempt, settings)
            waiting.append((attempt, threads.submit(_check, pool, lessons[job.lesson], job)))
            while waiting and (len(waiting) >= max(_AT_ONCE, workers) or number == len(attempts)):
                done, future = waiting.popleft()
                yield done, future.result()

    on_progress(0, len(attempts))
    threads = pool.threads(workers)
    try:
        for count, found in enumerate(scored(threads), 1):
            finished.append(found)
            # A commit is slow, but a run that is stopped should lose little.
            if time.monotonic() > kept_at + 1 or count == len(attempts):
                with store.transaction():
                    for attempt, (result, exercises, is_repeatable) in finished:
                        store.keep_result(
                            attempt.job, checks if is_repeatable else "", result, exercises
                        )
                finished, kept_at = [], time.monotonic()
            on_progress(count, len(attempts))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    notices = pool.notices
    if pool.not_enforced:
        notices.append(f"Not enforced on this system: {'; '.join(pool.not_enforced)}.")
    return notices + [
        f"`{path}` is inside Python's own folders, where students' code is allowed to read it."
        for path in private
        if any(path.resolve().is_relative_to(folder) for folder in readable_folders())
    ]


def _check(pool: Pool, lesson: Lesson, job: Job) -> Scored:
    outcome = pool.grade(job.lesson, job.cells, job.files, job.place)
    written = written_answers(lesson.questions, job.cells, _headings_of(lesson.name))
    answers = {answer.id: answer.text for answer in written}
    result, exercises = result_of(
        outcome.exercises,
        outcome.notes,
        outcome.needs_review,
        edition_of(lesson, job.cells),
        answers,
    )
    return result, exercises, outcome.is_repeatable


@cache
def _headings_of(lesson: str) -> set[str]:
    starters = (path for path in find_lessons() if path.stem == lesson)
    return headings_in(
        cell for path in starters for cell in read_cells(path.read_bytes(), path.name)
    )


def result_of(
    exercises: list[ExerciseResult],
    notes: list[str],
    needs_review: bool,
    edition: int | None,
    answers: dict[str, str],
) -> tuple[Result, bytes]:
    likeness = {id: likeness_of_words(text) for id, text in answers.items()}
    likeness[DESIGN] = likeness_of_code(exercises)
    diagnoses = (diagnosis for exercise in exercises for diagnosis in exercise.diagnoses)
    mistakes = sorted(
        {diagnosis.summary for diagnosis in diagnoses if diagnosis.id not in _NO_KIND}
    )
    scores = {exercise.id: (exercise.score, exercise.max_score) for exercise in exercises}
    result = Result("", scores, notes, needs_review, edition, answers, likeness, mistakes)
    details = exercises_json(exercises)
    result.digest = hashlib.sha256(dumped(result) + details).hexdigest()[:24]
    return result, details
