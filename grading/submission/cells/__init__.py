"""Runs a submission's cells."""
