"""Families of questions on derived state, boundaries and tests."""

from grading.practice import Draw, Question

STORED = "A stored total does not follow its list. Only one that is calculated each time does."
EDGE = "`>` and `>=` seem alike, but they differ exactly on the boundary."


def out_of_date(draw: Draw) -> Question:
    kind, items = draw.one_of("Basket prices", "Trip legs", "Album songs", "Parcel weights")
    (name,), (first, second, third) = draw.names(1), draw.numbers(3)
    code = f"""
        class {kind}:
            def __init__(self, {items}):
                self.{items} = list({items})
                self._total = sum({items})

            @property
            def total(self):
                return `sum(self.{items})|self._total`

        {name} = {kind}([{first}, {second}])
        large = {name}.total `>|>=` {first + second}
        {name}.{items}.append({third})
        print(large, {name}.total)"""
    return draw.trace(code, STORED, EDGE)


def wrong_test(draw: Draw) -> Question:
    kind, unit = draw.one_of("Ride height", "Club age", "Oven heat", "Lane speed")
    low, high = draw.randint(11, 40), draw.randint(60, 98)
    code = f"""
        class {kind}:
            def allows(self, {unit}):
                return {low} <= {unit} <= {high}

        def test_limits(thing):
            assert `|not `thing.allows({low})
            assert not thing.allows(`{low - 1}|{low + 1}`)
            assert thing.allows(`{high}|{high + 1}`)
            assert not thing.allows(`{high + 1}|{high}`)"""
    return draw.find(
        f"The class rightly allows {low} to {high}, both included. The fault is in its test.",
        code,
        f"test_limits({kind}())",
        f"{low} is on the boundary, and the boundary is allowed.",
        f"Just outside the lower boundary is {low - 1}.",
        f"The last value that is allowed is {high}.",
        f"Just outside the upper boundary is {high + 1}.",
    )


def soft_ace(draw: Draw) -> Question:
    kind, points = draw.one_of("Hand points", "Pile values", "Stack pips", "Fan numbers")
    limit = draw.randint(13, 21)
    code = f"""{draw.plain_class(kind, points)}
            @property
            def total(self):
                total = sum(self.{points})
                if 1 in self.{points} and total + 10 `<=|<` {limit}:
                    return total + 10
                return total

            def is_bust(self):
                return self.total `>|>=` {limit}"""
    return draw.tell_apart(
        code,
        [f"{kind}([1, {limit - 11}]).total", f"{kind}([10, {limit - 10}]).is_bust()"],
        f"Only the boundary shows it: the `total` of a list with a 1, whose sum is {limit - 10}.",
        f"Only the boundary shows it: call `is_bust()` when the `total` is exactly {limit}.",
    )


def derived_fee(draw: Draw) -> Question:
    kind, items = draw.one_of("Order prices", "Luggage weights", "Rental hours", "Cargo sizes")
    (name,), limit, (fee,) = draw.names(1), draw.randint(20, 60), draw.numbers(1)
    code = f"""{draw.plain_class(kind, items)}
            @property
            def fee(self):
                if sum(self.{items}) `>=|>` {limit}:
                    return {fee}
                return 0"""
    task = f"This property is {fee} when the {items} add up to {limit} or more, and 0 otherwise."
    example = f"{name} = {kind}([10]); {name}.fee; {name}.{items}.append(%d); {name}.fee"
    return draw.write(task, code, [example % (limit - less) for less in (3, 10, 11)], EDGE)
