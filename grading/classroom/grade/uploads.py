"""Tells the numbers that the course put in an LMS from those that staff typed there.

Nobody tells a course which of its gradebooks were uploaded, but an export shows it. Staff may then
type a number that an earlier gradebook had too, and that is no longer the course's own.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Version(NamedTuple):
    """A number that a cell got, and the gradebook that first had it, counting from 0."""

    gradebook: int
    value: float


class Witness(NamedTuple):
    """A cell of an export."""

    versions: Sequence[Version]
    shown: float | None
    is_total: bool


def uploaded(cells: Iterable[Witness]) -> int:
    """The first gradebook that agrees best with an export."""
    gains: Counter[int] = Counter()
    for versions, shown, is_total in cells:
        agreed, weight = False, 2 if is_total else 1  # staff seldom type a total
        for gradebook, value in versions:
            gains[gradebook] += weight * ((value == shown) - agreed)
            agreed = value == shown
    best = most = agreeing = 0
    for gradebook in sorted(gains):
        agreeing += gains[gradebook]
        if agreeing > most:
            best, most = gradebook, agreeing
    return best


def values_since(versions: Sequence[Version], gradebook: int) -> list[float]:
    """What the cell had in that gradebook, and in any later one."""
    start = max((old.gradebook for old in versions if old.gradebook <= gradebook), default=0)
    return [version.value for version in versions if version.gradebook >= start]
