"""Chooses which definition answers each exercise, and scores it."""
