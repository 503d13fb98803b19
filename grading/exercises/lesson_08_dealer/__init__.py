"""Lesson 8: inheritance, super(), is-a and has-a."""

from grading.exercises import Lesson

LESSON = Lesson("08_dealer", "Players and the dealer", edition=1)
LESSON.prediction(
    "which_price",
    0,
    "`self` is a `FreeTicket`, even inside a method written in `Ticket`. "
    "So `self.price()` finds the child's version first.",
)
LESSON.prediction(
    "is_a",
    False,
    "Is-a runs one way. Every `FreeTicket` is a `Ticket`, but a plain `Ticket` is not a free one.",
)
