"""The `check` object that a student uses in a notebook."""
