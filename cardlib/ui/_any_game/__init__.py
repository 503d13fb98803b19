"""A table for any card game that a student designs."""
