"""Families of questions on identity, equality and order."""

from grading.practice import Draw, Question


def same_or_equal(draw: Draw) -> Question:
    kind, value = draw.one_of("Coin cents", "Time hour", "Shoe size", "Floor level")
    (one, two), (number,) = draw.names(2), draw.numbers(1)
    code = f"""{draw.plain_class(kind, value)}
            def __eq__(self, other):
                return self.{value} == other.{value}

        {one} = {kind}({number})
        {two} = `{kind}({number})|{one}`
        print({one} is {two}, {two} `==|is` {kind}({number}))"""
    made = "Equal values do not make one object. Each call of a class makes one. `=` never does."
    return draw.trace(code, made, "`==` and `is` differ: only `==` asks your `__eq__`.")


def text_order(draw: Draw) -> Question:
    kind, group = draw.one_of("Room rooms", "Page pages", "Gate gates", "Bus buses")
    small, middle, large = draw.randint(6, 9), draw.randint(10, 29), draw.randint(30, 59)
    code = f"""
        class {kind}:
            def __init__(self, text):
                self.number = `int(text)|text`

            def __lt__(self, other):
                return self.number < other.number

        {group} = [{kind}("{large}"), {kind}("{small}"), {kind}("{middle}")]
        `{group} = sorted({group})|sorted({group})`
        print({group}[0].number, max({group}).number)"""
    text = 'Digits in text do not compare as numbers, but one by one, so `"10" < "9"`.'
    return draw.trace(code, text, "`sorted` does not change its list. It returns a new one.")


def two_parts(draw: Draw) -> Question:
    kind, (one, two) = draw.choice(["Spot", "Seat", "Cell", "Slot", "Tile"]), draw.numbers(2)
    first, second = draw.one_of("x y", "row col", "i j", "left top", "lane step", "ring turn")
    code = f"""{draw.plain_class(kind, first, second)}
            def __eq__(self, other):
                return self.{first} == other.{first} `and|or` self.{second} == other.{second}

            def __lt__(self, other):
                return (self.{first}, self.{second}) `<|<=` (other.{first}, other.{second})"""
    made = f"{kind}({one}, {two})"
    return draw.tell_apart(
        code,
        [f"{made} == {kind}({one}, {one})", f"{made} < {made}"],
        "`and` and `or` differ when `==` compares objects that match in just one attribute.",
        "`<` and `<=` differ when `<` or `>` compares objects that match in both attributes.",
    )


def equal_by_one(draw: Draw) -> Question:
    kind, key, extra = draw.one_of("Book code pages", "Member id age", "Part serial price")
    one, two, three = draw.numbers(3)
    code = f"""{draw.plain_class(kind, key, extra)}
            def __eq__(self, other):
                if `not isinstance(other, {kind})|False`:
                    return NotImplemented
                return self.{key} == other.{key}"""
    task = f"A `{kind}` equals any `{kind}` that has the same `{key}`, and equals nothing else."
    made = f"{kind}({one}, {two})"
    examples = [f"{made} == {kind}({one}, {three}); {made} == {one}", f"{made} == None"]
    examples += [f"{kind}(int('1000'), 1) == {kind}({other}, 1)" for other in (999, 1000, 1001)]
    return draw.write(task, code, examples, "`other` can be anything, so ask `isinstance` first.")
