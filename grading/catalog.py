"""Finds lessons: the kit's own, and those in an instructor's exercise files."""

import hashlib
import importlib
import importlib.machinery
import importlib.util
import re
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cardlib.loop_guard import treat_as_library
from grading.checking.adjustments import Adjustment, collecting_adjustments, relying_on, with_checks
from grading.checking.declarations import Exercise, Lesson, PrivateChecks
from grading.checking.homework import Make
from grading.checking.own_family import OwnFamily
from grading.errors import InputError, unknown

_BUILT_IN = Path(__file__).parent / "exercises"
_ADDS_TO_A_LESSON = re.compile(rb"\bgrading\b.*\b(adjust\b|family\()", re.S)
Declared = Lesson | PrivateChecks | Adjustment | OwnFamily


@cache
def built_in_names() -> list[str]:
    return sorted({path.stem.removeprefix("lesson_") for path in _BUILT_IN.glob("lesson_*")})


def exercise_file(name: str, folder: Path) -> Path:
    """Where an instructor's own checks or adjustments sit, beside the lesson's notebook."""
    return folder / f"{name}_checks.py"


def files_beside(name: str, folder: Path) -> list[Path]:
    """The exercise file that a notebook in `folder` uses, if it uses one."""
    path = exercise_file(name, folder)
    if name not in built_in_names():
        return [path]
    # Any other file of this name is left alone: it may be a student's own.
    is_ours = path.is_file() and _ADDS_TO_A_LESSON.search(path.read_bytes())
    return [path] if is_ours else []


def adjusts(path: Path, lesson: str) -> bool:
    return any(
        isinstance(item, Adjustment | OwnFamily) and item.lesson == lesson
        for item in declarations(path)
    )


def puzzle_file(lesson: str, exercise: str) -> Path:
    """Where tools/refresh_lessons.py writes the shuffled lines of a solution."""
    return _BUILT_IN / f"lesson_{lesson}" / f"{exercise}.shuffled.txt"


def fingerprint_file(lesson: str) -> Path:
    """Where tools/refresh_lessons.py writes the digests by which a solution is recognised."""
    return _BUILT_IN / f"lesson_{lesson}" / "solution.fingerprints.txt"


def find_lesson(name: str, folder: Path) -> Lesson:
    """Load the one lesson that a notebook in `folder` names."""
    if name in built_in_names():
        files = files_beside(name, folder)
        declared = [(path, item) for path in files for item in declarations(path)]
        return _adjusted(_built_in(name), declared)
    path = exercise_file(name, folder)
    if not path.is_file():
        raise InputError(
            f"{unknown('lesson', name, built_in_names())} A lesson of an instructor's own needs "
            f"its file {path.name} in the same folder as the notebook."
        )
    for item in declarations(path):
        if isinstance(item, Lesson) and item.name == name:
            return item
    raise InputError(f"{path.name} has no Lesson({name!r}, ...).")


def load_lessons(exercise_files: Iterable[Path] = (), only: str = "") -> dict[str, Lesson]:
    """Load the built-in lessons, with all that these files add and change."""
    lessons = {name: _built_in(name) for name in built_in_names() if only in ("", name)}
    declared = [(path, item) for path in exercise_files for item in declarations(path)]
    lessons = {name: _adjusted(lesson, declared) for name, lesson in lessons.items()}
    for path, item in declared:
        if isinstance(item, Lesson):
            if item.name in lessons:
                raise InputError(f"{path.name}: there is already a lesson called {item.name!r}.")
            lessons[item.name] = item
    for path, item in declared:
        if isinstance(item, PrivateChecks) and only in ("", item.lesson):
            lessons[item.lesson] = _with_private_checks(lessons, item, path)
    return lessons


def declarations(path: Path) -> list[Declared]:
    """Run an exercise file, and give the lessons, private checks, adjustments and families."""
    if not path.is_file():
        raise InputError(f"There is no exercise file at {path}.")
    location = str(path.resolve())
    name = f"_exercises_{hashlib.sha256(location.encode()).hexdigest()[:12]}"
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(name, None))
    module.__file__ = location
    sys.modules[name] = module
    treat_as_library(location)
    try:
        with collecting_adjustments() as adjustments:
            exec(compile(path.read_bytes(), location, "exec"), vars(module))
        found = [item for item in vars(module).values() if isinstance(item, Lesson | PrivateChecks)]
        for item in found:
            for group in item.exercises.values() if isinstance(item, Lesson) else [item]:
                for check in group.checks:
                    check.cases_for(seed=0)  # a fault here must not look like a student's
                    if check.rare:
                        check.on_rare_cases.cases_for(seed=0)
    except Exception as error:
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == location
        ]
        where = f", line {lines[-1]}" if lines else ""
        raise InputError(f"{path.name}{where}: {type(error).__name__}: {error}") from error
    for name in (adjustment.lesson for adjustment in adjustments):
        if name not in built_in_names():
            raise InputError(f"{path.name}: {unknown('built-in lesson', name, built_in_names())}")
    families = [item for item in vars(module).values() if isinstance(item, OwnFamily)]
    known = built_in_names() + [item.name for item in found if isinstance(item, Lesson)]
    for family in families:
        if family.lesson not in known and not exercise_file(family.lesson, path.parent).is_file():
            raise InputError(f"{path.name}: {unknown('lesson', family.lesson, known)}")
    if not (found or adjustments or families):
        raise InputError(
            f"{path.name} is no exercise file: no variable in it holds a Lesson(...) or "
            "private_checks(...), and it does not call adjust(...) or family(...)."
        )
    return [*dict.fromkeys(found), *adjustments, *families]


@cache
def _built_in(name: str) -> Lesson:
    """A lesson is a package, and each `ex*.py` in it is an exercise, in the order of the names."""
    package = f"grading.exercises.lesson_{name}"
    lesson: Lesson = importlib.import_module(package).LESSON
    for path in sorted((_BUILT_IN / f"lesson_{name}").glob("ex[0-9]*.py")):
        declared = vars(importlib.import_module(f"{package}.{path.stem}")).values()
        (exercise,) = [item for item in declared if isinstance(item, Exercise)]
        lesson.add(exercise)
        if isinstance(exercise, Make) and (path := puzzle_file(name, exercise.id)).is_file():
            exercise.add_puzzle(path.read_text(encoding="utf-8"))
    return lesson


def _adjusted(lesson: Lesson, declared: list[tuple[Path, Declared]]) -> Lesson:
    done: dict[str, Adjustment] = {}
    dropped_in: dict[str, Path] = {}
    for path, item in declared:
        if not isinstance(item, Adjustment) or item.lesson != lesson.name:
            continue
        try:
            if item.exercise not in done:
                lesson = item.applied_to(lesson)
            # Release copies one file for several lessons, so the very same call may come again.
            if done.setdefault(item.exercise, item) != item:
                raise InputError(f"{item.exercise!r} is adjusted twice. Say it all in one call.")
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None
        if item.drop:
            dropped_in[item.exercise] = path
    for id, path in dropped_in.items():
        if needy := relying_on(id, lesson):
            raise InputError(
                f"{path.name}: {needy[0]!r} cannot pass without {id!r}, so a student who skipped "
                f"it would lose marks. Drop both, or give {id!r} points=0."
            )
    return lesson


def _with_private_checks(lessons: dict[str, Lesson], extra: PrivateChecks, path: Path) -> Lesson:
    if extra.lesson not in lessons:
        raise InputError(f"{path.name}: {unknown('lesson', extra.lesson, lessons)}")
    try:
        return with_checks(lessons[extra.lesson], extra)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
