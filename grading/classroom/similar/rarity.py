"""Weighs what two answers share by how few others in the class have it.

Weights are in bits of surprise. The figures for code were chosen on the `tune` classes of
benchmarks/similar.py, and on others made from the same answers.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from grading.classroom.similar.known import Answers
from grading.classroom.similar.traits import Kind, Trait, Traits, words_of

# A method holds its lines, and phrases overlap. A remark is worth more the longer it is.
WORTH: dict[Kind, float] = {"method": 1, "line": 0.25, "mistake": 0.5, "name": 0.1, "phrase": 0.35}
DIFFERENCE: dict[Kind, float] = {"method": 3, "line": 4}  # what each one takes away
PICKING = 0.75  # of enough: the cost of looking at some exercises only, and again for each one
NO_DIFFERENCE = 0.1  # what each answer adds to a whole lesson that differs nowhere
TWINS = 2.8  # times the strength, if two works alone are built alike in every function
FEWEST_IN_TWINS = 5  # functions
ENOUGH_FOR_A_SOURCE = 25  # much, because the solution is the answer that lessons lead to
UNSEEN = 8  # a small class shows too little of what is usual, so it counts as a bit larger
LONG_REMARK = 7  # words that nobody shares with the solution or cardlib by chance
LONG_QUOTATION = 12  # phrases, likewise
LOOKED_UP = 600  # holders of a student's rarest traits
COMPARED = 8  # classmates for each student

_WORDING = ("remark", "phrase")
Weights = dict[str, dict[Trait, float]]  # by part


class Rarity:
    """An index from each trait to the works that have it."""

    def __init__(self, works: Sequence[Answers], solution: Answers) -> None:
        self._works = works
        self._holders: dict[str, dict[Trait, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, answers in enumerate(works):
            for part, traits in answers.items():
                for trait in traits:
                    self._holders[part][trait].append(number)
        self._builds = [_build_of(answers) for answers in works]
        answered = Counter(part for answers in works for part in answers)
        self._in_a_classmate: Weights = defaultdict(dict)
        self._in_a_source: Weights = defaultdict(dict)
        for part, holders in self._holders.items():
            for trait, numbers in holders.items():
                worth = WORTH.get(trait.kind) or _worth_of_remark(works[numbers[0]][part][trait])
                bits = math.log2((answered[part] + UNSEEN) / max(len(numbers) - 1, 1)) - 1
                is_obvious = trait in solution.get(part, ())
                self._in_a_classmate[part][trait] = 0 if is_obvious else worth * max(bits, 0)
                self._in_a_source[part][trait] = worth * math.log2(answered[part] / len(numbers))
        # A larger class has more pairs, and so more that are alike by chance.
        self._enough = max(12.5, 3.6 * math.log2(len(works) + UNSEEN) - 7)

    def holders(self, part: str, each: Trait) -> int:
        return len(self._holders[part][each])

    def candidates(self, number: int) -> list[int]:
        """The few works that share most of this one's rarest traits. No other is compared."""
        shared = [
            (holders, weight)
            for part, traits in self._works[number].items()
            for trait in traits
            if (weight := self._in_a_classmate[part][trait])
            and len(holders := self._holders[part][trait]) > 1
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

    def likeness(self, first: int, second: int) -> tuple[float, list[str]]:
        """A strength, of which 1 is enough to list, and the parts that give it, strongest first."""
        one, other = self._works[first], self._works[second]
        strength, parts = _likeness(one, other, self._in_a_classmate, self._enough, {})
        return strength * (TWINS if self._are_twins(first, second) else 1), parts

    def _are_twins(self, first: int, second: int) -> bool:
        """Whether one has every function of the other, in the same answers, and no third has."""
        less, more = sorted((self._builds[first], self._builds[second]), key=len)
        if len(less) < FEWEST_IN_TWINS or not less <= more:
            return False
        if {part for part, _ in less} != {part for part, _ in more}:
            return False
        holders = min((self._holders[part][trait] for part, trait in less), key=len)
        return sum(less <= self._builds[holder] for holder in holders) == 2

    def likeness_to_source(self, one: Answers, source: Answers) -> tuple[float, list[str]]:
        """The same for the solution or cardlib, whose sentences count however many have them."""
        quoted = {}
        for part in one.keys() & source.keys():
            shared = [trait for trait in one[part] if trait in source[part]]
            remarks = [one[part][trait] for trait in shared if trait.kind == "remark"]
            sentences = sum(len(words_of(text)) >= LONG_REMARK for text in remarks)
            phrases = sum(trait.kind == "phrase" for trait in shared)
            quoted[part] = sentences / 2 + phrases // LONG_QUOTATION
        return _likeness(one, source, self._in_a_source, ENOUGH_FOR_A_SOURCE, quoted)


def _likeness(
    one: Answers, other: Answers, weights: Weights, enough: float, quoted: dict[str, float]
) -> tuple[float, list[str]]:
    code, wording, differences = {}, {}, 0.0
    for part in filter(other.__contains__, one):
        ours, theirs, weight = one[part], other[part], weights[part]
        shared = [trait for trait in ours if trait in theirs]
        # Code that only one of them has added hides nothing.
        against = min(_differences(ours, theirs), _differences(theirs, ours))
        differences += against
        in_code = sum(weight[trait] for trait in shared if trait.kind not in _WORDING)
        in_words = sum(weight[trait] for trait in shared if trait.kind in _WORDING)
        code[part] = (in_code - against) / enough
        wording[part] = in_words / enough + quoted.get(part, 0)
    # Either the whole lesson is alike, or some exercises are and the others do not matter.
    picked = sum(max(weight - PICKING, 0) for weight in code.values()) - PICKING
    whole = sum(code.values()) * (1 if differences else 1 + NO_DIFFERENCE * len(code))
    total = max(whole, picked, 0) + sum(wording.values())
    shares = {part: max(code[part], 0) + wording[part] for part in code}
    parts = sorted(shares, key=lambda part: -shares[part])
    return total, [part for part in parts if shares[part] > total / 20]


def _build_of(answers: Answers) -> frozenset[tuple[str, Trait]]:
    return frozenset(
        (part, trait)
        for part, traits in answers.items()
        for trait in traits
        if trait.kind == "method"
    )


def _differences(one: Traits, other: Traits) -> float:
    return sum(DIFFERENCE.get(trait.kind, 0) for trait in one if trait not in other)


def _worth_of_remark(text: str) -> float:
    return min(max(len(words_of(text)) - 3.5, 0.5) / 3, 3)
