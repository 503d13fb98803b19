"""Lesson 8: inheritance, super(), is-a and has-a."""

from grading.exercises import Lesson

LESSON = Lesson("08_dealer", "Players and the dealer", edition=2)
LESSON.prediction(
    "which_price",
    0,
    "`self` is a `FreeTicket`, even inside a method written in `Ticket`. "
    "So `self.price()` finds the child's version first.",
)
LESSON.prediction(
    "is_a",
    False,
    '"Is a" is true in one direction only. Every `FreeTicket` is a `Ticket`, '
    "but a plain `Ticket` is not a free one.",
)
LESSON.prediction(
    "recall_soft",
    False,
    "With the king, 11 would make 27. So the ace now counts 1, and the hand is no longer soft.",
)
LESSON.prediction(
    "recall_pile", 5, "A hand keeps a copy of the list. The king went into `pile` only."
)
LESSON.question(
    "has_a_hand",
    "If `Player` extended `Hand`, a player would get `add` and `total` with no extra code. Why is "
    "it still better that a player *has* a hand? Think about a second round.",
)
