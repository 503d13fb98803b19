"""What the marking site keeps between requests: the course as it stands, and who is on what."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from grading.classroom.course.course import Course, policy_in
from grading.classroom.course.store import Store
from grading.classroom.decisions import Decisions

_HELD_SECONDS = 600
Value = TypeVar("Value")


class Office:
    def __init__(self, store: Store, solutions: Path | None) -> None:
        self.store, self.solutions = store, solutions
        self.stuck_steps: set[str] = set()  # that could not be undone, and are passed over
        self._open: dict[str, tuple[Hashable, float]] = {}  # by marker
        self._kept: dict[Hashable, Any] = {}
        self.decisions, self._stamp = Decisions(), ""
        self.refresh()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """If the store takes a step back, so must what was read from it."""
        count = None
        try:
            with self.store.transaction():
                self.refresh()
                count = len(self.decisions.by_id)
                yield
        except BaseException:
            if count != len(self.decisions.by_id):
                self.decisions, self._stamp = Decisions(), ""
            raise

    def refresh(self) -> None:
        """Take in what this or another command has added to the store."""
        new = self.store.decisions(skip=len(self.decisions.by_id))
        self.decisions.add(new)
        if is_new := (stamp := self.store.stamp()) != self._stamp:
            self._stamp, self._facts = stamp, self.store.facts()
            self._policy = policy_in(self.store, self._facts.setup)
        if is_new or any(decision.subject.kind in ("Review", "Ruling", "Hold") for decision in new):
            self.course, self._kept = Course(self._facts, self.decisions, self._policy), {}
        elif new:
            self.course.forget_grades()

    def kept(self, name: Hashable, make: Callable[[], Value]) -> Value:
        """Made once, until whose work counts may have changed."""
        if name not in self._kept:
            self._kept[name] = make()
        value: Value = self._kept[name]
        return value

    def note_open(self, marker: str, thing: Hashable) -> None:
        if marker:
            self._open[marker] = thing, time.monotonic()

    def open_elsewhere(self, marker: str) -> set[Hashable]:
        """What other markers have before them, so that no two are sent to the same."""
        since = time.monotonic() - _HELD_SECONDS
        others = (held for name, held in self._open.items() if name != marker)
        return {thing for thing, when in others if when > since}
