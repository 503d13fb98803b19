"""`%%savefile`: a cell that is saved as a file of the student's program.

Text goes one way, from cell to file, and never over work that the cell lacks. The file's first
line takes the place of the cell's, so both number their lines alike, and holds a digest of the
rest, which tells whether the file has been edited since.
"""

import hashlib
import importlib
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from grading.checking.declarations import Lesson
from grading.checking.files.modules import Files, read_text

# Why a file was left as it is. With "both", the cell too has changed since it was last saved.
WhyKept = Literal["", "edited", "ahead", "both"]

_STAMP = re.compile(r"^# Saved from the notebook \((\w+)\)\..*\n", re.MULTILINE)
_DOTS = "...  # replace the dots"


@dataclass
class Saved:
    path: Path
    why_kept: WhyKept
    was_imported: bool


def is_edited(text: str) -> bool:
    """Tell whether a file holds something other than what a cell saved in it."""
    return _stamp_of(text) != _digest(without_stamp(text))


def without_stamp(text: str) -> str:
    return _STAMP.sub("", text, count=1)


def not_in_cells(folder: str, texts: Mapping[str, str], cells: list[str]) -> dict[str, str]:
    """Those of a folder's modules that none of these cells would save as they are."""
    saved = {
        (module_named(first.removeprefix("%%savefile"), folder), _digest(rest))
        for first, _, rest in (cell.lstrip().partition("\n") for cell in cells)
        if first.startswith("%%savefile ")
    }
    return {
        module: text
        for module, text in texts.items()
        if text.strip() and (module, _digest(without_stamp(text))) not in saved
    }


def module_named(path: str, folder: str) -> str:
    """The `game` of `my_program/game.py`. It is empty for a file that is no module there."""
    found = re.fullmatch(rf"{re.escape(folder)}[/\\]([^\W\d]\w{{0,99}})\.py", path.strip())
    return found[1] if found else ""


def save(path: Path, cell: str, starters: list[str]) -> WhyKept:
    text = read_text(path) if path.is_file() else ""
    body = without_stamp(text)
    if body.strip() and _digest(body) != _digest(cell):
        if _stamp_of(text) == _digest(cell):
            return "edited"
        if cell.count(_DOTS) > body.count(_DOTS) or _digest(cell) in map(_digest, starters):
            return "ahead"  # as when a clean copy of the lesson meets finished files
        if is_edited(text):
            return "both"
    write_module(path, f"# Saved from the notebook ({_digest(cell)}).\n{cell}")
    return ""


def write_module(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    # Without settings of its own, pytest in a terminal takes those of any folder above.
    if not (settings := path.with_name(".pytest.ini")).exists():
        settings.write_text("[pytest]\n", encoding="utf-8")
    if not path.is_file() or read_text(path) != text:  # or an open editor reports a change
        path.write_text(text, encoding="utf-8")


def _stamp_of(text: str) -> str:
    return found[1] if (found := _STAMP.search(text)) else ""


def _digest(text: str) -> str:
    """An editor may change the spaces at the ends of lines by itself."""
    lines = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    return hashlib.sha256(lines.encode(errors="replace")).hexdigest()[:8]


def _not_first(line: str) -> None:
    """IPython reads `%%savefile` on any later line as a line magic called `%savefile`."""
    raise ValueError(
        "Nothing was saved, so the check still sees the old file. %%savefile must be the first "
        "line of the cell. Move what is above it to below it, and run the cell again."
    )


class SaveFile:
    """The magic, in one shell. `report` hears of each cell that it saves."""

    def __init__(self, shell: Any, lesson: Lesson, report: Callable[[Saved], None]) -> None:
        self._starters = [task.starter for task in lesson.in_notebook.values() if task.starter]
        self._name, self._report = lesson.folder, report
        self._folder = Path(lesson.folder).absolute()
        self._seen = Files.read(self._folder)
        if str(self._folder) not in sys.path:
            sys.path.insert(0, str(self._folder))
        shell.register_magic_function(self._savefile, "cell", "savefile")
        shell.register_magic_function(_not_first, "line", "%savefile")
        shell.events.register("pre_run_cell", self._forget_old_modules)

    def _savefile(self, line: str, cell: str) -> None:
        """Save the rest of this cell as a file of your program."""
        module = module_named(line, self._name)
        if not module:
            raise ValueError(
                f"Nothing was saved. The first line must look like %%savefile {self._name}/name.py"
                ", with only letters, digits and _ in the name."
            )
        if module in sys.stdlib_module_names:
            raise ValueError(f"Nothing was saved. Python has its own {module}: use another name.")
        path = self._folder / f"{module}.py"
        why_kept = save(path, cell, self._starters)
        self._report(Saved(path, why_kept, was_imported=module in self._forget_old_modules()))

    def _forget_old_modules(self, *event: object) -> list[str]:
        """Once any file has changed, the next `import` runs it and those that use it again."""
        before, self._seen = self._seen, Files.read(self._folder)
        if before.texts == self._seen.texts:
            return []
        for compiled in self._folder.glob("__pycache__/*.pyc"):  # its time is only to the second
            compiled.unlink(missing_ok=True)
        sys.path_importer_cache.pop(str(self._folder), None)
        importlib.invalidate_caches()
        imported = [
            name
            for name in {*before.texts, *self._seen.texts}
            if getattr(sys.modules.get(name), "__file__", "") == str(self._folder / f"{name}.py")
        ]
        for name in imported:
            del sys.modules[name]
        return imported
