"""Reads a roster or an LMS's gradebook export, and writes it back with the grades filled in."""

from grading.classroom.gradebook.fill import Filled, fill_gradebook
from grading.classroom.gradebook.match import Matched, add_details, match_roster
from grading.classroom.gradebook.roster import Roster, read_roster

__all__ = [
    "Filled",
    "Matched",
    "Roster",
    "add_details",
    "fill_gradebook",
    "match_roster",
    "read_roster",
]
