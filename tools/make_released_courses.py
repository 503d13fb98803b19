"""Makes tests/released/folders-1.tar.xz: what version 1 wrote for some made-up classes.

Run it with version 1's Python, from a checkout of version 1, whose test helpers it uses:

    PYTHONPATH=. python THIS_FILE folders-1.tar.xz
"""

import json
import os
import re
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from grading.catalog import load_lessons
from grading.results import DESIGN
from grading.submission.notebook_file import Cell, read_cells
from tests.courses import CARD, DECK, SLIPS, Marker, cardgrade, hand_in, marking
from tests.lesson_cells import without_markers
from tests.submissions import write_notebook

COMPARING, HOUSE = "02_comparing_cards", "04_house"
KIT, HOME = Path.cwd(), "/home/pat"
QUESTIONS = {name: lesson.questions for name, lesson in load_lessons().items()}
NAMES = ["Ana Rivera", "Bo Okafor", "Chidi Eze", "Dara Novak", "Eitan Levi", "Farah Haddad"]
NAMES += ["Goran Petrov", "Hana Sato"]
ANA, BO, CHIDI, DARA, EITAN, FARAH, GORAN, HANA = NAMES
BROKEN = ("class History", "class History(")
POLICY = """version = 1
time_zone = "America/New_York"
[late]
marked_late_percent = 10
percent_per_day = 10
max_percent = 50
[term]
drop_lowest = 1
column = "Labs"
[lessons.01_card]
column = "Lab 1"
due = 2026-03-04
[lessons.02_comparing_cards]
column = "Lab 2"
weight = 2
[lessons.03_deck]
column = "Lab 3"
due = 2026-03-18
exercise_weights = { deck = 2 }
[[extensions]]
student = "Dara Novak"
lesson = "01_card"
days = 2
[[overrides]]
student = "Farah Haddad"
lesson = "01_card"
score = 19
comment = "Shown in office hours."
[[overrides]]
student = "Eitan Levi"
lesson = "03_deck"
exercise = "deck"
score = 5
comment = "Half of it was copied."
"""


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")
    return path


def work(path, lesson, **changes):
    """To keep it small, it has only the code, and the questions with their answers."""
    if changes.pop("is_pdf", False):
        return put(str(path).replace(".ipynb", ".pdf"), f"%PDF-1.4\n% {Path(path).name}\n")
    if changes.pop("is_old", False):
        old = KIT / "tests/released/edition_1/solutions" / f"{lesson}.ipynb"
        cells = [Cell(c.kind, without_markers(c.source)) for c in read_cells(old.read_bytes(), "")]
    else:
        cells = read_cells(hand_in(Path(path), lesson, **changes).read_bytes(), "")
    asked = tuple(text[:30] for text in QUESTIONS[lesson].values())
    wanted = (*asked, "Your answer")
    kept = [c for c in cells if c.kind == "code" or any(text in c.source for text in wanted)]
    return write_notebook(Path(path), kept)


def login(name):
    return (name[0] + name.split()[1]).lower()


def canvas(week, name, lesson, late=False, **changes):
    number, stem = NAMES.index(name), "".join(name.lower().split()[::-1])
    stem += f"{'_LATE' if late else ''}_{4801 + number}_{week}070{number}"
    work(f"in/canvas-{week}/{stem}_{lesson}.ipynb", lesson, **changes)


def export(names, cells):
    lines = [
        "Student,ID,SIS User ID,SIS Login ID,Section,"
        "Lab 1 (5511),Lab 2 (5512),Lab 3 (5513),Midterm (5514),Labs (5520)",
        "    Points Possible,,,,,10.00,10.00,10.00,50.00,100.00",
    ]
    for name in names:
        number, listed = NAMES.index(name) + 1, ", ".join(name.split()[::-1])
        row = f'"{listed}",{4800 + number},S10{number},{login(name)},Sec A'
        lines.append(f"{row},{cells.get(name, ',,,,')}")
    return put("in/export.csv", "\n".join(lines))


class Staff(Marker):
    """Finds its way about the marking page by the numbers in the course's file."""

    def __init__(self, address, name, course):
        super().__init__(address, name)
        self._course = course

    def _rows(self, sql, *values):
        with closing(sqlite3.connect(f"{self._course}/course.sqlite3")) as store:
            return store.execute(sql, values).fetchall()

    def _do(self, form, **fields):
        self.submit(form, **fields)
        assert self.status == 200, self.page

    def _open_review(self, name, lesson):
        sql = "SELECT attempt FROM reviews WHERE lesson = ? AND students LIKE ?"
        ((attempt,),) = self._rows(sql, lesson, f"%{name}%")
        self.open(f"review?at={attempt}")
        return attempt

    def review(self, name, lesson, first=False, **fields):
        self._open_review(name, lesson)
        if first:
            fields["counted"] = re.search(r'name="counted" value="(\d+)"', self.page)[1]
        self._do("review", **fields)

    def comment(self, name, lesson, exercise, text):
        attempt = self._open_review(name, lesson)
        ((record,),) = self._rows("SELECT record FROM exercises WHERE attempt = ?", attempt)
        line = next(part["first_line"] for part in json.loads(record) if part["id"] == exercise)
        fields = {"lesson": lesson, "attempt": attempt, "exercise": exercise, "line": line}
        self.send("line", **fields, text=text, back="./")
        assert self.status == 200, self.page

    def item(self, lesson, text, points, question=None):
        self.open(f"answer?lesson={lesson}&question={question or next(iter(QUESTIONS[lesson]))}")
        self._do("new-item", text=text, points=points)

    def mark(self, name, lesson, action, comment="", question=None):
        question = question or next(iter(QUESTIONS[lesson]))
        sql = "SELECT attempt FROM answers WHERE (lesson, question) = (?, ?) AND students LIKE ?"
        ((attempt,),) = self._rows(sql, lesson, question, f"%{name}%")
        self.open(f"answer?lesson={lesson}&question={question}&at={attempt}&alone=1")
        if found := re.search(rf'value="(\d+)" aria-pressed[^\n]*{action}', self.page):
            action = found[1]
        self._do("mark", action=action, comment=comment)

    def rule(self, sender, name):
        self.open("names")
        form = rf'(?s)id="(name-\d+)"(?:(?!</form>).)*“{sender}”.*?value="(\d+)">[^<]*{name}'
        id, other = re.search(form, self.page).groups()
        self._do(id, other=other)


def canvas_term():
    def run(*arguments):
        cardgrade("run", *arguments, "--course", "canvas")

    for name in (ANA, CHIDI, EITAN, FARAH):
        canvas(1, name, CARD, words=f"It is the card itself, says {name}.")
    canvas(1, BO, CARD, slip=True, words="I do not know.")
    canvas(1, DARA, CARD, late=True, words="The object.")
    canvas(1, HANA, CARD, late=True)
    for name in (ANA, BO, CHIDI, DARA, HANA):
        canvas(2, name, COMPARING, note=name)
    canvas(2, EITAN, COMPARING, is_pdf=True)
    canvas(2, GORAN, CARD, words="Sent a week late.")
    run("in/canvas-1", "--roster", export(NAMES, {}), "--policy", put("in/policy.toml", POLICY))
    run("in/canvas-2")
    for name in (ANA, DARA, EITAN, HANA):
        canvas(3, name, DECK, late=name == DARA, note=name)
    canvas(3, BO, DECK, slip=BROKEN)
    canvas(3, CHIDI, DECK, is_old=True)
    run("in/canvas-3")
    run(work("in/mail/Farah Hadad.ipynb", DECK, slip=True))
    run(work("in/mail/Anna Rivera.ipynb", COMPARING, note="Not Ana's."))
    canvas(4, ANA, DECK, slip=True)
    canvas(4, HANA, DECK, slip=True, note="Worse.")
    run("in/canvas-4")
    with marking("canvas") as address:
        pat, sam = Staff(address, "Pat", "canvas"), Staff(address, "Sam", "canvas")
        pat.item(CARD, "Says why", 2)
        pat.item(CARD, "Too vague", 1)
        pat.item(CARD, "See the notes", "")
        for name in (ANA, CHIDI, EITAN, FARAH):
            pat.mark(name, CARD, "Says why", "Good." if name == ANA else "")
        sam.mark(BO, CARD, "zero", "Ask in class.")
        sam.mark(DARA, CARD, "Too vague")
        sam.mark(DARA, CARD, "See the notes")
        sam.mark(GORAN, CARD, "Says why")
        sam.mark(ANA, COMPARING, "comment", "Tidy code.", question=DESIGN)
        pat.comment(BO, CARD, "card", "Look here.")
        pat.review(DARA, CARD)
        pat.review(BO, DECK, score=15, comment="Only a bracket.")
        sam.review(EITAN, COMPARING, score=18, comment="Read from the PDF.")
        sam.review(DARA, DECK, score=10, comment="Copied in part.")
        pat.review(ANA, DECK, first=True)
        pat.review(BO, COMPARING, comment="Well done.")
        pat.review(CHIDI, COMPARING, score=0, comment="Copied from a friend.")
        pat.review(HANA, COMPARING, score=1, comment="A slip of the finger.")
        pat.send("undo")
        sam.rule("Farah Hadad", "Haddad")
        sam.rule("Anna Rivera", "Somebody else")
    canvas(5, CHIDI, COMPARING, note="Again.")
    canvas(5, EITAN, CARD, words=f"It is the card itself, says {EITAN}.", note="Again.")
    run(*sorted(Path("in/canvas-5").iterdir()))
    cells = {ANA: "10,10,,41,100", BO: "7.5,,,38,", FARAH: ",EX,,,", GORAN: ",9,,,"}
    run("--roster", export([name for name in NAMES if name != HANA], cells))


def moodle_term():
    """Lesson 3 is done in groups, and its question is only half marked."""
    heading = (
        "Identifier,Full name,Email address,Status,{}Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    policy = put("in/moodle.toml", "version = 1\n[lessons.01_card]\npoints = 10\n")
    for week, lesson in ((1, CARD), (3, DECK)):
        lines = [heading.format("Group," if lesson == DECK else "")]
        for number, name in enumerate(NAMES[:4]):
            id, group = 100 * week + number, ("Hearts", "Spades")[number // 2]
            sender = f"{group}_{7 + number // 2}" if lesson == DECK else f"{name}_{id}"
            path = f"in/moodle-{week}/{sender}_assignsubmission_file/{lesson}.ipynb"
            work(path, lesson, slip=number > 1 or None, words=f"By {sender}.")
            row = f"Participant {id},{name},{login(name)}@example.edu,Submitted for grading,"
            row += f"{group}," if lesson == DECK else ""
            lines.append(f'{row},10.00,Yes,"Tuesday, 3 March 2026, 9:00 PM",-,')
        given = "--roster", put(f"in/sheet-{week}.csv", "\n".join(lines)), "--policy", policy
        cardgrade("run", f"in/moodle-{week}", "--course", "moodle", *given)
    with marking("moodle") as address:
        pat = Staff(address, "Pat", "moodle")
        pat.item(DECK, "Names the list", 3)
        pat.mark(ANA, DECK, "Names the list")
        pat.review(CHIDI, DECK, score=17, comment="For both of you.")
        pat.review(DARA, CARD, score=19, comment="Only a name.")


def dated_term():
    """A class that moved from Blackboard to Brightspace, with a plain list and its own points."""
    for name, day, slip in [(ANA, 3, 1), (ANA, 4, 0), (BO, 6, 0), (DARA, 6, 0), (FARAH, 4, 1)]:
        start = f"in/blackboard/Lab 1_{login(name)}_attempt_2026-03-0{day}-21-26-05"
        work(f"{start}_01_card.ipynb", CARD, slip=bool(slip) or None, note=name)
        put(f"{start}.txt", f"Name: {name} ({login(name)})\n")
    for name, day in [(ANA, 17), (BO, 17), (BO, 20), (EITAN, 18), (FARAH, 19)]:
        folder = f"{15270 + NAMES.index(name)}-35176 - {name} - Mar {day}, 2026 926 PM"
        work(
            f"in/brightspace{'-2' if day == 20 else ''}/{folder}/03_deck.ipynb",
            DECK,
            note=f"{name} {day}",
        )
    lines = ["Name,Username,Lab 1,Lab 2,Lab 3,Labs,Tutor"]
    lines += [f"{name},{login(name)},,,,,Kim" for name in (ANA, BO, DARA, EITAN, FARAH)]
    checks = 'from grading import adjust\nadjust("03_deck", "deck", points=10)\n'
    given = ["--roster", put("in/list.csv", "\n".join(lines)), "--policy", "in/policy.toml"]
    given += ["--exercises", put("in/03_deck_checks.py", checks), "--seed", "5"]
    cardgrade("run", "in/blackboard", "--course", "dated", *given)
    cardgrade("run", "in/brightspace", "--course", "dated")
    cardgrade("run", "in/brightspace-2", "--course", "dated")
    with marking("dated") as address:
        Staff(address, "Pat", "dated").review(
            BO, DECK, first=True, comment="The first was in time."
        )


def plain_term():
    """Work in every form, and a `House` with a public list, which version 1 let pass."""
    work("in/folders/ana/04_house.ipynb", HOUSE)
    work("in/folders/bo/04_house.ipynb", HOUSE, slip=("self._cards", "self.held"))
    cells = read_cells(work("in/folders/cy/04_house.ipynb", HOUSE).read_bytes(), "")
    write_notebook(Path("in/folders/cy/04_house.ipynb"), [*cells, Cell("code", "import notes")])
    put("in/folders/cy/notes.py", "DUE = 4\n")
    code = (cell.source for cell in cells if cell.kind == "code")
    put("in/folders/di/04_house.py", "\n\n".join(code))
    put("in/folders/ed/04_house.ipynb", '{"cells": [')
    lines = ["Name,Lab (out of 10)", "ana,", "bo,", "cy,", "di,", "ed,"]
    roster = put("in/names.csv", "\n".join(lines))
    cardgrade("run", "in/folders", "--course", "plain", "--roster", roster)


def saved_scores():
    """Its `check` cells showed full marks, and then its code was spoiled."""
    notebook = json.loads((KIT / "solutions" / f"{DECK}.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in notebook["cells"]:
        cell["source"] = without_markers("".join(cell["source"])).replace(*SLIPS[DECK])
        cell["outputs"] = [
            {"output_type": "display_data", "data": {}, "metadata": output["metadata"]}
            for output in cell["outputs"]
            if "cardlib" in output.get("metadata", {})
        ]
    put("in/saved/ana.ipynb", json.dumps(notebook))


def out_folder():
    given = "--roster", "in/list.csv", "--column", "Lab 1", "--policy", "in/policy.toml"
    cardgrade("run", "in/blackboard", "--out", "out", *given, "--seed", "5")


def pack(target):
    for path in Path().glob("*/course.sqlite3"):
        with closing(sqlite3.connect(path, isolation_level=None)) as store:
            store.execute(
                "UPDATE settings SET value = replace(value, ?, ?)", [str(Path.cwd()), HOME]
            )
            store.execute("VACUUM")
    inputs = ["in/blackboard", "in/brightspace", "in/canvas-2", "in/canvas-3", "in/moodle-3"]
    inputs += ["in/folders", "in/saved", "in/list.csv", "in/policy.toml"]
    with tarfile.open(target, "w:xz") as archive:
        for folder in ("canvas", "moodle", "dated", "plain", "out", *inputs):
            for path in sorted(filter(Path.is_file, [Path(folder), *Path(folder).rglob("*")])):
                if path.parent.name != "return" and "__pycache__" not in path.parts:
                    assert str(Path.cwd()).encode() not in path.read_bytes(), path
                    entry = tarfile.TarInfo(path.as_posix())
                    entry.size = path.stat().st_size
                    with path.open("rb") as file:
                        archive.addfile(entry, file)


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for make in (canvas_term, moodle_term, dated_term, plain_term, saved_scores, out_folder):
            make()
        pack(target)
