"""What Canvas exports and takes back, as its source has it. This knows nothing of the grader.

The rules are from `lib/gradebook_importer.rb`, `lib/content_zipper.rb`, and `title_and_id` and
`infer_comment_context_from_filename` in its model of an assignment.
"""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import count

STUDENTS = {4821: "Rivera, Ana", 4822: "Müller, José", 4823: "Okafor, Ben"}
HEADER = re.compile(
    r"(Student|LastName,FirstName),ID,"
    r"(SIS Login ID,|SIS User ID,SIS Login ID,(Integration ID,)?(Root Account,)?)?Section"
)


@dataclass
class Assignment:
    title: str
    points: float = 10
    is_hidden: bool = False  # anonymous, with grades that are not posted
    grades: dict = field(default_factory=dict)  # by user: a number, or "EX"
    submissions: dict = field(default_factory=dict)  # by user: the files, by their name in a zip
    attachments: dict = field(default_factory=dict)  # by user: the ids of the current ones
    comments: list = field(default_factory=list)  # each is a user and a file's text


class Canvas:
    def __init__(self, *titles):
        self.assignments = {id: Assignment(title) for id, title in enumerate(titles, 5512)}
        self._attachment_ids = count(99001)

    def __getitem__(self, title):
        return next(found for found in self.assignments.values() if found.title == title)

    def submit(self, title, user, data, name="lab.ipynb", late=False, group=None):
        """A `name` of text.html or link.html is an entry that has no attachment."""
        who = re.sub(r"_(\d+)_", r"\1", group or STUDENTS[user]).lower()
        start = re.sub(r"\W", "", f"{who}{'_LATE' if late else ''}_{user}")
        ids = [] if name in ("text.html", "link.html") else [next(self._attachment_ids)]
        self[title].submissions[user] = {"_".join(map(str, [start, *ids, name])): data}
        self[title].attachments[user] = ids

    def download(self, title):
        return {
            name: data for own in self[title].submissions.values() for name, data in own.items()
        }

    def export(self):
        assignments = self.assignments.items()
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Root Account", "Section"]
            + [f"{assignment.title} ({id})" for id, assignment in assignments]
            + ["Current Score"],
            ["    Points Possible", *[""] * 5]
            + [f"{assignment.points:.2f}" for _, assignment in assignments]
            + ["(read only)"],
        ]
        for user, name in STUDENTS.items():
            cells = [_cell(assignment, user) for _, assignment in assignments]
            rows.append([name, user, f"S{user}", f"u{user}", "example.edu", "A", *cells, "50.00"])
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue()

    def import_grades(self, text):
        header, *rows = csv.reader(io.StringIO(text))
        start = header.index("Section") + 1
        assert len(header) > 3 and HEADER.fullmatch(",".join(header[:start])), "Invalid header row"
        for index, heading in enumerate(header[start:], start):
            if re.search("(Current|Final) (Score|Points|Grade)", heading):
                continue
            assignment = self._assignment_headed(heading)
            for row in rows:
                if "Points Possible" in row[0]:
                    assignment.points = float(row[index])
                elif row[1] and not assignment.is_hidden:
                    assignment.grades.pop(user := int(row[header.index("ID")]), None)
                    if cell := row[index].strip().upper():  # so a blank erases a grade
                        assignment.grades[user] = cell if cell == "EX" else float(cell)

    def reupload(self, title, files):
        """Each file becomes one more comment. Give the names of those that are ignored."""
        ignored = []
        for name, text in files.items():
            pieces = name.split("_")
            user, attachment, *_ = *map(int, filter(str.isdecimal, pieces)), None, None
            is_current = attachment in self[title].attachments.get(user, ())
            if is_current and not pieces[-1].startswith("link"):
                self[title].comments.append((user, text))
            else:
                ignored.append(name)
        return ignored

    def _assignment_headed(self, heading):
        found = re.fullmatch(r"(.*)\s\(([0-9]+)\)", heading)
        if found and int(found[2]) in self.assignments:
            return self.assignments[int(found[2])]
        return self.assignments.setdefault(max(self.assignments) + 1, Assignment(heading))


def _cell(assignment, user):
    grade = "N/A" if assignment.is_hidden else assignment.grades.get(user, "")
    return grade if isinstance(grade, str) else f"{grade:.2f}"
