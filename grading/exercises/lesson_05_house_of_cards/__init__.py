"""Lesson 5: objects working together."""

from grading.exercises import Lesson

LESSON = Lesson("05_house_of_cards", "Objects that work together", edition=1)
LESSON.prediction(
    "asked_to_sell",
    1,
    "The machine passed the job to its nuts shelf, and the shelf changed its own count.",
)
LESSON.prediction(
    "one_shelf_twice",
    2,
    "`Shelf(3, 2)` ran only once, so both keys lead to the same shelf.",
)
LESSON.prediction(
    "refused_sale",
    2,
    "The shelf raised the error, and that stopped `buy` too, before it reached the takings.",
)
