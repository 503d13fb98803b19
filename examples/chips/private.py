from grading import expect, private_checks

stack = private_checks("chips", "stack")


@stack.check(points=1)
def all_in(ChipStack: type) -> None:
    """A player can bet every chip."""
    stack = ChipStack(7351)
    stack.bet(7351)
    expect(stack.chips, 0)
