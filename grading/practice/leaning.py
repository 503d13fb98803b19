"""Chooses which family to ask from next."""

import random
from collections.abc import Sequence

from grading.practice.family import Family

_EARLIER_SHARE = 1 / 3  # of all earlier lessons together, against this lesson's families
_MISSED = 3.0


class Leaning:
    """A miss makes a family likelier, and each right answer halves that, to half of the usual."""

    def __init__(self, lesson: str, families: Sequence[Family]) -> None:
        own = sum(family.lesson == lesson for family in families)
        earlier = _EARLIER_SHARE * max(own, 1) / max(len(families) - own, 1)
        self._usual = {family: 1 if family.lesson == lesson else earlier for family in families}
        self._weights = dict(self._usual)

    def pick(self, rng: random.Random, last: Family | None) -> Family:
        others = [family for family in self._usual if family != last] or list(self._usual)
        return rng.choices(others, [self._weights[family] for family in others])[0]

    def note(self, family: Family, is_right: bool) -> None:
        halved = max(self._weights[family], self._usual[family]) / 2
        self._weights[family] = halved if is_right else _MISSED
