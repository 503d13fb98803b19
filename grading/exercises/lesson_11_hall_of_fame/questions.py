"""Families of questions on class attributes, setters, exceptions and operators."""

from grading.practice import Draw, Question


def class_or_object(draw: Draw) -> Question:
    kind, shared = draw.one_of("Radio limit", "Robot speed", "Badge price", "Torch power")
    (one, two), (start, later) = draw.names(2), draw.numbers(2, 3, 9)
    code = f"""
        class {kind}:
            {shared} = {start}
            made = 0

            def __init__(self):
                `{kind}|self`.made += 1

        {one} = {kind}()
        {two} = {kind}()
        `{kind}|{one}`.{shared} = {later}"""
    added = "`+=` on an object reads the class's value, but stores the result on the object."
    stored = "`=` on an object never reaches its class. It gives that object an attribute."
    return draw.picture(code, added, stored)


def which_is_caught(draw: Draw) -> Question:
    general, special = draw.one_of("BadBet TooHigh", "BadMove TooLate", "BadName TooLong")
    (first, second), (caught, missed) = draw.sample([special, "ValueError"], 2), draw.words(2)
    code = f"""
        class {general}(ValueError):
            '''Something was refused.'''

        class {special}(`{general}|Exception`):
            '''There was too much.'''

        for error in [{first}(), {second}()]:
            try:
                raise error
            except `{general}|ValueError`:
                print({caught})
            except Exception:
                print({missed})"""
    child = "`except` does not need the exact class. It catches every class that extends it, too."
    return draw.trace(code, child, "`except` with a child class does not catch its parent.")


def past_the_setter(draw: Draw) -> Question:
    kind, value = draw.one_of("Speaker volume", "Heater level", "Fan speed", "Lamp glow")
    (name,), most = draw.names(1), draw.randint(10, 60)
    code = f"""
        class {kind}:
            def __init__(self, {value}):
                `self.{value}|self._{value}` = {value}

            @property
            def {value}(self):
                return self._{value}

            @{value}.setter
            def {value}(self, new):
                if new `>|>=` {most}:
                    raise ValueError("Too high.")
                self._{value} = new"""
    return draw.tell_apart(
        code,
        [f"{kind}({most + 1})", f"{name} = {kind}(1); {name}.{value} = {most}"],
        f"The private name goes past the setter. Make a new object with more than {most}.",
        f"They differ only when the value is exactly {most}, in a new object or an old one.",
    )


def add_two(draw: Draw) -> Question:
    kind, amount = draw.one_of("Walk steps", "Pause minutes", "Stake chips", "Load kilos")
    first, second = draw.numbers(2, 10, 40)
    code = f"""{draw.plain_class(kind, amount)}
            def __add__(self, other):
                total = self.{amount} + other.{amount}
                return `{kind}(total)|total`"""
    task = f"`a + b` gives a new `{kind}` with the {amount} of both, and changes neither of them."
    example = f"a = {kind}({first}); b = {kind}(%d); (a + b).{amount}; a.{amount}; b.{amount}"
    examples = [example % second, f"{example % 0}; (a + a + b).{amount}; a + b is a"]
    return draw.write(task, code, examples, "The sum must be an object too, not a plain number.")
