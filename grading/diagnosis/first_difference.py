"""Plays a failing example on the student's class and on the reference, side by side."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from grading.checking.attempt import attempt
from grading.checking.members import function_in, members_of
from grading.checking.trial import call_of
from grading.checking.values import describe
from grading.diagnosis.bench import Bench, Example
from grading.diagnosis.program import FILE_NAME
from grading.results import Diagnosis

MOST_MOMENTS = 60
MOST_LINES = 150
View = dict[str, str]  # what an object's members show, such as {"size": "3"}


@dataclass
class Moment:
    """The objects of an example after one of its lines, and the student's lines that led there."""

    line: int
    objects: dict[str, object] = field(default_factory=dict)
    # Each line, with `self` as it was just before.
    steps: list[tuple[int, object]] = field(default_factory=list)


class _Timeline:
    """Takes copies as an example runs. They are read afterwards, since reading runs their code."""

    def __init__(self, example: Example, cls: type, closely: int = -1) -> None:
        self.moments = [Moment(0)]
        self._code, self._cls, self._closely = example.check.function.__code__, cls, closely

    def on_call(self, frame: FrameType) -> None:
        if frame.f_code is self._code:
            frame.f_trace = self._on_check_line

    def on_step(self, frame: FrameType, event: str, argument: object) -> None:
        steps = self.moments[-1].steps
        is_watched = len(self.moments) - 1 == self._closely and len(steps) < MOST_LINES
        if is_watched and event == "line" and frame.f_code.co_filename == FILE_NAME:
            owner = frame.f_locals.get("self")
            steps.append((frame.f_lineno, _copy(owner) if type(owner) is self._cls else None))

    def _on_check_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "return") and len(self.moments) < MOST_MOMENTS:
            held = frame.f_locals.items()
            self.moments[-1].objects = {k: _copy(v) for k, v in held if type(v) is self._cls}
            self.moments.append(Moment(frame.f_lineno))
        return self._on_check_line


def first_difference(bench: Bench) -> Diagnosis | None:
    """Name the first call after which the two differ, and the line that made them differ."""
    example, exercise = bench.failed[0], bench.trial.exercise
    reference = exercise.references[0] if exercise.references else None
    if not isinstance(reference, type) or not isinstance(bench.trial.answer, type):
        return None
    theirs = _Timeline(example, reference)
    play = call_of(example.check, example.case, reference, bench.trial.workspace.names)
    if attempt(play, 1, bench.trial.settings.seed, on_call=theirs.on_call).error:
        return None
    members = _readable(bench)
    for index, (mine, right) in enumerate(zip(_play(bench), theirs.moments, strict=False)):
        if mine.line != right.line:
            break
        for name in mine.objects.keys() & right.objects.keys():
            got, wanted = _view(mine.objects[name], members), _view(right.objects[name], members)
            if differing := [m for m in got if m in wanted and got[m] != wanted[m]]:
                member = min(differing, key=lambda each: _work_in(bench, each))
                return _blame(bench, index, name, member, got[member], wanted[member])
    return None


def _play(bench: Bench, closely: int = -1) -> list[Moment]:
    names = bench.build() or {}
    timeline = _Timeline(bench.failed[0], bench.answer_in(names), closely)
    bench.run(bench.failed[0], names, timeline.on_step, timeline.on_call)
    return timeline.moments


def _blame(bench: Bench, index: int, name: str, member: str, got: str, wanted: str) -> Diagnosis | None:
    program, moment = bench.program, _play(bench, index)[index]
    outermost = program.function_at(moment.steps[0][0]) if moment.steps else None
    if outermost is None:
        return None
    check = bench.failed[0].check
    said = f"After `{outermost.name}` has run, `{name}.{member}` is `{got}` and should be `{wanted}`."
    if getter := next((f for f in program.functions if f.name == member.removesuffix("()")), None):
        if _work_in(bench, member) > 1:
            number, why = getter.lineno, "What the object holds looks right, so follow this method."
            return _diagnosis(bench, f"{said} {why}", number)
    views = [_view(owner, [member]).get(member) for _, owner in moment.steps]
    changed = [
        number
        for (number, _), before, after in zip(moment.steps, views, [*views[1:], got], strict=True)
        if after is not None and before != after
    ]
    del check
    if changed:
        return _diagnosis(bench, f"{said} This line is the last to change it.", changed[-1])
    return _diagnosis(bench, f"{said} No line that ran changes it.", outermost.lineno)


def _diagnosis(bench: Bench, message: str, number: int) -> Diagnosis:
    summary = "An object's state goes wrong"
    return Diagnosis("first_difference", summary, message, bench.program.line(number))


def _readable(bench: Bench) -> list[str]:
    """The members that checks ask for, and that can be read without changing anything."""
    needs = [need for check in bench.trial.exercise.checks for need in check.needs]
    return [
        need
        for need in dict.fromkeys(needs)
        if need in ("__len__",) or need.startswith("is_") or not need.endswith((")", "__"))
    ]


def _work_in(bench: Bench, member: str) -> int:
    """0 for a stored value, 1 for a method that only hands one out, and 2 for one that computes."""
    function = function_in(members_of(bench.trial.answer).get(member.removesuffix("()")))
    return 0 if function is None else 1 if len(function.__code__.co_code) < 50 else 2


def _view(subject: object, members: list[str]) -> View:
    def read() -> Iterator[tuple[str, str]]:
        for member in members if subject is not None else ():
            with suppress(Exception):
                value = getattr(subject, member.removesuffix("()"))
                yield member, _shown(value() if member.endswith((")", "__")) else value)

    return attempt(lambda: dict(read()), 0.25, lines=5000).value or {}  # type: ignore[return-value]


def _shown(value: Any) -> str:
    is_sequence = hasattr(value, "index") and not isinstance(value, str)
    return describe(list(value) if is_sequence else value)


def _copy(value: object) -> object:
    with suppress(Exception):
        return copy.deepcopy(value)
    return None
