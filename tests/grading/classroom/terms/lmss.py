"""A made-up class, and the downloads and exports that each LMS would make of it."""

import csv
import io
from datetime import datetime, timedelta

from tests.courses import table
from tests.grading.classroom.pretend import notebook
from tests.grading.classroom.terms import model
from tests.grading.classroom.terms.model import LESSONS, TOTAL

NAMES = {
    "arivera": ("Ana", "Rivera"),
    "bokafor": ("Bo", "Okafor"),
    "ceze": ("Chidi", "Eze"),
    "dnovak": ("Dara", "Novak"),
    "elevi": ("Eitan", "Levi"),
    "fhaddad": ("Farah", "Haddad"),
    "gpetrov": ("Goran", "Petrov"),
}
STUDENTS = list(NAMES)
TITLES = {lesson: f"Lab {number}" for number, lesson in enumerate(LESSONS, 1)}
TITLES |= {TOTAL: "Labs", "midterm": "Midterm"}
_FIRST_DUE_DAY = datetime(2026, 1, 7)


def full_name(student):
    return " ".join(NAMES.get(student, [student]))


def number_of(student):
    return 4801 + STUDENTS.index(student)


def content_of(work):
    if work.earns is None:
        return f"%PDF-1.4\n% work {work.id}.\n".encode()
    return notebook(work.lesson, work.earns, work.words, f"work {work.id}.", work.flagged)


def file_name(work):
    return work.lesson + (".pdf" if work.earns is None else ".ipynb")


def time_of(attempt):
    return _FIRST_DUE_DAY + timedelta(minutes=attempt.minute)


def week_of(attempt):
    return LESSONS.index(attempt.assignment[0]) + 1


def policy_file(policy):
    lines = ["version = 1", 'time_zone = "UTC"', "[term]", f'column = "{TITLES[TOTAL]}"']
    lines.append(f"drop_lowest = {policy.drop_lowest}")
    if policy.has_penalty:
        lines += ["[late]", f"percent_per_day = {model.PER_DAY}"]
        lines.append(f"max_percent = {model.MOST_FOR_DAYS}")
        lines.append(f"marked_late_percent = {model.MARKED_LATE}")
    for lesson in LESSONS:
        due = _FIRST_DUE_DAY + timedelta(model.due_day(lesson))
        lines += [f"[lessons.{lesson}]", f'column = "{TITLES[lesson]}"', f"due = {due:%Y-%m-%d}"]
        lines.append(f"weight = {2 if lesson == policy.doubled else 1}")
    if policy.extended:
        lines += ["[[extensions]]", f'student = "{full_name(policy.extended)}"']
        lines.append(f"days = {model.EXTENSION}")
    if policy.override:
        student, lesson, score, comment = policy.override
        lines += ["[[overrides]]", f'student = "{full_name(student)}"', f'lesson = "{lesson}"']
        lines += [f"score = {score}", f'comment = "{comment}"']
    return "\n".join(lines)


class Lms:
    """Its gradebook is a plain list, and its downloads have each student's last files."""

    has_times = has_upload_numbers = keeps_every_attempt = has_worksheets = False
    is_plain_list, excused, numbers_its_columns = True, "EX", False
    identity, ending = ("Name", "Username"), ()

    def __init__(self):
        self.titles = dict(TITLES)  # staff may rename a column

    def files(self, attempt):
        return {self.path(attempt): content_of(attempt.work)}

    def heading(self, column):
        return f"{TITLES[column]} (out of {model.column_maximum(column)})"

    def identify(self, student):
        return full_name(student), student

    def preamble(self):
        return []

    def export(self, cells):
        def text(cell):
            return self.excused if cell == "EX" else "" if cell is None else f"{cell:.2f}"

        rows = [[*self.identity, *map(self.heading, TITLES), *self.ending], *self.preamble()]
        for student, own in cells.items():
            ending = ["#" for _ in self.ending]
            rows.append([*self.identify(student), *(text(own[key]) for key in TITLES), *ending])
        csv.writer(file := io.StringIO()).writerows(rows)
        return file.getvalue()

    def column_under(self, heading):
        end = -5 if self.numbers_its_columns else 0
        (column,) = [key for key in TITLES if self.heading(key)[end:] == heading[end:]]
        return column

    def read(self, folder):
        """The cells that importing a course's gradebook would set."""
        cells, path = {}, folder / "gradebook.csv"
        for row in table(path) if path.exists() else ():
            identity = tuple(row.pop(heading) for heading in self.identity)
            for student in (name for name in STUDENTS if self.identify(name) == identity):
                assert [row.pop(heading) for heading in self.ending] == ["#" for _ in self.ending]
                cells[student] = {
                    self.column_under(heading): "EX"
                    if cell == self.excused
                    else float(cell)
                    if cell
                    else None
                    for heading, cell in row.items()
                }
        return cells


class Canvas(Lms):
    has_upload_numbers, is_plain_list, numbers_its_columns = True, False, True
    identity = "Student", "ID", "SIS Login ID", "Section"

    def path(self, attempt):
        first, last = NAMES[attempt.sender]
        name = (last + first).lower() + ("_LATE" if attempt.late else "")
        return f"{name}_{number_of(attempt.sender)}_{attempt.upload}_{file_name(attempt.work)}"

    def heading(self, column):
        return f"{self.titles[column]} ({5510 + list(TITLES).index(column)})"

    def identify(self, student):
        return ", ".join(NAMES[student][::-1]), str(number_of(student)), student, "A"

    def preamble(self):
        return [["    Points Possible", "", "", "", *map(model.column_maximum, TITLES)]]


class Blackboard(Lms):
    has_times, keeps_every_attempt, is_plain_list, excused = True, True, False, "Exempt"
    identity, numbers_its_columns = ("Last Name", "First Name", "Username"), True

    def files(self, attempt):
        student, time = attempt.sender, f"{time_of(attempt):%Y-%m-%d-%H-%M-%S}"
        start = f"Lab {week_of(attempt)}_{student}_attempt_{time}"
        return {
            f"{start}_{file_name(attempt.work)}": content_of(attempt.work),
            f"{start}.txt": f"Name: {full_name(student)} ({student})\n".encode(),
        }

    def heading(self, column):
        number = 5510 + list(TITLES).index(column)
        return f"{self.titles[column]} [Total Pts: {model.column_maximum(column)} Score] |{number}"

    def identify(self, student):
        return *NAMES[student][::-1], student


class Brightspace(Lms):
    has_times, keeps_every_attempt, is_plain_list = True, True, False
    identity = "OrgDefinedId", "Username", "Last Name", "First Name"
    ending = ("End-of-Line Indicator",)

    def path(self, attempt):
        time, student = time_of(attempt), attempt.sender
        when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
        numbers = f"{number_of(student)}-{35170 + week_of(attempt)}"
        return f"{numbers} - {full_name(student)} - {when}/{file_name(attempt.work)}"

    def heading(self, column):
        return f"{TITLES[column]} Points Grade <Numeric MaxPoints:{model.column_maximum(column)}>"

    def identify(self, student):
        return f"#90{number_of(student)}", f"#{student}", *NAMES[student][::-1]


class Moodle(Lms):
    def path(self, attempt):
        participant = self.participant(attempt.sender, attempt.assignment[0])
        folder = f"{full_name(attempt.sender)}_{participant}_assignsubmission_file"
        return f"{folder}/{file_name(attempt.work)}"

    def participant(self, student, lesson):
        return 100 * (LESSONS.index(lesson) + 1) + STUDENTS.index(student)


class MoodleWithWorksheets(Moodle):
    """Each download comes with its assignment's worksheet, which has the times and the grades."""

    has_times, has_worksheets, is_plain_list = True, True, False

    def worksheet(self, lesson, cells, attempts):
        times = {it.sender: f"{time_of(it):%A, %d %B %Y, %I:%M %p}" for it in attempts}
        lines = [
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
            "Last modified (submission),Last modified (grade)"
        ]
        for student, grade in cells.items():
            who = f"Participant {self.participant(student, lesson)},{full_name(student)}"
            status = "Submitted for grading" if student in times else "No submission"
            grade, time = "" if grade is None else f"{grade:.2f}", times.get(student, "-")
            lines.append(f'{who},{student}@example.edu,{status},{grade},10.00,Yes,"{time}",-')
        return "\n".join(lines)

    def read(self, folder):
        cells = {}
        for path in folder.glob("gradebook-*.csv"):
            lesson = path.stem.removeprefix("gradebook-")
            for row in table(path):
                (student,) = [name for name in STUDENTS if full_name(name) == row["Full name"]]
                assert row["Identifier"] == f"Participant {self.participant(student, lesson)}"
                cells.setdefault(student, {})[lesson] = (
                    float(row["Grade"]) if row["Grade"] else None
                )
        return cells


class GitHub(Lms):
    def path(self, attempt):
        slug = f"lab-{week_of(attempt)}"
        return f"{slug}-submissions/{slug}-{attempt.sender}/{file_name(attempt.work)}"


class Nbgrader(Lms):
    has_times = True

    def files(self, attempt):
        folder = f"submitted/{attempt.sender}/lab{week_of(attempt)}"
        return {
            f"{folder}/{file_name(attempt.work)}": content_of(attempt.work),
            f"{folder}/timestamp.txt": f"{time_of(attempt)} UTC".encode(),
        }


_ALL = Canvas, Blackboard, Brightspace, Moodle, MoodleWithWorksheets, GitHub, Nbgrader
LMSS = {lms.__name__: lms for lms in _ALL}
