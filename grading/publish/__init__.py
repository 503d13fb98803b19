"""Hands the course out: student notebooks, the website and a Gradescope autograder."""
