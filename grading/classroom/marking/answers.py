"""Marks one question across the class. Answers that are alike, and marked alike, go together."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from grading.classroom.course.by_hand import DESIGN_QUESTION, is_scored, points_for
from grading.classroom.course.marks import Answer, Item, Worth, place, read_marks, state_of
from grading.classroom.course.store import loaded
from grading.classroom.marking.code import code_of
from grading.classroom.marking.desk import MOST_POINTS, Desk, Page, Refusal, address
from grading.results import DESIGN

_MOST_NAMES = 24
_WITH_MARKS = (
    " FROM answers a LEFT JOIN marks m ON (m.lesson, m.kind, m.part, m.subject)"
    " = (a.lesson, 'Answer', a.question, a.attempt) WHERE a.lesson = ?1 AND a.question = ?2"
)
_COUNTS = (
    "SELECT subject FROM marks k WHERE (k.lesson, k.part) = (?1, ?2)"
    " AND json_extract(k.value, '$.points') != 0 AND k.kind ="
)
_SCORED = (  # as `by_hand.is_scored` has it
    f"(m.value NOT NULL AND (json_extract(m.value, '$.judged') OR NOT EXISTS ({_COUNTS} 'Worth')"
    f" OR EXISTS ({_COUNTS} 'Item' AND subject IN (SELECT atom FROM json_each(m.value, '$.items')))"
    "))"
)
_IN_ORDER = "likeness, attempt"
_FIELDS = "SELECT attempt, likeness, coalesce(value, ''), students, text, marker"


class _Handed(NamedTuple):
    attempt: int
    likeness: str
    mark: str  # as JSON
    students: str
    text: str
    marker: str | None


def progress(desk: Desk, lesson: str, question: str) -> tuple[int, int]:
    """How many answers are marked, out of how many. An empty one needs no mark."""
    sql = f"SELECT total({_SCORED}), count(*){_WITH_MARKS} AND likeness != ''"
    done, total = desk.store.rows(sql, lesson, question)[0]
    return int(done), total


class Question:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._store = desk, desk.store
        self.lesson, self.id = desk.text("lesson"), desk.text("question")
        questions = desk.lesson(self.lesson).questions | {DESIGN: DESIGN_QUESTION}
        if self.id not in questions:
            raise Refusal("There is no such question.")
        self.text, self.is_alone = questions[self.id], bool(desk.whole("alone"))
        self.items = {id: it for (_, id), it in read_marks(desk.store, Item, *self._key).items()}
        self._worth_at = place(Worth, *self._key)
        value, self._worth_version, _ = state_of(desk.store, self._worth_at)
        self.worth = loaded(value, Worth).points if value else 0

    @property
    def _key(self) -> tuple[str, str]:
        return self.lesson, self.id

    def show(self) -> Page:
        desk, handed = self._desk, self._asked_for() or self._next_unmarked(None)
        values: dict[str, Any] = {
            "question": self,
            "title": desk.lesson(self.lesson).title,
            "progress": progress(desk, *self._key),
            "worth_version": self._worth_version,
            "here": self._address(handed, self.is_alone),
            "handed": handed,
            "first": self._address(self._one("likeness != ''")),
            "empty": (empty := self._one("likeness = ''")) and self._address(empty),
        }
        if handed:
            group, mark = self._group(handed), _mark_in(handed)
            rubric = {id: each.value for id, each in self.items.items()}
            values |= {
                "group": len(group),
                "wordings": Counter(each.text for each in group).most_common(),
                "members": [
                    (desk.name(each.students, each.attempt), self._address(each, alone=True))
                    for each in group[:_MOST_NAMES]
                ],
                "mark": mark,
                "is_scored": mark and is_scored(mark, rubric, self.worth),
                "score": mark and points_for(mark, rubric, self.worth),
                "uncapped": mark and points_for(mark, rubric, math.inf),
                "seen": state_of(self._store, place(Answer, *self._key, handed.attempt))[1],
                "twin": None if mark else self._marked_twin(handed),
                # A design is described in words, and judged beside its code.
                "code": code_of(desk, self.lesson, handed.attempt)
                if len(group) == 1 or self.id == DESIGN
                else None,
            }
        return Page("answer.html", values)

    def mark(self) -> str:
        desk, handed = self._desk, self._asked_for()
        if not handed:
            raise Refusal("This student has handed in something new. Go back to the list.")
        action, before = desk.text("action"), _mark_in(handed)
        mark: Answer | None = replace(before or Answer(), comment=desk.text("comment"))
        assert mark is not None
        if action.isdigit() and int(action) in self.items:
            mark.items = sorted({*mark.items} ^ {int(action)})
            mark.judged = bool(self.worth and mark.items)
        elif action == "zero":
            mark.items, mark.judged = [], bool(self.worth)
        elif action == "twin" and (twin := self._marked_twin(handed)):
            mark = _mark_in(twin)
        is_a_zero = action == "zero" or bool(before and not (before.items or before.comment))
        if action == "clear" or not (
            mark and (mark.items or mark.comment or mark.judged or is_a_zero)
        ):
            mark = None
        if mark != before:
            desk.expect_unchanged(place(Answer, *self._key, handed.attempt))
            mark = mark and replace(mark, alone=mark.alone or self.is_alone)
            group = (place(Answer, *self._key, each.attempt) for each in self._group(handed))
            desk.save(dict.fromkeys(group, mark), self._address(handed, self.is_alone))
        match action:
            case "next":
                return self._address(self._next_unmarked(self._asked_for()))
            case "forward" | "back":
                return self._address(self._beside(handed, action) or handed)
        return self._address(handed, self.is_alone)

    def change_item(self) -> str:
        """Add an item, change it or remove it. The question is worth at least its best item."""
        desk, id = self._desk, self._desk.whole("item")
        if id:
            desk.expect_unchanged(place(Item, *self._key, id))
        else:
            sql = "SELECT max(subject) FROM marks WHERE (lesson, kind, part) = (?, 'Item', ?)"
            id = (self._store.value(sql, *self._key) or 0) + 1
        item = None
        if desk.text("action") != "remove":
            item = Item(" ".join(desk.text("text").split()), desk.points("points", -MOST_POINTS))
            if not item.text:
                raise Refusal("An item needs some words, which the student will read.")
        changes: dict[Any, object] = {place(Item, *self._key, id): item}
        if item and item.points > self.worth:
            changes[self._worth_at] = Worth(item.points)
        desk.save(changes, here := self._address(self._asked_for(), self.is_alone))
        return here

    def change_worth(self) -> str:
        self._desk.expect_unchanged(self._worth_at)
        here = self._address(self._asked_for(), self.is_alone)
        self._desk.save({self._worth_at: Worth(self._desk.points("points", 0))}, here)
        return here

    def _address(self, handed: _Handed | None, alone: bool = False) -> str:
        at = handed and handed.attempt
        return address("answer", lesson=self.lesson, question=self.id, at=at, alone=int(alone))

    def _all(
        self, condition: str, *values: object, order: str = _IN_ORDER, most: int = -1
    ) -> list[_Handed]:
        sql = f"{_FIELDS}{_WITH_MARKS} AND {condition} ORDER BY {order} LIMIT ?"
        return [_Handed(*row) for row in self._store.rows(sql, *self._key, *values, most)]

    def _one(self, condition: str, *values: object, order: str = _IN_ORDER) -> _Handed | None:
        return next(iter(self._all(condition, *values, order=order, most=1)), None)

    def _asked_for(self) -> _Handed | None:
        return self._one("attempt = ?", self._desk.whole("at"), order="attempt")

    def _group(self, handed: _Handed) -> list[_Handed]:
        if self.is_alone or ((mark := _mark_in(handed)) and mark.alone):
            return [handed]
        return self._all("likeness = ? AND coalesce(value, '') = ?", handed.likeness, handed.mark)

    def _marked_twin(self, handed: _Handed) -> _Handed | None:
        condition = "likeness = ? AND NOT json_extract(value, '$.alone')"
        return self._one(condition, handed.likeness)

    def _next_unmarked(self, after: _Handed | None) -> _Handed | None:
        condition = f"likeness > ? AND NOT {_SCORED}"
        return self._one(condition, after.likeness if after else "") or self._one(condition, "")

    def _beside(self, handed: _Handed, way: str) -> _Handed | None:
        """The first answer of the next group, or of the one before, marked or not."""
        sign, order = (">", "") if way == "forward" else ("<", " DESC")
        handed = self._asked_for() or handed
        apart = "iif(json_extract(value, '$.alone'), attempt, 0)"
        mark = _mark_in(handed)
        return self._one(
            f"(likeness, coalesce(value, ''), {apart}) {sign} (?, ?, ?)",
            *(handed.likeness, handed.mark, handed.attempt if mark and mark.alone else 0),
            order=f"likeness{order}, coalesce(value, ''){order}, attempt{order}",
        )


def _mark_in(handed: _Handed) -> Answer | None:
    return loaded(handed.mark, Answer) if handed.mark else None
