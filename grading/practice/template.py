"""A family's code, in which `one|other` between backticks is a fork: a part with two forms."""

import re
from collections.abc import Collection, Sequence
from textwrap import dedent

_FORK = re.compile(r"`([^`|\n]*)\|([^`|\n]*)`")


class Unsuitable(Exception):
    """The values that were drawn make no fair question, so others must be drawn."""


class Template:
    """Each fork has one of the `rules`: what a student who mixes up its forms should know."""

    def __init__(self, code: str, rules: Sequence[str]) -> None:
        self._code = dedent(code).strip()
        self.rules = rules
        starts = [fork.start() for fork in _FORK.finditer(self._code)]
        self.line_numbers = [self._code.count("\n", 0, start) + 1 for start in starts]
        if len(starts) != len(rules):
            raise ValueError(
                f"Give one sentence for each `one|other` fork. There are {len(starts)} forks "
                f"and {len(rules)} sentences."
            )

    def code(self, turned: Collection[int] = ()) -> str:
        """The program with each fork in its first form, but for those that are `turned`."""
        forms = (2 if fork in turned else 1 for fork in range(len(self.rules)))
        return _FORK.sub(lambda found: found[next(forms)], self._code)

    def line(self, fork: int, turned: Collection[int] = ()) -> str:
        return self.code(turned).split("\n")[self.line_numbers[fork] - 1].strip()
