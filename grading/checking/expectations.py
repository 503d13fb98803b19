"""The statements that a check is made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from grading.checking.values import describe, same


class Unmet(BaseException):
    """A claim did not hold. It is no `Exception`, so a check's own `except` lets it through."""

    def __init__(
        self, message: str, expected: str = "", got: str = "", values: tuple[object, ...] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
        self.expected = expected
        self.got = got
        self.values = values  # the expected and the actual object, when two were compared


class CaseDoesNotApply(BaseException):
    """Raised by `assume`."""


def expect(actual: object, expected: object, message: str = "") -> None:
    """Fail the check unless `actual` is the expected value."""
    if not same(actual, expected):
        raise Unmet(message, describe(expected), describe(actual), (expected, actual))


@contextmanager
def expect_error(kind: type[Exception], message: str = "") -> Iterator[None]:
    """Fail the check unless the body of this `with` statement raises `kind` or a subclass."""
    try:
        yield
    except kind:
        return
    raise Unmet(message, kind.__name__, "no error")


def fail(message: str) -> NoReturn:
    """Fail the check in your own words."""
    raise Unmet(message)


def assume(condition: object) -> None:
    """Skip a case that the claim is not about. Shrinking can produce such cases."""
    if not condition:
        raise CaseDoesNotApply
