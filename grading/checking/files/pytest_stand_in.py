"""What `import pytest` gives a student's tests in a notebook or the grader.

A browser has no pytest, and a score must not depend on where it is calculated.
"""

import ast
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NoReturn

Decorator = Callable[[Any], Any]


class Skipped(BaseException):
    """This test is not run, and counts neither way."""


def skip(reason: str = "") -> NoReturn:
    raise Skipped(reason or "the test asks for that")


def fail(reason: str = "") -> NoReturn:
    raise AssertionError(reason)


def fixture(function: Any = None, *, autouse: bool = False, **options: Any) -> Any:
    def marked(function: Any) -> Any:
        vars(function).update(is_fixture=True, autouse=autouse)
        return function

    return marked(function) if function else marked


def param(*values: object, **options: object) -> object:
    return values if len(values) > 1 else values[0]


@contextmanager
def raises(kind: Any, match: str = "") -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()
    try:
        yield caught
    except kind as error:
        caught.value, caught.type = error, type(error)
        if not re.search(match, str(error)):
            fail(f"the error does not say {match!r}")
    else:
        fail("no error was raised")


@dataclass(eq=False)
class approx:
    expected: float
    rel: float = 1e-6
    abs: float = 1e-12

    def __eq__(self, actual: Any) -> bool:
        return math.isclose(actual, self.expected, rel_tol=self.rel, abs_tol=self.abs)


class _Marks:
    def parametrize(self, argnames: Any, argvalues: Any, **options: object) -> Decorator:
        listed = re.findall(r"\w+", argnames) if isinstance(argnames, str) else list(argnames)
        is_single = isinstance(argnames, str) and len(listed) == 1
        rows = [dict(zip(listed, [row] if is_single else row, strict=True)) for row in argvalues]

        def marked(test: Any) -> Any:
            test.rows = [old | new for old in getattr(test, "rows", [{}]) for new in rows]
            return test

        return marked

    def skipif(self, condition: object, **options: object) -> Decorator:
        return self.skip if condition else lambda test: test

    def skip(self, test: Any = None, **options: object) -> Any:
        if not callable(test):
            return self.skip
        vars(test)["is_skipped"] = True
        return test

    xfail = skip

    def __getattr__(self, label: str) -> Callable[..., Any]:
        return lambda test=None, *rest, **options: test if callable(test) else lambda each: each


mark = _Marks()


def explain_asserts(tree: ast.Module) -> None:
    """Make a failing `assert a == b` say what `a` was, as pytest does."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare) and not node.msg:
            said = ast.Constant(f"{ast.unparse(node.test.left)} is ")
            node.test.left = ast.NamedExpr(ast.Name("@left", ast.Store()), node.test.left)
            value = ast.FormattedValue(ast.Name("@left", ast.Load()), ord("r"), None)
            node.msg = ast.JoinedStr([said, value])
    ast.fix_missing_locations(tree)
