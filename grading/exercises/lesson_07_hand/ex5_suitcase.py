"""Homework: a stored total that one method forgets, and a boundary on the wrong side."""

from typing import Any

from grading.checking import Fix, expect

suitcase = Fix(
    "suitcase",
    "Suitcase",
    faulty="""
    class Suitcase:
        def __init__(self, limit):
            self.limit = limit
            self.items = []
            self.weight = 0

        def pack(self, kilos):
            self.items.append(kilos)
            self.weight += kilos

        def unpack(self, kilos):
            self.items.remove(kilos)

        def is_too_heavy(self):
            return self.weight >= self.limit
    """,
)


@suitcase.check(
    cases=lambda rng: [{"kilos": 4}, {"kilos": 9}, {"kilos": rng.randint(10, 19)}],
    hints=[
        "The suitcase holds the same fact twice. Which method changes only one of the two?",
        "`LiveBasket` cannot have this fault. What does it store, and what does it calculate?",
    ],
)
def weight_follows_the_items(Suitcase: Any, kilos: int) -> None:
    """weight is right after pack() and unpack()."""
    case = Suitcase(20)
    case.pack(kilos)
    case.pack(9)
    expect(case.weight, kilos + 9)
    case.unpack(kilos)
    expect(case.weight, 9)
    case.unpack(9)
    case.pack(2)
    expect(case.weight, 2)


@suitcase.check(
    cases=lambda rng: [{"limit": 20}, {"limit": rng.randint(8, 19)}],
    hints=[
        "Try a weight inside the limit, one exactly on it and one just outside. Which is wrong?",
        "The limit itself is allowed. Does the comparison agree?",
    ],
)
def allows_the_limit(Suitcase: Any, limit: int) -> None:
    """is_too_heavy() is True only above the limit."""
    case = Suitcase(limit)
    case.pack(limit - 5)
    expect(case.is_too_heavy(), False)
    case.pack(5)
    expect(case.is_too_heavy(), False)
    case.pack(0.5)
    expect(case.is_too_heavy(), True)
