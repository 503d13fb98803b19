"""Lesson 0: using objects, and how the checks work. Nothing here earns marks."""

from grading.exercises import Lesson

LESSON = Lesson("00_play", "Play first", edition=2)
LESSON.prediction("cards_left", 50, "Each `deal()` took one card out, and the deck remembers.")
LESSON.prediction("two_aces", 21, "One ace counts 11 and the other 1: 11 + 1 + 9 is 21.")
