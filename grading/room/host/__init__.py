"""The instructor's end of a room: the meeting, its games, its server and its pages."""
