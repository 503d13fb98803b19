"""Lesson 4: encapsulation, properties and exceptions."""

from grading.exercises import Lesson

LESSON = Lesson("04_house", "A house that guards its cards", edition=1)
LESSON.prediction(
    "stale_amount",
    5,
    "Only `put` updates `amount`. Going straight to the list skipped it, so the two disagree.",
)
LESSON.prediction(
    "leaked_list",
    0,
    "`coins` handed out the bank's own list, so `peek` was a second name for it.",
)
LESSON.prediction(
    "too_late",
    -5,
    "`raise` stops the method, but it does not undo the lines that have already run.",
)
