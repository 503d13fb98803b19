"""Keeps each finished submission's verdict, so that a rerun or a resumed run can skip it."""

import hashlib
import json
import re
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from grading.submission.job import Job, as_json
from grading.submission.process.package_files import digest_of_kit
from grading.submission.process.sandbox import package_folders
from grading.submission.process.supervisor import Verdict


def digest_of_checks(exercise_files: list[Path], portable: bool) -> str:
    """It changes with anything but the job that could change a verdict."""
    checks = hashlib.sha256(f"{sys.version} {portable} {digest_of_kit()}".encode())
    for path in exercise_files:
        checks.update(hashlib.sha256(path.read_bytes()).digest())
    for folder in package_folders():  # a package that was lacking may be there now
        checks.update(as_json(sorted(p.name for p in folder.glob("*") if p.name != "__pycache__")))
    return checks.hexdigest()


class Cache:
    """One file for each job. A file cut short by a kill does not parse, and counts as absent."""

    def __init__(self, folder: Path, exercise_files: list[Path], portable: bool) -> None:
        self._folder = folder
        self._used: set[str] = set()
        self._checks = hashlib.sha256(digest_of_checks(exercise_files, portable).encode())

    def place_of(self, job: Job) -> Path:
        digest = self._checks.copy()
        digest.update(as_json(job))
        self._used.add(digest.hexdigest())
        return self._folder / digest.hexdigest()

    def load(self, place: Path) -> Verdict | None:
        try:
            return msgspec.convert(json.loads(place.read_bytes()), Verdict)
        except (OSError, ValueError):
            return None

    def save(self, place: Path, verdict: Verdict) -> None:
        with suppress(OSError):  # without a cache, a rerun is only slower
            self._folder.mkdir(parents=True, exist_ok=True)
            place.write_bytes(as_json(verdict))

    def forget_unused(self) -> None:
        for place in self._folder.glob("*"):
            if re.fullmatch("[0-9a-f]{64}", place.name) and place.name not in self._used:
                with suppress(OSError):
                    place.unlink()
