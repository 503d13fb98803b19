"""Opens a course's folder, in today's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grading.classroom.course.store import FILE_NAME, VERSION, Store, connected
from grading.classroom.writing import write_atomically
from grading.errors import InputError


@contextmanager
def opened(folder: Path, *, create: bool = False) -> Iterator[Store]:
    if not create and not (folder / FILE_NAME).exists():
        raise InputError(
            f"There is no course in {folder}. Start one with: cardgrade run PATH --course {folder}"
        )
    with connected(folder) as store:
        if store.version < VERSION:
            from grading.classroom.course.migration import Migration

            with store.turn(), store.transaction():
                if store.version < VERSION:  # another command may have done it
                    with (folder / FILE_NAME).open("rb") as old:
                        write_atomically(folder / "earlier" / "format-1" / FILE_NAME, old)
                    Migration(store).carry_out()
        yield store
