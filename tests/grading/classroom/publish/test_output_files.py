import csv
import errno
import json
import unicodedata
from pathlib import Path

import pytest

from grading.classroom.publish.page_names import pages_of
from grading.errors import InputError
from tests.grading import made_up_results as made_up
from tests.grading.classroom.pretend import write_reports
from tests.grading.made_up_results import HOSTILE, grade, run_of


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pages_in(out):
    return sorted(path.name for path in (out / "feedback").iterdir())


def class_of(*students):
    return run_of(*(grade(student, made_up.label()) for student in students))


def test_grades_csv(tmp_path):
    late = grade("ana", made_up.deck(), score=2.7, notes=["Late."], staff_notes=["Ask, Bo."])
    write_reports(run_of(late, grade("bo", status="missing")), tmp_path)
    assert (tmp_path / "grades.csv").read_bytes().splitlines() == [
        b"student,lesson,score,max_score,status,notes,name,lms_id,submitted_at,file",
        b'ana,03_deck,2.7,5,graded,"Late. | Ask, Bo.",,,,',
        b"bo,03_deck,,7,missing,,,,,",
    ]


def test_exercises_csv(tmp_path):
    write_reports(run_of(grade("ana", made_up.deck(), made_up.unstarted())), tmp_path)
    assert (tmp_path / "exercises.csv").read_bytes().splitlines() == [
        b"student,lesson,exercise,score,max_score,status,checks_passed,checks,mistakes",
        b"ana,03_deck,deck,3,5,failed,3,5,shared-list",
        b"ana,03_deck,pile,0,2,not_started,0,2,",
    ]


def test_csv_suits_excel(tmp_path):
    write_reports(class_of("张三", "=1+1", "two\nlines"), tmp_path)
    for name in "grades.csv", "exercises.csv":
        assert (tmp_path / name).read_bytes().startswith(b"\xef\xbb\xbfstudent,lesson,")
        students = [row["student"] for row in rows_of(tmp_path / name)]
        assert students == ["张三", "'=1+1", "two lines"]


def test_only_a_formula_is_marked_as_text(tmp_path):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1"]
    ordinary = ["O'Neil-Smith", "a=b", "张三"]
    write_reports(class_of(*ordinary, *formulas, "  =2", "\r=3", "\t=4"), tmp_path)
    students = [row["student"] for row in rows_of(tmp_path / "grades.csv")]
    assert students[:8] == [*ordinary, *(f"'{text}" for text in formulas)]
    assert [text[0] for text in students[8:]] == ["'", "\\", "'"]


def test_results_json_holds_everything_unchanged(tmp_path):
    grades = grade(HOSTILE, made_up.deck(), staff_notes=["x"]), grade("bo", status="missing")
    write_reports(run_of(*grades, seed=7, notices=["n"]), tmp_path)
    results = json.loads((tmp_path / "results.json").read_bytes())
    first, second = results.pop("grades")
    assert results == {
        "format_version": 1,
        "lesson_titles": made_up.TITLES,
        "seed": 7,
        "notices": ["n"],
    }
    assert (first["student"], first["staff_notes"], second["score"]) == (HOSTILE, ["x"], None)
    (exercise,) = first["exercises"]
    assert (exercise["score"], exercise["max_score"]) == (3, 5)
    assert exercise["checks"][2]["failure"]["diagnosis"]["line"]["number"] == 2


def test_a_run_with_nobody_in_it(tmp_path):
    write_reports(run_of(), tmp_path)
    assert json.loads((tmp_path / "results.json").read_bytes())["grades"] == []
    assert b"No submissions were found" in (tmp_path / "report.html").read_bytes()


def test_page_names_are_safe_and_distinct_everywhere():
    names = ["ana", "Ana", "ANA.", "a/b", "a\\b", "a_b", "../up", "", "..", "CON", "nul.txt"]
    names += ["É", "E\u0301", "é", "长" * 200, "长" * 201, "ß", "ss", HOSTILE]
    files = [page.removeprefix("feedback/") for page in pages_of(names).values()]
    assert len({unicodedata.normalize("NFD", file).casefold() for file in files}) == len(names)
    for file in files:
        assert not set(file) & set('<>:"/\\|?*\x00\x1b')
        assert file.split(".")[0].upper() not in ("", "CON", "NUL")
        assert len(file.encode("utf-8")) < 110


def test_ordinary_names_are_kept(tmp_path):
    write_reports(class_of("Ana Rivera", "张三"), tmp_path)
    assert pages_in(tmp_path) == ["Ana Rivera.html", "张三.html"]


def contents(out):
    files = (path for path in out.rglob("*") if path.is_file())
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def test_earlier_results_are_kept_whole_with_their_edits(tmp_path):
    assert write_reports(class_of("ana", "bo"), tmp_path, {"gradebook.csv": b"1"}) is None
    (tmp_path / "feedback" / "mine.html").write_bytes(b"added")
    (tmp_path / "gradebook.csv").write_bytes(b"edited")
    before = contents(tmp_path)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    earlier = write_reports(class_of("cy"), tmp_path)
    assert (earlier, contents(earlier)) == (tmp_path / "earlier" / "1", before)
    assert pages_in(tmp_path) == ["cy.html"]
    assert not (tmp_path / "gradebook.csv").exists()
    assert (tmp_path / "notes.txt").exists()
    assert write_reports(class_of("cy"), tmp_path) is None
    (tmp_path / "grades.csv").write_bytes(b"edited")
    assert (write_reports(class_of("cy"), tmp_path) / "grades.csv").read_bytes() == b"edited"
    assert contents(earlier) == before


@pytest.mark.parametrize(
    ("error", "raised", "cause"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, "No space left"), InputError, r"report\.html: No space left"),
    ],
)
def test_a_run_that_cannot_finish_writing_changes_nothing(
    tmp_path, monkeypatch, error, raised, cause
):
    write_reports(class_of("bo"), tmp_path, {"gradebook.csv": b"old"})
    before = contents(tmp_path)

    def half_a_report(*_):
        yield b"<html>"
        raise error

    monkeypatch.setattr("grading.classroom.publish.files.report_page", half_a_report)
    with pytest.raises(raised, match=cause):
        write_reports(class_of("ana"), tmp_path, {"gradebook.csv": b"new"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["gradebook.csv", "grades.csv", "results.json"])
def test_a_locked_file_is_named_and_nothing_changes(tmp_path, monkeypatch, name):
    write_reports(class_of("ana"), tmp_path, {"gradebook.csv": b"old"})
    before, rename = contents(tmp_path), Path.rename

    def locked(self, target):
        if self == tmp_path / name:
            raise PermissionError
        return rename(self, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(InputError, match=rf"{name}.*Excel"):
        write_reports(class_of("bo"), tmp_path, {"gradebook.csv": b"new"})
    assert contents(tmp_path) == before
