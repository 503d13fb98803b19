"""Keeps the course's files in step with its marks, without making the marker wait."""

import threading
from pathlib import Path
from typing import Self

from grading.classroom.course.opening import opened
from grading.classroom.publish.files import publish
from grading.errors import InputError

_PAUSE = 1.5  # seconds without a change


class Updater:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changed, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self.trouble = ""  # why the files are out of date, if they are

    def __enter__(self) -> Self:
        self._update()  # the last marker's computer may have been switched off
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping = True
        self._changed.set()
        self._thread.join()
        self._update()

    def note_change(self) -> None:
        self._changed.set()

    def _keep_up(self) -> None:
        while not self._stopping:
            self._changed.wait(10 if self.trouble else None)
            while self._changed.is_set() and not self._stopping:
                self._changed.clear()
                self._changed.wait(_PAUSE)
            if not self._stopping:
                self._update()

    def _update(self) -> None:
        try:
            with opened(self._folder) as store, store.turn():
                publish(store)
            self.trouble = ""
        except (InputError, OSError) as error:
            self.trouble = str(error)
