"""Families of questions on objects that work together."""

from grading.practice import Draw, Question

VALUES = "A loop over a dictionary does not give its objects, but its keys. `.values()` gives them."


def one_for_each_key(draw: Draw) -> Question:
    kind, amount, group = draw.one_of("Bin stock bins", "Box size boxes", "Tag price tags")
    (one, two), (start, later) = draw.words(2), draw.numbers(2)
    code = f"""{draw.plain_class(kind, amount)}
        new = {kind}({start})
        {group} = {{}}
        for key in [{one}, {two}]:
            {group}[key] = `{kind}({start})|new`
        new = {group}[{two}]
        `new.{amount} = {later}|new = {kind}({later})`"""
    made = "A dictionary does not copy what it is given. Only a call of the class makes an object."
    return draw.picture(code, made, "`name = ...` changes no object. It only moves that name.")


def game_state(draw: Draw) -> Question:
    kind, move = draw.one_of("Game play", "Table place", "Round turn", "Solo move")
    (name,), (first, second, third, fourth) = draw.names(1), draw.numbers(4)
    code = f"""
        from cardlib import Deck, parse_cards

        class {kind}:
            def __init__(self, deck):
                self.deck = deck
                self.card = deck.deal()
                self.score = 0

            def {move}(self):
                self.score `+=|=` self.card.points
                `self.card|card` = self.deck.deal()

        {name} = {kind}(Deck(parse_cards("{first}H {second}S {third}D {fourth}C")))
        {name}.{move}()
        {name}.{move}()
        print({name}.score)"""
    state = "Dealing does not change `self.card` by itself. The new card must be stored there."
    return draw.trace(code, "`=` does not add to a score, but replaces it. `+=` adds.", state)


def deck_for_each(draw: Draw) -> Question:
    kind, take = draw.one_of("Club draw", "Party burn", "League drop", "Lobby discard")
    name, one, two = draw.names(3)
    code = f"""
        from cardlib import Deck

        class {kind}:
            def __init__(self, names):
                self.decks = {{}}
                for name in names:
                    self.decks[name] = `Deck()|Deck`

            def {take}(self, name):
                self.decks[name].`deal()|deal`

            def cards_left(self):
                total = 0
                for deck in `self.decks.values()|self.decks`:
                    total += len(deck)
                return `total|len(deck)`"""
    return draw.find(
        f"Each player gets a full deck. `{take}` removes a card. `cards_left` adds up all decks.",
        code,
        f'{name} = {kind}(["{one}", "{two}"]); {name}.{take}("{one}"); {name}.cards_left()',
        "A class is not an object. The `()` makes one.",
        "Naming a method does not run it. Only the `()` does.",
        VALUES,
        "After the loop, `deck` is only the last one. The sum of them all is in `total`.",
    )


def ask_every_part(draw: Draw) -> Question:
    kind, group = draw.one_of("Casino tables", "Club players", "Contest teams", "School rooms")
    (one, two), least = draw.words(2), draw.randint(2, 4)
    code = f"""{draw.plain_class(kind, group)}
            def can_play(self):
                for cards in `self.{group}.values()|self.{group}`:
                    if len(cards) < {least}:
                        return False
                return True"""
    task = f"It tells whether every list in the dictionary `{group}` has {least} or more items."
    piles = [draw.numbers(size) for size in (least - 1, least, least + 1)]
    pairs = [f"{{{one}: {a}, {two}: {b}}}" for a in reversed(piles) for b in piles]
    return draw.write(task, code, [f"{kind}({pair}).can_play()" for pair in pairs], VALUES)
