"""Weighs what two answers share by how few others in the class have it."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from grading.classroom.similar.known import Answers
from grading.classroom.similar.traits import Kind, Trait, Traits, words_of

# The figures were chosen on the `tune` classes of benchmarks/similar.py.
WORTH: dict[Kind, float] = {
    "line": 1,
    "method": 1,
    "remark": 1.5,
    "name": 0.3,
    "mistake": 0.7,
    "phrase": 0.25,  # phrases overlap
}
AGAINST = 1.0  # how much a difference takes away
UNSEEN = 8  # a small class shows too little of what is usual, so it counts as a bit larger
COMMON = 2  # bits: what a quarter of the class has is worth nothing
OBVIOUS = 0.3  # what remains of the weight of a shape that the solution has too
LONG_REMARK = 7  # words that nobody shares with the solution or cardlib by chance
LOOKED_UP = 400  # holders of a student's rarest traits
COMPARED = 8  # classmates for each student

_SHAPES = ("line", "method")
_HARD_TO_CHANGE = (*_SHAPES, "phrase")  # other comments and names speak for nothing


class Rarity:
    """An index from each trait to the works that have it. Weights are in bits of surprise."""

    def __init__(self, works: Sequence[Answers], solution: Answers) -> None:
        self._works = works
        self._holders: dict[str, dict[Trait, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, answers in enumerate(works):
            for part, traits in answers.items():
                for each in traits:
                    self._holders[part][each].append(number)
        answered = Counter(part for answers in works for part in answers)
        self._weights: dict[str, dict[Trait, float]] = {}
        for part, holders in self._holders.items():
            self._weights[part] = weights = {}
            for each, numbers in holders.items():
                bits = math.log2((answered[part] + UNSEEN) / max(len(numbers) - 1, 1)) - COMMON
                obvious = each.kind in _SHAPES and each in solution.get(part, ())
                weights[each] = max(bits, 0) * WORTH[each.kind] * (OBVIOUS if obvious else 1)
        # A larger class has more pairs, and so more that are alike by chance.
        self.enough = 10 + 4 * math.log2(len(works) + UNSEEN)

    def holders(self, part: str, each: Trait) -> int:
        return len(self._holders[part][each])

    def weight(self, part: str, each: Trait) -> float:
        return self._weights[part].get(each, 0)

    def candidates(self, number: int) -> list[int]:
        """The few works that share most of this one's rarest traits. No other is compared."""
        shared = [
            (holders, self._weights[part][each])
            for part, traits in self._works[number].items()
            for each in traits
            if len(holders := self._holders[part][each]) > 1
        ]
        votes: dict[int, float] = defaultdict(float)
        left = LOOKED_UP
        for holders, weight in sorted(shared, key=lambda item: len(item[0])):
            for other in holders[:left]:
                votes[other] += weight
            if (left := left - len(holders)) <= 0:
                break
        votes.pop(number, None)
        return heapq.nlargest(COMPARED, votes, key=votes.__getitem__)

    def likeness(self, part: str, one: Traits, other: Traits) -> float:
        """What two students share, less what the closer of them has alone."""
        alone = min(self._alone(part, one, other), self._alone(part, other, one))
        return self._shared(part, one, other) - AGAINST * alone

    def likeness_to_source(self, part: str, one: Traits, source: Traits) -> float:
        """The same for the solution or cardlib, whose own words count however many have them."""
        shared = [each for each in one if each in source]
        remarks = [one[each] for each in shared if each.kind == "remark"]
        sentences = sum(len(words_of(text)) >= LONG_REMARK for text in remarks)
        phrases = sum(each.kind == "phrase" for each in shared)
        by_words = self.enough * (sentences / 2 + phrases // 12)
        by_rarity = self._shared(part, one, source) - AGAINST * self._alone(part, one, source)
        return max(by_rarity, 0) + by_words

    def _shared(self, part: str, one: Traits, other: Traits) -> float:
        weights = self._weights[part]
        return sum(weights[each] for each in one if each in other)

    def _alone(self, part: str, one: Traits, other: Traits) -> float:
        weights = self._weights[part]
        return sum(
            weights[each] for each in one if each not in other and each.kind in _HARD_TO_CHANGE
        )
