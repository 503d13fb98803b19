"""What a Moodle assignment exports and takes back, as its source has it.

The rules are from `mod/assign`: `gradingtable.php`, `feedback/offline/locallib.php`,
`feedback/offline/importgradeslib.php` and `feedback/file/importziplib.php`. This knows nothing of
the grader. The French is model-written.
"""

import csv
import io
from dataclasses import dataclass, field
from datetime import datetime, timedelta

DUE = datetime(2026, 3, 4, 23, 59)
NAMES = ("Ana Rivera", "José Müller", "Ben Okafor")
FRENCH = {
    "Identifier": "Identifiant",
    "Full name": "Nom complet",
    "Department": "Département",
    "Email address": "Adresse de courriel",
    "Status": "Statut",
    "Grade": "Note",
    "Maximum Grade": "Note maximale",
    "Marking workflow state": "Statut du flux d'évaluation",
    "Grade can be changed": "La note peut être modifiée",
    "Last modified (submission)": "Dernière modification (travail remis)",
    "Online text": "Texte en ligne",
    "Last modified (grade)": "Dernière modification (note)",
    "Feedback comments": "Feedback par commentaires",
    "No submission": "Pas de travail remis",
    "Submitted for grading": "Remis pour évaluation",
    "Draft (not submitted)": "Brouillon (non remis)",
    "{} days late": "en retard de {} jours",
    "Extension granted until: {}": "Prolongation accordée jusqu'au {}",
    "Not marked": "Non évalué",
    "Yes": "Oui",
}


@dataclass
class Participant:
    name: str
    file: bytes = b""
    submitted: datetime | None = None
    is_draft: bool = False
    extension: datetime | None = None
    online_text: str = ""
    grade: float | None = None
    graded: datetime | None = None  # when the grade's record was last changed
    comment: str = ""
    feedback: dict = field(default_factory=dict)


class Moodle:
    def __init__(self, first=731, version=4.5, words=None, decimals=2, workflow=False):
        self.participants = {id: Participant(name) for id, name in enumerate(NAMES, first)}
        self.ana, self.jose, self.ben = self.participants.values()
        self.version, self.words, self.decimals = version, words or {}, decimals
        self.workflow, self.maximum, self.now = workflow, 10, DUE + timedelta(days=7)

    def submit(self, participant, data, days_late=0):
        participant.file = data
        participant.submitted = DUE + timedelta(days=days_late, hours=-1)

    def download(self):
        end = "_" if self.version < 4.1 else ""
        return {
            f"{participant.name}_{id}_assignsubmission_file{end}/lab.ipynb": participant.file
            for id, participant in self.participants.items()
            if participant.file
        }

    def worksheet(self):
        rows = [self._row(id, participant) for id, participant in self.participants.items()]
        writer = csv.writer(text := io.StringIO())
        writer.writerows([map(self._say, rows[0]), *(row.values() for row in rows)])
        return "\ufeff" + text.getvalue()

    def set_grade(self, participant, grade):
        self.now += timedelta(minutes=5)
        participant.grade, participant.graded = grade, self.now

    def import_grades(self, text):
        for row in csv.DictReader(io.StringIO(text)):
            # A file that lacks one of these three is refused.
            id, grade, modified = (
                row[self._say(heading)]
                for heading in ("Identifier", "Grade", "Last modified (grade)")
            )
            if not (participant := self.participants.get(int(id.removeprefix("Participant ")))):
                continue
            if participant.graded and participant.graded > _time(modified) + timedelta(minutes=1):
                continue
            grade = grade.replace(",", ".") if self.words else grade
            if grade and 0 <= float(grade) <= self.maximum and float(grade) != participant.grade:
                self.set_grade(participant, float(grade))
            participant.comment = row.get(self._say("Feedback comments"), participant.comment)

    def import_feedback(self, files):
        """Give the names of the files that are ignored."""
        ignored = []
        for path, text in files.items():
            old = self.version < 4.1
            pieces = (path if old else path.partition("/")[0]).split("_", 4)
            is_named = len(pieces) >= (5 if old else 4) and pieces[2] == "assignsubmission"
            if is_named and pieces[3] == "file" and int(pieces[1]) in self.participants:
                participant = self.participants[int(pieces[1])]
                participant.feedback[path.rpartition("/")[2]] = text
                self.set_grade(participant, participant.grade)  # which makes a record
            else:
                ignored.append(path)
        return ignored

    def _row(self, id, participant):
        row = {
            "Identifier": f"Participant {id}",
            "Full name": participant.name,
            "Department": "Physics",
            "Email address": f"{participant.name[:3].lower()}@example.edu",
            "Status": self._status(participant),
            "Grade": self._number(participant.grade),
            "Maximum Grade": self._number(self.maximum),
            "Marking workflow state": self._say("Not marked"),
            "Grade can be changed": self._say("Yes"),
            "Last modified (submission)": self._date(participant.submitted),
            "Online text": participant.online_text,
            "Last modified (grade)": self._date(participant.graded),
            "Feedback comments": participant.comment,
        }
        if not self.workflow:
            del row["Marking workflow state"]
        return row

    def _status(self, participant):
        state = "Draft (not submitted)" if participant.is_draft else "Submitted for grading"
        parts = [self._say(state if participant.file else "No submission")]
        due = participant.extension or DUE
        if participant.file and participant.submitted > due:
            parts.append(self._say("{} days late").format((participant.submitted - due).days))
        if self.workflow:
            parts.append(self._say("Not marked"))
        if participant.extension:
            parts.append(self._say("Extension granted until: {}").format(self._date(due)))
        return " - ".join(parts)

    def _say(self, english):
        return self.words.get(english, english)

    def _number(self, value):
        text = "" if value is None else f"{value:.{self.decimals}f}"
        return text.replace(".", ",") if self.words else text

    def _date(self, time):
        if not time:
            return "-"
        if self.words:
            return f"jeudi {time.day} mars {time:%Y, %H:%M}"
        return f"{time:%A}, {time.day} {time:%B %Y, %I:%M %p}"


def _time(text):
    """PHP reads English and ISO dates, and takes anything else for the start of 1970."""
    for form in ("%A, %d %B %Y, %I:%M %p", "%Y-%m-%d %H:%M"):
        try:
            return datetime.strptime(text, form)
        except ValueError:
            pass
    return datetime(1970, 1, 1)
