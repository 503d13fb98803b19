"""Families of questions on inheritance."""

from grading.practice import Draw, Question

SUPER = "A child's method does not run its parent's by itself. It must ask, with `super()`."


def whose_method(draw: Draw) -> Question:
    parent, child, part = draw.one_of("Ticket Upgrade fee", "Room Suite tax", "Cab Limo tip")
    (name,), base, (low, extra) = draw.names(1), draw.randint(2, 8) * 10, draw.numbers(2)
    code = f"""
        class {parent}:
            def {part}(self):
                return {low}

            def cost(self):
                return {base} + `self|{parent}()`.{part}()

        class {child}({parent}):
            def {part}(self):
                return `super().{part}() + |`{extra}

        {name} = {child}()
        print({name}.cost(), {name}.{part}())"""
    own = "Inside the parent's method, `self` is still the child, so the child's method is found."
    return draw.trace(code, own, SUPER)


def is_a_or_has_a(draw: Draw) -> Question:
    parent, child, own, part = draw.one_of("Box Gift kg bow", "Bag Pack kg pouch", "Cup Mug ml lid")
    (name,), (large, small) = draw.names(1), draw.numbers(2)
    code = f"""{draw.plain_class(parent, own)}
        class {child}({parent}):
            def __init__(self, {own}):
                `super().__init__|{parent}`({own})
                self.{part} = {parent}({small})`|.{own}`

        {name} = {child}({large})"""
    other = "Calling the parent class makes another object. `super().__init__` fills in this one."
    return draw.picture(code, other, "An object is not its number: `self` can hold either one.")


def broken_child(draw: Draw) -> Question:
    parent, child, extra = draw.one_of("Meal Feast drinks", "Stay Tour trips", "Pass Combo rides")
    base, (count, price) = draw.randint(2, 8) * 10, draw.numbers(2)
    code = f"""{draw.plain_class(parent, "price")}
            def cost(self):
                return self.price

        class {child}`({parent})|`:
            def __init__(self, price, {extra}):
                super().__init__(`price|{extra}`)
                self.{extra} = {extra}

            def `cost|costs`(self):
                return `super()|self`.cost() + {price} * self.{extra}"""
    return draw.find(
        f"A `{child}` is a `{parent}` that costs {price} more for each of its {extra}.",
        code,
        f"{child}({base}, {count}).cost()",
        "`super()` does not find a parent by itself. The `class` line must name it.",
        "The parent's `__init__` gets only what the child passes on.",
        "A method overrides its parent's only if it has exactly the same name.",
        "`self.cost()` would call this same method again. `super()` reaches the parent's.",
    )


def override(draw: Draw) -> Question:
    parent, child, ask = draw.one_of("Taxi NightTaxi fare", "Cook Chef pay", "Van Truck rent")
    (rate, hours, extra), least = draw.numbers(3), draw.randint(20, 40)
    code = f"""{draw.plain_class(parent, "rate")}
            def {ask}(self, hours):
                return max({least}, self.rate * hours)

        class {child}({parent}):
            def {ask}(self, hours):
                return `super()|self`.{ask}(hours) + {extra}"""
    task = f"It returns {extra} more than a `{parent}` would for the same rate and hours."
    examples = [f"{child}({rate}).{ask}({hours})", f"{child}(1).{ask}(1); {child}(11).{ask}(9)"]
    return draw.write(task, code, examples, "`self` finds the child's method, not the parent's.")
