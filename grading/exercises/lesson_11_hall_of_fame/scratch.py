"""Keeps the checks away from the student's own top ten, even if their code names that file."""

import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any

from grading.diagnosis.no_writing import UNGUARDED_MODULES, no_writing

_REFUSAL = "A check may write only in its own folder. Use the `path` that the method is given."


@contextmanager
def in_an_empty_folder(names: dict[str, Any]) -> Iterator[None]:
    """A relative path leads into a new folder, and any other path cannot be written to."""
    # IPython gives a notebook an `open` of its own, which would get round the guard.
    is_unguarded = getattr(names.get("open"), "__module__", None) in UNGUARDED_MODULES
    set_aside = {"open": names.pop("open")} if is_unguarded else {}
    usual_place = tempfile.tempdir
    try:
        with (
            no_writing(_REFUSAL),
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            chdir(folder),
        ):
            usual_place, tempfile.tempdir = tempfile.tempdir, folder
            yield
    finally:
        tempfile.tempdir = usual_place
        names.update(set_aside)
