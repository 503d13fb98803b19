"""Lays out what was handed in, as it lay around the notebook."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from grading.submission.job import Job


def unpack(job: Job, home: Path) -> None:
    """Call this only once the process is shut in: from here on, an import can run their code."""
    for name, data in job.files.items():
        path = home / name
        # A name that this system cannot store is missed later, as any absent file is.
        with suppress(OSError, ValueError):
            if path.resolve().is_relative_to(home.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    job.files.clear()  # they count towards the memory limit
    with suppress(OSError, ValueError):
        if (folder := (home / job.place.rpartition("/")[0]).resolve()).is_relative_to(
            home.resolve()
        ):
            folder.mkdir(parents=True, exist_ok=True)
            os.chdir(folder)
    # As in a kernel, the current folder comes after Python's own modules and before packages.
    packages = (index for index, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(packages, len(sys.path)), "")
    sys.dont_write_bytecode = True  # or a module rewritten within a second stays as it was


def notice_new_modules() -> None:
    """Python's list of a folder can miss a module that was written a moment ago."""
    home = os.environ.get("HOME", "")
    for folder in [path for path in sys.path_importer_cache if path.startswith(home)]:
        del sys.path_importer_cache[folder]


def is_own_module(name: object) -> bool:
    """Tell whether a module is one that the student handed in or wrote from a cell."""
    path = getattr(sys.modules.get(name), "__file__", None) if isinstance(name, str) else None
    return isinstance(path, str) and Path(path).resolve().is_relative_to(Path.home().resolve())
