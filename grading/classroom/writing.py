"""Writes files so that nobody ever finds half of one."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grading.errors import InputError

_DRAFT_SUFFIX = ".cardgrade-draft"


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step, making its folder if need be. Large data may come in pieces."""
    with replacing(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)


def remove_drafts(folder: Path) -> None:
    """Those that a kill left behind."""
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well."""
    draft = path.with_name(f".{os.urandom(8).hex()}{_DRAFT_SUFFIX}")
    with explaining_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
            draft.replace(path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    """Turn a failure to change `path` into a message that the instructor can act on."""
    try:
        yield
    except PermissionError as error:
        raise InputError(
            f"Cannot change {path}. If it is open in Excel or another program, close it and run "
            "again. Otherwise check that you may write in that folder."
        ) from error
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(
            f"Cannot write {path}: a file is in the way of the folder {path.parent}."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
