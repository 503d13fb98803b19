"""Finds and runs the tests in a student's file, by pytest's rules."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from grading.checking.files.pytest_stand_in import Skipped
from grading.checking.members import is_stub


@dataclass
class Verdict:
    name: str
    error: BaseException | None = None
    skipped: str = ""  # why
    is_empty: bool = False


def tests_in(module: ModuleType) -> Iterator[tuple[type | None, str, FunctionType]]:
    """Each test, with its name and the class that holds it, if any."""
    for name, value in list(vars(module).items()):
        if _is_test(name, value):
            yield None, name, value
        elif isinstance(value, type) and (name.startswith("Test") or _is_unittest(value)):
            yield from ((value, *each) for each in inspect.getmembers(value) if _is_test(*each))


def verdicts_of(module: ModuleType) -> Iterator[Verdict]:
    for holder, name, test in tests_in(module):
        for row in getattr(test, "rows", [{}]):
            try:
                _run(module, holder, name, test, dict(row))
            except Skipped as reason:
                yield Verdict(name, skipped=str(reason))
            except (Exception, SystemExit) as error:
                yield Verdict(name, error)
            else:
                yield Verdict(name, is_empty=is_stub(test.__code__))


def _is_test(name: str, value: object) -> bool:
    is_function = isinstance(value, FunctionType) and not hasattr(value, "is_fixture")
    return is_function and name.startswith("test")


def _is_unittest(holder: type) -> bool:
    return any(base.__module__ == "unittest.case" for base in holder.__mro__)


def _run(
    module: ModuleType, holder: Any, name: str, test: Callable[..., object], values: dict[str, Any]
) -> None:
    if hasattr(test, "is_skipped"):
        raise Skipped("the test asks for that")
    if holder and _is_unittest(holder):
        holder.setUpClass()
        holder(name).debug()
        return
    members = dict(vars(module))
    if holder:
        members |= inspect.getmembers(instance := holder())
        test = getattr(instance, name)
    fixtures = {key: each for key, each in members.items() if hasattr(each, "is_fixture")}
    if setup := members.get("setup_method" if holder else "setup_function"):
        setup(*[test][: len(inspect.signature(setup).parameters)])
    for key in [key for key, each in fixtures.items() if each.autouse]:
        _value_of(key, fixtures, values)
    _call(test, fixtures, values)


def _call(function: Callable[..., object], fixtures: dict[str, Any], values: dict[str, Any]) -> Any:
    parameters = inspect.signature(function).parameters.values()
    wanted = [each.name for each in parameters if each.default is each.empty]
    return function(**{name: _value_of(name, fixtures, values) for name in wanted})


def _value_of(name: str, fixtures: dict[str, Any], values: dict[str, Any]) -> object:
    if name in values:
        return values[name]
    if name in ("capsys", "capfd", "caplog", "monkeypatch", "request", "tmp_path", "tmpdir"):
        raise Skipped(f"only the real pytest has {name}")
    if name not in fixtures:
        raise TypeError(f"fixture {name!r} not found")
    made = _call(fixtures[name], fixtures, values)
    values[name] = next(made) if inspect.isgenerator(made) else made
    return values[name]
