"""Object and class diagrams, worked out from what is in memory."""
