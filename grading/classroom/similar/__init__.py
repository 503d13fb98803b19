"""Finds work that has rare things in common with other work. It changes no grade."""

from grading.classroom.similar.pairs import Pair, Read, similar_pairs

__all__ = ["Pair", "Read", "similar_pairs"]
