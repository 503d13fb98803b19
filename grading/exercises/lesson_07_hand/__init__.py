"""Lesson 7: derived state, and tests inside, on and outside a boundary."""

from grading.exercises import Lesson

from .hunt import show_hunt

__all__ = ["LESSON", "show_hunt"]  # notebooks import `show_hunt` from here

LESSON = Lesson("07_hand", "A hand, and tests for it", edition=1)
LESSON.prediction(
    "stored_total",
    5,
    "`total` was worked out once, in `__init__`. Adding a price does not run that line again.",
)
LESSON.prediction(
    "two_aces",
    21,
    "One ace counts 11 and the other counts 1: 11 + 1 + 9. Each ace counts what suits the hand.",
)
LESSON.prediction(
    "far_from_the_edge",
    0,
    "`>` and `>=` agree about every height except 120 itself, and neither line asks about 120.",
)
