"""A course: its store, what adds to it, and the grades that follow from it."""
