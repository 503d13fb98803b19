"""One submission, graded in a process of its own."""
