"""A notebook cell that works every control of every table. It needs ``player.py`` beside it."""

from player import control, place, press, shown, text

from cardlib import Deck, parse_cards
from cardlib.ui import _timing, play_blackjack, play_deck, play_house_of_cards
from cardlib.ui._house_of_cards import session
from grading import lesson

# Only an unchosen deal may enter the hall of fame, so the shuffle itself is rigged.
session.deck_for_game = lambda *_: Deck(parse_cards("AS KS QS"))
houses = play_house_of_cards()
place(houses, "hearts", "hearts", "hearts")
press(houses, "Enter the hall of fame")
assert "Type a name first" in text(houses)
name = control(houses, "Your name")
name.value = "Ana"
_timing.once_typed = lambda action: action()  # no timer fires while this cell runs
name._handle_custom_msg({"event": "submit"}, [])
assert "You are number 1" in text(houses)

seats = play_blackjack(seed=1)
press(seats, "Add a seat", "Deal", "Hint", "Stand", "Stand", "Change seats", "Deal")
assert "Round 2" in text(seats)


class Endless(Deck):
    def shuffle(self, rng=None):
        while len(self) > 0:
            pass


deck = play_deck(Endless)
press(deck, "Shuffle")
assert "Endless.shuffle, line" in text(deck)
assert "so it was stopped" in text(deck)

practice = lesson("03_deck", edition=2).practice()
for _ in range(8):
    press(practice, "A" if practice.question.choices else "Show an answer")
    assert "Step 1 of" in text(practice)
    press(practice, "Next question")

for table in (houses, seats, play_blackjack(lang="zh"), play_deck()):
    for each in list(shown(table)):
        for handler in getattr(getattr(each, "_click_handlers", None), "callbacks", ()):
            handler(each)
        if isinstance(getattr(each, "value", None), bool):
            each.value = not each.value
