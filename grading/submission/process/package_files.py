"""The files that make up the installed `cardlib` and `grading`."""

import hashlib
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[3]
_LEFT_OUT = {"__pycache__", "_lessons", "site"}


@cache
def digest_of_kit() -> str:
    each = (hashlib.sha256(path.read_bytes()).digest() for path in package_files().values())
    return hashlib.sha256(b"".join(each)).hexdigest()


def package_files() -> dict[str, Path]:
    """Both packages by relative path, without the lessons and the website's builder."""
    found = (path for name in ("cardlib", "grading") for path in sorted((_ROOT / name).rglob("*")))
    return {
        relative.as_posix(): path
        for path in found
        if path.is_file()
        for relative in [path.relative_to(_ROOT)]
        if not any(part in _LEFT_OUT or part.startswith(".") for part in relative.parts)
    }
