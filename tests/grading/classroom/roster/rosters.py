"""Rosters of made-up students, as each LMS exports them."""

import csv
import io
from types import SimpleNamespace

from grading.classroom.course.course import course_in
from grading.classroom.course.store import connected
from grading.classroom.facts import File, Outline
from grading.classroom.publish.gradebooks import gradebooks, notices_about_cells
from grading.classroom.publish.notices import notices_of
from grading.classroom.roster.columns import column_of
from grading.classroom.roster.read import read_roster
from grading.results import Grade
from tests.courses import write
from tests.grading.classroom.pretend import keep_grades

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
        grade(student, score, lms=lms, lms_id=lms_id, name=student if lms == "moodle" else "")
        for (student, lms_id), score in zip(_STUDENTS[lms], (17, 20), strict=True)
    ]


def load(folder, data, column=None, encoding=None):
    """Read a roster as --out does, which refuses one whose column is in doubt."""
    data = data.encode() if isinstance(data, str) else data
    roster = read_roster(File("", "roster.csv", ""), data, encoding)
    column_of(roster, column)
    return roster


def read_with_csv(data, roster):
    """The rows of a file, by the line that each starts on."""
    text = data.decode(roster.encoding).removeprefix("\ufeff")
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=roster.delimiter, skipinitialspace=True)
    rows, line = {}, 1
    for row in reader:
        rows[line], line = row, reader.line_num + 1
    return rows


def fill(folder, data, grades, column=None, due=(), details=None):
    """The filled gradebook as `data`, with the `grades`, all `notices` and the column's `cells`."""
    roster, paths = load(folder, data, column), [folder / "roster.csv"]
    paths[0].write_bytes(data.encode() if isinstance(data, str) else data)
    if details:
        paths.append(write(folder / "other.csv", details))
    lessons = {one.lesson: Outline(one.lesson, {"all": 20}) for one in grades if one.lesson}
    columns = dict.fromkeys(lessons, column) if column else {}
    with connected(None) as store:
        keep_grades(
            store, grades, lessons, paths, columns=columns, named=[list(due)] if due else []
        )
        course = course_in(store)
        filled = SimpleNamespace(data=dict(gradebooks(store, course)).get("gradebook.csv"))
    rows = [row for standing in course.standings.values() for row in standing.rows.values()]
    filled.grades = [row.grade for row in rows]
    notices = [*roster.notices, *notices_of(course), *notices_about_cells(course)]
    notices += [cause.text for row in rows for cause in row.causes]
    filled.notices, filled.cells = "\n".join(notices), [""] * len(roster.people)
    if filled.data:
        lines = read_with_csv(paths[0].read_bytes(), roster)
        rows = dict(zip(lines, read_with_csv(filled.data, roster).values(), strict=True))
        index = column_of(roster, column).index
        if roster.identity:
            index = sorted({*roster.identity, index}).index(index)
        filled.cells = ["".join(rows[person.line][index : index + 1]) for person in roster.people]
    return filled
