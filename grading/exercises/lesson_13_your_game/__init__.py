"""Lesson 13: a card game that the student designs."""

from grading.exercises import Lesson

LESSON = Lesson("13_your_game", "Your own game", edition=1)
LESSON.prediction(
    "left_in_deck", 50, "Each move took one card from the deck, and put it in the other pile."
)
LESSON.prediction(
    "clever_player",
    False,
    "There is only one move, so the deal decides everything. Your game must give real choices.",
)
LESSON.question(
    "plan",
    "Which game will you make? Name its piles and its moves, and say how it is won and lost.",
)
LESSON.question(
    "design",
    "Name one thing that your game stores, and one that it calculates. Then name a helper method "
    "or class that you wrote, or could write. Why did you divide the work in that way?",
)
LESSON.question(
    "testing",
    "What did you change after you played your game or ran the checks, and why? What can a good "
    "player do in your game that a random player does not?",
)
