"""Writes the site to its folder, and changes no file there that an earlier build did not write."""

import json
import os
from contextlib import suppress
from filecmp import cmp
from pathlib import Path

from grading.classroom.writing import explaining_errors, write_atomically
from grading.errors import InputError

FORMAT_VERSION = 1
RECORD = ".cardgrade-site.json"


class Destination:
    """A folder that is new, empty or an earlier site. Hidden files, such as .git, do not count."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with explaining_errors(folder):
            self._ours = self._read_record()

    def fill_from(self, built: Path) -> None:
        names = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
        with explaining_errors(self._folder):
            for name in sorted(names - self._ours):
                target = self._folder / name
                is_same = target.is_file() and cmp(target, built / name, shallow=False)
                if os.path.lexists(target) and not is_same:
                    raise InputError(
                        f"{target} is not from an earlier build, and the site needs that name. "
                        "Move it away, or choose another --out."
                    )
            # Recorded first, so that a build which is cut short can simply be run again.
            self._write_record(names | self._ours)
            for name in names:
                write_atomically(self._folder / name, (built / name).read_bytes())
            for name in self._ours - names:
                self._remove(Path(name))
            self._write_record(names)

    def _read_record(self) -> set[str]:
        folder, record = self._folder, self._folder / RECORD
        if os.path.lexists(folder) and not folder.is_dir():
            raise InputError(f"--out names the site's folder, and {folder} is a file.")
        if not record.exists():
            if any(folder.glob("[!.]*")):
                raise InputError(
                    f"{folder} holds files that are not a site built by cardgrade. Choose a new "
                    "or empty folder with --out."
                )
            return set()
        with suppress(ValueError, LookupError, TypeError):
            content = json.loads(record.read_bytes())
            if content["format"] == FORMAT_VERSION and all(map(_stays_inside, content["files"])):
                return set(content["files"])
        raise InputError(
            f"{record} is damaged or from a newer cardgrade, so the site's files cannot be told "
            "from yours. Choose a new or empty folder with --out."
        )

    def _write_record(self, names: set[str]) -> None:
        content = {"format": FORMAT_VERSION, "files": sorted(names)}
        write_atomically(self._folder / RECORD, json.dumps(content, indent=0).encode())

    def _remove(self, name: Path) -> None:
        (self._folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still holds something stays
            for parent in name.parents[:-1]:
                (self._folder / parent).rmdir()


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts
