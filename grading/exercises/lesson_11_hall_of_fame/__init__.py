"""Lesson 11: class attributes, setters, class methods, exceptions, an operator and a file."""

from grading.exercises import Lesson

LESSON = Lesson("11_hall_of_fame", "A hall of fame", edition=1)
LESSON.prediction(
    "loudest",
    11,
    "`kitchen` has no `LOUDEST` of its own, so Python looks in the class, and that value changed.",
)
LESSON.prediction(
    "walk_minutes", 20, "Adding made a third object for `journey`. It did not change `walk`."
)
LESSON.prediction(
    "recall_dealer", True, "`Dealer` inherits from `Player`, so every dealer is a player too."
)
LESSON.prediction(
    "recall_scores", 3, "An `=` never copies. There is one list with two names, and it grew."
)
LESSON.question(
    "catch_one_kind",
    "`load` catches only `FileNotFoundError`. What could happen to your top ten if it caught "
    "every error and returned an empty hall?",
)
LESSON.prediction(
    "speaker_from_class",
    5,
    "Here `cls` is `Speaker`. So `half` reads its `LOUDEST`, and returns a new `Speaker(5)`.",
)
