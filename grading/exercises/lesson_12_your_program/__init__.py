"""Lesson 12: modules, imports, main.py and pytest. Every answer is a file in one folder."""

from grading.exercises import Lesson

LESSON = Lesson("12_your_program", "Your own program", edition=1)
LESSON.prediction(
    "two_imports",
    1,
    "The first `import` runs the file. After that, Python remembers the module and uses it again.",
)
LESSON.prediction(
    "notebook_name",
    False,
    "It stops with a `NameError`. A file sees only what it defines or imports itself.",
)
LESSON.prediction("recall_deal", 50, "`first` and `second` are two names for one deck.")
LESSON.prediction(
    "recall_aces", 12, "One ace counts 11. The other must count 1, or the hand is bust."
)
LESSON.question(
    "rules_apart",
    "`game.py` never calls `print` or `input`. What would be harder if `Round` did?",
)
