"""Supervised quizzes: papers to print, their key, and the same questions for an LMS."""
