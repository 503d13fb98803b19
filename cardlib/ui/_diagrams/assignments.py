"""Reads what a method stores on ``self``, from bytecode: a notebook's classes have no source.

Python versions compile the same line differently, but agree on the stretch of source text that
each instruction came from. So this goes by those stretches wherever it can.
"""

import dis
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from types import CodeType

_COLLECTING_CALLS = {"list", "tuple", "dict", "set", "deque", "sorted"}
_ADDING_METHODS = {"append", "appendleft", "extend", "insert"}
_COLLECTING_OPS = (
    "BUILD_LIST",
    "BUILD_TUPLE",
    "BUILD_SET",
    "BUILD_MAP",
    "BUILD_CONST_KEY_MAP",
    "FOR_ITER",
)
_VARIABLE_OPS = ("LOAD_FAST", "LOAD_DEREF", "STORE_FAST_LOAD_FAST")
_ATTRIBUTE_OPS = ("LOAD_ATTR", "LOAD_METHOD")


@dataclass
class Assignment:
    """Something put in ``self.<attribute>``: the results of ``calls``, or a plain ``variable``."""

    attribute: str
    creates: bool  # False for append and the like
    many: bool
    calls: list[str] = field(default_factory=list)
    variable: str = ""


@dataclass
class _Step:
    op: str
    name: str
    start: tuple[int, int]
    end: tuple[int, int]

    def contains(self, other: "_Step") -> bool:
        return self.start <= other.start and other.end <= self.end


def assignments(code: CodeType) -> Iterator[Assignment]:
    """Find each place where a method sets an attribute of ``self`` or adds to one."""
    if code.co_argcount == 0:
        return
    steps = list(_steps(code))
    for index, (before, step) in enumerate(pairwise(steps), start=1):
        if not (before.op.startswith(_VARIABLE_OPS) and before.name == code.co_varnames[0]):
            continue
        if step.op == "STORE_ATTR":
            value = _rest_of_statement(steps, step)
            # In `self.a, self.b = ...` there is no telling which gets what.
            calls = [] if _shares_its_line(steps, step) else _outermost_calls(value)
            many = bool(calls) and any(
                each.op.startswith(_COLLECTING_OPS) and not any(c.contains(each) for c in calls)
                for each in value
            )
            variable = "" if calls else _last_variable(steps[: index - 1])
            yield Assignment(step.name, True, many, [call.name for call in calls], variable)
        elif step.op in _ATTRIBUTE_OPS and _is_added_to(steps, index):
            calls = _outermost_calls(_rest_of_statement(steps, step))
            yield Assignment(step.name, False, True, [call.name for call in calls])


def _steps(code: CodeType) -> Iterator[_Step]:
    for instruction in dis.get_instructions(code):
        at, op, value = instruction.positions, instruction.opname, instruction.argval
        if isinstance(value, CodeType) and value.co_name.endswith(("comp>", "<genexpr>")):
            yield from _steps(value)
        if at is None or at.lineno is None or op in ("PRECALL", "PUSH_NULL", "EXTENDED_ARG"):
            continue
        start, end = (at.lineno, at.col_offset or 0), (at.end_lineno or 0, at.end_col_offset or 0)
        # From Python 3.13 one instruction can deal with two variables.
        for name in value if "FAST" in op and isinstance(value, tuple) else [value]:
            yield _Step(op, name if isinstance(name, str) else "", start, end)


def _shares_its_line(steps: list[_Step], target: _Step) -> bool:
    stores = [step for step in steps if step.op.startswith("STORE_") and step.start != target.start]
    # A comprehension's own variable comes after the value has begun, and does not count.
    values = [step.start for step in steps if step.op.startswith(("CALL", "BUILD"))]
    value = min((start for start in values if start > target.end), default=target.end)
    return any(store.start[0] == target.start[0] and store.start < value for store in stores)


def _is_added_to(steps: list[_Step], index: int) -> bool:
    after = steps[index + 1]
    if after.op in _ATTRIBUTE_OPS:
        return after.name in _ADDING_METHODS
    return any(step.op == "STORE_SUBSCR" and step.start == steps[index].start for step in steps)


def _rest_of_statement(steps: list[_Step], target: _Step) -> list[_Step]:
    later = [step for step in steps if step.start > target.end]
    first_line = [step for step in later if step.start[0] == target.end[0]]
    end = max((step.end for step in first_line), default=target.end)
    return [step for step in later if step.end <= end]


def _outermost_calls(steps: list[_Step]) -> list[_Step]:
    """Find the calls whose results are kept: ``Hand`` in ``[Hand(deal())]``, but not ``deal``."""
    calls = []
    for index, step in enumerate(steps):
        if step.op in ("CALL", "CALL_KW", "CALL_FUNCTION_EX"):
            called = [
                each.name
                for each in steps[:index]
                if each.start == step.start and each.end < step.end and each.name
            ]
            if called and called[-1] not in _COLLECTING_CALLS:
                calls.append(replace(step, name=called[-1]))
    consumers = calls + [step for step in steps if step.op in _ATTRIBUTE_OPS]
    return [
        call
        for call in calls
        if not any(other != call and other.contains(call) for other in consumers)
    ]


def _last_variable(steps: list[_Step]) -> str:
    """Name the variable in ``self.x = variable`` or ``self.x = list(variable)``."""
    if len(steps) >= 3 and steps[-1].op == "CALL" and steps[-3].name in _COLLECTING_CALLS:
        steps = steps[:-1]
    return steps[-1].name if steps and steps[-1].op.startswith(_VARIABLE_OPS) else ""
