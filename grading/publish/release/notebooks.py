"""Releases solution notebooks, but only if each scores full marks and its starter scores none."""

import hashlib
import json
from pathlib import Path
from typing import Any

from grading.catalog import (
    adjusts,
    built_in_names,
    declarations,
    exercise_file,
    files_beside,
    load_lessons,
)
from grading.checking.declarations import Lesson, PrivateChecks
from grading.classroom.writing import write_atomically
from grading.errors import InputError, unknown
from grading.families import families_of
from grading.publish.release.author_errors import problems_with
from grading.publish.release.starter import student_notebook
from grading.submission.encoding import decode
from grading.submission.notebook_file import Cell, Unreadable, declared_lesson, read_cells
from grading.submission.process.pool import Pool, Settings

FORMAT_VERSION = 1


def publish(solutions: Path, out: Path, exercise_files: list[Path]) -> list[Path]:
    """Write a starter for each solution, and give the files written. On any fault, write none."""
    paths = sorted(solutions.glob("[!.]*.ipynb")) if solutions.is_dir() else [solutions]
    if not paths or not paths[0].is_file():
        raise InputError(f"There is no solution notebook at {solutions}.")
    if out.resolve() == paths[0].parent.resolve():
        raise InputError(f"--out {out} would write over the solutions. Choose another folder.")
    notebooks = {path: _read(path) for path in paths}
    names = {path: _lesson_name(path, cells) for path, (_, cells) in notebooks.items()}
    own = _own_exercise_files(names, exercise_files)
    files = list({path.resolve(): path for path in [*own.values(), *exercise_files]}.values())
    lessons = load_lessons(files)
    for name, path in own.items():
        for family in families_of(name, [path]):
            family.question(seed=0)  # a fault here must not wait for a student to find it

    releases = {exercise_file(name, out): path.read_bytes() for name, path in own.items()}
    problems = [
        f"{path} would still adjust {name} for students. Pass it with --exercises, or delete it."
        for name in sorted(set(names.values()) - set(own))
        for path in files_beside(name, out)
    ]
    with Pool(lessons, Settings(exercise_files=files)) as pool:
        for path, (notebook, cells) in notebooks.items():
            lesson = lessons[names[path]]
            data = starter_file(notebook, path.name, lesson)
            starter = read_cells(data, path.name)
            found = problems_with(lesson, cells, starter, pool)
            problems += [f"{path.name}: {problem}" for problem in found]
            releases[out / path.name] = data
            if _holds_work(out / path.name):
                problems.append(
                    f"{out / path.name} has changed since it was released, and may hold someone's "
                    "work. Move it away, or choose another --out."
                )
    if problems:
        raise InputError("Nothing was released.\n" + "\n".join(f"- {text}" for text in problems))
    for target, data in releases.items():
        write_atomically(target, data)
    return list(releases)


def starter_file(solution: dict[str, Any], name: str, lesson: Lesson) -> bytes:
    starters = {task.answer: task.starter for task in lesson.in_notebook.values() if task.starter}
    notebook = student_notebook(solution, name, starters)
    notebook["metadata"]["cardlib"] = {"format": FORMAT_VERSION, "released": _digest(notebook)}
    exercises = lesson.exercises.items()
    if ids := [id for id, exercise in exercises if any(check.private for check in exercise.checks)]:
        notebook["metadata"]["cardlib"]["private"] = ids  # so that `check` can say there is more
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _digest(notebook: dict[str, Any]) -> str:
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def _holds_work(target: Path) -> bool:
    if not target.exists():
        return False
    try:
        notebook = json.loads(target.read_bytes())
        return bool(notebook["metadata"]["cardlib"]["released"] != _digest(notebook))
    except (ValueError, LookupError, TypeError):
        return True


def _read(path: Path) -> tuple[dict[str, Any], list[Cell]]:
    data = path.read_bytes()
    try:
        cells = read_cells(data, path.name)
        notebook = json.loads(decode(data))
        if not all({"cell_type", "source"} <= cell.keys() for cell in notebook["cells"]):
            raise KeyError("source")
    except Unreadable as error:
        raise InputError(f"{path.name}: {error}") from None
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path.name} is not a notebook as Jupyter saves one today.") from None
    return notebook, cells


def _lesson_name(path: Path, cells: list[Cell]) -> str:
    declared = declared_lesson(cells)
    if declared is None:
        raise InputError(
            f'{path.name} has no line such as check = lesson("{path.stem}", edition=1), so neither '
            "its checks nor the grader can tell which lesson it is."
        )
    return declared[0]


def _own_exercise_files(names: dict[Path, str], given: list[Path]) -> dict[str, Path]:
    """Find the exercise file that declares or adjusts each lesson. Students get a copy of it."""
    found: dict[str, Path] = {}
    for path, name in names.items():
        beside = exercise_file(name, path.parent)
        for file in [*given, *filter(Path.is_file, files_beside(name, path.parent))]:
            declared = declarations(file)
            declares = any(isinstance(item, Lesson) and item.name == name for item in declared)
            if not declares and not adjusts(file, name):
                continue
            if name in found and found[name].read_bytes() != file.read_bytes():
                raise InputError(
                    f"Both {found[name]} and {file} are about {name}, and students get one file "
                    "for a lesson. Put it all in one."
                )
            if any(isinstance(item, PrivateChecks) for item in declared):
                raise InputError(
                    f"{file.name} goes out to students, but holds private checks. Move them to a "
                    "file of their own, and pass that with --exercises."
                )
            found[name] = file
        if name not in found and name not in built_in_names():
            raise InputError(
                f"{path.name}: {unknown('lesson', name, built_in_names())} For a lesson of your "
                f"own, declare Lesson({name!r}, ...) in {beside}."
            )
    return found
