"""Lesson 3: composition, the container protocol, aliasing and seeded randomness."""

from grading.exercises import Lesson

LESSON = Lesson("03_deck", "A deck of cards", edition=1)
LESSON.prediction(
    "two_names", 3, "An `=` never copies. There is one list with two names, and it grew."
)
LESSON.prediction(
    "default_list",
    1,
    "The `[]` in the `def` line is made once, when the `def` runs. Both bags got that list.",
)
LESSON.prediction(
    "same_seed", True, "Generators that start from the same seed give the same numbers."
)
