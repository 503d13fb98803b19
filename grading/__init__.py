"""Checks for the lessons."""
