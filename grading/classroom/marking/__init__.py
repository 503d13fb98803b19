"""The marking page of a course. It reads and writes the store, and runs nobody's code."""
