"""From what an instructor was handed to one submission for each student and lesson."""
