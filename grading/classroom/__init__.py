"""A class's work: from the LMS download to the gradebook, feedback and report."""
