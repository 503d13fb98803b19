"""Keeps the course's files in step with its marks, without making the marker wait."""

import subprocess
import sys
import threading
from pathlib import Path
from typing import Self

from grading.classroom.course.opening import opened
from grading.classroom.publish.files import publish
from grading.errors import InputError

_PAUSE = 2  # seconds without a change


class Updater:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changed, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self.trouble = ""  # why the files are out of date, if they are

    def __enter__(self) -> Self:
        self.trouble = _update(
            self._folder
        )  # the last marker's computer may have been switched off
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping = True
        self._changed.set()
        self._thread.join()
        self.trouble = _update(self._folder)

    def note_change(self) -> None:
        self._changed.set()

    def _keep_up(self) -> None:
        while not self._stopping:
            self._changed.wait(10 if self.trouble else None)
            while self._changed.is_set() and not self._stopping:
                self._changed.clear()
                self._changed.wait(_PAUSE)
            if not self._stopping:
                self.trouble = self._update_apart()

    def _update_apart(self) -> str:
        """In this process, writing a large class's files would slow every page."""
        command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, str(self._folder.resolve())]
        # In a session of its own, it does not hear Ctrl-C, and finishes.
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", start_new_session=True
        )
        return done.stderr.strip()[-500:] if done.returncode else ""


def _update(folder: Path) -> str:
    """Give the reason if it fails."""
    try:
        with opened(folder) as store, store.turn():
            publish(store)
    except (InputError, OSError) as error:
        return str(error)
    return ""


if __name__ == "__main__":
    sys.exit(_update(Path(sys.argv[1])) or 0)
