"""Lesson 2: identity and equality, hashing, order and raise."""

from grading.exercises import Lesson

LESSON = Lesson("02_comparing_cards", "Comparing cards", edition=2)
LESSON.prediction(
    "two_times", False, "Unless the class changes it, `==` asks whether both are one object."
)
LESSON.prediction(
    "text_order", True, 'Text is compared letter by letter, and `"1"` comes before `"9"`.'
)
LESSON.prediction(
    "recall_total",
    0,
    "Here, `total` with no `self.` is an ordinary variable. It is gone when `add` ends.",
)
LESSON.prediction(
    "recall_points",
    7,
    "Here, `__init__` ran once, when the card was made. Nothing calculates it again.",
)
LESSON.question(
    "raise_or_warn",
    '`Card("11", "stars")` raises an error. Why is that better than printing a warning and making '
    "the card?",
)
