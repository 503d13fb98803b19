"""The one check engine behind `check(...)`, `cardgrade run` and pytest."""
