"""Answers that are kept in files: importing them afresh, and running the tests among them."""
