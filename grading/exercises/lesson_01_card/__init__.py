"""Lesson 1: class, instance, self, methods and __str__."""

from grading.exercises import Lesson

LESSON = Lesson("01_card", "Your first class", edition=2)
LESSON.prediction(
    "first_left", 6, "Each domino has its own `left`. Changing one does not change the other."
)
LESSON.prediction(
    "two_clickers", 1, "Here, `self` is the object before the dot. Only one click went to `back`."
)
LESSON.prediction(
    "recall_deck", 51, "Here, `deal()` was called once. Printing that card does not deal another."
)
LESSON.prediction("recall_rank", "77", "A rank is text, and `+` joins two pieces of text.")
LESSON.question(
    "class_or_list",
    'A card could be the list `["10", "hearts"]`. What does the class `Card` give us that the '
    "list does not?",
)
