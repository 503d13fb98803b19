"""Runs the cells of one submission and checks its answers, inside its own process."""
