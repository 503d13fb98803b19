"""Families of questions on turns, results, and which object holds what."""

from grading.practice import Draw, Question


def drawing_cards(draw: Draw) -> Question:
    (name,), (first, second, top, below, last) = draw.names(1), draw.numbers(5)
    code = f"""
        from cardlib import Deck, Hand, parse_cards

        deck = Deck(parse_cards("{top}D {below}C {last}S 10H"))
        {name} = Hand(parse_cards("{first}S {second}H"))
        total = {name}.total
        card = deck.deal()
        for turn in range(3):
            if `{name}.total|total` < {first + second + 1}:
                {name}.add(`deck.deal()|card`)
        print({name}.total)"""
    saved = "A variable does not follow the hand. It keeps the number that it was given."
    return draw.trace(code, saved, "A variable keeps its one card. Each `deal()` gives a new one.")


def who_holds_what(draw: Draw) -> Question:
    kind, part, group = draw.one_of("Table Seat seats", "Quiz Team teams", "Race Car cars")
    name, one, two = draw.names(3)
    code = f"""{draw.plain_class(part, "name")}
        class {kind}:
            def __init__(self, names):
                self.{group} = []
                for name in names:
                    self.{group}.append(`{part}(name)|name`)
                self.now = `self.{group}[0]|{part}(names[0])`

        {name} = {kind}(["{one}", "{two}"])"""
    text = "A name is only text. It does not turn into an object unless the class is called."
    return draw.picture(code, text, "Calling a class finds no old object. It makes a new one.")


def who_wins(draw: Draw) -> Question:
    kind, rival = draw.one_of("Round dealer", "Duel rival", "Match bank", "Bout host")
    limit, (gap,) = draw.randint(15, 31), draw.numbers(1)
    code = f"""{draw.plain_class(kind, rival)}
            def wins(self, total):
                if total > {limit}:
                    return `False|self.{rival} > {limit}`
                if self.{rival} > {limit}:
                    return True
                return total `>|>=` self.{rival}"""
    return draw.tell_apart(
        code,
        [f"{kind}({total}).wins({total})" for total in (limit + gap, limit - gap)],
        f"One side going over is not the only case. They differ when both are over {limit}.",
        f"Higher and lower are not the only cases. They differ on equal totals of up to {limit}.",
    )


def next_turn(draw: Draw) -> Question:
    kind, group, move = draw.one_of("Rota names advance", "Ring seats rotate", "Relay team swap")
    name, *others = draw.names(5)
    code = f"""{draw.plain_class(kind, group, "turn")}
            def {move}(self):
                self.turn += 1
                if self.turn `==|>` len(self.{group}):
                    self.turn = 0
                return self.{group}[self.turn]"""
    task = "It adds 1 to `turn`, which goes back to 0 after the last name."
    task += " It returns the name of the one whose turn it now is."
    moves = f"; {name}.{move}(); {name}.turn"
    examples = [f"{name} = {kind}({others[:size]}, 0){moves * size}" for size in (2, 1, 4)]
    return draw.write(task, code, examples, "The last position is not `len(...)`, but one less.")
