"""Families of questions on aliases, composition and the container methods."""

from grading.practice import Draw, Question

ALIAS = "It is easy to think that `=` copies, but it only adds a name. `list(...)` makes a copy."


def three_names(draw: Draw) -> Question:
    (one, two, three), (first, second, third) = draw.names(3), draw.numbers(3)
    code = f"""
        {one} = [{first}]
        {two} = `{one}|list({one})`
        {three} = `{two}|list({two})`
        {two}.append({second})
        {three}.append({third})"""
    return draw.picture(code, ALIAS, "Two names share a list until one is given a copy.")


def shared_list(draw: Draw) -> Question:
    kind, items = draw.one_of("Bag things", "Crate goods", "Shelf items", "Locker gear")
    (one, two), words = draw.names(2), draw.words(5)
    code = f"""
        class {kind}:
            def __init__(self, {items}):
                self.{items} = `{items}|list({items})`

        start = [{", ".join(words[1 : draw.randint(3, 5)])}]
        {one} = {kind}(start)
        {two} = `{one}.{items}|list({one}.{items})`
        start.pop()
        {two}.append({words[0]})
        print(len({one}.{items}), len({two}))"""
    return draw.trace(code, "Storing a list on `self` does not copy it, as many expect.", ALIAS)


def own_list(draw: Draw) -> Question:
    kind, items = draw.one_of("Album photos", "Cart goods", "Kit tools", "Tray parts")
    (one, two), (word,) = draw.names(2), draw.words(1)
    look = draw.choice(["contents", "listed", "inside", "everything", "held", "show"])
    code = f"""
        class {kind}:
            def __init__(self, {items}):
                self.{items} = `list({items})|{items}`

            def {look}(self):
                return `list(self.{items})|self.{items}`"""
    given = f"{one} = []; {two} = {kind}({one}); {one}.append({word}); {two}.{look}()"
    return draw.tell_apart(
        code,
        [given, f"{one} = {kind}([]); {one}.{look}().append({word}); {one}.{look}()"],
        "One version shares the list that it was given. Change one side, and look at the other.",
        "One version returns its own list. Keep that list, change one side, and look at the other.",
    )


def take_several(draw: Draw) -> Question:
    kind, items, take = draw.one_of("Stock cards deal", "Rack tiles draw", "Roll tickets tear")
    (name,), numbers = draw.names(1), draw.numbers(4)
    code = f"""{draw.plain_class(kind, items)}
            def {take}(self, count):
                taken = []
                for turn in range(count):
                    taken.append(self.{items}`.pop(0)|[turn]`)
                return taken"""
    use = f"{name} = {kind}({numbers}); {name}.{take}(%d); {name}.{items}"
    task = f"It removes the first `count` {items} and returns them in a list. There are enough."
    rule = "Reading an item does not take it out of the list. `pop(0)` does."
    return draw.write(task, code, [use % count for count in (2, 0, 1, 3, 4)], rule)
