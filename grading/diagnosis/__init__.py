"""Why an answer failed, and on which line."""
