"""Imports a student's files as a new Python would, with no subprocess, so browsers can too.

Nothing stays in `sys.modules` and nothing is read from `__pycache__`, so no module is ever stale.
"""

import builtins
import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from cardlib.loop_guard import treat_as_library
from grading.results import SourceLine

GIVEN_MODULES = sys.stdlib_module_names | {"pytest"}
_FINISHED = "<a finished file>"
_ONLY_IN_A_NOTEBOOK = ("display", "get_ipython")
treat_as_library(_FINISHED)


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


@dataclass(frozen=True, eq=False)
class Files:
    """The text of each module, by its name. One in `finished` stands in for the student's."""

    folder: Path
    texts: Mapping[str, str]
    finished: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Self:
        paths = [path for path in sorted(folder.glob("*.py")) if path.is_file()]
        return cls(folder, {path.stem: read_text(path) for path in paths})

    def line(self, module: str, number: int) -> SourceLine:
        lines = self.texts[module].split("\n")
        return SourceLine(number, lines[min(number, len(lines)) - 1].strip(), file=f"{module}.py")


class Modules:
    """One run of Python in the student's folder. It has their files, Python's own and pytest."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.loaded: dict[str, ModuleType] = {}
        # For each module that printed or asked as it was imported, the first line that did.
        self.noisy_at: dict[str, int] = {}
        self._running: list[ModuleType] = []
        self._builtins = {
            **{key: each for key, each in vars(builtins).items() if key not in _ONLY_IN_A_NOTEBOOK},
            **{name: self._forwarding(name) for name in ("input", "print", "open")},
            **{"__import__": self._import, "exit": sys.exit, "quit": sys.exit},
        }

    def load(self, name: str) -> ModuleType:
        """What `import name` gives. If that fails, `loaded` keeps what was defined by then."""
        if name not in self.loaded:
            module = self.loaded[name] = ModuleType(name)
            if name in self.files.finished:
                self._fill_with_finished(module)
            else:
                self._execute(module, name)
        return self.loaded[name]

    def run(self, name: str) -> None:
        """Do what `python name.py` does."""
        arguments, sys.argv = sys.argv, [f"{name}.py"]
        try:
            self._execute(ModuleType("__main__"), name)
        except SystemExit as ending:
            if ending.code:
                raise
        finally:
            sys.argv = arguments

    def _execute(self, module: ModuleType, name: str) -> None:
        text, path = self.files.texts[name], str(self.files.folder / f"{name}.py")
        linecache.cache[path] = (len(text), None, [f"{line}\n" for line in text.split("\n")], path)
        self._fill(module, text, path)

    def _fill_with_finished(self, module: ModuleType) -> None:
        name = module.__name__
        self._fill(module, self.files.finished[name], _FINISHED)

        def own_addition(wanted: str) -> object:
            if wanted.startswith("__") or name not in self.files.texts:
                raise AttributeError(wanted)
            self._execute(own := ModuleType(name), name)
            return getattr(own, wanted)

        vars(module)["__getattr__"] = own_addition

    def _fill(self, module: ModuleType, code: str, path: str) -> None:
        name = module.__name__
        vars(module).update(__file__=path, __builtins__=self._builtins)
        sys.modules.setdefault(name, module)  # `dataclass` looks for it there
        self._running.append(module)
        try:
            exec(compile(code, path, "exec", dont_inherit=True), vars(module))
        finally:
            self._running.pop()
            if sys.modules.get(name) is module:
                del sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level:
            raise ImportError("attempted relative import with no known parent package")
        if name in self.files.texts or name in self.files.finished:
            return self.load(name)
        if name.partition(".")[0] not in GIVEN_MODULES:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _forwarding(self, name: str) -> Callable[..., object]:
        """A check replaces these three while it runs, which may be long after the import."""

        def call(*arguments: object, **options: object) -> object:
            if self._running and name != "open":
                self._note_noise(self._running[-1])
            return getattr(builtins, name)(*arguments, **options)

        return call

    def _note_noise(self, module: ModuleType) -> None:
        for frame, number in traceback.walk_stack(inspect.currentframe()):
            if frame.f_globals is vars(module) and frame.f_code.co_name == "<module>":
                self.noisy_at.setdefault(module.__name__, number)
