"""Builds a Gradescope autograder, and runs inside one."""
