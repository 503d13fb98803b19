"""One student is one row, and gets their own feedback back through each LMS."""

import json
import zipfile

import pytest

from tests.courses import (
    CARD,
    DECK,
    Marker,
    cardgrade,
    gradebook,
    grades,
    hand_in,
    marking,
    scores,
    write,
)
from tests.grading.classroom.roster.rosters import CANVAS, MOODLE, ROSTERS

RIGHT, SLIPPED = ("20", "graded"), ("17", "graded")
# For Ana and José: what the LMS calls the file, and what it takes back.
FILES = {
    "canvas": [
        ("riveraana_4821_11_lab.ipynb", "riveraana_4821_11_lab.ipynb"),
        ("mullerjose_LATE_4822_12_lab.ipynb", "mullerjose_LATE_4822_12_lab.ipynb"),
    ],
    "moodle": [
        (
            "Ana Rivera_731_assignsubmission_file_lab.ipynb",
            "Ana Rivera_731_assignsubmission_file/feedback.html",
        ),
        (
            "José Müller_732_assignsubmission_file_/lab.ipynb",
            "José Müller_732_assignsubmission_file/feedback.html",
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


def returned(course, lesson=DECK):
    with zipfile.ZipFile(course / "return" / f"{lesson}.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def add(tmp_path):
    """Adds a download of {file: slip} to the course, which is `tmp_path / "term"`."""

    def add(files, lesson=DECK, roster=None):
        week = tmp_path / f"download {len(list(tmp_path.iterdir()))}"
        for name, slip in files.items():
            hand_in(week / name, lesson, slip=slip)
        rosters = ["--roster", write(tmp_path / "export.csv", roster)] if roster else []
        return cardgrade("run", *[week] * bool(files), "--course", tmp_path / "term", *rosters)

    return add


@pytest.mark.parametrize("lms", FILES)
def test_each_lms_takes_back_its_grades_and_feedback(tmp_path, lms):
    (ana, to_ana), (jose, to_jose) = FILES[lms]
    hand_in(tmp_path / "week" / ana, words="Ana's ``` <b>words</b>")
    hand_in(tmp_path / "week" / jose, slip=True, words="Words of Pepe")
    roster = ["--roster", write(tmp_path / "export.csv", ROSTERS[lms])]
    cardgrade("run", tmp_path / "week", "--course", course := tmp_path / "term", *roster)
    cardgrade("run", tmp_path / "week", "--out", tmp_path / "out", *roster)
    (filled,) = course.glob("gradebook*.csv")
    assert filled.read_bytes() == (tmp_path / "out" / "gradebook.csv").read_bytes()
    assert b"8.5" in filled.read_bytes()
    back = returned(course)
    assert back.keys() == {to_ana, to_jose}
    assert "Pepe" in back[to_jose] and "Pepe" not in back[to_ana] and "Rivera" not in back[to_jose]
    if lms == "canvas":
        cells = [cell["source"] for cell in json.loads(back[to_ana])["cells"]]
        assert any("<b>" in it for it in cells)
        assert all(it.startswith("````text\n") for it in cells if "<b>" in it)
    else:
        assert "&lt;b&gt;words" in back[to_ana]


def test_moodle_numbers_people_afresh_each_week(add, tmp_path):
    name = "{}_{}_assignsubmission_file/lab.ipynb".format
    add({name("Ana Rivera", 731): None, name("José Müller", 732): True}, CARD, MOODLE)
    swapped = MOODLE.replace("731", "x").replace("732", "731").replace("t x", "t 732")
    add({name("Ana Rivera", 732): True, name("José Müller", 731): None}, DECK, swapped)
    course = tmp_path / "term"
    assert len({student for student, _ in grades(course)}) == 3
    first, second = (
        gradebook(course, "Grade", "Full name", f"gradebook-{each}.csv") for each in (CARD, DECK)
    )
    assert (first["Ana Rivera"], second["Ana Rivera"], second["José Müller"]) == ("10", "8.5", "10")
    assert name("Ana Rivera", 732).replace("lab.ipynb", "feedback.html") in returned(course)


def test_those_who_add_or_drop_keep_their_work(add, tmp_path):
    course, jose = tmp_path / "term", '"Müller, José",4822,S002,jmuller,Sec A,,80.25\n'
    files = {"riveraana_4821_1_a.ipynb": None, "mullerjose_4822_2_a.ipynb": True}
    said = add(files | {"wongyu_4830_3_a.ipynb": None}, roster=CANVAS)
    assert "Not on the roster" in said and "wongyu" in said
    said = add({}, roster=CANVAS.replace(jose, '"Wong, Yu",4830,S030,ywong,Sec A,,\n'))
    assert "Not on the roster" in said and "mullerjose" in said
    assert scores(course)["mullerjose", DECK] == SLIPPED
    assert gradebook(course, "Lab 1 (5512)")["Wong, Yu"] == "10"
    add({}, roster=CANVAS.replace("Müller, José", "Schmidt, José"))
    assert gradebook(course, "Lab 1 (5512)")["Schmidt, José"] == "8.5"
    assert len(grades(course)) == 4


def test_ids_logins_and_addresses_are_one_student(add, tmp_path):
    roster = "Name,Username,Email,ID\nAna Rivera,ar7,nita@example.edu,900123\nBo Lee,bl2,,900124\n"
    add({"ar7.ipynb": None, "bl2.ipynb": None}, CARD, roster)
    add({"nita@example.edu.ipynb": True, "900124.ipynb": None})
    assert scores(tmp_path / "term") == {
        ("ar7", CARD): RIGHT,
        ("bl2", CARD): RIGHT,
        ("ar7", DECK): SLIPPED,
        ("bl2", DECK): RIGHT,
    }


def test_an_unsure_name_awaits_a_ruling_that_lasts(add, tmp_path):
    course = tmp_path / "term"
    roster = "Name,ID,Score /10\nAna Rivera,1001,\nAna Rivera,1002,\nBo Lee,1003,\n"
    assert "who these are" in add({"ana_rivera.ipynb": None, "bo_lee.ipynb": None}, CARD, roster)
    assert list(gradebook(course, "Score /10", "ID").values()) == ["", "", "10"]
    with marking(course) as address:
        pat = Marker(address)
        choice = pat.open("names").split("1002")[0].rpartition('value="')[2].partition('"')[0]
        assert "said:" in pat.submit(r"name-\d+", other=choice)
    assert list(gradebook(course, "Score /10", "ID").values()) == ["", "10", "10"]
    said = add({"ana_rivera.ipynb": True, "bo_lee.ipynb": None})
    assert "who these are" not in said and "may be meant for one lesson" in said
    policy = write(tmp_path / "policy.toml", 'version = 1\n[term]\ncolumn = "Score"')
    cardgrade("run", "--course", course, "--policy", policy)
    assert list(gradebook(course, "Score /10", "ID").values()) == ["", "9.25", "10"]


def test_a_group_shares_its_grade_and_not_its_members_affairs(tmp_path):
    roster = MOODLE.replace("Status,", "Status,Group,").replace("Submitted,", "Submitted,Aces,")
    roster = roster.replace("No submission,", "No submission,Kings,")
    policy = (
        'version = 1\n[[overrides]]\nstudent = "Ana Rivera"\nlesson = "03_deck"\n'
        'score = 20\ncomment = "In hospital."'
    )
    hand_in(tmp_path / "week" / "Aces_55_assignsubmission_file" / "lab.ipynb", slip=True)
    cardgrade(
        *("run", tmp_path / "week", "--course", course := tmp_path / "term"),
        *("--roster", write(tmp_path / "export.csv", roster)),
        *("--policy", write(tmp_path / "policy.toml", policy)),
    )
    filled = gradebook(course, "Grade", "Full name", "gradebook-03_deck.csv")
    assert filled == {"Ana Rivera": "10", "José Müller": "8.5", "Ben Okafor": ""}
    (page,) = returned(course).values()
    assert "hospital" not in page and "whole group" in page


def moodle_file(name, number, file="lab.ipynb"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def test_a_late_file_does_not_change_what_a_worksheet_is_for(add, tmp_path):
    course, second = tmp_path / "term", MOODLE.replace("Participant 7", "Participant 8")
    second += "Participant 834,Gus Lee,gus@example.edu,Submitted,,10.00,Yes,-,-,\n"
    for number, name in enumerate(["Ana Rivera", "José Müller"], 731):
        for lesson in (CARD, "02_comparing_cards"):
            hand_in(tmp_path / "m1" / moodle_file(name, number, f"{lesson}.ipynb"), lesson)
        hand_in(tmp_path / "m2" / moodle_file(name, number + 100), slip=True)
    hand_in(tmp_path / "m2" / moodle_file("Gus Lee", 834))
    cardgrade(
        *("run", tmp_path / "m1", tmp_path / "m2", "--course", course),
        *("--roster", write(tmp_path / "1.csv", MOODLE)),
        *("--roster", write(tmp_path / "2.csv", second)),
    )
    names = ["gradebook-01_card-02_comparing_cards.csv", "gradebook-03_deck.csv"]
    totals = (course / "totals.csv").read_text("utf-8-sig").splitlines()
    add({moodle_file("Ben Okafor", 733): None}, CARD, MOODLE)
    add({moodle_file("Ana Rivera", 731): None}, DECK, MOODLE)
    assert sorted(path.name for path in course.glob("gradebook*")) == names
    assert [gradebook(course, "Grade", "Identifier", name) for name in names] == [
        {"Participant 731": "10", "Participant 732": "10", "Participant 733": "5"},
        {f"Participant 83{n}": it for n, it in enumerate(["10", "8.5", "", "10"], 1)},
    ]
    assert scores(course)["Ana Rivera", DECK] == ("20", "review")
    assert "Gus Lee,Gus Lee,20,60," in set(totals) & set(
        (course / "totals.csv").read_text("utf-8-sig").splitlines()
    )


def test_a_return_to_earlier_work_counts_and_an_older_upload_is_flagged(add, tmp_path):
    for number, slip in [(11, True), (12, None), (13, True)]:
        add({f"riveraana_4821_{number}_a.ipynb": slip})
    add({"okaforben_4823_20_a.ipynb": True})
    add({"okaforben_4823_19_a.ipynb": None})
    assert scores(tmp_path / "term") == {
        ("riveraana", DECK): ("17", "review"),
        ("okaforben", DECK): ("20", "review"),
    }


def test_work_is_late_only_if_every_copy_was(add, tmp_path):
    course = tmp_path / "term"
    add({"riveraana_LATE_4821_1_a.ipynb": None, "jmuller.ipynb": None}, roster=CANVAS)
    policy = write(tmp_path / "policy.toml", "version = 1\n[late]\nmarked_late_percent = 10")
    cardgrade("run", "--course", course, "--policy", policy)
    assert scores(course)["riveraana", DECK] == ("18", "graded")
    add({"riveraana_4821_1_a.ipynb": None, "mullerjose_LATE_4822_2_a.ipynb": None})
    assert scores(course)["riveraana", DECK] == RIGHT
    assert scores(course)["jmuller", DECK] == ("20", "review")
    assert "mullerjose_LATE_4822_2_a.ipynb" in returned(course)
