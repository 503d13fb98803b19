"""Lesson 6: polymorphism, with the rules of House of Cards as objects."""

from grading.exercises import Lesson

LESSON = Lesson("06_rules", "Rules as objects", edition=1)
LESSON.prediction(
    "unknown_offer",
    30,
    "The function has never heard of that offer, so it silently charges the full price.",
)
LESSON.prediction(
    "which_method",
    25,
    "Position 1 holds a `FiveOff`, so Python runs the `price_for` of that class.",
)
LESSON.prediction(
    "rule_comes_first",
    5,
    "The house asked `QueenRule` first. It had an answer, so the basic rules were never asked.",
)
