"""What came with a notebook is laid out around it, for that student alone."""

from hashlib import sha256

import pytest

from grading.classroom.raw_scores import grade_paths
from grading.submission.notebook_file import Cell
from grading.submission.process.pool import Settings
from tests.grading.classroom.intake.samples import notebook_of, rows, take, work, write, zipped
from tests.submissions import DECK, cells_of, submission, write_notebook

USES = work("from my_tools import top\nfrom kit.rules import x\nopen('data/order.txt')")
PROGRAM = {
    "my_tools.py": b"import pile",
    "pile.py": b"class Deck:\n    pass",
    "kit/__init__.py": b"",
    "kit/rules.py": b"x = 1",
    "data/order.txt": b"2 3",
    "main.py": b"import pile",
    "test_pile.py": b"class Hand: ...\ndef test_it(): ...",
}


def around(intake):
    """The paths that each student's code can open."""
    files = {grade.student: grade.files[0] for grade in intake.submissions if grade.files}
    return {
        student: {path.removeprefix(file.place) for path in file.companions}
        for student, file in files.items()
    }


def under(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


@pytest.mark.parametrize("notebook", ["03_deck.ipynb", "ana.ipynb"])
@pytest.mark.parametrize("classmates", [{}, {"bo/03_deck.ipynb": USES}])
@pytest.mark.parametrize("home", ["ana", "ana.zip"])
def test_a_folder_or_a_zip_with_a_whole_program(hand_in, home, classmates, notebook):
    own = {notebook: USES, **PROGRAM}
    intake = hand_in(({home: zipped(own)} if "." in home else under(home, own)) | classmates)
    assert around(intake) == {"ana": set(PROGRAM)} | ({"bo": set()} if classmates else {})
    assert {row[1:] for row in rows(intake)} == {("03_deck", "graded")}
    assert "my_tools" not in " ".join(intake.notices)


@pytest.mark.parametrize(
    "code", [">>> import os, tools", "if True: from tools import *", "%run -i tools", "'tools.py'"]
)
def test_ways_to_use_a_loose_file(hand_in, code):
    assert around(hand_in({"ana.ipynb": work(code), "tools.py": b"x = 1"})) == {"ana": {"tools.py"}}


def test_files_given_one_by_one(tmp_path):
    write(tmp_path, {"ana.ipynb": USES, **PROGRAM})
    intake = take(*tmp_path.iterdir())
    assert (rows(intake), around(intake)) == ([("ana", "03_deck", "graded")], {"ana": set(PROGRAM)})


@pytest.mark.parametrize(
    "name",
    [
        "riveraana_4821_99317_{}",
        "Ana Rivera_731_assignsubmission_file_{}",
        "Ana Rivera_731_assignsubmission_file/{}",
        "Lab 1_arivera_attempt_2026-03-04-21-26-05_{}",
        "15271-35176 - Ana Rivera - Mar 4, 2026 926 PM - {}",
        "submitted/ana/ps1/{}",
    ],
)
def test_an_lms_has_renamed_them(hand_in, name):
    files = {"lab.ipynb": work("import my_tools\nopen('my order.txt')"), "my order.txt": b"2"}
    files |= {"my_tools.py": b"import pile", "pile.py": PROGRAM["pile.py"], "old_pile.py": b""}
    intake = hand_in({name.format(file): data for file, data in files.items()})
    assert [grade.status for grade in intake.submissions] == ["graded"]
    assert list(around(intake).values()) == [set(files) - {"lab.ipynb"}]


def test_a_second_upload_to_canvas(hand_in):
    intake = hand_in({"ana_48_991_lab-1.ipynb": USES, "ana_48_992_my_tools-1.py": b"top = 0"})
    assert around(intake) == {"ana": {"my_tools.py"}}


def test_each_attempt_has_its_own_helper(hand_in):
    name = "Lab_ana_attempt_2026-03-0{}-21-26-05_{}".format
    files = {name(day, "my_tools.py"): f"top = {day}".encode() for day in (1, 2, 3)}
    (ana,) = hand_in({name(2, "lab.ipynb"): USES, **files}).submissions
    assert ana.files[0].companions["my_tools.py"] == sha256(b"top = 2").hexdigest()


@pytest.mark.parametrize("classmate", [{"cy.ipynb": work()}, {"cy.py": b"class Deck: 1"}])
def test_nobody_gets_a_classmates_file_by_importing_it(hand_in, classmate):
    intake = hand_in(
        {"ana.ipynb": work("from bo import Deck"), "bo.py": b"class Deck: 2"} | classmate
    )
    assert around(intake) == {"ana": set(), "bo": set(), "cy": set()}


def test_a_program_without_a_notebook_is_one_attempt(hand_in):
    program = {"game.py": b"import pile\nclass Deck(pile.Deck): ...", "pile.py": b"class Deck: ..."}
    intake = hand_in(under("ana", program) | {"bo/03_deck.ipynb": work()})
    assert (rows(intake)[0], around(intake)["ana"]) == (("ana", "03_deck", "graded"), {"pile.py"})


@pytest.mark.parametrize("given", ["ana", "ana/my_program", "ana/my_program/*"])
def test_no_file_of_a_program_graded_alone_is_called_not_graded(tmp_path, given):
    names = ("cards.py", "game.py", "main.py", "odds.py", "test_game.py")
    write(tmp_path / "ana" / "my_program", {name: f"# {name}".encode() for name in names})
    intake = take(*tmp_path.glob(given))
    assert [row[1:] for row in rows(intake)] == [("12_your_program", "graded")]
    assert intake.notices == []


def test_folders_of_one_name_go_by_the_folders_that_hold_them(tmp_path):
    program = dict.fromkeys(["cards.py", "game.py", "main.py"], b"x = 1")
    for student in ("ana", "bo"):
        write(tmp_path / student, under("my_program", program) | {"lab3/03_deck.ipynb": work()})
    for folder in ("my_program", "lab3"):
        assert [row[0] for row in rows(take(*tmp_path.glob(f"*/{folder}")))] == ["ana", "bo"]


def test_a_lesson_that_is_only_named_gets_no_row(hand_in):
    lines = [f'check = lesson("{name}")' for name in ("00_play", "03_deck", "04_house")]
    intake = hand_in({"ana.ipynb": notebook_of(*lines, "class Deck: ...")})
    assert rows(intake) == [("ana", "03_deck", "graded")]


def test_a_class_from_end_to_end(tmp_path):
    def graded():
        run = grade_paths([tmp_path / "in"], Settings())
        return [(row.student, row.score, row.status) for row in run.grades], run.notices

    cells = submission(DECK.replace("pop(0)", "pop(TOP)"), ["from helpers import TOP"])
    for student in ("ana", "bo", "cy"):
        signed = [*cells, Cell("code", f"# by {student}")]
        write_notebook(tmp_path / "in" / student / "03_deck.ipynb", signed)
    write_notebook(
        tmp_path / "in" / "di" / "a.ipynb", submission() + cells_of("solutions", "04_house")
    )
    write(tmp_path / "in", {"ana/helpers.py": b"TOP = 0"})
    grades, (notice, *_) = graded()
    assert [(score == 20, status) for _, score, status in grades] == [
        (True, "graded"),
        *[(False, "review")] * 2,
        *[(True, "graded")] * 2,
    ]
    assert "`helpers` (2 submissions)" in notice

    write(tmp_path / "in", {"ana/helpers.py": b"TOP = -1", "bo/helpers.py": b"TOP = 0"})
    ana, bo, *_ = graded()[0]
    assert (ana[1] < 20, ana[2], bo) == (True, "graded", ("bo", 20, "graded"))
