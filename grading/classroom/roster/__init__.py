"""Rosters, and the one place that says who a student is."""
