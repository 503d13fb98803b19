"""Families of questions on classes, objects, attributes and methods."""

from grading.practice import Draw, Question

LOCAL = "A name without `self.` may look like the attribute, but it is gone when the method ends."


def own_counts(draw: Draw) -> Question:
    kind, count = draw.one_of("Clicker count", "Jar sweets", "Meter units", "Score points")
    (one, two), (first, second, more) = draw.names(2), draw.numbers(3)
    code = f"""{draw.plain_class(kind, count)}
            def add(self, more):
                `self.{count}|{count}` = self.{count} + more

            def reset(self):
                self.{count} = 0

        {one} = {kind}({first})
        {two} = {kind}({second})
        {one}.add({more})
        {two}.`reset()|reset`
        print({one}.{count}, {two}.{count})"""
    return draw.trace(code, LOCAL, "Naming a method does not run it. Only the `()` does.")


def two_objects(draw: Draw) -> Question:
    kind, first, second = draw.one_of("Domino left right", "Rug width length", "Pin x y")
    (one, two), (start, other, later) = draw.names(2), draw.numbers(3)
    code = f"""
        class {kind}:
            def __init__(self, {first}, {second}):
                self.{first} = {first}
                `self.{second}|{second}` = {second}

        {one} = {kind}({start}, {other})
        {two} = {kind}({start}, {other})
        `{one}|{two}`.{first} = {later}"""
    return draw.picture(code, LOCAL, "Objects share no attributes: the name before the dot counts.")


def first_methods(draw: Draw) -> Question:
    kind, amount = draw.one_of("Tank litres", "Purse coins", "Barn bales", "Phone minutes")
    (name,), (start, more) = draw.names(1), draw.numbers(2)
    code = f"""
        class {kind}:
            def __init__(self, {amount}):
                `self.{amount} = {amount}|{amount} = {amount}`

            def add(self, more):
                `self.{amount}|{amount}` = self.{amount} + more

            def doubled(self):
                `return self.{amount} * 2|self.{amount} * 2`

            def __str__(self):
                return `f|`"{{self.{amount}}} {amount}\""""
    return draw.find(
        f"`add` adds {amount}, `doubled` returns twice as many, and `str` is like `'30 {amount}'`.",
        code,
        f"{name} = {kind}({start}); {name}.add({more}); {name}.doubled(); str({name})",
        "A parameter does not become an attribute by itself. It must be stored on `self`.",
        LOCAL,
        "A method gives back `None` unless it says `return`, even on its last line.",
        "Python fills in `{...}` only in text that has an `f` in front.",
    )


def use_some(draw: Draw) -> Question:
    kind, amount, use = draw.one_of("Car fuel drive", "Pen ink write", "Oven gas bake")
    (name,), (rate, times), start = draw.names(1), draw.numbers(2, 2, 6), draw.randint(50, 90)
    code = f"""{draw.plain_class(kind, amount)}
            def {use}(self, hours):
                `self.{amount}|{amount}` = self.{amount} - {rate} * hours
                return self.{amount}"""
    task = f"It lowers `{amount}` by {rate} for each of the `hours`, and returns what is left."
    example = f"{name} = {kind}({start}); {name}.{use}(%d); {name}.{amount}; {name}.{use}(1)"
    return draw.write(task, code, [example % times, example % 0, example % 7], LOCAL)
