import pytest

from grading.errors import InputError
from tests.grading.classroom.intake.samples import (
    PDF,
    notebook_of,
    rows,
    take,
    work,
    write,
    zipped,
)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["ana.ipynb.json", "ben.IPYNB", "hw (1).ipynb", "hw (2).ipynb"], "ana,ben,hw (1),hw (2)"),
        (["ana.json", "ben.txt", "cy"], "ana,ben,cy"),
        (["ana_03_deck.ipynb", "03-Deck - ben (1).ipynb"], "ana,ben"),
        (["ana/hw.ipynb", "ben/deep/er/ana.ipynb"], "ana,ben"),
        (["wrap/more/ana.ipynb", "wrap/more/ben.ipynb"], "ana,ben"),
        (["wrap/ana.ipynb"], "ana"),
        (["ana/03_deck.ipynb"], "ana"),
        (["ana/my-lessons/hw (1).ipynb"], "ana"),
        (["03_deck/ana.ipynb", "03_deck/ben/x.ipynb"], "ana,ben"),
        (["Section A/ana.ipynb", "Section A/ben.ipynb", "lab2/cy.ipynb"], "ana,ben,cy"),
        (["mon/ana.ipynb", "mon/ben.ipynb", "mon/cy.ipynb", "di.ipynb"], "ana,ben,cy,di"),
        (["1001.ipynb", "1002_03_deck.ipynb", "7_03_deck.ipynb"], "1001,1002,7"),
    ],
)
def test_who_the_student_is(hand_in, names, students):
    intake = hand_in({name: work(name) for name in names})
    assert rows(intake) == [(student, "03_deck", "graded") for student in students.split(",")]


def test_files_given_one_by_one(tmp_path):
    write(tmp_path, {"ana/03_deck.ipynb": work("a"), "ben/03_deck.ipynb": work("b")})
    paths = sorted(tmp_path.glob("*/*.ipynb"))
    intake = take(*paths, paths[0])
    assert [(s.student, s.file) for s in intake.submissions] == [
        ("ana", "ana/03_deck.ipynb"),
        ("ben", "ben/03_deck.ipynb"),
    ]
    assert rows(take(paths[0])) == [("ana", "03_deck", "graded")]
    assert rows(take(tmp_path / "ana", tmp_path / "ben")) == rows(intake)


def test_files_that_name_nobody_are_not_one_student(hand_in):
    names = ["03_deck.ipynb", "03_deck (1).ipynb", "ana.ipynb"]
    intake = hand_in({name: work(name) for name in names})
    assert [status for *_, status in rows(intake)] == ["graded", "review", "review"]


def test_one_name_in_two_folders_may_be_two_people(hand_in):
    names = ["section1/ana.ipynb", "section2/ana.ipynb"]
    (ana,) = hand_in({name: work(name) for name in names}).submissions
    assert ana.status == "review"
    assert "If they are two students' work" in ana.staff_notes[0]


def test_several_lessons_for_one_student(hand_in):
    files = {"03_deck/ana.ipynb": work(), "04_house/ana.ipynb": work(lesson="04_house")}
    assert rows(hand_in(files)) == [("ana", "03_deck", "graded"), ("ana", "04_house", "graded")]


def test_different_files_compete_and_copies_do_not(hand_in):
    files = {"ana/x.ipynb": work("1"), "ana/y.ipynb": work("2")}
    files |= {"ben/x.ipynb": work(), "ben/x.zip": zipped({"y.ipynb": work()})}
    ana, ben = hand_in(files).submissions
    assert (ana.answers, ana.status) == (["1", "2"], "review")
    assert (len(ben.files), ben.status) == (1, "graded")


def test_extras_beside_a_notebook_are_named_and_cost_nothing(hand_in):
    extras = {
        "ana/03_deck.pdf": PDF,
        "ana/card.py": b"class Card: pass\nclass Die: pass",
        "ana/export.py": b'check = lesson("03_deck")',
        "ana/Untitled.ipynb": notebook_of("1 + 1"),
        "ana/00_play.ipynb": work(lesson="00_play"),
        "notes.txt": b"hello",
    }
    intake = hand_in({"ana/a.ipynb": work(), "ben/a.ipynb": work(), **extras})
    assert rows(intake) == [("ana", "03_deck", "graded"), ("ben", "03_deck", "graded")]
    assert all(any(name in notice for notice in intake.notices) for name in extras)


def test_junk_is_ignored_without_a_word(hand_in):
    junk = [".ipynb_checkpoints/ana-checkpoint.ipynb", "__MACOSX/x.ipynb", "._a.ipynb", ".DS_Store"]
    intake = hand_in({"ana.ipynb": work(), **dict.fromkeys(junk, work("old"))})
    assert (rows(intake), intake.notices) == ([("ana", "03_deck", "graded")], [])


def test_whoever_handed_in_anything_gets_a_row(hand_in):
    files = {"ana.ipynb": work()[:200], "ben.pdf": PDF, "cy/photo.png": b"\x89PNG", "di.py": b""}
    intake = hand_in(files | {"ed.ipynb": work(lesson="00_play"), "flo.html": b"<html>"})
    causes = ["truncated", "PDF", "picture", "empty", "not graded", "HTML"]
    assert [s.student for s in intake.submissions] == ["ana", "ben", "cy", "di", "ed", "flo"]
    assert all(cause in s.problem for cause, s in zip(causes, intake.submissions, strict=True))
    assert intake.submissions[0].lesson == "03_deck"


def test_a_broken_notebook_beside_a_good_one_is_not_overlooked(hand_in):
    files = {"ana/a.ipynb": work(), "ana/b.ipynb": work()[:200]}
    files |= {"ben/a.ipynb": work(), "ben/b.ipynb": b""}
    assert rows(hand_in(files)) == [
        ("ana", "03_deck", "review"),
        ("ben", "", "unreadable"),
        ("ben", "03_deck", "graded"),
    ]


def test_untouched_lessons_count_only_when_there_is_nothing_else(hand_in, tmp_path):
    starters = {f"{name}.ipynb": work("...", name) for name in ("03_deck", "04_house")}
    paths = list(write(tmp_path / "lessons", starters).iterdir())
    files = {
        "ana.zip": zipped(starters | {"03_deck-Copy1.ipynb": work("mine")}),
        "ben.ipynb": starters["03_deck.ipynb"],
    }
    intake = hand_in(files, starters=paths)
    assert rows(intake) == [("ana", "03_deck", "graded"), ("ben", "03_deck", "graded")]
    assert intake.submissions[0].answers == ["mine"]
    assert sum("untouched" in notice for notice in intake.notices) == 2


@pytest.mark.parametrize(
    ("name", "code", "lesson"),
    [
        ("ana.py", "class Deck: pass", "03_deck"),
        ("ana_04_house.py", "class Deck: pass", "03_deck"),
        ("ana.py", "class Card: pass\nclass Coin: pass", "02_comparing_cards"),
        ("ana.py", 'class Card: pass\ncheck("die")', "01_card"),
        ("ana.py", "# # Lesson 2: Equal cards\nclass Card: pass", "02_comparing_cards"),
        ("ana_01_card.py", "class Card: pass", "01_card"),
        ("ana.py", "class Hand: pass\ndef test_ace(Hand): pass", "07_hand"),
        ("ana.py", "class Card: pass", ""),
        ("ana.py", "class Deck: pass\nclass House: pass", ""),
        ("ana.py", "def test_it(): pass", ""),
        ("ana.py", 'check = lesson("99_other")\nclass Deck: pass', ""),
    ],
)
def test_the_lesson_is_recognised_from_content_or_not_guessed(tmp_path, name, code, lesson):
    (ana,) = take(write(tmp_path, {name: code.encode()})).submissions
    assert (ana.lesson, bool(ana.problem)) == (lesson, not lesson)


def test_a_forced_lesson(hand_in):
    files = {
        "ana/a.ipynb": work("wanted"),
        "ana/b.ipynb": work(lesson="04_house"),
        "ben.ipynb": work("mislabelled", "04_house"),
        "cy.ipynb": notebook_of("bare"),
        "di.pdf": PDF,
    }
    intake = hand_in(files, forced_lesson="03_deck")
    assert intake.submissions.pop(1).lesson == "04_house"  # it stays what it is
    assert {s.lesson for s in intake.submissions} == {"03_deck"}
    assert [s.answers for s in intake.submissions] == [["wanted"], ["mislabelled"], ["bare"], []]
    assert [s.status for s in intake.submissions] == ["graded", "review", "review", "unreadable"]
    assert intake.submissions[1].notes == [
        "The file is for `04_house`. It was graded as `03_deck`."
    ]


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("class Card: pass", "graded"),  # of 01 or 02, as the instructor may say
        ("class Deck: pass", "review"),
        ('check = lesson("99_other")', "review"),
        ('check = lesson("00_play")', "review"),
    ],
)
def test_a_forced_lesson_settles_a_doubt_but_hides_no_mismatch(hand_in, code, status):
    intake = hand_in({"ana.ipynb": notebook_of(code)}, forced_lesson="01_card")
    assert rows(intake) == [("ana", "01_card", status)]


def test_ignored_paths(tmp_path):
    write(tmp_path, {"ana.ipynb": work(), "out/ana.html": b"<html>", "roster.csv": b"name"})
    intake = take(tmp_path, ignore=[tmp_path / "out", tmp_path / "roster.csv"])
    assert (rows(intake), intake.notices) == ([("ana", "03_deck", "graded")], [])


def test_an_earlier_runs_results_are_not_a_student(tmp_path):
    old = dict.fromkeys(["old1/grades.csv", "old1/results.json", "old1/report.html"], b"<html>")
    intake = take(write(tmp_path, {"ana.ipynb": work(), **old}))
    assert rows(intake) == [("ana", "03_deck", "graded")]
    assert "earlier run" in intake.notices[0]


def test_a_lone_students_drafts_are_not_two_people(hand_in):
    files = {"ana/03_deck.ipynb": work("1"), "ana/03_deck-Copy1.ipynb": work("2")}
    assert rows(hand_in(files)) == [("ana", "03_deck", "review")]


def test_a_script_exported_as_text(hand_in):
    script = b'try:\n    from grading import lesson\nfinally:\n    check = lesson("03_deck")\n'
    assert rows(hand_in({"ana.txt": script, "README.md": script})) == [("ana", "03_deck", "graded")]


def test_nothing_to_grade(tmp_path):
    with pytest.raises(InputError, match="no submissions"):
        take(tmp_path)
    with pytest.raises(InputError, match="does not exist"):
        take(tmp_path / "typo")


def test_everyone_keeps_their_own_cells_and_nothing_is_modified(tmp_path):
    files = {f"s{number:02}.ipynb": work(f"n = {number}") for number in range(30)}
    answers = [grade.answers for grade in take(write(tmp_path, files)).submissions]
    assert answers == [[f"n = {number}"] for number in range(30)]
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
