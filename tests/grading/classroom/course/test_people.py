"""One student is one row, and gets their own feedback back through each LMS."""

import json

import pytest

from tests.courses import gradebook, grades
from tests.grading.classroom.lms.uploads import returned
from tests.grading.classroom.pretend import ONE, THREE, TWO, notebook
from tests.grading.classroom.roster.rosters import CANVAS, MOODLE, ROSTERS

# For Ana and José: what the LMS calls the file, and what it takes back.
FILES = {
    "canvas": [
        ("riveraana_4821_11_lab.ipynb", "riveraana_4821_11_lab.ipynb"),
        ("mullerjose_LATE_4822_12_lab.ipynb", "mullerjose_LATE_4822_12_lab.ipynb"),
    ],
    "moodle": [
        (
            "Ana Rivera_731_assignsubmission_file_lab.ipynb",
            "Ana Rivera_731_assignsubmission_file_/feedback.html",
        ),
        (
            "José Müller_732_assignsubmission_file/lab.ipynb",
            "José Müller_732_assignsubmission_file_/feedback.html",
        ),
    ],
    "blackboard": [
        ("Lab 1_arivera_attempt_2026-03-04-21-26-05_lab.ipynb", "arivera.html"),
        ("Lab 1_jmuller_attempt_2026-03-04-21-27-05_lab.ipynb", "jmuller.html"),
    ],
    "brightspace": [
        (
            "15271-35176 - Ana Rivera - Mar 4, 2026 926 PM/lab.ipynb",
            "15271-35176 - Ana Rivera - Mar 4, 2026 926 PM/feedback.html",
        ),
        (
            "15272-35176 - José Müller - Mar 4, 2026 927 PM - lab.ipynb",
            "15272-35176 - José Müller - Mar 4, 2026 927 PM/feedback.html",
        ),
    ],
}


@pytest.fixture
def add(term):
    """Adds a download of {file: what it earns} to the course."""

    def add(files, lesson=THREE, **given):
        week = {name: notebook(lesson, earns) for name, earns in files.items()}
        return term.run(term.put(f"download {len(list(term.root.iterdir()))}", week), **given)

    return add


def moodle_file(name, number, file="lab.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


@pytest.mark.parametrize("lms", FILES)
def test_each_lms_takes_back_its_grades_and_feedback(term, lms):
    (ana, to_ana), (jose, to_jose) = FILES[lms]
    files = {ana: notebook(words="Ana's ``` <b>words</b>"), jose: notebook(THREE, 17, "By Pepe")}
    term.run(week := term.put("week", files), roster=ROSTERS[lms])
    (filled,), back = term.folder.glob("gradebook*.csv"), returned(term)
    term.mode, term.folder = "--out", term.root / "out"
    term.run(week, roster=ROSTERS[lms])
    assert filled.read_bytes() == (term.folder / "gradebook.csv").read_bytes()
    assert b"8.5" in filled.read_bytes()
    assert back.keys() == {to_ana, to_jose}
    assert "Pepe" in back[to_jose] and "Pepe" not in back[to_ana] and "Rivera" not in back[to_jose]
    if lms == "canvas":
        cells = [cell["source"] for cell in json.loads(back[to_ana])["cells"]]
        (words,) = [cell for cell in cells if "<b>" in cell]
        assert words.startswith("````text\n")
    else:
        assert "&lt;b&gt;words" in back[to_ana]


def test_moodle_numbers_people_afresh_each_week(add, term):
    add(
        {moodle_file("Ana Rivera", 731): 20, moodle_file("José Müller", 732): 5}, ONE, roster=MOODLE
    )
    swapped = MOODLE.replace("731", "x").replace("732", "731").replace("t x", "t 732")
    add({moodle_file("Ana Rivera", 732): 17, moodle_file("José Müller", 731): 20}, roster=swapped)
    assert len({student for student, _ in grades(term.folder)}) == 3
    assert term.column("Grade", f"gradebook-{ONE}.csv") == ["10", "2.5", ""]
    assert term.column("Grade", f"gradebook-{THREE}.csv") == ["8.5", "10", ""]
    assert "Ana Rivera_732_assignsubmission_file_/feedback.html" in returned(term)


def test_those_who_add_or_drop_keep_their_work(add, term):
    jose = '"Müller, José",4822,S002,jmuller,Sec A,,80.25\n'
    files = {"riveraana_4821_1_a.ipynb": 20, "mullerjose_4822_2_a.ipynb": 17}
    said = add(files | {"wongyu_4830_3_a.ipynb": 20}, roster=CANVAS)
    assert "their work is kept: `wongyu`" in said
    term.run(roster=CANVAS.replace(jose, '"Wong, Yu",4830,S030,ywong,Sec A,,\n'))
    assert "No longer on the roster; their work is kept: `mullerjose`" in term.read("results.json")
    assert term.row("mullerjose") == "17/20 graded"
    assert gradebook(term.folder, "Lab 1 (5512)")["Wong, Yu"] == "10"
    term.run(roster=CANVAS.replace("Müller, José", "Schmidt, José"))
    assert gradebook(term.folder, "Lab 1 (5512)")["Schmidt, José"] == "8.5"
    assert len(grades(term.folder)) == 4


def test_ids_logins_and_addresses_are_one_student(add, term):
    roster = "Name,Username,Email,ID\nAna Rivera,ar7,nita@example.edu,900123\nBo Lee,bl2,,900124\n"
    add({"ar7.ipynb": 20, "bl2.ipynb": 20}, ONE, roster=roster)
    add({"nita@example.edu.ipynb": 17, "900124.ipynb": 20})
    assert len(grades(term.folder)) == 4
    assert (term.row("ar7"), term.row("bl2")) == ("17/20 graded", "20/20 graded")


def test_an_unsure_name_awaits_a_ruling_that_lasts(add, term):
    roster = "Name,ID,Score /10\nAna Rivera,1001,\nAna Rivera,1002,\nBo Lee,1003,\n"
    assert "who these are" in add({"ana_rivera.ipynb": 20, "bo_lee.ipynb": 20}, ONE, roster=roster)
    assert term.column("Score /10") == ["", "", "10"]
    pat = term.marker()
    pat.open("names")
    assert "said:" in pat.submit(r"name-\w+", student=pat.button("1002"))
    term.publish()
    assert term.column("Score /10") == ["", "10", "10"]
    said = add({"ana_rivera.ipynb": 17, "bo_lee.ipynb": 20})
    assert "who these are" not in said and "Give each lesson its `column`" in said
    term.run(policy='version = 1\n[term]\ncolumn = "Score"')
    assert term.column("Score /10") == ["", "9.25", "10"]


def test_a_group_shares_its_grade_and_not_its_members_affairs(add, term):
    roster = MOODLE.replace("Status,", "Status,Group,").replace("Submitted,", "Submitted,Aces,")
    roster = roster.replace("No submission,", "No submission,Kings,")
    policy = (
        'version = 1\n[[overrides]]\nstudent = "Ana Rivera"\nlesson = "03_deck"\n'
        'score = 20\ncomment = "In hospital."'
    )
    add({moodle_file("Aces", 55): 17}, roster=roster, policy=policy)
    assert term.column("Grade", f"gradebook-{THREE}.csv") == ["10", "8.5", ""]
    (page,) = returned(term).values()
    assert "hospital" not in page and "whole group" in page


def test_a_late_file_does_not_change_what_a_worksheet_is_for(add, term):
    second = MOODLE.replace("Participant 7", "Participant 8")
    for number, name in enumerate(["Ana Rivera", "José Müller"], 731):
        for lesson in (ONE, TWO):
            term.put(f"m1/{moodle_file(name, number, f'{lesson}.ipynb')}", notebook(lesson))
        term.put(f"m2/{moodle_file(name, number + 100)}", notebook(THREE, 17))
    rosters = "--roster", term.put("1.csv", MOODLE), "--roster", term.put("2.csv", second)
    term.run(term.root / "m1", term.root / "m2", *rosters)
    term.run(term.root / "m1", "--lesson", ONE, "--lesson", TWO)
    add({moodle_file("Ben Okafor", 733): 20}, ONE, roster=MOODLE)
    add({moodle_file("Ana Rivera", 731): 20}, THREE, roster=MOODLE)
    names = sorted(path.name for path in term.folder.glob("gradebook*"))
    assert {name: term.column("Grade", name) for name in names} == {
        f"gradebook-{ONE}-{TWO}.csv": ["10", "10", "5"],
        f"gradebook-{THREE}.csv": ["8.5", "8.5", ""],
    }
    assert term.row("Ana Rivera") == "20/20 review"


def test_upload_numbers_order_attempts_and_commands_do_not(add, term):
    for number, earns in [(11, 17), (12, 20), (13, 17)]:
        add({f"riveraana_4821_{number}_a.ipynb": earns})
    add({"okaforben_4823_20_a.ipynb": 17})
    add({"okaforben_4823_19_a.ipynb": 20})
    assert term.row("riveraana") == term.row("okaforben") == "17/20 graded"


def test_work_is_late_only_if_every_copy_was(add, term):
    policy = "version = 1\n[late]\nmarked_late_percent = 10"
    add({"riveraana_LATE_4821_1_a.ipynb": 20, "jmuller.ipynb": 20}, roster=CANVAS, policy=policy)
    assert term.row("riveraana") == "18/20 graded"
    add({"riveraana_4821_1_a.ipynb": 20, "mullerjose_LATE_4822_2_a.ipynb": 20})
    assert term.row("riveraana") == "20/20 graded"
    assert term.row("mullerjose") == "20/20 review"
    assert "mullerjose_LATE_4822_2_a.ipynb" in returned(term)
