"""The one way from a course's store to the files in its folder."""
