"""Lesson 5: objects working together."""

from grading.exercises import Lesson

LESSON = Lesson("05_house_of_cards", "Objects that work together", edition=2)
LESSON.prediction(
    "nuts_left",
    1,
    "The machine gave the job to its nuts shelf, and the shelf changed its own count.",
)
LESSON.prediction(
    "gum_left", 4, "Here, `Shelf(...)` ran only once, so both keys lead to the same shelf."
)
LESSON.prediction(
    "money_taken",
    2,
    "The shelf raised the error, and that stopped `buy` too, before it added the money.",
)
LESSON.prediction(
    "recall_total", 9, "Here, `cards` returns a copy, so the 5 never reached the house."
)
LESSON.prediction("recall_deck", 2, "A loop only looks at the cards. `deal()` takes one out.")
LESSON.question(
    "another_target",
    "Suppose that the game's target changes from 31 to 21. Which must change: `House`, "
    "`HouseOfCards`, or both? Why?",
)
