"""What a running notebook remembers that its cells no longer say."""

import linecache
import re
import sys
from typing import Any

from grading.checking.members import functions_of, names_used
from grading.checking.workspace import MISSING, Workspace, names_bound, parse_or_empty
from grading.results import Diagnosis


class _CellLog:
    """The code that each cell held when it last ran, for cells that still exist."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.by_id: dict[object, str] = dict(enumerate(shell.user_ns.get("_ih", [])))
        self.failed: set[str] = set()
        shell.events.register("pre_run_cell", self._record)
        shell.events.register("post_run_cell", self._record_ending)

    def _record(self, info: Any) -> None:
        request = getattr(self._shell, "parent_header", None) or {}
        for deleted in request.get("metadata", {}).get("deletedCells") or []:
            self.by_id.pop(deleted, None)
        self.by_id[getattr(info, "cell_id", None) or object()] = info.raw_cell

    def _record_ending(self, result: Any) -> None:
        if result is not None and result.info is not None:
            (self.failed.discard if result.success else self.failed.add)(
                result.info.raw_cell.strip()
            )


_logs: dict[int, _CellLog] = {}  # one for each shell, however often `lesson(...)` runs


class Kernel:
    """The live state of a student's notebook."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        ipython = sys.modules.get("IPython")
        shell = self.shell = ipython.get_ipython() if ipython else None
        self._log = None
        if shell is not None and shell.user_ns is names:
            if id(shell) not in _logs:
                _logs[id(shell)] = _CellLog(shell)
            self._log = _logs[id(shell)]

    def workspace(self) -> Workspace:
        return Workspace(self.names, list(self.names.get("_ih", [])))

    def cells_as_run(self) -> list[str]:
        """The text of each cell when it last ran, without those that were deleted since."""
        return list(self._log.by_id.values()) if self._log else []

    def notes_on(self, name: str, given: bool = True) -> list[Diagnosis]:
        """Explain any way in which this answer differs from what the cells on screen say.

        `given` tells whether the lesson came with a cell that defines it.
        """
        if name.endswith("*"):
            return []
        answer = self.names.get(name, MISSING)
        notes = [
            self._not_defined(name, answer, given),
            self._old_base(answer),
            self._old_objects(name, answer),
            self._leftover_global(name, answer),
        ]
        return [note for note in notes if note]

    def _not_defined(self, name: str, answer: object, given: bool) -> Diagnosis | None:
        definition = re.compile(rf"^(class|def)\s+{name}\b", re.MULTILINE)
        runs = [cell for cell in self.workspace().cells if definition.search(cell)]
        if answer is MISSING and not runs and not given:
            return None
        if answer is MISSING and not runs:
            return Diagnosis(
                "cell_not_run",
                "The answer's cell has not been run",
                f"Python has not met `{name}` yet. Click the cell that defines it and press "
                "Shift+Enter, then check again. After a restart, every cell needs running again.",
            )
        sources = {
            "".join(linecache.getlines(function.__code__.co_filename)).strip()
            for function in functions_of(answer).values()
        }
        if runs and (
            answer is MISSING or (runs[-1].strip() not in sources and self._has_failed(runs[-1]))
        ):
            older = "" if answer is MISSING else " What is checked here is an older version."
            return Diagnosis(
                "cell_failed",
                "The answer's cell stopped with an error",
                f"The cell that defines `{name}` stopped with an error when you last ran it."
                f"{older} Read the last line of that error, fix it, and run the cell again.",
            )
        is_own = getattr(answer, "__module__", None) == "__main__"
        if (
            runs
            and is_own
            and self._log
            and not any(map(definition.search, self._log.by_id.values()))
        ):
            return Diagnosis(
                "cell_gone",
                "No cell defines the answer any more",
                f"No cell defines `{name}` any more, so what is checked here is an older version. "
                "Look at the first line of your answer and at the name in it, and run it again.",
            )
        return None

    def _has_failed(self, cell: str) -> bool:
        return not _compiles(cell) or bool(self._log and cell.strip() in self._log.failed)

    def _old_base(self, answer: object) -> Diagnosis | None:
        if not isinstance(answer, type):
            return None
        for base in answer.__mro__[1:]:
            if self._is_outdated(base):
                return Diagnosis(
                    "stale_subclass",
                    "A subclass extends an older version of its parent",
                    f"You ran the `{base.__name__}` cell again after `{answer.__name__}`, so "
                    f"`{answer.__name__}` still extends the old one. Run its cell again too.",
                )
        return None

    def _old_objects(self, name: str, answer: object) -> Diagnosis | None:
        # What a lesson's own `if check.ready(...):` made is made again each time that runs.
        cells = [cell for cell in self.workspace().cells if "check.ready(" in cell]
        remade = _names_bound(cells)
        old = [
            variable
            for variable, value in self.names.items()
            if not variable.startswith("_")
            and variable not in remade
            and type(value).__name__ == name
            and self._is_outdated(type(value))
        ]
        if not old or not isinstance(answer, type):
            return None
        return Diagnosis(
            "stale_object",
            "An object was made before its class was changed",
            f"`{old[0]}` was made before you last ran the `{name}` cell, so it still behaves the "
            f"old way. Run the line that makes `{old[0]}` again. The checks make new objects.",
        )

    def _is_outdated(self, cls: type) -> bool:
        current = self.names.get(cls.__name__)
        return cls.__module__ == "__main__" and isinstance(current, type) and current is not cls

    def _leftover_global(self, name: str, answer: object) -> Diagnosis | None:
        if self._log is None:
            return None
        used: set[str] = set()
        for function in functions_of(answer).values():
            if function.__globals__ is self.names:
                used |= names_used(function.__code__, "LOAD_GLOBAL")
        defined_by_history = _names_bound(self.workspace().cells)
        still_defined = _names_bound(list(self._log.by_id.values()))
        for leftover in sorted((used & defined_by_history & set(self.names)) - still_defined):
            return Diagnosis(
                "leftover_global",
                "The code relies on a variable that no cell defines",
                f"`{name}` uses `{leftover}`, which came from code that you have since changed "
                "or deleted. It works for now, but not after a restart or in the grader. "
                f"Define `{leftover}` again, or stop using it.",
            )
        return None


def _compiles(cell: str) -> bool:
    return bool(parse_or_empty(cell).body)


def _names_bound(cells: list[str]) -> set[str]:
    """The global names that these cells assign. A cell that cannot be parsed might assign any."""
    names: set[str] = set()
    for cell in cells:
        statements = parse_or_empty(cell).body
        names |= names_bound(statements)
        if not statements and not _is_only_comments(cell):
            names.update(re.findall(r"\w+", cell))
    return names


def _is_only_comments(cell: str) -> bool:
    return all(line.lstrip().startswith("#") for line in cell.splitlines() if line.strip())
