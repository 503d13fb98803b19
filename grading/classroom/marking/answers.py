"""Marks one question across the class. Answers that are alike, and marked alike, go together."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Any

from msgspec.structs import replace

from grading.classroom.decisions import Decision, Item, Mark, Shares, Worth, subject
from grading.classroom.grade.choice import Choice
from grading.classroom.grade.question import Question
from grading.classroom.marking import rubrics
from grading.classroom.marking.code import code_of
from grading.classroom.marking.desk import Conflict, Desk, Page, address
from grading.classroom.marking.shares import is_for, marker_of, shares_of
from grading.classroom.roster.students import Student
from grading.results import DESIGN

_MOST_NAMES = 24
_KEYS = dict(enumerate("123456789-=", 1))  # by an item's place


@dataclass(eq=False)
class Answer:
    """One sender's answer. A group's is marked once for all its members."""

    id: str
    key: str  # of its mark
    likeness: str
    text: str
    choice: Choice
    students: list[Student]
    share: str  # the marker whose it is, if the lesson is split


class Pile:
    """A question's answers, with those that begin alike one after another."""

    def __init__(self, desk: Desk, question: Question, shares: Shares | None) -> None:
        found: dict[str, Answer] = {}
        for student, choice in desk.course.choices[question.lesson]:
            attempt, likeness = choice.attempt, question.likeness(choice.attempt)
            if attempt.result and likeness is not None:
                text = attempt.result.answers.get(question.id, "")
                share = marker_of(shares, student, question.id, likeness)
                answer = Answer(attempt.id, question.key(choice), likeness, text, choice, [], share)
                found.setdefault(attempt.id, answer).students.append(student)
        alike = defaultdict(list)
        for answer in sorted(
            found.values(), key=lambda answer: (answer.text.casefold(), answer.likeness, answer.id)
        ):
            alike[answer.likeness].append(answer)
        self.by_id, self.alike = found, dict(alike)
        self.in_order = [answer for answers in alike.values() for answer in answers]
        self.places = {answer: place for place, answer in enumerate(self.in_order)}
        self.keys: dict[str, set[str]] = defaultdict(set)  # by share
        for answer in self.in_order:
            if answer.likeness:  # an empty answer needs no mark
                self.keys[answer.share].add(answer.key)
        self.size = sum(map(len, self.keys.values()))

    def left(self, question: Question) -> dict[str, int]:
        """How many are still to mark in each share."""
        done = question.done_keys()
        return {share: len(keys - done) for share, keys in sorted(self.keys.items())}


def pile_of(desk: Desk, question: Question) -> Pile:
    split = desk.version(subject(Shares, question.lesson))
    name = question.lesson, question.id, split
    return desk.office.kept(name, lambda: Pile(desk, question, shares_of(desk, question.lesson)))


def _keys_of(question: Question) -> dict[str, str]:
    """An item keeps its key when another is removed, or a habit would give the wrong one."""
    ids = {item.place: id for id, item in reversed(question.items.items())}
    keys = {id: _KEYS[place] for place, id in ids.items() if place in _KEYS}
    others = (id for id in question.items if id not in keys)
    free = (key for place, key in _KEYS.items() if place not in ids)
    return keys | dict(zip(others, free, strict=False))


class Marking:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._is_alone = desk, bool(desk.whole("alone"))
        self.question = desk.question()
        self._pile = pile_of(desk, self.question)
        self._asked_for = self._pile.by_id.get(desk.text("at"))

    @property
    def here(self) -> str:
        return self._address(self._asked_for, self._is_alone)

    def show(self) -> Page:
        desk, question, pile = self._desk, self.question, self._pile
        answer = self._asked_for or self._next_unmarked(None)
        values: dict[str, Any] = {
            "question": question,
            "Item": Item,
            "keys": _keys_of(question),
            "left": pile.left(question),
            "total": pile.size,
            "worth_version": desk.version(question.at(Worth)),
            "here": self._address(answer, self._is_alone),
            "answer": answer,
            "first": self._address(
                next((other for other in pile.in_order if other.likeness), None)
            ),
            "empty": "" in pile.alike and self._address(pile.alike[""][0]),
            "model": rubrics.model_answer(desk.office.solutions, question),
            "offers": {} if question.items else rubrics.offers(desk.office.solutions, question),
        }
        if answer:
            desk.office.note_open(desk.marker, self._thing(answer))
            group, found = self._group(answer), question.mark_at(answer.key)
            shows_code = len(group) == 1 or question.id == DESIGN
            values |= {
                "group": len(group),
                "wordings": Counter(other.text for other in group).most_common(),
                "members": [
                    (other.students, self._address(other, True)) for other in group[:_MOST_NAMES]
                ],
                "mark": found and found[0],
                "by": found and found[1].by,
                "earlier": None if found else question.earlier_mark(answer.choice),
                "seen": desk.version(question.at(Mark, answer.key)),
                "twin": None if found else self._marked_twin(answer),
                "code": code_of(desk, answer.choice.attempt) if shows_code else None,
            }
        return Page("answer.html", values)

    def mark(self) -> str:
        desk, question, answer = self._desk, self.question, self._asked_for
        if not answer:
            raise Conflict("This student has handed in something new.")
        action, found = desk.text("action"), question.mark_at(answer.key)
        before = found[0] if found else None
        mark = self._changed(answer, before, action)
        if (mark and mark.gist) != (before and before.gist):
            desk.expect_unchanged(question.at(Mark, answer.key))
            changes = {
                question.at(Mark, other.key): mark
                and replace(
                    mark, work=other.choice.attempt.work, alone=mark.alone or self._is_alone
                )
                for other in self._group(answer)
            }
            desk.save(changes, self.here)
            self.question = self._desk.question()
        if action == "next":
            return self._address(self._next_unmarked(answer))
        if action in ("forward", "back"):
            return self._address(self._beside(answer, 1 if action == "forward" else -1))
        return self.here

    def _changed(self, answer: Answer, before: Mark | None, action: str) -> Mark | None:
        mark = replace(before or Mark(""), comment=self._desk.text("comment"))
        if action.startswith("item "):
            if (id := action.removeprefix("item ")) not in self.question.items:
                raise Conflict("That item has been removed.")
            mark = replace(mark, items=tuple(sorted({*mark.items} ^ {id})), is_zero=False)
        elif action == "zero":
            comments = (id for id, item in self.question.items.items() if not item.points)
            mark = replace(mark, items=tuple(sorted({*mark.items} & {*comments})), is_zero=True)
        elif action == "twin":
            if not (twin := self._marked_twin(answer)):
                raise Conflict("No answer like this has a mark any more.")
            mark = replace(twin[0], comment=mark.comment or twin[0].comment)
        return mark if action != "clear" and (mark.items or mark.comment or mark.is_zero) else None

    def _address(self, answer: Answer | None, alone: bool = False) -> str:
        where = {"lesson": self.question.lesson, "question": self.question.id}
        at, share = answer and answer.id, self._desk.text("share")
        return address("answer", **where, at=at, alone=int(alone), share=share)

    def _thing(self, answer: Answer) -> tuple[str, str, str, str]:
        return self.question.lesson, self.question.id, answer.likeness, answer.share

    def _group(self, answer: Answer) -> list[Answer]:
        def state(one: Answer) -> object:
            if not (found := self.question.mark_at(one.key)):
                return one.share
            mark, decision = found
            return one if mark.alone else (mark.gist, decision.by, one.share)

        if self._is_alone:
            return [answer]
        own = state(answer)
        return [other for other in self._pile.alike[answer.likeness] if state(other) == own]

    def _marked_twin(self, answer: Answer) -> tuple[Mark, Decision] | None:
        marks = (self.question.mark_at(other.key) for other in self._pile.alike[answer.likeness])
        return next((found for found in marks if found and not found[0].alone), None)

    def _next_unmarked(self, after: Answer | None) -> Answer | None:
        """In this marker's share, and not before anybody else."""
        desk, answers = self._desk, self._pile.in_order
        start = self._pile.places[self._pile.alike[after.likeness][-1]] + 1 if after else 0
        taken = desk.office.open_elsewhere(desk.marker)
        for answer in chain(answers[start:], answers[:start]):
            is_theirs = answer.likeness and is_for(desk.share, answer.share)
            is_free = is_theirs and self._thing(answer) not in taken
            if is_free and not self.question.is_done(answer.key):
                desk.office.note_open(desk.marker, self._thing(answer))
                return answer
        return None

    def _beside(self, answer: Answer, way: int) -> Answer:
        """The first answer of the next group, or of the one before, marked or not."""
        answers, own = self._pile.in_order, self._group(answer)
        place = self._pile.places[own[0]] + way
        while 0 <= place < len(answers):
            if self._group(answers[place])[0] is answers[place]:
                return answers[place]
            place += way
        return answer
