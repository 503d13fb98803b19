"""Keeps an edited copy of a student's code from changing a file by accident.

An audit hook would be tighter, but it cannot be removed, and it slows every later check by half.
"""

import builtins
import io
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Each function, with the number of its leading arguments that are paths. None is never allowed.
_CHANGES_FILES: list[tuple[object, str, int | None]] = [
    *((module, "open", 1) for module in (builtins, io, os)),
    *((os, name, 1) for name in ("remove", "unlink", "rmdir", "mkdir", "truncate")),
    *((os, name, 2) for name in ("rename", "replace")),
    (os, "system", None),
    (subprocess, "Popen", None),
]
# A name that a student imported from these would get round the guard, so a copy goes without it.
UNGUARDED_MODULES = ("posix", "nt", "io", "_io", "sqlite3", "_sqlite3")


@contextmanager
def no_writing(
    refusal: str = "Nothing may be changed while repairs are being tried.",
) -> Iterator[None]:
    """Meanwhile, only a new temporary folder can be written to."""
    own_folders: list[Path] = []
    opened: set[int] = set()
    real = [(module, name, getattr(module, name)) for module, name, _ in _CHANGES_FILES]
    real_mkdir, real_mkdtemp = os.mkdir, tempfile.mkdtemp
    tempfile.gettempdir()  # the first time, this writes a trial file

    def mkdtemp(*arguments: Any, **options: Any) -> Any:
        guarded, os.mkdir = os.mkdir, real_mkdir
        try:
            folder = real_mkdtemp(*arguments, **options)
        finally:
            os.mkdir = guarded
        own_folders.append(Path(folder).resolve())
        return folder

    tempfile.mkdtemp = mkdtemp
    for module, name, paths in _CHANGES_FILES:
        guarded = _guarded(getattr(module, name), name, paths, own_folders, opened, refusal)
        setattr(module, name, guarded)
    try:
        yield
    finally:
        tempfile.mkdtemp = real_mkdtemp
        for module, name, function in real:
            setattr(module, name, function)


def _guarded(
    function: Callable[..., object],
    name: str,
    paths: int | None,
    own: list[Path],
    opened: set[int],
    refusal: str,
) -> object:
    def guarded(*arguments: Any, **options: Any) -> object:
        given = [options["file"]] if "file" in options else arguments[: paths or 0]
        is_harmless = name == "open" and _only_reads(*arguments, **options)
        is_harmless |= options.get("dir_fd") is not None  # a temporary folder is being removed
        if given and isinstance(given[0], int):
            # Any other number, as in `open(10)`, is one of the kernel's files, and would be closed.
            if given[0] not in opened:
                raise PermissionError(refusal)
            is_harmless = True
        places = [] if is_harmless else [Path(each).resolve() for each in given]
        if is_harmless or (places and all(any(map(each.is_relative_to, own)) for each in places)):
            result = function(*arguments, **options)
            if isinstance(result, int):
                opened.add(result)
            return result
        raise PermissionError(refusal)

    return guarded


def _only_reads(file: object, mode: str | int = "r", *rest: object, **options: object) -> bool:
    if isinstance(mode, int):
        return not mode & (os.O_WRONLY | os.O_RDWR)
    return not set(mode) & set("wax+")
