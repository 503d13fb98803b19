"""Lesson 1: class, instance, self, methods and __str__."""

from grading.exercises import Lesson

LESSON = Lesson("01_card", "Your first class", edition=1)
LESSON.prediction(
    "own_attributes", 6, "Each domino has its own `left`. Changing one leaves the other alone."
)
LESSON.prediction(
    "two_clickers", 1, "`self` is the object before the dot. Only one click went to `back`."
)
