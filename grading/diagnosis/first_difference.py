"""Plays a failing example on the student's class and on the reference, side by side."""

import ast
import copy
import re
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType
from typing import Any

from grading.checking.attempt import attempt
from grading.checking.trial import call_of
from grading.checking.values import describe
from grading.diagnosis.bench import Bench, Example
from grading.diagnosis.candidates import Candidate, Proof, Voice
from grading.diagnosis.origin import Origin
from grading.results import Diagnosis

MOST_MOMENTS = 100
View = dict[str, str]  # what an object's members show, such as {"size": "3"}


class _Timeline:
    """Copies the objects after each line of a check. Reading them now would run unguarded code."""

    def __init__(self, example: Example, cls: type) -> None:
        self.moments: list[dict[str, object]] = []
        self._code, self._cls = example.check.function.__code__, cls

    def on_call(self, frame: FrameType) -> None:
        if frame.f_code is self._code:
            frame.f_trace = self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "return") and len(self.moments) < MOST_MOMENTS:
            held = frame.f_locals.items()
            self.moments.append(
                {name: _copy(each) for name, each in held if type(each) is self._cls}
            )
        return self._on_line


def first_difference(bench: Bench, origin: Origin) -> list[Candidate]:
    """Name the first call after which the two differ, and the line that made them differ."""
    example, trial = bench.failed[0], bench.trial
    reference = next(iter(trial.exercise.references), None)
    names, members = bench.build(), _stored_members(bench)
    if not isinstance(reference, type) or names is None or not members:
        return []
    mine, theirs = _Timeline(example, bench.answer_in(names)), _Timeline(example, reference)
    play = call_of(example.check, example.case, reference, names)
    if attempt(play, 1, trial.settings.seed, on_call=theirs.on_call).error:
        return []
    bench.run(example, names, on_call=mine.on_call)
    if bench.raised_at:
        del mine.moments[-1:]  # a call that an error cut short differs for that reason alone
    for turn, (own, right) in enumerate(zip(mine.moments, theirs.moments, strict=False)):
        for name in sorted(own.keys() & right.keys()):
            got, wanted = _view(own[name], members), _view(right[name], members)
            for member in got:
                if got[member] != wanted.get(member, got[member]):
                    seen = f"`{name}.{member}` is `{got[member]}` and should be `{wanted[member]}`"
                    return _blame(bench, origin, turn, member, seen)
    return []


def _blame(bench: Bench, origin: Origin, turn: int, member: str, seen: str) -> list[Candidate]:
    steps = bench.recording.steps
    called = [index for index, step in enumerate(steps) if step.turn == turn]
    if not called or not (site := origin.of_member(member, called[-1] + 1)):
        return []
    method = bench.program.line(steps[called[0]].line).function
    message = f"The first thing to go wrong is in `{method}`. After it, {seen}."
    summary = "An object's state goes wrong"
    words = Diagnosis("first_difference", summary, message, bench.program.line_of(site))
    # If the call never stored that member, its line is only a guess at where a step is missing.
    # The objects in a list can also be changed later, under other names.
    is_writer = origin.is_writer(site, member) and "`[<" not in seen
    return [Candidate(words, Proof.TRACED if is_writer else Proof.TRAIL, Voice.TRAIL, -0.25)]


def _stored_members(bench: Bench) -> list[str]:
    """The attributes that checks ask for, and the properties that only hand one out."""
    computed = {
        function.name
        for function in bench.program.functions
        if not re.fullmatch(
            r"return (\w+\()?self\.\w+(\)|\.copy\(\)|\[:\])?", ast.unparse(function.body[-1])
        )
    }
    needs = dict.fromkeys(need for check in bench.trial.exercise.checks for need in check.needs)
    return [need for need in needs if need not in computed and not need.endswith((")", "__"))]


def _view(subject: object, members: list[str]) -> View:
    def read() -> Iterator[tuple[str, str]]:
        for member in members if subject is not None else ():
            with suppress(Exception):
                yield member, _shown(getattr(subject, member))

    return attempt(lambda: dict(read()), 0.25, lines=5000).value or {}  # type: ignore[return-value]


def _shown(value: Any) -> str:
    is_sequence = hasattr(value, "index") and not isinstance(value, str)
    return describe(list(value) if is_sequence else value)


def _copy(value: object) -> object:
    with suppress(Exception):
        return copy.deepcopy(value)
    return None
