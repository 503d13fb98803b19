"""Writes files so that nobody ever finds half of one."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grading.errors import InputError


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step, making its folder if need be. Large data may come in pieces."""
    draft = path.with_name(f".{os.urandom(8).hex()}.cardgrade-draft")
    with explaining_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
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
