"""The files in what an instructor was handed, and which lesson each one answers."""
