"""Gives each submission a process of its own, and keeps watch on it."""
