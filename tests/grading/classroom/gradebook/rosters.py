"""Rosters of made-up students, as each LMS exports them."""

import csv
import io

from grading.classroom.gradebook import fill_gradebook, match_roster, read_roster
from grading.results import Grade

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5512),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Rivera, Ana",4821,S001,arivera,Sec A,,71.50
"Müller, José",4822,S002,jmuller,Sec A,,80.25
"Okafor, Ben",4823,S003,bokafor,Sec A,,
"Student, Test",4999,,,Sec A,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 731,Ana Rivera,ana@example.edu,Submitted,,10.00,Yes,-,-,"Good,
""really"" good"
Participant 732,José Müller,jose@example.edu,Submitted,,10.00,Yes,-,-,
Participant 733,Ben Okafor,ben@example.edu,No submission,,10.00,Yes,-,-,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 10 Score] |70",\
"Lab 1 [Total Pts: 10 Score] |71"
"Rivera","Ana","arivera","900123","","Needs Grading"
"Müller","José","jmuller","900124","",""
"Okafor","Ben","bokafor","900125","",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,\
End-of-Line Indicator
#900123,#arivera,Rivera,Ana,,#
#900124,#jmuller,Müller,José,,#
#900125,#bokafor,Okafor,Ben,,#
"""
PLAIN = """\
Name,Email,Score /10
Ana Rivera,arivera@example.edu,
José Müller,jmuller@example.edu,
Ben Okafor,bokafor@example.edu,
"""
ROSTERS = {
    "canvas": CANVAS,
    "moodle": MOODLE,
    "blackboard": BLACKBOARD,
    "brightspace": BRIGHTSPACE,
    "": PLAIN,
}
_STUDENTS = {
    "canvas": [("riveraana", "4821"), ("mullerjose", "4822")],
    "moodle": [("Ana Rivera", "731"), ("José Müller", "732")],
    "blackboard": [("arivera", "arivera"), ("jmuller", "jmuller")],
    "brightspace": [("Ana Rivera", ""), ("José Müller", "")],
    "": [("arivera", ""), ("jose_muller", "")],
}


def grade(student, score=17, lesson="03_deck", status="graded", **more):
    return Grade(student, lesson, status, score, 20, **more)


def grades_from(lms):
    """Ana has 17 of 20 and José 20 of 20. Ben handed in nothing."""
    return [
        grade(student, score, lms=lms, lms_id=lms_id)
        for (student, lms_id), score in zip(_STUDENTS[lms], (17, 20), strict=True)
    ]


def load(folder, data, column=None, encoding=None):
    (folder / "roster.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_roster(folder / "roster.csv", column, encoding)


def read_with_csv(data, roster):
    """The rows of a file, by the line that each starts on."""
    text = data.decode(roster.sheet.encoding).removeprefix("\ufeff")
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=roster.sheet.delimiter, skipinitialspace=True)
    rows, line = {}, 1
    for row in reader:
        rows[line], line = row, reader.line_num + 1
    return rows


def fill(folder, data, grades, column=None, due=()):
    """The filled gradebook, with the `grades`, all `notices` and the column's `cells`."""
    roster = load(folder, data, column)
    lessons = {each.lesson: each.max_score for each in grades if each.lesson}
    matched = match_roster(roster, grades, lessons, due)
    filled = fill_gradebook(roster, matched)
    filled.grades, filled.notices = matched.grades, "\n".join(matched.notices + filled.notices)
    rows = read_with_csv(filled.data, roster)
    filled.cells = [
        [*rows[each.row.line], *[""] * 9][roster.column.index] for each in roster.people
    ]
    return filled
