"""Replaces the results in a folder all together or not at all, and keeps those that it replaces."""

import filecmp
import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from grading.classroom.writing import explaining_errors

_DRAFT = ".cardgrade-draft-"


def replace_results(
    out: Path, files: Iterable[tuple[str, Iterable[bytes]]], outdated: Iterable[str]
) -> Path | None:
    """Write `files`, by their names in `out`. Give the folder that the earlier ones moved to.

    Those are whatever is in the way, and whatever is `outdated`. If they differ in nothing from
    `files`, they stay.
    """
    for left_by_a_kill in out.glob(f"{_DRAFT}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    draft = out / f"{_DRAFT}{os.urandom(4).hex()}"
    try:
        for name, pieces in files:
            # Links in the report expect UTF-8, which the locale may not be.
            path = draft / os.fsdecode(name.encode())
            with explaining_errors(out / name):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    file.writelines(pieces)
        new = sorted(draft.iterdir())
        names = sorted({*outdated, *(path.name for path in new)})
        old = [out / name for name in names if os.path.lexists(out / name)]
        if all(_same(out / name, draft / name) for name in names):
            return None
        earlier = next(path for n in count(1) if not (path := out / "earlier" / str(n)).exists())
        with ExitStack() as undo:
            if old:
                with explaining_errors(earlier):
                    earlier.mkdir(parents=True)
                undo.callback(earlier.rmdir)
            for path, folder in [(path, earlier) for path in old] + [(path, out) for path in new]:
                with explaining_errors(out / path.name):
                    undo.callback(path.rename(folder / path.name).rename, path)
            undo.pop_all()
        return earlier if old else None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _same(one: Path, other: Path) -> bool:
    if one.is_dir() and other.is_dir():
        names = {path.name for folder in (one, other) for path in folder.iterdir()}
        return all(_same(one / name, other / name) for name in names)
    if one.exists() and other.exists():
        return filecmp.cmp(one, other, shallow=False)
    return one.exists() == other.exists()
