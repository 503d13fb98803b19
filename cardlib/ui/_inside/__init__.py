"""Watches the objects behind a table: their calls, their attributes and their errors."""
