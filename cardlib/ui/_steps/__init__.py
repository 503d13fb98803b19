"""Steps through a few lines of a student's code, forward and back."""
