from grading import expect, private_checks

stack = private_checks("chips", "stack")


@stack.check(points=1)
def all_in(ChipStack: type) -> None:
    """A player can bet every chip."""
    stack = ChipStack(613)
    stack.bet(613)
    expect(stack.chips, 0)
