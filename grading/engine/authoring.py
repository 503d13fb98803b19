"""What an exercise file declares: a lesson, its exercises, their checks and known mistakes."""

import inspect
import linecache
import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cardlib._guard import treat_as_library

Case = dict[str, Any]
Cases = Sequence[Case] | Callable[[random.Random], Iterable[Case]]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass
class Check:
    id: str
    title: str
    function: Callable[..., object]
    parameters: list[str]
    points: float
    cases: Cases
    needs: tuple[str, ...]
    hints: tuple[str, ...]
    time_factor: float
    private: bool
    # Kept from the start: inside the sandbox the file cannot be opened.
    file_lines: list[str] = field(repr=False)

    def cases_for(self, seed: int) -> list[Case]:
        generate = self.cases
        cases = list(
            generate(random.Random(f"{seed} {self.id}")) if callable(generate) else generate
        )
        if not cases:
            raise ValueError(f"Check {self.id} has no cases, so it could never fail.")
        if not all(isinstance(case, dict) for case in cases):
            raise TypeError(f"Check {self.id}: each case is a dict from parameter names to values.")
        return cases


@dataclass
class Mistake:
    id: str
    message: str
    probe: Callable[..., object]
    checks: tuple[str, ...]
    look: str
    unwritten: bool
    stage: str


@dataclass
class Prediction:
    answer: object
    why: str


class Checks:
    """A list of checks for one exercise."""

    def __init__(self, id: str, *, private: bool) -> None:
        self.id = id
        self._private = private
        self._checks: list[Check] = []

    def check(
        self,
        *,
        points: float = 1,
        cases: Cases = ({},),
        needs: str | Sequence[str] = (),
        hints: str | Sequence[str] = (),
        time_factor: float = 1,
    ) -> Callable[[Function], Function]:
        """Declare a function to be a check. Its docstring is the claim that students read."""

        def register(function: Function) -> Function:
            name = function.__name__
            if any(check.id == name for check in self._checks):
                raise ValueError(f"Exercise {self.id!r} has two checks called {name}.")
            if not isinstance(points, int | float) or not 0 <= points < math.inf:
                raise ValueError(f"Check {name}: points must be 0 or more, not {points!r}.")
            parameters = list(inspect.signature(function).parameters)
            if not parameters:
                raise ValueError(f"Check {name} needs a parameter for the student's answer.")
            path = function.__code__.co_filename
            treat_as_library(path)
            linecache.checkcache(path)
            self._checks.append(
                Check(
                    id=name,
                    title=_docstring(function).removesuffix("."),
                    function=function,
                    parameters=parameters,
                    points=points,
                    cases=cases,
                    needs=_tuple_of(needs),
                    hints=_tuple_of(hints),
                    time_factor=time_factor,
                    private=self._private,
                    file_lines=[] if self._private else linecache.getlines(path),
                )
            )
            return function

        return register


class Exercise(Checks):
    """One thing that the student defines, with its checks and the mistakes we can recognise."""

    def __init__(self, id: str, answer: str, title: str, references: tuple[object, ...]) -> None:
        super().__init__(id, private=False)
        self._answer = answer
        self._title = title
        self._references = references
        self._mistakes: list[Mistake] = []

    def mistake(
        self,
        *checks: Callable[..., object],
        look: str = "",
        unwritten: bool = False,
        stage: str = "",
    ) -> Callable[[Function], Function]:
        """Declare a function that confirms a mistake, once one of `checks` (or any) has failed."""

        def register(probe: Function) -> Function:
            names = tuple(check.__name__ for check in checks)
            self._mistakes.append(
                Mistake(probe.__name__, _docstring(probe), probe, names, look, unwritten, stage)
            )
            return probe

        return register


class Lesson:
    """The exercises and predictions of one notebook, which is called `name`.ipynb."""

    def __init__(self, name: str, title: str, *, edition: int = 1) -> None:
        self.name = name
        self.title = title
        self.edition = edition
        self._exercises: dict[str, Exercise] = {}
        self._predictions: dict[str, Prediction] = {}

    def exercise(
        self, id: str, answer: str, *, title: str = "", reference: object = ()
    ) -> Exercise:
        """Add an exercise that asks for the name `answer`. Using `reference` earns nothing."""
        if id in self._exercises:
            raise ValueError(f"Lesson {self.name!r} has two exercises called {id!r}.")
        if not answer.removesuffix("*").isidentifier():
            raise ValueError(f"Exercise {id!r} asks for {answer!r}, which is not a Python name.")
        references = reference if isinstance(reference, tuple) else (reference,)
        self._exercises[id] = Exercise(id, answer, title or answer, references)
        return self._exercises[id]

    def prediction(self, id: str, answer: object, why: str) -> None:
        """Add a question for `check.predict`. `why` is shown once the student has guessed."""
        if id in self._predictions:
            raise ValueError(f"Lesson {self.name!r} has two predictions called {id!r}.")
        self._predictions[id] = Prediction(answer, why)


class PrivateChecks(Checks):
    """Checks that an instructor adds to an exercise. Students see only title and verdict."""

    def __init__(self, lesson: str, exercise: str) -> None:
        super().__init__(exercise, private=True)
        self._lesson = lesson


def private_checks(lesson: str, exercise: str) -> PrivateChecks:
    """Start a list of private checks for one exercise of any lesson."""
    return PrivateChecks(lesson, exercise)


def _docstring(function: Callable[..., object]) -> str:
    text = " ".join((function.__doc__ or "").split())
    if not text:
        raise ValueError(f"{function.__name__} needs a docstring: it is what the student reads.")
    return text


def _tuple_of(texts: str | Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
