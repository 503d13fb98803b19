"""A real IPython shell, for the notebooks that are more than plain Python.

Importing this takes longer than grading ten notebooks, so only a process that needs it does.
"""

import ast
import asyncio
import errno
import re
import shlex
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

# These install, draw, explain, wait for a person or start another program.
_SKIPPED_MAGICS = frozenset(
    [
        *("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "gui"),
        *("pinfo", "pinfo2", "psearch", "debug", "pdb", "edit", "clear", "less", "more", "man"),
        *("script", "sh", "bash", "cmd", "perl", "ruby", "python", "python2", "python3", "pypy"),
        *("!", "sx", "system"),
    ]
)


class _UnseenResults(DisplayHook):
    """Keeps `_` and `Out`, and draws nothing."""

    def compute_format_data(self, result: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class Shell(InteractiveShell):
    """IPython keeps the history and runs the magics. The grader runs each cell's statements."""

    errors: list[BaseException]  # those that a magic, such as %run, caught and only showed
    _run_statements: Callable[[], None] | None = None

    @classmethod
    def build(cls) -> "Shell":
        """Make the one shell of this process. It has no thread or open file, so it can fork."""
        config = Config({"HistoryManager": {"enabled": False}})
        with TemporaryDirectory(prefix="cardgrade-", ignore_cleanup_errors=True) as folder:
            shell = cls.instance(
                config=config, ipython_dir=folder, displayhook_class=_UnseenResults
            )
            shell.load_magics()
        return shell

    def load_magics(self) -> None:
        """Do once what would otherwise be done for each submission."""
        self.run_line_magic("load_ext", "storemagic")  # as a kernel does
        for name in ("run", "cd", "reset"):
            self.find_line_magic(name)
        self.as_python("%pwd", automagic=True)
        self._store_class = type(self.db)

    def move_into(self, home: Path) -> None:
        """Take what must not be shared with another submission."""
        self.db = self._store_class(str(home / ".ipython"))
        self.home_dir, self.errors = str(home), []
        self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)

    def as_python(self, source: str, automagic: bool) -> str:
        """Translate a cell, and move no line. With `automagic`, `cd data` means `%cd data`."""
        translate = (self if automagic else self.input_transformer_manager).transform_cell
        try:
            text: str = translate(source)
        except Exception:
            return source
        return "\n" * source[: len(source) - len(source.lstrip())].count("\n") + text

    def run_as_cell(self, source: str, text: str, run_statements: Callable[[], None]) -> None:
        """Call `run_statements` where IPython would run the code of this cell."""
        self._run_statements = run_statements
        with suppress(Exception):
            running = self.run_cell_async(source, store_history=True, transformed_cell=text)
            try:
                running.send(None)
            except StopIteration as finished:
                self.events.trigger("post_execute")
                self.events.trigger("post_run_cell", finished.value)
        self._run_pending_statements()  # if the student's code has broken the shell

    def _run_pending_statements(self) -> bool:
        run_statements, self._run_statements = self._run_statements, None
        if run_statements:
            run_statements()
        return run_statements is not None

    async def run_ast_nodes(self, nodelist: list[ast.stmt], *rest: Any, **options: Any) -> Any:
        if self._run_pending_statements():
            return False
        return await super().run_ast_nodes(nodelist, *rest, **options)  # a magic's own code

    def in_event_loop(self, action: Callable[[], object]) -> object:
        """Run `action` as a kernel does, while a loop runs, and await what it gives."""

        async def run() -> object:
            result = action()
            return await result if isinstance(result, Coroutine) else result

        return self._loop.run_until_complete(run())

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in ("sx", "system"):
            return self.getoutput(line)
        if magic_name in _SKIPPED_MAGICS:
            return None
        if magic_name == "timeit":
            line = _timed_once(line)
        result = super().run_line_magic(magic_name, line, _stack_depth + 1)
        if magic_name == "store" and line.startswith("-r"):
            for name in line.split()[1:]:
                if name not in self.user_ns:
                    raise FileNotFoundError(errno.ENOENT, "Stored by another notebook", name)
        return result

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _SKIPPED_MAGICS:
            return self.getoutput(line) if "--out" in line else None
        return super().run_cell_magic(
            magic_name, _timed_once(line) if magic_name == "timeit" else line, cell
        )

    def system(self, cmd: str) -> None:
        """No program can be started, but a `%%writefile` may count on a new folder."""
        if cmd.startswith("mkdir "):
            for word in shlex.split(self.var_expand(cmd, depth=1))[1:]:
                if word in ("&&", "||", ";"):
                    break
                if not word.startswith("-"):
                    Path(word).mkdir(parents=True, exist_ok=True)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        sys.audit("os.system", cmd)  # which the sandbox refuses

    def showtraceback(self, *arguments: object, **options: object) -> None:
        if error := sys.exception():
            self.errors.append(error)

    showsyntaxerror = showindentationerror = showtraceback

    def ask_exit(self) -> None:
        raise SystemExit


def _timed_once(line: str) -> str:
    return "-n1 -r1 " + re.sub(r"(?:^| )-[nr] ?\d+\b", "", line)
