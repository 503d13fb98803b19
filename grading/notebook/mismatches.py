"""Explains any way in which the code that is checked differs from what the cells say."""

import ast
import time
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from grading.checking.declarations import Exercise, Lesson
from grading.checking.homework import Make
from grading.checking.members import functions_of, names_used
from grading.checking.workspace import names_bound, parse_or_empty
from grading.diagnosis.structure import Layout
from grading.notebook.fresh import saved_copies
from grading.notebook.kernel import Kernel, Run
from grading.results import Diagnosis
from grading.submission.notebook_file import Unreadable, read_cells

_OLDER = "What is checked here is an older version."


class Mismatches:
    """Make one for each call of `check`: it reads the saved notebook at most once."""

    def __init__(self, lesson: Lesson, kernel: Kernel) -> None:
        self._lesson, self._kernel, self._names = lesson, kernel, kernel.names
        self._history = [Run(code, code) for code in kernel.workspace().cells]

    def notes_on(self, exercise: Exercise, said: list[Diagnosis]) -> list[Diagnosis]:
        """`said` is the advice that the exercise has already."""
        known = [*self._names, *(name for run in self._history for name in run.definitions)]
        own = [name for name in dict.fromkeys(known) if fnmatchcase(name, exercise.answer)]
        used = self._relied_on(exercise, own)
        about_cells = [self._about_cell(name, exercise) for name in [*own, *used]]
        notes = [
            next(filter(None, about_cells), None) if own else self._never_defined(exercise),
            self._old_base([*own, *used]),
            self._old_objects(exercise.answer),
            self._leftover_global(exercise.answer, used),
        ]
        workspace = self._kernel.workspace()
        cells = self._kernel.cells_as_run() or workspace.cells
        layout = Layout(exercise, workspace, cells, self._lesson.in_notebook.values())
        return layout.put_before([note for note in notes if note], said)

    def _relied_on(self, exercise: Exercise, own: list[str]) -> list[str]:
        """The notebook's other names that the answer or its checks use, directly or not."""
        found = list(own)
        for check in exercise.checks:
            found += [name for name in check.parameters[1:] if name not in check.cases_for(0)[0]]
        for name in found:  # the list grows as names are found
            value = self._names.get(name)
            used = {base.__name__ for base in value.__mro__} if isinstance(value, type) else set()
            for function in functions_of(value).values():
                if function.__globals__ is self._names:
                    used |= names_used(function.__code__, "LOAD_GLOBAL")
            found += sorted(used.difference(found))
        return [name for name in dict.fromkeys(found) if name in self._names and name not in own]

    def _about_cell(self, name: str, exercise: Exercise) -> Diagnosis | None:
        is_answer = fnmatchcase(name, exercise.answer)
        lead = "" if is_answer else f"This exercise relies on `{name}`. "
        runs = [run for run in self._kernel.runs if name in run.definitions]
        if runs and runs[-1].failed_to_define(name):
            older = f" {_OLDER}" if name in self._names else ""
            return Diagnosis(
                "cell_failed",
                "The answer's cell stopped with an error",
                f"{lead}The cell that defines `{name}` stopped with an error when you last ran it."
                f"{older} Read the last line of that error, fix it, and run the cell again.",
            )
        if runs and self._is_edited_since(runs[-1], name):
            return Diagnosis(
                "cell_edited",
                "The answer's cell was changed and not run",
                f"{lead}You have changed the cell that defines `{name}`, but have not run it since."
                f" {_OLDER} Click that cell, and press Shift+Enter.",
            )
        if is_answer and name in self._names and name in self._lost_names:
            remedy = "Look at the first line of your answer and at the name in it, and run it again"
            if name != exercise.answer:  # one of several tests
                remedy = f"If you meant to rename or remove it, run `del {name}` in a new cell"
            return Diagnosis(
                "cell_gone",
                "No cell defines the answer any more",
                f"No cell defines `{name}` any more, so what is checked here is an older version. "
                f"{remedy}.",
            )
        if name == exercise.answer and name not in self._names:
            return self._never_defined(exercise)
        return None

    def _is_edited_since(self, run: Run, name: str) -> bool:
        """Tell whether the notebook was saved after this run, with other code for this name."""
        if not any(run.began < saved <= time.time() for saved in self._save_times.values()):
            return False  # as it usually is, and then no file is read
        if not (self._path and run.began < self._save_times.get(self._path, 0) <= time.time()):
            return False
        saved = [cell.definitions[name] for cell in self._saved if name in cell.definitions]
        return bool(saved) and _shape(run.definitions[name]) not in map(_shape, saved)

    @cached_property
    def _save_times(self) -> dict[Path, float]:
        with suppress(OSError):
            return {path: path.stat().st_mtime for path in Path().glob("*.ipynb")}
        return {}

    @cached_property
    def _path(self) -> Path | None:
        copies = saved_copies(self._lesson, self._kernel)
        return copies[0] if len(copies) == 1 else None

    @cached_property
    def _saved(self) -> list[Run]:
        """The saved code cells, if it is known which file this notebook is."""
        with suppress(OSError, Unreadable):
            cells = read_cells(self._path.read_bytes(), self._path.name) if self._path else []
            return [self._kernel.read(cell.source) for cell in cells if cell.kind == "code"]
        return []

    def _never_defined(self, exercise: Exercise) -> Diagnosis | None:
        name = exercise.answer
        if isinstance(exercise, Make) and not any(name in run.definitions for run in self._saved):
            return None  # its cell starts empty, so it may well have run
        what = "your tests" if name.endswith("*") else f"`{name}`"
        return Diagnosis(
            "cell_not_run",
            "The answer's cell has not been run",
            f"Python has not met {what} yet. Click the cell with that code and press "
            "Shift+Enter, then check again. After a restart, every cell needs running again.",
        )

    def _old_base(self, names: list[str]) -> Diagnosis | None:
        for kind in map(self._names.get, names):
            for base in kind.__mro__[1:] if isinstance(kind, type) else ():
                if self._kernel.is_outdated(base):
                    child = getattr(kind, "__name__", "")
                    return Diagnosis(
                        "stale_subclass",
                        "A subclass extends an older version of its parent",
                        f"You ran the `{base.__name__}` cell again after `{child}`, so "
                        f"`{child}` still extends the old one. Run its cell again too.",
                    )
        return None

    def _old_objects(self, name: str) -> Diagnosis | None:
        # What a lesson's own `if check.ready(...):` made is made again each time that runs.
        remade = set(_assigned([run for run in self._history if "check.ready(" in run.code]))
        for variable, value in self._names.items():
            is_old = type(value).__name__ == name and self._kernel.is_outdated(type(value))
            if is_old and not variable.startswith("_") and variable not in remade:
                return Diagnosis(
                    "stale_object",
                    "An object was made before its class was changed",
                    f"`{variable}` was made before you last ran the `{name}` cell, so it still "
                    f"behaves the old way. Run the line that makes `{variable}` again. The checks "
                    "make new objects.",
                )
        return None

    def _leftover_global(self, name: str, used: list[str]) -> Diagnosis | None:
        for leftover in sorted(self._lost_names.intersection(used)):
            return Diagnosis(
                "leftover_global",
                "The code relies on a variable that no cell defines",
                f"`{name}` uses `{leftover}`, which came from code that you have since changed "
                "or deleted. It works for now, but not after a restart or in the grader. "
                f"Define `{leftover}` again, or stop using it.",
            )
        return None

    @cached_property
    def _lost_names(self) -> set[str]:
        """The names that some cell once assigned, and none does now."""
        runs = self._kernel.runs
        return set(_assigned(self._history)).difference(_assigned(runs)) if runs else set()


def _shape(definition: ast.stmt | None) -> str:
    """Code without its comments and spacing."""
    return ast.dump(definition) if definition else ""


def _assigned(runs: list[Run]) -> Iterator[str]:
    """The global names that these cells assign, or look as if they would."""
    for run in runs:
        yield from run.definitions
        yield from names_bound(parse_or_empty(run.code).body)
