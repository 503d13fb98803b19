"""Lesson 3: composition, the container protocol, aliasing and seeded randomness."""

from grading.exercises import Lesson

LESSON = Lesson("03_deck", "A deck of cards", edition=2)
for id in ("my_songs", "two_names"):  # edition 1's ids gave the answers away
    LESSON.prediction(id, 3, "An `=` never copies. There is one list with two names, and it grew.")
LESSON.prediction(  # only edition 1 asks this
    "default_list",
    1,
    "The `[]` in the `def` line is made once, when the `def` runs. Both bags got that list.",
)
for id in ("two_rngs", "same_seed"):
    LESSON.prediction(id, True, "Generators that start from the same seed give the same numbers.")
LESSON.prediction(
    "recall_kings", False, "They are equal, but `is` asks whether they are one object."
)
LESSON.prediction("recall_set", 2, "A set keeps only one of the two equal cards.")
LESSON.question(
    "deck_or_list",
    "A deck holds little more than a list. Why give a game a `Deck`, and not the list itself?",
)
