"""Families of questions on private data, properties and refusals."""

from grading.practice import Draw, Question

COPY = "`return` does not copy. Only `list(...)` keeps a caller away from a private list."
RAISE = "Making or returning an error stops nothing. Only `raise` refuses."
NO_UNDO = "`raise` does not undo what the method has already changed."


def private_list(draw: Draw) -> Question:
    kind, items = draw.one_of("Bank coins", "Scale weights", "Diary marks", "Bill prices")
    (name,), (small, extra, limit, large) = draw.names(1), sorted(draw.numbers(4, 1, 20))
    code = f"""{draw.plain_class(kind, "_" + items)}
            @property
            def {items}(self):
                return `list(self._{items})|self._{items}`

            def put(self, value):
                if value > {limit}:
                    `raise |`ValueError("Too big.")
                self._{items}.append(value)

        {name} = {kind}([])
        try:
            {name}.put({large})
        except ValueError:
            {name}.put({small})
        {name}.{items}.append({extra})
        print({name}.{items})"""
    return draw.trace(code, COPY, RAISE)


def load_limit(draw: Draw) -> Question:
    kind, items = draw.one_of("Lift people", "Van boxes", "Boat bags", "Crane blocks")
    one, two = draw.numbers(2, 10, 30)
    limit = draw.randrange(max(one, two), one + two)
    code = f"""
        class {kind}:
            def __init__(self):
                `self._{items}|self.{items}` = []

            @property
            def {items}(self):
                return `list(self._{items})|self._{items}`

            def load(self, weight):
                if `sum(self._{items}) + weight|sum(self._{items})` > {limit}:
                    `raise|return` ValueError("Too heavy.")
                self._{items}.append(weight)"""
    return draw.find(
        f"Only `load` may change the list of {items}. It refuses to take the total over {limit}.",
        code,
        f"a = {kind}(); a.load({one}); a.{items}.clear(); a.{items}; a.load({two})",
        "The attribute and the property are not one name: the attribute starts with `_`.",
        COPY,
        "The check must count the new weight too, before the list changes.",
        RAISE,
    )


def after_refusing(draw: Draw) -> Question:
    kind, amount, use = draw.one_of("Wallet money pay", "Well water pump", "Pass rides ride")
    (name,), start, least = draw.names(1), draw.randint(30, 60), draw.randint(2, 20)
    code = f"""{draw.plain_class(kind, amount)}
            def {use}(self, wanted):
                self.{amount} -= wanted
                if self.{amount} `<|<=` {least}:
                    `self.{amount} += wanted|wanted = 0`
                    raise ValueError("Not enough.")"""
    made, after = f"{name} = {kind}({start})", f"except ValueError:\n    pass\n{name}.{amount}"
    return draw.tell_apart(
        code,
        [f"{made}; {name}.{use}({start - least})", f"{made}\ntry:\n    {name}.{use}(99)\n{after}"],
        f"They differ when a call would leave exactly {least}.",
        f"{NO_UNDO} Ask for too much, then read `{amount}`.",
    )


def check_first(draw: Draw) -> Question:
    kind, amount, add = draw.one_of("Bus riders board", "Jug level pour", "Hall guests admit")
    (name,), limit, (some,) = draw.names(1), draw.randint(20, 60), draw.numbers(1)
    code = f"""{draw.plain_class(kind, amount)}
            def {add}(self, more):
                if self.{amount} + more > {limit}:
                    `raise|return` ValueError("Too many.")
                self.{amount} += more"""
    task = f"It adds `more` to `{amount}`. If the sum would be over {limit}, it changes nothing"
    task += " and raises `ValueError`."
    example = f"{name} = {kind}({some}); {name}.{add}(%d); {name}.{amount}"
    examples = [example % more for more in (limit - some + 1, 1, limit - some, 99)]
    return draw.write(task, code, examples, f"{RAISE} Check first: {NO_UNDO}")
