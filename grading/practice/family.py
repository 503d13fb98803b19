"""A family: one function that makes any number of questions on the same idea."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from grading.errors import InputError
from grading.practice.draw import Draw
from grading.practice.question import Question
from grading.practice.template import Unsuitable

_MOST_DRAWS = 100


@dataclass(frozen=True)
class Family:
    """Its questions all have the same kind, the same lines and the same forks."""

    lesson: str
    function: Callable[[Draw], Question]

    @property
    def id(self) -> str:
        return f"{self.lesson}/{self.function.__name__}"

    def question(self, seed: int | str, shape: int | None = None) -> Question:
        """The question for this `seed`, which picks the names, the values and the choices' order.

        It picks the form of each fork too, unless a `shape` does: questions that share a shape
        take the very same reasoning.
        """
        if shape is None:
            shape = random.Random(f"shape {self.id} {seed}").getrandbits(32)
        draw = Draw(f"{self.id} {seed}", shape)
        for _ in range(_MOST_DRAWS):
            try:
                question = self.function(draw)
            except Unsuitable as error:
                reason = str(error)
                continue
            except Exception as error:
                raise InputError(f"Family {self.id}: {type(error).__name__}: {error}") from error
            if not isinstance(question, Question):
                raise InputError(f"Family {self.id} must return a question, as draw.trace(...).")
            return question
        raise InputError(f"Family {self.id} makes no fair question: {reason}.")
