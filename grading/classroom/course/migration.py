"""Brings a course of format 1 to format 2. No cell changes until a person has looked at it.

Its ids come from its content, so that copies of one course can be upgraded apart and then merged.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from grading.classroom.course.course import Course, course_in
from grading.classroom.course.format_1 import OldFacts
from grading.classroom.course.store import Store
from grading.classroom.decisions import (
    Decision,
    Hold,
    Item,
    LineComment,
    Mark,
    Review,
    Ruling,
    Subject,
    Value,
    Worth,
    subject,
)
from grading.classroom.facts import Written, digest
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.gradebook import Target
from grading.classroom.grade.row import Row, comments_part, out_of
from grading.classroom.grade.standing import token_of
from grading.classroom.sheet import number_in


class _OldRow(NamedTuple):
    """A grade as format 1 last published it."""

    name: int
    lesson: str
    status: str
    score: float | None
    max_score: float
    attempt: int


@contextmanager
def holding_regraded(store: Store, new_attempts: Collection[str]) -> Iterator[None]:
    """Today's checks may be stricter. Their results are kept with the holds, or not at all."""
    with store.transaction():
        before = course_in(store)
        yield
        now, holds = course_in(store), {}
        for old in (row for rows in before.rows.values() for row in rows):
            row = _row_in(now, old.student.id, old.lesson)
            is_old_work = row and row.choice and row.choice.attempt.id not in new_attempts
            if row and is_old_work and (why := _change(old.grade.score, old.grade.max_score, row)):
                holds[_hold_on(row)] = Hold(f"{why} It was graded with today's checks.")
        store.add(now.decisions.step(holds, author=""))


class Migration:
    def __init__(self, store: Store) -> None:
        self._store, self._tables = store, store.tables_of_format_1()
        self._facts = OldFacts(store, self._tables)
        self._made = {row["name"]: json.loads(row["value"]) for row in self._tables["made"]}
        self._parts = {
            name.removeprefix("lesson "): part
            for name, part in self._made.items()
            if name.startswith("lesson ")
        }
        self._times = {row["id"]: row["made_at"] for row in self._tables["history"]}
        self._marks = sorted(
            (row for row in self._tables["marks"] if row["value"]), key=lambda row: row["version"]
        )

    def carry_out(self) -> None:
        self._facts.move()
        said = {
            where: (value, old)
            for old in self._marks
            for where, value in self._decisions_for(old, json.loads(old["value"]))
        }
        for where, (value, old) in said.items():
            self._decide(where, value, old)
        course = course_in(self._store)
        for where, finished in course.finished_marking().items():
            self._decide(where, finished)
        self._move_reviews(course)
        self._move_cells(course)
        self._hold_changes(course_in(self._store))

    def _decide(self, where: Subject, value: Value | None, old: Any = None) -> None:
        author, time = (old["marker"], self._times[old["version"]]) if old else ("", "")
        self._store.add([Decision(digest(where, value, author), where, value, author, time)])

    def _decisions_for(self, old: Any, value: Any) -> Iterator[tuple[Subject, Value]]:
        """A review is left for later, as it depends on all of these."""
        lesson, part, number, keys = old["lesson"], old["part"], old["subject"], self._facts.keys
        match old["kind"]:
            case "Who" if number in keys:
                yield subject(Ruling, about=keys[number]), Ruling(keys.get(value["other"], ""))
            case "Worth":
                yield subject(Worth, lesson, part), Worth(value["points"])
            case "Item":
                item = Item(value["text"], value["points"], place=number)
                yield subject(Item, lesson, part, str(number)), item
            case "Answer":
                attempt, items = self._facts.attempts[number], sorted(map(str, value["items"]))
                likeness = attempt.result.likeness.get(part) if attempt.result else None
                is_zero = value.get("judged", False) and not items
                mark = Mark(attempt.work, tuple(items), value["comment"], is_zero, value["alone"])
                yield subject(Mark, lesson, part, f"{attempt.sender.key} {likeness}"), mark
            case "LineComment":
                work = comments_part(self._facts.attempts[number])
                yield subject(LineComment, lesson, work, part), LineComment(value["text"])

    def _old_rows(self, course: Course) -> dict[Row, _OldRow]:
        rows = (_OldRow(*row[:6]) for part in self._parts.values() for row in part["rows"])
        return {
            row: old
            for old in rows
            if (row := _row_in(course, self._facts.keys.get(old.name, ""), old.lesson))
        }

    def _move_reviews(self, course: Course) -> None:
        """Format 1 had one for each attempt, and used only that of a student's last."""
        last_attempts = {row["attempt"] for row in self._tables["reviews"]}
        old_rows, reviews = self._old_rows(course), dict[Row, list[Any]]()
        for old in (old for old in self._marks if old["kind"] == "Review"):
            for student in course.students.owners(self._facts.attempts[old["subject"]])[0]:
                if row := _row_in(course, student.id, old["lesson"]):
                    reviews.setdefault(row, []).append(old)
        for row, own in reviews.items():
            old = max(own, key=lambda old: old["subject"] in last_attempts)
            old_row = old_rows.get(row) if old["subject"] in last_attempts else None
            review = self._review(course, row, old, old_row)
            comments = dict.fromkeys(json.loads(old["value"])["comment"] for old in own)
            review = replace(review, comment=" ".join(filter(None, comments)))
            self._decide(subject(Review, row.lesson, "", row.student.keys[-1]), review, old)

    def _review(self, course: Course, row: Row, old: Any, old_row: _OldRow | None) -> Review:
        """Without `old_row`, new work had come after it."""
        value, seen = json.loads(old["value"]), row.seen(course.decisions)
        instead, score = self._facts.attempts.get(value["instead"]), value["score"]
        # A score set by hand came before marks, weights and lateness. Now it is the final one.
        if score is not None and old_row:
            score = old_row.score
        elif score is not None:
            most = sum(course.lessons[row.lesson].points.values())
            score = min(round(score / most * row.grade.max_score, 2), row.grade.max_score)
        review = Review(seen, score=score, chosen=instead.work if instead else "")
        if not old_row:
            return replace(review, seen=replace(seen, work=""))
        settled = row.causes if old_row.status != "review" else []
        return replace(review, accepted=tuple(token_of(cause, seen) for cause in settled))

    def _old_cells(self, target: Target, course: Course) -> dict[int, float | None]:
        """By line. Worksheets are all laid out alike, so their lessons tell them apart."""
        return {
            line: number_in(text)
            for name, column in self._made.items()
            if name.startswith("column ") and column["index"] == target.column.index
            if target.roster is course.gradebook.export or repr(target.lessons[0]) in name
            for line, text in column["cells"]
        }

    def _move_cells(self, course: Course) -> None:
        """Format 1 wrote over what the export had, so that may be a number of its own."""
        old = {target: self._old_cells(target, course) for target in course.gradebook.targets}
        self._store.add_written(
            [
                Written(cell.person.key, at.column.heading, at.lessons, value, at.is_total)
                for standing in course.standings.values()
                for cell in standing.cells
                for at in [cell.target]
                if (last := old.get(at, {}).get(cell.person.line)) is not None
                for value in (cell.number, last)
                if value is not None
            ]
        )

    def _hold_changes(self, course: Course) -> None:
        old_rows = self._old_rows(course)
        holds = {row: _change(old.score, old.max_score, row) for row, old in old_rows.items()}
        counted = {
            lesson
            for lesson, part in self._parts.items()
            if part["is_set"] and any(_OldRow(*row[:6]).max_score for row in part["rows"])
        }
        differing = ", ".join(sorted(counted.symmetric_difference(course.counted)))
        for standing in course.standings.values():
            for cell in standing.cells:
                rows = [row for row in standing.rows.values() if row.lesson in cell.target.lessons]
                if not cell.target.is_total:
                    holds |= {row: holds.get(row) or _change_in(cell) for row in rows}
                elif differing and cell.last_written is not None:
                    holds[standing.total] = f"Whether {differing} counts has changed."
                elif not any(map(holds.get, rows)):  # or else it waits for that lesson
                    holds[standing.total] = _change_in(cell)
        for row in filter(holds.get, holds):
            self._decide(_hold_on(row), Hold(holds[row]))


def _change(score: float | None, most: float, row: Row) -> str:
    was = "no score" if score is None else out_of(score, most)
    now = "no score" if row.grade.score is None else out_of(row.grade.score, row.grade.max_score)
    return f"It had {was}, and now has {now}." if was != now and (score or row.grade.score) else ""


def _change_in(cell: Cell) -> str:
    was = cell.number if cell.last_written is None else cell.last_written
    title = cell.target.column.title
    if was != (cell.number if cell.value is None else cell.value):
        return f"`{title}` had {'nothing' if was is None else f'{was:g}'}."
    if cell.number not in (None, was) and not cell.target.is_total:
        return f"The export has {cell.had} in `{title}`. If staff typed that, set it as the score."
    return ""


def _row_in(course: Course, key: str, lesson: str) -> Row | None:
    student = course.students.by_key.get(key)
    return course.standings[student].rows.get(lesson) if student in course.standings else None


def _hold_on(row: Row) -> Subject:
    return subject(Hold, row.lesson, "", row.student.id)
