"""Lesson 9: designing a class from a description."""

from grading.exercises import Lesson

LESSON = Lesson("09_blackjack", "A Blackjack table", edition=1)
LESSON.prediction(
    "old_total",
    5,
    "`saved` got the number 5 when that line ran. It is not tied to the hand, so it stays 5.",
)
LESSON.prediction(
    "both_bust",
    "tie",
    "At our table, a bust player ties when the dealer is bust too. In a casino she would lose.",
)
