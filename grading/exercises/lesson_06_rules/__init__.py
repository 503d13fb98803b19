"""Lesson 6: polymorphism, with the rules of House of Cards as objects."""

from grading.exercises import Lesson

LESSON = Lesson("06_rules", "Rules as objects", edition=2)
LESSON.prediction(
    "ten_off", 30, "The function has no `if` for that offer, so the customer pays the full price."
)
LESSON.prediction(
    "both_offers",
    10,
    "Each object ran the `price_for` of its own class: half of 30 is 15, and 5 less is 10. "
    "Python shows it as 10.0, because `/` gives a decimal number.",
)
LESSON.prediction(
    "palace_score",
    5,
    "The house asked `QueenRule` first. It had an answer, so the basic rules were never asked.",
)
LESSON.prediction("recall_left", 14, "Both keys lead to one house, and it took both cards.")
LESSON.prediction(
    "recall_count",
    4,
    "The house took the fourth card, and closed. The fifth raised an error, which ended the loop.",
)
LESSON.question(
    "what_is_a_rule",
    "`House` does not know the names of your rule classes. What makes an object a rule, and why is "
    "that all that `House` needs?",
)
