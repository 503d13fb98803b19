"""A class's work on one lesson, and an errand run on all of it."""

import json
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import track

from grading.catalog import load_lessons
from grading.classroom.raw_scores import intake_of
from grading.errors import InputError
from grading.submission.job import Errand, Job
from grading.submission.notebook_file import Cell
from grading.submission.process.pool import Pool, Settings, usable_cores


@dataclass
class Work:
    student: str
    name: str
    job: Job | None


def work_in_paths(paths: Iterable[Path], lesson: str, settings: Settings) -> list[Work]:
    found = []
    with intake_of(paths, load_lessons(settings.exercise_files)) as intake:
        for submission in intake.submissions:
            grade, job = submission.grade, None
            for file in submission.files[:1]:
                cells = [Cell(cell.kind, cell.source) for cell in file.cells()]
                files = {path: f.content() for path, f in file.companions.items() if f.content}
                job = Job(lesson, cells, settings.limits, settings.seed, files, file.place)
            if grade.lesson == lesson:
                found.append(Work(grade.student, grade.name, job))
    return found


def work_in_course(folder: Path, lesson: str) -> tuple[list[Work], Settings]:
    raise InputError("Questions on each student's own code are not available yet.")


def run_errands(
    works: list[Work], errand_for: Callable[[Work], Errand], shape: Any, settings: Settings
) -> dict[str, Any]:
    """By student, what the errand found. What is empty, or has another `shape`, is left out."""
    console = Console(stderr=True, highlight=False, markup=False)
    lessons = load_lessons(settings.exercise_files)
    with ThreadPoolExecutor(usable_cores()) as threads, Pool(lessons, settings) as pool:

        def visit(work: Work) -> object:
            found = work.job and pool.run_errand(work.job, errand_for(work)).found
            try:
                # Half of a surrogate pair could not be written to any file.
                plain = json.dumps(found, ensure_ascii=False).encode(errors="replace")
                return msgspec.json.decode(plain, type=shape)
            except msgspec.DecodeError:
                return None

        results = track(
            threads.map(visit, works),
            "Running the students' code",
            len(works),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        found = {work.student: result for result, work in zip(results, works, strict=True)}
    if pool.not_enforced:
        console.print(f"Not enforced on this system: {'; '.join(pool.not_enforced)}.")
    return {student: result for student, result in found.items() if result}
