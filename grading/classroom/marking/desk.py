"""What every page of the marking site is given, and what it gives back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from grading.classroom.course import marks
from grading.classroom.course.given import Given, LessonFacts
from grading.classroom.course.store import Store, loaded
from grading.classroom.sheet import number_in
from grading.results import Grade

LONGEST_COMMENT = 5000
MOST_POINTS = 1000


class Refusal(Exception):
    """What was asked for cannot be done. The message says why."""


@dataclass
class Page:
    template: str
    values: dict[str, Any]


def address(page: str, **values: object) -> str:
    """Relative, so that it keeps the token."""
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{page}?{query}" if query else page


@dataclass
class Desk:
    store: Store
    marker: str
    hides_names: bool
    fields: Mapping[str, str]  # of the address and the form

    def text(self, name: str) -> str:
        text = self.fields.get(name, "").replace("\r\n", "\n").strip()
        if len(text) > LONGEST_COMMENT:
            raise Refusal(f"That is longer than the limit of {LONGEST_COMMENT:,} characters.")
        return text

    def whole(self, name: str) -> int:
        text = self.text(name) or "0"
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise Refusal(f"“{text}” is not a whole number.")
        return int(text)

    def points(self, name: str, lowest: float, highest: float = MOST_POINTS) -> float:
        points = number_in(self.text(name).removeprefix("+").replace("−", "-") or "0")
        if points is None or not lowest <= points <= highest:
            raise Refusal(f"“{self.text(name)}” is not a number from {lowest:g} to {highest:g}.")
        return points

    def save(self, changes: Mapping[marks.Place, object], page: str) -> None:
        marks.save(self.store, changes, self.marker, page)

    def expect_unchanged(self, at: marks.Place) -> None:
        marks.expect_version(self.store, at, self.whole("seen"))

    def name(self, students: str, attempt: int) -> str:
        return f"Work {attempt}" if self.hides_names else students

    def without_names(self, note: str, grade: Grade) -> str:
        """A note may quote a file's name, which is often the student's."""
        if not self.hides_names:
            return note
        names = {grade.student, grade.name, *grade.file.split("/")[-1:]} - {""}

        def shown(quoted: re.Match[str]) -> str:
            return (
                "…" if any(name in quoted[0] for name in names) or "/" in quoted[0] else quoted[0]
            )

        return re.sub("`[^`]*`", shown, note)

    @property
    def given(self) -> Given:
        return _given(self.store.value("SELECT value FROM settings WHERE name = 'given'") or "{}")

    def lesson(self, name: str) -> LessonFacts:
        return self.given.lessons.get(name) or LessonFacts("Unknown lesson", {}, [], {})


@lru_cache(maxsize=1)  # it lists the whole class, and seldom changes
def _given(text: str) -> Given:
    return loaded(text, Given)
