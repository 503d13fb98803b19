import random

from grading import Lesson, expect, expect_error

LESSON = Lesson("chips", "A stack of chips", edition=1)
stack = LESSON.exercise("stack", "ChipStack")


def some_bets(rng: random.Random) -> list[dict[str, object]]:
    small = [[rng.randint(1, 19) for _ in range(5)] for _ in range(20)]
    return [{"bets": bets} for bets in [*small, [99]]]


@stack.check(points=2, cases=some_bets, shrink=True, needs="bet()")
def bets_add_up(ChipStack: type, bets: list[int]) -> None:
    """Each bet comes off the stack.

    Hint: Which attribute should change?
    """
    stack = ChipStack(100)
    for amount in bets:
        stack.bet(amount)
    expect(stack.chips, 100 - sum(bets))


@stack.check(points=1, needs="bet()")
def no_debts(ChipStack: type) -> None:
    """A bet that is too big is refused, and changes nothing."""
    stack = ChipStack(10)
    with expect_error(ValueError):
        stack.bet(11)
    expect(stack.chips, 10)
    stack.bet(6)
    with expect_error(ValueError):
        stack.bet(5)


@stack.mistake(no_debts, look=r"-=")
def pays_before_looking(ChipStack: type, got: int) -> bool:
    """The chips come off before the bet is refused. Look first, and then change the stack."""
    return got == -1
