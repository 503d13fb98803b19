"""Keeps ordinary Python inside its own folder on every system, and names what it refused.

Python raises an audit event before it touches a file, a socket or a process:
https://docs.python.org/3/library/audit_events.html
"""

# pathlib would be slow here, for every file that is opened.
# ruff: noqa: PTH100, PTH112, PTH118, PTH120

import errno
import importlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from inspect import currentframe
from os.path import abspath, dirname, isdir, join, normcase, realpath
from pathlib import Path
from traceback import walk_stack
from typing import Any, NoReturn

from cardlib.loop_guard import is_student_frame
from grading.submission.lacks import REFUSAL, Lack, LackKind

# What each event does to its leading arguments, which are paths.
_ON_PATHS: dict[tuple[LackKind, ...], str] = {
    ("read",): "os.listdir os.scandir os.getxattr os.listxattr",
    ("write",): """os.remove os.rmdir os.mkdir os.truncate os.chmod os.chown os.utime os.chflags
        os.setxattr os.removexattr os.chdir shutil.rmtree _winapi.CreateFile cardgrade.write""",
    ("write", "write"): "os.rename os.link _winapi.CreateJunction",
    ("read", "write"): "_winapi.CopyFile2",
}
_NEVER: dict[LackKind, str] = {
    "program": """os.system os.exec os.fork os.forkpty os.spawn os.posix_spawn os.startfile os.kill
        os.killpg subprocess.Popen _winapi.CreateProcess _winapi.OpenProcess webbrowser.open""",
    "network": """socket.connect socket.bind socket.sendto socket.sendmsg socket.getaddrinfo
        socket.getnameinfo socket.gethostbyname socket.gethostbyaddr socket.sethostname""",
    "outside": """resource.setrlimit resource.prlimit winreg.CreateKey winreg.DeleteKey
        winreg.SetValue winreg.DeleteValue winreg.LoadKey winreg.SaveKey cardgrade.refused""",
}
_USES = {event: uses for uses, events in _ON_PATHS.items() for event in events.split()}
_KINDS = {event: kind for kind, events in _NEVER.items() for event in events.split()}
_WATCHED = frozenset([*_USES, *_KINDS, "open", "os.symlink", "sqlite3.connect", "socket.__new__"])
# Python raises no event for these. `shelve` reaches the first two, and `multiprocessing` the last.
_UNAUDITED = [
    *((module, "open", "cardgrade.write") for module in ("_dbm", "_gdbm")),
    *(("os", name, "cardgrade.write") for name in ("mkfifo", "mknod")),
    ("_posixsubprocess", "fork_exec", "os.fork"),
]
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# These look around for their own sake, and do without what they are refused.
_NOT_FOR_THE_STUDENT = ("importlib", "zipimport", "linecache", "_pytest", f"{__package__}.child")


@cache
def announce_unaudited() -> None:
    """Give an event to each function that lacks one."""

    def announcing(function: Callable[..., object], event: str) -> Callable[..., object]:
        def call(*arguments: object, **options: object) -> object:
            sys.audit(event, *arguments or [options.get("path")])
            return function(*arguments, **options)

        return call

    for name, function, event in _UNAUDITED:
        with suppress(ImportError, AttributeError):
            module = importlib.import_module(name)
            setattr(module, function, announcing(getattr(module, function), event))


def install(scratch: Path, readable: Iterable[Path], tell: Callable[[Lack], None]) -> None:
    """Add the hook, which cannot be removed. `tell` hears what a student's code was refused."""
    judge, watched = _Rules(scratch, readable, tell).judge, _WATCHED

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in watched:  # thousands of others come from the loop guard
            judge(event, arguments)

    sys.addaudithook(hook)


class _Rules:
    def __init__(
        self, scratch: Path, readable: Iterable[Path], tell: Callable[[Lack], None]
    ) -> None:
        own = (scratch, os.devnull, abspath(os.devnull))  # Windows spells the last two apart
        self._own = tuple(_as_folder(realpath(path)) for path in own)
        self._readable = tuple(_as_folder(str(path)) for path in readable)
        self._tell, self._stat = tell, os.stat

    def judge(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, mode, flags = arguments
            writes = flags & _WRITING or set(mode or "") & set("wax+")
            # A folder's descriptor leads to its files by names that no event gives in full.
            self._check("write" if writes or (not mode and isdir(path)) else "read", path)
        elif event == "os.symlink":
            target, link = map(os.fsdecode, arguments[:2])
            self._check("write", link)
            self._check("write", join(dirname(link), target))
        elif event == "sqlite3.connect":
            from urllib.parse import unquote, urlsplit

            name = os.fsdecode(arguments[0])
            self._check("write", unquote(urlsplit(name).path) if name[:5] == "file:" else name)
        elif event in _USES:
            for use, path in zip(_USES[event], arguments, strict=False):
                self._check(use, path)
        # asyncio talks to itself through a pair of sockets, which Windows makes by connecting.
        elif not any(
            "socketpair" in frame.f_code.co_name for frame, _ in walk_stack(currentframe())
        ):
            self._refuse(Lack(_KINDS.get(event, "network")))

    def _check(self, use: LackKind, path: Any) -> None:
        if isinstance(path, int):  # it was judged when it was opened
            return
        name = os.fsdecode(path or ".")
        if use == "read" and _as_folder(abspath(name)).startswith(self._readable):
            return
        place = _as_folder(realpath(name))
        if place.startswith(self._own) or (use == "read" and place.startswith(self._readable)):
            return
        if use == "read":
            self._stat(name)  # a file that is not there is missed as usual
        self._refuse(Lack(use, name))

    def _refuse(self, lack: Lack) -> NoReturn:
        for frame, _ in walk_stack(currentframe()):
            if str(frame.f_globals.get("__name__")).startswith(_NOT_FOR_THE_STUDENT):
                break
            if is_student_frame(frame):
                self._tell(lack)
                break
        raise PermissionError(errno.EACCES, REFUSAL, lack.name or None)


def _as_folder(path: str) -> str:
    return normcase(path) + os.sep
