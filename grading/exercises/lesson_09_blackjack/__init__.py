"""Lesson 9: designing a class from a description."""

from grading.exercises import Lesson

LESSON = Lesson("09_blackjack", "A Blackjack table", edition=2)
LESSON.prediction(
    "ana_on_18",
    "win",
    "An ace and a six make 17, and the dealer stands on any 17. So the 4 stays in the deck.",
)
LESSON.prediction(
    "after_the_king",
    5,
    "`saved` got the number 5 when that line ran. It does not follow the hand, so it stays 5.",
)
LESSON.prediction(
    "recall_greedy",
    12,
    "Each `super().take` adds the ace to the same hand. Two aces count 11 and 1.",
)
LESSON.prediction(
    "recall_dealer",
    False,
    "`isinstance` asks about the class, not the name. Every `Dealer` is a `Player`, but a plain "
    "`Player` is not a `Dealer`.",
)
LESSON.question(
    "stored_or_calculated",
    "Choose one of `upcard`, `current` and `results` in your `Blackjack`. Did you store it, or "
    "calculate it in a property? If it is stored, what must your methods do to keep it right? If "
    "it is calculated, what mistake does that prevent?",
)
