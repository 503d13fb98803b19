"""What a family is handed: random names and values, and the five ways to make a question."""

import random
from collections.abc import Sequence

from grading.practice import choosing, writing
from grading.practice.question import Question
from grading.practice.template import Template

_NAMES = "ada ali ana ben bea eva ian ivy jon kai kim leo lin mia noa pia raj sam tom uma yan zoe"
_WORDS = "bell book coin comb drum fork harp kite lamp nail ring rope shoe sock tent vase wand wire"


class Draw(random.Random):
    """A `random.Random` that makes questions.

    In `code`, `one|other` between backticks is a fork, and each fork has one of the `rules`: a
    sentence or two that correct the misconception behind it. An example is a few statements,
    which `;` may join.
    """

    def __init__(self, seed: int | str, shape: int) -> None:
        super().__init__(seed)
        self._shape = shape

    def names(self, count: int) -> list[str]:
        """Different short names of people, in small letters, to serve as variables."""
        return self.sample(_NAMES.split(), count)

    def words(self, count: int) -> list[str]:
        """Different short nouns, each in quotation marks."""
        return [f'"{word}"' for word in self.sample(_WORDS.split(), count)]

    def numbers(self, count: int, low: int = 2, high: int = 9) -> list[int]:
        """Different whole numbers from `low` to `high`."""
        return self.sample(range(low, high + 1), count)

    def one_of(self, *options: str) -> list[str]:
        """The words of one option, for names that belong together, such as "Jar sweets"."""
        return self.choice(options).split()

    def plain_class(self, name: str, *attributes: str) -> str:
        """The start of a class that only stores its parameters, indented as a family's code is."""
        stores = [f"        self.{stored} = {stored.lstrip('_')}" for stored in attributes]
        parameters = ", ".join(stored.lstrip("_") for stored in attributes)
        lines = [f"class {name}:", f"    def __init__(self, {parameters}):", *stores]
        return "".join(f"\n        {line}" for line in lines) + "\n"

    def trace(self, code: str, *rules: str) -> Question:
        """Ask what `code` prints. Any form of its one or two forks may be shown."""
        return choosing.by_reading("trace", Template(code, rules), self._shape, self)

    def picture(self, code: str, *rules: str) -> Question:
        """Ask which diagram `code` leaves. Any form of its one or two forks may be shown."""
        return choosing.by_reading("picture", Template(code, rules), self._shape, self)

    def find(self, task: str, code: str, example: str, *rules: str) -> Question:
        """Ask which line does not do the `task`. Each fork's second form fails `example`."""
        return choosing.find(task, Template(code, rules), example, self._shape, self)

    def tell_apart(self, code: str, examples: Sequence[str], *rules: str) -> Question:
        """Ask for lines that tell one fork's forms apart, as one of the `examples` does."""
        return writing.tell_apart(Template(code, rules), examples, self._shape, self)

    def write(self, task: str, code: str, examples: Sequence[str], *rules: str) -> Question:
        """Ask for the last method in `code`, which does the `task`.

        An answer must pass all `examples`, and the first is shown. A fork's second form is a slip.
        """
        return writing.write(task, Template(code, rules), examples)
