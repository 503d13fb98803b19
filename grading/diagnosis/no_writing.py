"""Keeps an edited copy of a student's code from changing any file that was there before."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

# Audit events, with the number of leading arguments that are paths. None is never allowed.
_CHANGES: dict[str, int | None] = {
    **dict.fromkeys(["open", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **dict.fromkeys(["shutil.rmtree", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink"], 2),
    **dict.fromkeys(["os.system", "os.exec", "os.fork", "subprocess.Popen", "socket.connect"]),
}
_TEMPORARY = ("tempfile.mkdtemp", "tempfile.mkstemp")
_WATCHED = frozenset([*_CHANGES, *_TEMPORARY])
_own_places: ContextVar[list[Path] | None] = ContextVar("own_places", default=None)


@contextmanager
def no_writing() -> Iterator[None]:
    """Meanwhile, only what `tempfile` makes can be written to."""
    _install()
    token = _own_places.set([])
    try:
        yield
    finally:
        _own_places.reset(token)


@cache
def _install() -> None:
    sys.addaudithook(_refuse_changes)  # a hook cannot be taken away, so it is switched off instead


def _refuse_changes(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED or (own := _own_places.get()) is None:
        return
    if event in _TEMPORARY:
        own.append(Path(arguments[0]).resolve())
        return
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
        return
    if event in ("os.remove", "os.rmdir") and arguments[1] not in (None, -1):
        return  # inside a folder that shutil.rmtree was allowed to open
    count = _CHANGES[event]
    paths = [Path(os.fsdecode(each)) for each in arguments[:count] if not isinstance(each, int)]
    if count is None or not all(any(map(path.resolve().is_relative_to, own)) for path in paths):
        raise PermissionError("Nothing may be changed while repairs are being tried.")
