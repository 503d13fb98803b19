"""Lesson 10: strategies as functions and objects, and a bot for each game."""

from grading.exercises import Lesson

LESSON = Lesson("10_strategies", "Bots and tournaments", edition=2)
LESSON.prediction(
    "second_name",
    True,
    "`choice` is a second name for `draw_once`, which takes a third card even on two kings.",
)
LESSON.prediction(
    "next_interval",
    6400,
    "Luck fades slowly. An interval half as wide needs four times as many rounds.",
)
LESSON.prediction(
    "called_objects",
    30,
    "`triple(5)` runs `__call__` with its own factor, 3. Then `double(15)` runs it with 2.",
)
