"""`%%savefile`: a cell that is saved as a file of the student's program.

Unlike `%%writefile`, it never destroys what was typed in an editor, and no old module stays
imported. The file's first line takes the place of the cell's, so both number their lines alike,
and holds a digest of the rest, which tells whether the file has been edited since.
"""

import ast
import hashlib
import importlib
import itertools
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grading.checking.declarations import Lesson
from grading.checking.files.modules import Files, read_text
from grading.checking.workspace import parse_or_empty
from grading.submission.cells.syntax_errors import compiles

_STAMP = re.compile(r"^# Saved from the notebook \((\w+)\)\..*\n", re.MULTILINE)


@dataclass
class Saved:
    path: Path
    newer: str | None = None  # the file's text, if that was kept in place of the cell's
    backup: Path | None = None  # where the file's text went, if the cell's replaced it
    was_imported: bool = False


def is_edited(text: str) -> bool:
    """Tell whether a file holds something other than what a cell saved in it."""
    stamp, body = _split(text)
    return stamp != _digest(body)


def without_stamp(text: str) -> str:
    return _split(text)[1]


def save(path: Path, cell: str, starters: list[str]) -> Saved:
    saved = Saved(path)
    stamp, body = _split(read_text(path)) if path.is_file() else ("", cell)
    if body.strip() and _digest(body) != _digest(cell):
        is_behind = _is_behind(cell, body, starters)
        if stamp == _digest(cell) or (is_behind and not stamp):
            return Saved(path, newer=body)
        if is_behind or stamp != _digest(body):
            names = (path.with_name(f"{path.stem}_kept_{n}.txt") for n in itertools.count(1))
            saved.backup = next(name for name in names if not name.exists())
            path.rename(saved.backup)
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"# Saved from the notebook ({_digest(cell)}).\n{cell}", encoding="utf-8")
    return saved


def _split(text: str) -> tuple[str, str]:
    found = _STAMP.search(text)
    return (found[1], _STAMP.sub("", text, count=1)) if found else ("", text)


def _digest(text: str) -> str:
    """An editor may change the spaces at the ends of lines by itself."""
    lines = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    return hashlib.sha256(lines.encode()).hexdigest()[:8]


def _is_behind(cell: str, body: str, starters: list[str]) -> bool:
    """Tell whether a cell looks as it was handed out, while its file holds work."""
    tree = parse_or_empty(cell)
    if tree.body and ast.dump(tree) in [ast.dump(parse_or_empty(each)) for each in starters]:
        return True
    (written, empty), (written_in_file, _) = _functions(cell), _functions(body)
    return compiles(cell) and written < written_in_file and bool(empty or not written)


def _functions(text: str) -> tuple[set[str], set[str]]:
    """The code of those that are written, and of those that are not."""
    found = [node for node in ast.walk(parse_or_empty(text)) if isinstance(node, ast.FunctionDef)]
    empty = {ast.unparse(each) for each in found if list(map(ast.unparse, each.body)) == ["..."]}
    return set(map(ast.unparse, found)) - empty, empty


def _not_first(line: str) -> None:
    """IPython reads `%%savefile` on any later line as a line magic called `%savefile`."""
    raise ValueError(
        "Nothing was saved, so the check still sees the old file. %%savefile must be the first "
        "line of the cell. Move what is above it to below it, and run the cell again."
    )


class SaveFile:
    """The magic, in one shell. `report` hears of each cell that it saves."""

    def __init__(self, shell: Any, lesson: Lesson, report: Callable[[Saved], None]) -> None:
        self._starters = [each.starter for each in lesson.in_notebook.values() if each.starter]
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
        found = re.fullmatch(rf"{self._name}[/\\]([^\W\d]\w*)\.py", line.strip())
        if not found:
            raise ValueError(
                f"Nothing was saved. The first line must look like %%savefile {self._name}/name.py"
                ", with only letters, digits and _ in the name."
            )
        if found[1] in sys.stdlib_module_names:
            raise ValueError(f"Nothing was saved. Python has its own {found[1]}: use another name.")
        saved = save(self._folder / f"{found[1]}.py", cell, self._starters)
        saved.was_imported = found[1] in self._forget_old_modules()
        self._report(saved)

    def _forget_old_modules(self, *event: object) -> list[str]:
        """Once any file has changed, the next `import` runs it and those that use it again."""
        before, self._seen = self._seen, Files.read(self._folder)
        if before == self._seen:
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
