"""Decides what a quiz asks, and makes each student's paper."""

import hmac
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice
from typing import get_args

from grading.practice import Family
from grading.practice.question import Choice, Kind, Listing, Question
from grading.submission.errands.own_code import QUESTIONS, OwnCode, OwnQuestion

_KINDS = get_args(Kind)  # from the quickest to answer
_SHAPES_TRIED = 10  # for a form that a repeated family has not had yet


@dataclass(frozen=True)
class Secret:
    """Each draw is a keyed hash, so one paper tells nothing of the seed or of another paper."""

    seed: int
    lessons: Sequence[str]

    def number(self, *purpose: object) -> int:
        message = repr((*self.lessons, *purpose)).encode()
        return int.from_bytes(hmac.digest(str(self.seed).encode(), message, "sha256")[:16])


@dataclass(frozen=True)
class Slot:
    """One place on every paper. The shape is shared, so the same reasoning answers them all."""

    family: Family
    shape: int


@dataclass
class Paper:
    id: str  # a number, or the student
    name: str
    ordinary: list[Question]
    own: OwnCode | None = None
    own_questions: list[Question] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return self.ordinary + self.own_questions


def plan(families: list[list[Family]], count: int, secret: Secret) -> list[Slot]:
    """Take a family from each lesson in turn, and put the quickest questions first."""
    rng = random.Random(secret.number("plan"))
    kind = cache(lambda family: _KINDS.index(family.question(0).kind))
    slots: list[Slot] = []

    def preference(family: Family) -> tuple[int, int]:
        """An unused family of the rarest kind so far, or else a quick one again."""
        uses = sum(slot.family == family for slot in slots)
        alike = sum(kind(slot.family) == kind(family) for slot in slots)
        return uses, kind(family) if uses else alike

    for choices in islice(cycle(families), count):
        family = min(rng.sample(choices, len(choices)), key=preference)
        forms = [family.question(0, slot.shape) for slot in slots if slot.family == family]
        shapes = [rng.getrandbits(64) for _ in range(_SHAPES_TRIED)]
        others = (shape for shape in shapes if family.question(0, shape) not in forms)
        slots.append(Slot(family, next(others, shapes[0])))
    return sorted(slots, key=lambda slot: kind(slot.family))


def questions_for(paper: str, slots: list[Slot], secret: Secret) -> list[Question]:
    return [slot.family.question(secret.number(paper, slot.shape), slot.shape) for slot in slots]


def paper_for(id: str, name: str, slots: list[Slot], secret: Secret, own: OwnCode | None) -> Paper:
    """Questions on a student's own code are quick, so they replace the quickest ordinary ones."""
    asked = [_as_question(question) for question in own.questions[:QUESTIONS]] if own else []
    return Paper(id, name, questions_for(id, slots[len(asked) :], secret), own, asked)


def short_answer(question: Question) -> str:
    """What a marker looks for: a letter, a value, or some code that is right."""
    rights = (place for place, choice in enumerate(question.choices) if choice.is_right)
    return next((chr(ord("A") + place) for place in rights), question.answer)


def _as_question(own: OwnQuestion) -> Question:
    choices = tuple(Choice(text, text == own.answer, "") for text in own.choices)
    return Question("trace", own.prompt, (Listing(own.example),), own.answer, own.why, "", choices)
