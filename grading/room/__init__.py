"""A live class. `host` runs on the instructor's laptop, and `student` in each notebook."""
