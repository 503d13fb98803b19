"""Lesson 4: encapsulation, properties and exceptions."""

from grading.exercises import Lesson

LESSON = Lesson("04_house", "A house that guards its cards", edition=2)
LESSON.prediction(
    "bank_amount", 5, "Only `put` changes `amount`. The 20 went into the list without `put`."
)
LESSON.prediction(
    "coins_left",
    0,
    "Here, `coins` returned the bank's own list, so `clear()` emptied the bank itself.",
)
LESSON.prediction(
    "wallet_money",
    -5,
    "Here, `raise` stops the method, but it does not undo the lines that have already run.",
)
LESSON.prediction("recall_cards", 3, "A deck keeps a copy of the list, and deals from that copy.")
LESSON.prediction(
    "recall_coins", False, "Here, `Coin` has no `__eq__`, so `==` asks whether they are one object."
)
LESSON.question(
    "raise_or_zero",
    "A closed house could ignore a new card, and let `add` return 0. Why is it better to raise an "
    "exception?",
)
