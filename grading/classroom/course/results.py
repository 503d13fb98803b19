"""Grades the stored attempts that today's checks have not yet graded."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future
from functools import partial

from grading.checking.declarations import Lesson
from grading.classroom.course.attempts import Handed, KeptFile
from grading.classroom.course.store import Store, digest, dumped, loaded
from grading.classroom.download.found import Found, Owner
from grading.classroom.intake.attempts import Submission
from grading.classroom.raw_scores import grade_submission
from grading.classroom.reports.tables import as_results_json
from grading.results import Grade
from grading.submission.notebook_file import read_cells
from grading.submission.process.pool import Pool

_AT_ONCE = 32  # attempts in memory, and results in one commit


def grade_outdated(
    store: Store,
    lessons: Mapping[str, Lesson],
    pool: Pool,
    threads: Executor,
    checks: str,
    on_progress: Callable[[int, int], None],
    *,
    retry: bool,
) -> None:
    """With `retry`, also grade again what needed a review: the cause may have been this machine."""
    rows = store.rows(
        "SELECT id FROM attempts LEFT JOIN results ON attempt = id WHERE checks IS NOT ?"
        " OR (? AND json_extract(results.record, '$.status') = 'review')",
        checks,
        retry,
    )

    def graded() -> Iterator[tuple[int, Grade]]:
        waiting: deque[tuple[int, Future[Grade]]] = deque()
        for number, (id,) in enumerate(rows, 1):
            waiting.append((id, threads.submit(grade_submission, _read(store, id), lessons, pool)))
            while waiting and (len(waiting) >= _AT_ONCE or number == len(rows)):
                done, future = waiting.popleft()
                yield done, future.result()

    finished: list[tuple[int, Grade]] = []
    on_progress(0, len(rows))
    for count, result in enumerate(graded(), 1):
        finished.append(result)
        if len(finished) == _AT_ONCE or count == len(rows):
            with store.transaction():
                while finished:
                    _keep(store, *finished.pop(), checks)
        on_progress(count, len(rows))


def _keep(store: Store, attempt: int, grade: Grade, checks: str) -> None:
    exercises, grade.exercises = as_results_json(grade.exercises), []
    store.run("REPLACE INTO exercises VALUES (?, ?)", attempt, exercises)
    sql = "REPLACE INTO results VALUES (?, ?, ?, ?)"
    store.run(sql, attempt, checks, digest(grade, exercises), dumped(grade))


def _read(store: Store, attempt: int) -> Submission:
    handed = loaded(store.value("SELECT record FROM attempts WHERE id = ?", attempt), Handed)
    return Submission(handed.grade, [_found(store, file) for file in handed.files], handed.home)


def _found(store: Store, file: KeptFile) -> Found:
    name = ".py" if file.is_script else file.path
    cells = read_cells(store.content(file.sha256), name).copy
    found = Found(tuple(file.path.split("/")), "notebook", edition=file.edition, cells=cells)
    found.owner, found.place = Owner(submitted_at=file.submitted_at), file.place
    for path, sha256 in file.companions.items():
        found.companions[path] = Found((), "other", content=partial(bytes, store.content(sha256)))
    return found
