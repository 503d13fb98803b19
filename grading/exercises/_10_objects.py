"""The short exercises before the bots: intervals and a callable object."""

import random
from typing import Any

from cardlib import RANKS, Card, Hand, parse_cards
from grading import Lesson, expect
from grading.checking.declarations import Case
from grading.exercises._10_bots import compares_with_number

LESSON = Lesson("10_strategies", "Bots and tournaments", edition=1)
LESSON.prediction(
    "second_name",
    True,
    "`choice` is a second name for `draw_once`, which takes a third card even on two kings.",
)
LESSON.prediction(
    "narrower",
    4,
    "Luck evens out slowly. Each halving of the interval costs four times as many rounds.",
)
LESSON.prediction(
    "called_objects",
    30,
    "`triple(5)` runs `__call__` with its own factor, 3. Then `double(15)` runs it with 2.",
)

clearly_above = LESSON.exercise("clearly_above", "clearly_above")


def _intervals(rng: random.Random) -> list[Case]:
    a, b, c, d = (number / 100 for number in sorted(rng.sample(range(1, 100), 4)))
    pairs = [
        ((0.5, 0.6), (0.3, 0.4)),
        ((0.4, 0.6), (0.3, 0.5)),
        ((0.3, 0.4), (0.5, 0.6)),
        ((0.3, 0.5), (0.4, 0.6)),
        ((0.4, 0.5), (0.3, 0.6)),
        ((0.3, 0.6), (0.4, 0.5)),
        ((0.4, 0.5), (0.3, 0.4)),
        ((c, d), (a, b)),
        ((b, d), (a, c)),
    ]
    return [{"first": first, "second": second} for first, second in pairs]


@clearly_above.check(
    points=2,
    cases=_intervals,
    hints=[
        "Draw the two intervals as lines on paper. Which two ends face each other across the gap?",
        "Only two of the four numbers matter: the worst that `first` could be, and the best that "
        "`second` could be. If they are equal, there is no gap.",
    ],
)
def needs_a_gap(
    clearly_above: Any, first: tuple[float, float], second: tuple[float, float]
) -> None:
    """It is True only when all of the first interval is above all of the second."""
    expect(clearly_above(first, second), first[0] > second[1])


@clearly_above.mistake()
def ignores_overlap(clearly_above: Any) -> bool:
    """Intervals that overlap count as a clear lead. Further right is not enough: the first must
    start after the second has ended.
    """
    return clearly_above((0.4, 0.6), (0.3, 0.5)) is True and not clearly_above((0, 0.1), (0.8, 1))


@clearly_above.mistake()
def either_order(clearly_above: Any) -> bool:
    """A gap counts when the first interval is the lower one. The first must be above."""
    return clearly_above((0.3, 0.4), (0.5, 0.6)) is True and not clearly_above((0, 1), (0, 1))


@clearly_above.mistake(look=r"[<>]=")
def touching_counts(clearly_above: Any, first: Any, second: Any, got: object) -> bool:
    """Intervals that touch count as a clear lead. They share a value, so there is no gap."""
    return got is True and first[0] == second[1]


@clearly_above.mistake()
def nothing_for_false(clearly_above: Any) -> bool:
    """Nothing is returned when there is no gap. That way through needs a `return` too."""
    return clearly_above((0.5, 0.6), (0.3, 0.4)) is True and clearly_above((0, 1), (0, 1)) is None


@clearly_above.mistake(look=r"[\"'](True|False)")
def answer_in_quotes(clearly_above: Any, got: object) -> bool:
    """The answer is text. `True` and `False` are written without quotes."""
    return got in ("True", "False")


stand_at = LESSON.exercise("stand_at", "StandAt")


def _limits(rng: random.Random) -> list[Case]:
    hands = [(15, "10S 4H"), (15, "10S 5H"), (15, "10S 6H"), (18, "10S 3H 4D"), (13, "AS 2H")]
    hands += [(17, "AS 5H KD"), (12, "AS AH"), (21, "KS QH")]
    hands += [(rng.randint(12, 20), f"{rng.choice(RANKS)}S 9H") for _ in range(4)]
    return [
        {"limit": limit, "cards": text, "upcard": Card(rank, "clubs")}
        for (limit, text), rank in zip(hands, RANKS[1:], strict=True)
    ]


@stand_at.check(
    points=2,
    cases=_limits,
    needs="__call__()",
    hints=[
        "Follow `Multiplier`: `__init__` keeps the setting on `self`, and `__call__` uses it.",
        "`__call__` returns one comparison, between the hand's `total` and the limit you kept.",
    ],
)
def draws_below_limit(StandAt: Any, limit: int, cards: str, upcard: Card) -> None:
    """It takes a card below its limit, and stands from the limit up."""
    strategy = StandAt(limit)
    hand = Hand(parse_cards(cards))
    expect(strategy(hand, upcard), Hand(parse_cards(cards)).total < limit)


@stand_at.check(
    needs="__call__()",
    hints=[
        "Making a second `StandAt` must not change the first.",
        "Keep the limit on `self`, and read it from `self`.",
    ],
)
def own_limit(StandAt: Any) -> None:
    """Each StandAt keeps its own limit."""
    timid = StandAt(12)
    bold = StandAt(19)
    hand = Hand(parse_cards("10S 5H"))
    expect(timid(hand, Card("9", "clubs")), False)
    expect(bold(hand, Card("9", "clubs")), True)


def _on_14_15_16(StandAt: Any, limit: int = 15) -> list[object]:
    hands = [Hand(parse_cards(f"10S {rank}H")) for rank in "456"]
    return [StandAt(limit)(hand, Card("9", "clubs")) for hand in hands]


@stand_at.mistake(draws_below_limit, look=r"[<>]")
def draws_on_limit(StandAt: Any) -> bool:
    """It still takes a card on the limit itself. `StandAt(15)` stands at 15."""
    return _on_14_15_16(StandAt) == [True, True, False]


@stand_at.mistake(look=r"[<>]")
def true_means_stand(StandAt: Any) -> bool:
    """The answers are the wrong way round. `True` means "give me a card", not "I stand"."""
    return _on_14_15_16(StandAt) in ([False, True, True], [False, False, True])


@stand_at.mistake()
def nothing_for_stand(StandAt: Any) -> bool:
    """Nothing is returned when it is time to stand. That way through needs a `return` too."""
    return _on_14_15_16(StandAt) == [True, None, None]


@stand_at.mistake()
def limit_from_hand(StandAt: Any, error: object) -> bool:
    """A whole hand is compared with a number. The number to compare is the hand's `total`."""
    return compares_with_number(error, "Hand")


@stand_at.mistake(look=r"\b15\b")
def limit_ignored(StandAt: Any) -> bool:
    """It stands at 15, whatever limit it is given. `__call__` must use the limit that
    `__init__` kept.
    """
    return all(_on_14_15_16(StandAt, limit) == [True, False, False] for limit in (12, 15, 19))


@stand_at.mistake(look=r"self\.hand\b")
def hand_on_self(StandAt: Any, error: object) -> bool:
    """A strategy has no hand of its own. The hand arrives as a parameter of `__call__`, so its
    name takes no `self.` in front.
    """
    return "'StandAt' object has no attribute 'hand'" in str(error)
