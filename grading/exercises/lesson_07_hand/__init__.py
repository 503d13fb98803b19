"""Lesson 7: derived state, and tests inside, on and outside a boundary."""

from grading.exercises import Lesson

from .hunt import show_hunt

__all__ = ["LESSON", "show_hunt"]  # notebooks import `show_hunt` from here

LESSON = Lesson("07_hand", "A hand, and tests for it", edition=2)
LESSON.prediction(
    "basket_total",
    5,
    "Here, `total` was calculated once, in `__init__`. `add` does not run that line again.",
)
LESSON.prediction(
    "ride_claims",
    0,
    "Here, `may_ride` has a bug: it refuses a person of exactly 120 cm. But neither claim asks "
    "about 120, so both are true.",
)
LESSON.prediction(
    "hand_total",
    20,
    "One ace counts 11, and the others count 1: 11 + 7 + 1 + 1. With two as 11, the hand is bust.",
)
LESSON.prediction(
    "recall_house",
    0,
    "Here, 10 + 10 + 11 is exactly 31, which empties the house. Its total follows.",
)
LESSON.prediction(
    "recall_decks", 51, "Here, `Deck()` was called once, so both keys lead to the same deck."
)
LESSON.question(
    "tenth_fault",
    "Suppose that your tests catch all nine faulty hands. Does that prove that a hand which "
    "passes them is correct? Describe a tenth fault that they would miss.",
)
