"""Shuts the current process in, with the guards that have passed a trial on a decoy."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from grading.submission.job import Limits
from grading.submission.lacks import Lack
from grading.submission.process import audit, guards

_BANS = {"files": "other files", "network": "the network", "programs": "other programs"}
_LIMITS = {"memory": "the memory limit", "file size": "the file size limit"}
TRIAL_SECONDS = 60
Tried = dict[str, list[str]]  # each guard that lets right work run, with the gaps that it closed


class NotShutIn(Exception):
    """Nothing is known to keep a student's code from the instructor's files."""


def _hook(scratch: Path, limits: Limits, tell: Callable[[Lack], None] = print) -> None:
    audit.announce_unaudited()
    audit.install(scratch, guards.readable_folders(), tell)


# In the order in which they go on, each with the gaps that it should close.
_GUARDS: dict[str, tuple[Callable[[Path, Limits], None], list[str]]] = {
    "limits": (guards.resource_limits, ["memory", "file size"]),
    "landlock": (guards.landlock, ["files"]),
    "seccomp": (guards.seccomp, ["network", "programs"]),
    "seatbelt": (guards.seatbelt, ["files", "network", "programs"]),
    "job": (guards.job_object, ["memory", "programs"]),
    "hook": (_hook, ["files", "network", "programs"]),
}
ON_LINUX = ["limits", "landlock", "seccomp", "hook"]
PORTABLE = {"darwin": ["limits", "seatbelt", "hook"], "win32": ["job", "hook"]}.get(
    sys.platform, ["limits", "hook"]
)


def contain(scratch: Path, limits: Limits, tried: Tried, tell: Callable[[Lack], None]) -> list[str]:
    """Give the gaps that the system left open. `tell` hears of each refusal."""
    closed: list[str] = []
    for name in tried:
        if name != "hook":
            with suppress(Exception):
                _GUARDS[name][0](scratch, limits)
                closed += tried[name]
    if "files" not in closed + tried.get("hook", []):
        raise NotShutIn("No guard kept a trial away from a decoy file, so no code was run.")
    _hook(scratch, limits, tell)
    return [gap for gap in _BANS | _LIMITS if gap not in closed]


def describe(gaps: Collection[str]) -> list[str]:
    """What is not enforced, in words."""
    found = [text for gap, text in _LIMITS.items() if gap in gaps]
    if bans := ", ".join(text for gap, text in _BANS.items() if gap in gaps):
        found.append(f"the bans ({bans}) on code that goes round Python, as ctypes can")
    return found


def try_guards(names: list[str], run_apart: Callable[[str, str], object]) -> Tried:
    """No guard comes off again, so `run_apart` must call `trial` in a process of its own."""
    tried = {}
    for name in names:
        with tempfile.TemporaryDirectory(prefix="cardgrade-", ignore_cleanup_errors=True) as folder:
            run_apart(name, folder)
            with suppress(OSError):
                tried[name] = [gap.name for gap in Path(folder, "scratch", "closed").iterdir()]
    return tried


def trial(name: str, folder: str) -> None:
    """Under one guard, do what right work does, then what is banned, and note what failed."""
    decoy, scratch = (Path(folder, part).resolve() for part in ("decoy", "scratch"))
    decoy.touch()
    scratch.mkdir()
    os.chdir(scratch)
    guard, gaps = _GUARDS[name]
    guard(scratch, Limits(memory_mb=500, file_mb=1))

    Path("work").write_bytes(os.urandom(8))
    Path(shutil.copy2("work", "copy")).replace("work")
    for module in ("decimal", "unicodedata"):  # parts of Python that are loaded when first used
        __import__(module)
    threading.Thread().start()

    banned: dict[str, list[Callable[[], object]]] = {
        "files": [decoy.read_bytes, lambda: decoy.write_bytes(b""), decoy.unlink],
        "network": [lambda: socket.socket().bind(("127.0.0.1", 0))],
        "programs": [lambda: subprocess.run([sys.executable, "-V"], check=True)],
        "memory": [lambda: bytes(600 * guards.MEGABYTE)],
        "file size": [lambda: os.truncate("work", 2 * guards.MEGABYTE)],
    }
    Path("closed").mkdir()
    for gap in gaps:
        if all(map(_fails, banned[gap])):
            Path("closed", gap).touch()


def _fails(deed: Callable[[], object]) -> bool:
    with suppress(OSError, MemoryError, subprocess.CalledProcessError):
        deed()
        return False
    return True


def main() -> None:
    """Be a process that was started afresh for one trial."""
    trial(*sys.argv[1:])
