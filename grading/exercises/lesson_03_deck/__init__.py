"""Lesson 3: composition, the container protocol, aliasing and seeded randomness."""

from grading.exercises import Lesson

LESSON = Lesson("03_deck", "A deck of cards", edition=2)
LESSON.prediction(
    "my_songs", 3, "An `=` never copies. There is one list with two names, and it grew."
)
LESSON.prediction(
    "two_rngs", True, "Generators that start from the same seed give the same numbers."
)
LESSON.prediction(
    "recall_kings", False, "They are equal, but `is` asks whether they are one object."
)
LESSON.prediction("recall_set", 2, "A set keeps only one of the two equal cards.")
LESSON.question(
    "deck_or_list",
    "A deck holds little more than a list. Why give a game a `Deck`, and not the list itself?",
)
