"""Lesson 2: identity and equality, hashing, order and raise."""

from grading.exercises import Lesson

LESSON = Lesson("02_comparing_cards", "Comparing cards", edition=1)
LESSON.prediction(
    "twins", False, "Until a class says otherwise, `==` asks whether it is the very same object."
)
LESSON.prediction(
    "text_order", True, 'Text is compared letter by letter, and `"1"` comes before `"9"`.'
)
