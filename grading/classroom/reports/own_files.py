"""Remembers the files that come and go between runs, so that only our own are ever removed."""

import json
from collections.abc import Set
from hashlib import sha256
from pathlib import Path
from typing import Self

from grading.classroom.writing import explaining_errors, write_atomically

_NAME = ".cardgrade-written"
_HEADER = b'{"format_version": 1}\n'


class WrittenFiles:
    """Writes files into a folder, after removing earlier ones that are not `planned` again.

    A file is noted, with its checksum, before it is written. So a killed run forgets nothing,
    and a file that somebody has changed since is theirs to keep.
    """

    def __init__(self, folder: Path, planned: Set[str]) -> None:
        self._folder = folder
        self._path = folder / _NAME
        self._planned = planned
        self._written: list[bytes] = []

    def __enter__(self) -> Self:
        kept = [_HEADER]
        # Removing comes first: where letter case is ignored, an old Ana.html is the new ana.html.
        for name, checksum in self._earlier():
            if name in self._planned:
                kept.append(_entry(name, checksum))
            else:
                self._remove(self._folder / name, checksum)
        write_atomically(self._path, kept)
        with explaining_errors(self._path):
            self._journal = self._path.open("ab", buffering=0)
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._journal.close()
        if error_type is None:
            write_atomically(self._path, [_HEADER, *self._written])

    def write(self, name: str, data: bytes) -> None:
        entry = _entry(name, sha256(data).hexdigest())
        with explaining_errors(self._path):
            self._journal.write(entry)
        write_atomically(self._folder / name, data)
        self._written.append(entry)

    def _earlier(self) -> list[tuple[str, str]]:
        try:
            header, *lines = self._path.read_bytes().splitlines()
        except (OSError, ValueError):
            return []
        if header != _HEADER.strip():
            return []
        entries = []
        for line in lines:
            try:
                name, checksum = json.loads(line)
                inside = not Path(name).anchor and ".." not in Path(name).parts
            except (ValueError, TypeError):
                continue  # cut short by a kill
            if inside:
                entries.append((name, checksum))
        return entries

    @staticmethod
    def _remove(path: Path, checksum: str) -> None:
        with explaining_errors(path):
            if path.is_file() and sha256(path.read_bytes()).hexdigest() == checksum:
                path.unlink()


def _entry(name: str, checksum: str) -> bytes:
    return json.dumps([name, checksum]).encode("ascii") + b"\n"
