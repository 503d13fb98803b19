"""Grades the saved copy of the notebook that is running, with the real grader."""

import os
import re
import sys
from pathlib import Path

from grading.catalog import files_beside
from grading.checking.declarations import Lesson
from grading.display import View, message_view, progress_view
from grading.notebook.kernel import Kernel
from grading.results import ExerciseResult
from grading.submission.job import Outcome
from grading.submission.notebook_file import Cell, Unreadable, declared_lesson, read_cells
from grading.submission.written import written_answers

_LARGEST_FILE = 100 * 2**20
_RESTART = "To test a clean start, choose Restart Kernel and Run All Cells, and read `check()`."


def fresh_view(
    lesson: Lesson, kernel: Kernel, live: list[ExerciseResult], path: str | None
) -> View:
    if sys.platform == "emscripten":
        return message_view(f"The grader cannot run inside a browser. {_RESTART}", "neutral")
    saved = [Path(path)] if path else saved_copies(lesson, kernel)
    if not saved:
        text = f"This notebook is not saved in a file that I can find. {_RESTART}"
        return message_view(text, "neutral")
    if len(saved) > 1:
        names = ", ".join(f"`{copy.name}`" for copy in saved)
        text = f'This lesson is in {names}. Say which you mean: `check.fresh("{saved[0].name}")`.'
        return message_view(text, "neutral")
    try:
        cells = _cells(saved[0])
    except (OSError, Unreadable) as error:
        return message_view(f"Cannot read `{saved[0]}`. {error}", "warning")

    from grading.submission.process.pool import (  # needs processes, which a browser lacks
        Pool,
        Settings,
    )

    files = files_beside(lesson.name, Path.cwd())
    with Pool({lesson.name: lesson}, Settings(exercise_files=files)) as pool:
        outcome, needed = pool.grade(lesson.name, cells, {}), {}
        # Files that the notebook makes for itself, or can do without, need not be handed in.
        if outcome.lost_points and (used := _files_used(saved[0], cells, lesson)):
            with_files = pool.grade(lesson.name, cells, dict(used))
            if _score(with_files) > _score(outcome) or len(with_files.lacks) < len(outcome.lacks):
                outcome, needed = with_files, used
    notes = [*_differences(live, outcome.exercises), *outcome.notes]
    written = written_answers(lesson.questions, cells)
    notes += [
        f"No written answer was found under: {box.question}" for box in written if not box.text
    ]
    if needed:
        names = ", ".join(f"`{name}`" for name in sorted({path.split("/")[0] for path in needed}))
        notes.append(f"Hand in what your code uses along with the notebook: {names}.")
    return progress_view(f"{saved[0].name}, as saved, from a clean start", outcome.exercises, notes)


def _score(outcome: Outcome) -> float:
    return sum(result.score for result in outcome.exercises)


def _cells(path: Path) -> list[Cell]:
    return read_cells(path.read_bytes(), path.name)


def _files_used(notebook: Path, cells: list[Cell], lesson: Lesson) -> dict[str, bytes]:
    """The files and folders beside the notebook that its code names, or that such a file does."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    unused, used = (
        set(notebook.parent.glob("[!.]*")) - {notebook, notebook.parent / lesson.folder},
        {},
    )
    while named := {path for path in unused if _is_named(path, code)}:
        unused -= named
        for path in (file for top in sorted(named) for file in [top, *top.rglob("[!.]*")]):
            if path.is_file() and path.suffix != ".pyc" and path.stat().st_size < _LARGEST_FILE:
                data = used[path.relative_to(notebook.parent).as_posix()] = path.read_bytes()
                code += data.decode(errors="replace") if path.suffix == ".py" else ""
    return used


def _is_named(path: Path, code: str) -> bool:
    if path.suffix and path.name in code:
        return True
    name = re.escape(path.name.removesuffix(".py"))
    imported = rf"^\s*(from|import) (?!cardlib|grading)([\w, ]*\W)?{name}\b"
    return bool(re.search(rf"""{imported}|['"]{name}[/\\]""", code, re.MULTILINE))


def saved_copies(lesson: Lesson, kernel: Kernel) -> list[Path]:
    # JupyterLab and VS Code tell the kernel its file, though not after it is renamed.
    for told in (kernel.names.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")):
        if isinstance(told, str) and _holds(lesson, Path(Path(told).name)):
            return [Path(Path(told).name)]
    return [path for path in sorted(Path().glob("*.ipynb")) if _holds(lesson, path)]


def _holds(lesson: Lesson, path: Path) -> bool:
    try:
        declared = declared_lesson(_cells(path))
    except (OSError, Unreadable):
        return False
    return declared is not None and declared[0] == lesson.name


def _differences(live: list[ExerciseResult], saved: list[ExerciseResult]) -> list[str]:
    notes = []
    for here, there in zip(live, saved, strict=False):
        if [check.status for check in here.checks] == [check.status for check in there.checks]:
            continue
        if here.code and here.code != there.code:
            notes.append(
                f"The saved `{here.title}` is not the one that you last ran. Run its cell, save "
                "with Ctrl+S (⌘S on a Mac), and try again."
            )
        elif there.score < here.score:
            problems = [check.failure.message for check in there.checks if check.failure]
            notes.append(
                f"`{here.title}` does better here than from a clean start, so it relies on "
                f"something that no saved cell defines. {next(filter(None, problems), '')}".strip()
            )
    return notes
