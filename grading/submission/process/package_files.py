"""The files that make up the installed `cardlib` and `grading`."""

import hashlib
import os
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[3]
_LEFT_OUT = {"__pycache__", "_lessons", "site"}


@cache
def digest_of_kit() -> str:
    digests = (hashlib.sha256(path.read_bytes()).digest() for path in package_files().values())
    return hashlib.sha256(b"".join(digests)).hexdigest()


def package_files() -> dict[str, Path]:
    """Both packages by relative path, without the lessons and the website's builder."""
    found: dict[str, Path] = {}
    for package in ("cardlib", "grading"):
        for folder, inner, names in os.walk(_ROOT / package):
            inner[:] = sorted(name for name in inner if name not in _LEFT_OUT and name[0] != ".")
            place = Path(folder).relative_to(_ROOT).as_posix()
            found |= {
                f"{place}/{name}": Path(folder, name) for name in sorted(names) if name[0] != "."
            }
    return found
