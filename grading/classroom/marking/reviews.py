"""The work that the grader asked a person to look at, and any other that a marker opens."""

from contextlib import suppress
from typing import NamedTuple

from grading.classroom.course.attempts import Handed
from grading.classroom.course.by_hand import above
from grading.classroom.course.marks import Review, place, state_of
from grading.classroom.course.store import loaded
from grading.classroom.marking.code import code_of
from grading.classroom.marking.desk import Desk, Page, Refusal, address
from grading.results import Grade
from grading.submission.notebook_file import Cell, Unreadable, read_cells

_MOST_CHARACTERS = 200_000  # of a notebook, on the page
_ROWS = (
    "SELECT attempt, r.lesson, students, causes, record, value, marker FROM reviews r LEFT JOIN"
    " marks m ON (m.lesson, m.kind, m.part, m.subject) = (r.lesson, 'Review', '', attempt)"
)


class Work(NamedTuple):
    latest: int  # the attempt on which its review sits
    lesson: str
    students: str
    causes: list[str]
    record: str
    review: Review | None
    marker: str | None

    @property
    def is_open(self) -> bool:
        return bool(set(self.causes).difference(self.review.causes if self.review else ()))

    def unpacked(self) -> tuple[list[int], int, Grade]:
        """Every attempt, the one that counts, and the final grade."""
        attempts, counted, grade = loaded(self.record, tuple[list[int], int, str])
        return attempts, counted, loaded(grade, Grade)


def works(desk: Desk, condition: str, *values: object) -> list[Work]:
    rows = desk.store.rows(f"{_ROWS} WHERE {condition} ORDER BY r.lesson, attempt", *values)
    return [
        Work(
            id, lesson, who, loaded(why, list[str]), record, loaded(it, Review) if it else None, by
        )
        for id, lesson, who, why, record, it, by in rows
    ]


def queue(desk: Desk) -> list[Work]:
    return [work for work in works(desk, "causes != '[]'") if work.is_open]


def show_lesson(desk: Desk) -> Page:
    lesson = desk.text("lesson")
    rows = [(work, work.unpacked()[2]) for work in works(desk, "r.lesson = ?", lesson)]
    rows.sort(key=lambda row: (not row[0].is_open, "" if desk.hides_names else row[0].students))
    return Page("everyone.html", {"title": desk.lesson(lesson).title, "rows": rows})


def show(desk: Desk) -> Page:
    waiting = queue(desk)
    work = _asked_for(desk) if desk.whole("at") else next(iter(waiting), None)
    if not work:
        return Page("review.html", {"work": None})
    attempts, counted, grade = work.unpacked()
    counted = (work.review and work.review.instead) or counted
    handed = _handed(desk, counted)
    values = {
        "work": work,
        "waiting": len(waiting),
        "title": desk.lesson(work.lesson).title,
        "grade": grade,
        "automatic": _automatic(desk, counted),
        "attempts": [(id, _automatic(desk, id), _added(desk, id)) for id in attempts],
        "counted": counted,
        "seen": state_of(desk.store, place(Review, work.lesson, "", work.latest))[1],
        "code": code_of(desk, work.lesson, counted),
        "cells": _cells(desk, handed),
        "has_file": bool(handed_in(desk, counted)),
        "here": address("review", at=work.latest),
    }
    return Page("review.html", values)


def settle(desk: Desk) -> str:
    work, action = _asked_for(desk), desk.text("action")
    at, here = place(Review, work.lesson, "", work.latest), address("review", at=work.latest)
    if action != "skip":
        desk.expect_unchanged(at)
        if loaded(desk.fields.get("causes", "[]"), list[str]) != work.causes:
            raise Refusal("This work has been graded again since you opened it. Reload the page.")
        desk.save({at: None if action == "reopen" else _review(desk, work)}, here)
    waiting = [each.latest for each in queue(desk)]
    if action == "reopen" or (action != "skip" and not work.is_open):
        return here
    order = [each.latest for each in works(desk, "causes != '[]' OR attempt = ?", work.latest)]
    later = (each for each in order[order.index(work.latest) + 1 :] if each in waiting)
    return address("review", at=next(later, None))


def _review(desk: Desk, work: Work) -> Review:
    attempts, counted, _ = work.unpacked()
    chosen = desk.whole("counted") or counted
    if chosen not in attempts:
        raise Refusal("That attempt is not this student's.")
    is_chosen = chosen != counted or bool(work.review and work.review.instead)
    earlier = work.review.causes if work.review else []
    review = Review(
        sorted({*work.causes, *earlier}), None, desk.text("comment"), chosen * is_chosen
    )
    automatic = _automatic(desk, chosen)
    if desk.text("score"):
        score = desk.points("score", 0, automatic.max_score)
        if score != automatic.score:
            if not review.comment:
                raise Refusal("A changed score needs a comment, which the student will read.")
            review.score = score
            review.causes.append(above(automatic.score or 0))
    return review


def handed_in(desk: Desk, attempt: int) -> tuple[str, bytes] | None:
    """The name and bytes of an attempt's main file."""
    rows = desk.store.rows(
        "SELECT path, sha256 FROM files JOIN attempts USING (download) JOIN results ON attempt = id"
        " WHERE id = ? AND path = json_extract(results.record, '$.file')",
        attempt,
    )
    return next(((path.rpartition("/")[2], desk.store.content(it)) for path, it in rows), None)


def _asked_for(desk: Desk) -> Work:
    for work in works(desk, "attempt = ?", desk.whole("at")):
        return work
    raise Refusal("This student has handed in something new. Go back to the overview.")


def _handed(desk: Desk, attempt: int) -> Handed:
    return loaded(desk.store.value("SELECT record FROM attempts WHERE id = ?", attempt), Handed)


def _automatic(desk: Desk, attempt: int) -> Grade:
    return loaded(desk.store.value("SELECT record FROM results WHERE attempt = ?", attempt), Grade)


def _added(desk: Desk, attempt: int) -> str:
    sql = "SELECT added_at FROM downloads d JOIN attempts a ON download = d.id WHERE a.id = ?"
    return str(desk.store.value(sql, attempt))


def _cells(desk: Desk, handed: Handed) -> list[tuple[int, Cell]]:
    cells, room = [], _MOST_CHARACTERS
    for file in handed.files[:1]:
        with suppress(Unreadable):
            data = desk.store.content(file.sha256)
            for number, cell in enumerate(read_cells(data, ".py" if file.is_script else ""), 1):
                if room > 0:
                    cells.append((number, Cell(cell.kind, cell.source[:room])))
                room -= len(cell.source) + 100
    return cells
