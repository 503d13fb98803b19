"""A course that version 1 made opens whole, and is compared with the files that version 1 wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from html import unescape

import pytest

from grading.classroom.course import migration
from grading.classroom.course.opening import opened
from grading.classroom.course.store import FILE_NAME, Store
from grading.classroom.decisions import Decisions
from grading.classroom.marking import reviews
from grading.classroom.marking.desk import Desk
from grading.classroom.marking.office import Office
from grading.classroom.publish.files import publish
from tests.courses import cardgrade, gradebook, table
from tests.grading.classroom.pretend import ONE, THREE, TWO, Marker

HOUSE = "04_house"
# Every score that today's rules or checks change, with the new one.
CHANGED = {
    "canvas": {
        ("Goran Petrov", ONE): "22/22",  # it came in another download, which proves nothing
        ("Goran Petrov", TWO): "36/40",  # staff typed a 9 in the LMS
        ("Chidi Eze", TWO): "0/40",  # a score set by hand outlasts new work
    },
    "moodle": {  # a question that is half marked counts for nobody
        ("Ana Rivera", THREE): "20/20",
        ("Bo Okafor", THREE): "20/20",
        ("Chidi Eze", THREE): "17/20",
        ("Dara Novak", THREE): "17/20",
    },
    "dated": {},
    "plain": {("bo", HOUSE): "19/20"},  # a check is stricter
}
ALSO_HELD = {
    ("Bo Okafor", ONE): "the export has a number that version 1 wrote over",
    ("Eitan Levi", ONE): "it was in review already",
}


def rows_in(course):
    return {
        (row["name"] or row["student"], row["lesson"]): row for row in table(course / "grades.csv")
    }


def scores_in(course):
    return {key: f"{row['score']}/{row['max_score']}" for key, row in rows_in(course).items()}


def held_in(course):
    return {key for key, row in rows_in(course).items() if row["status"] == "review"}


def cells_in(course):
    return {
        (path.name, line, heading): cell
        for path in course.glob("gradebook*")
        for line, row in enumerate(table(path))
        for heading, cell in row.items()
        if heading.startswith("Lab") or heading == "Grade"
    }


def open_and_publish(course):
    """As `cardgrade mark` does. It runs no checks."""
    with opened(course) as store:
        publish(store)


def accept_everything(course):
    with opened(course) as store:
        marker = Marker(Office(store, None), "Pat")
        for row in reviews.queue(Desk(marker.office, "Pat", False, {})):
            marker.open(reviews.address_of(row))
            score = row.review and row.review.score
            said = {"comment": row.review.comment, "score": score} if score is not None else {}
            assert not marker.submit("review", **said).startswith("Refused")
        publish(store)


def handed_in(course):
    with opened(course) as store:
        return {
            (attempt.sender.key, attempt.work, attempt.submitted_at, attempt.upload, attempt.late)
            for attempt in store.facts(with_ungraded=True).attempts
        }


def dump_of(course):
    with closing(sqlite3.connect(course / FILE_NAME)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("name", CHANGED)
def test_no_cell_moves_and_each_changed_score_is_held(old, name):
    course = old / name
    cells, scores = cells_in(course), scores_in(course)
    open_and_publish(course)
    assert cells_in(course) == cells
    cardgrade("run", "--course", course)
    assert cells_in(course) == cells
    assert scores_in(course) == scores | CHANGED[name]
    assert held_in(course) == {*CHANGED[name], *(ALSO_HELD if name == "canvas" else ())}
    assert all("The upgrade changes" in rows_in(course)[key]["notes"] for key in CHANGED[name])


def test_cells_move_once_a_person_has_looked(old):
    course = old / "canvas"
    before = cells_in(course)
    cardgrade("run", "--course", course)
    accept_everything(course)
    assert held_in(course) == set()
    moved = {key[1:]: cell for key, cell in cells_in(course).items() if cell != before[key]}
    assert moved == {
        (3, "Lab 2 (5512)"): "0",  # which Chidi's total drops
        (7, "Lab 1 (5511)"): "10",
        (7, "Labs (5520)"): "93.55",  # (22 + 36) of (22 + 40)
    }


@pytest.mark.parametrize("name", CHANGED)
def test_every_file_mark_and_comment_is_kept(old, name):
    course = old / name
    with closing(sqlite3.connect(course / FILE_NAME)) as connection:
        files = set(connection.execute("SELECT path, sha256 FROM files"))
        handed = [json.loads(row[0]) for row in connection.execute("SELECT record FROM attempts")]
    before = json.loads((course / "results.json").read_bytes())["grades"]
    open_and_publish(course)
    with opened(course) as store:
        facts = store.facts(with_ungraded=True)
        assert {pair for download in facts.downloads for pair in download.files.items()} == files
        assert all(store.content(sha256) for _, sha256 in files)
    paths = {file["path"] for attempt in handed for file in attempt["files"]}
    paths |= {attempt["grade"]["file"] for attempt in handed if not attempt["files"]}
    assert {attempt.path for attempt in facts.attempts} == paths
    after = json.loads((course / "results.json").read_bytes())["grades"]
    now = {(grade["name"] or grade["student"], grade["lesson"]): grade for grade in after}
    for grade in (grade for grade in before if grade["exercises"]):
        new = now[grade["name"] or grade["student"], grade["lesson"]]
        assert (new["file"], new["remarks"]) == (grade["file"], grade["remarks"])
        for answer, kept in zip(grade["written"], new["written"], strict=True):
            assert all(kept[key] == answer[key] for key in ("text", "comments", "marked_by"))


def test_students_still_read_what_markers_wrote(old):
    open_and_publish(old / "canvas")
    for student, words in {
        "riveraana": ["Says why (+2)", "Good.", "Tidy code.", "Attempt 1 of 2 counts."],
        "okaforbo": ["Ask in class.", "Look here.", "Only a bracket.", "Well done."],
        "ezechidi": ["Copied from a friend."],
        "novakdara": ["Too vague (+1)", "See the notes", "Copied in part."],
        "levieitan": ["Read from the PDF.", "Half of it was copied."],
        "haddadfarah": ["Shown in office hours."],
    }.items():
        page = unescape((old / f"canvas/feedback/{student}.html").read_text("utf-8"))
        assert [text for text in words if text not in page] == []
    assert "A slip of the finger" not in (old / "canvas/grades.csv").read_text("utf-8")  # undone


def test_an_old_edition_keeps_its_result_even_through_a_regrade(old):
    course = old / "canvas"
    cardgrade("run", old / "in/canvas-3", "--course", course, "--seed", 9)
    row = rows_in(course)["Chidi Eze", THREE]
    assert (row["score"], row["max_score"], row["status"]) == ("35", "35", "graded")


@pytest.mark.parametrize(
    ("name", "downloads"),
    [
        ("canvas", ["canvas-2", "canvas-3"]),
        ("moodle", ["moodle-3"]),
        ("dated", ["blackboard", "brightspace"]),
        ("plain", ["folders"]),
    ],
)
def test_a_download_that_it_had_is_known_again(old, name, downloads):
    course = old / name
    cells, scores = cells_in(course), scores_in(course)
    had = handed_in(course)
    cardgrade("run", *(old / "in" / download for download in downloads), "--course", course)
    assert handed_in(course) >= had
    # Of a student's dated files in one download, version 1 took only the latest for an attempt.
    assert len(handed_in(course) - had) == (1 if name == "dated" else 0)
    assert (cells_in(course), scores_in(course)) == (cells, scores | CHANGED[name])


def test_new_work_in_the_first_run_is_not_blamed_on_the_upgrade(old):
    late = old / "in/ed.ipynb"
    shutil.copy(old / "in/folders/ana/04_house.ipynb", late)
    cardgrade("run", late, "--course", old / "plain")
    assert "upgrade" not in rows_in(old / "plain")["ed", HOUSE]["notes"]


def test_copies_are_upgraded_apart_and_then_merged(old):
    course, copy = old / "canvas", shutil.copytree(old / "canvas", old / "copy")
    untouched = shutil.copytree(course, old / "untouched")
    before = (untouched / FILE_NAME).read_bytes()
    accept_everything(copy)
    cardgrade("merge", copy, untouched, "--course", course)
    with opened(course) as store, opened(copy) as other:
        assert {decision.id for decision in store.decisions()} == {d.id for d in other.decisions()}
        assert not Decisions(store.decisions()).disputes
    assert (held_in(course), (untouched / FILE_NAME).read_bytes()) == (set(), before)
    assert "another course" in cardgrade("merge", old / "dated", "--course", course, expect=2)


def test_the_old_file_is_kept_for_version_1(old):
    before = (old / "dated" / FILE_NAME).read_bytes()
    open_and_publish(old / "dated")
    assert (old / "dated/earlier/format-1" / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("statements", [3, 30, 60, 110])
def test_an_upgrade_that_is_cut_off_leaves_format_1_and_can_be_done_again(
    old, monkeypatch, statements
):
    """The folder is copied part-way, which leaves what a power cut would."""
    course, cut, run, left = old / "canvas", old / "cut", Store._run, [statements]
    before = dump_of(course)

    def cut_off(store, sql, *values):
        left[0] -= store._connection.in_transaction
        if left[0] == 0:
            shutil.copytree(course, cut)
            raise KeyboardInterrupt
        run(store, "PRAGMA cache_size = 1")  # so that changes reach the file before the commit
        return run(store, sql, *values)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "_run", cut_off)
        with pytest.raises(KeyboardInterrupt):
            open_and_publish(course)
    assert dump_of(course) == dump_of(cut) == before
    cells = cells_in(cut)
    open_and_publish(cut)
    assert (cells_in(cut), held_in(cut)) == (cells, {*CHANGED["canvas"], *ALSO_HELD})


def test_a_first_run_that_is_cut_off_after_grading_still_holds_the_change(old, monkeypatch):
    def cut_off(*_):
        raise KeyboardInterrupt

    course = old / "plain"
    open_and_publish(course)
    with monkeypatch.context() as patch:
        patch.setattr(migration, "_change", cut_off)
        cardgrade("run", "--course", course, expect=130)
    cardgrade("run", "--course", course)
    assert held_in(course) == {("bo", HOUSE)}
    assert gradebook(course, "Lab (out of 10)", "Name")["bo"] == "10"


def test_a_course_that_cannot_be_written_is_refused_and_unchanged(old, monkeypatch):
    """The file is opened read-only, since permissions would not stop the superuser."""
    path, connect = old / "canvas" / FILE_NAME, sqlite3.connect
    before = path.read_bytes()

    def read_only(file, **options):
        return connect(f"{path.as_uri()}?mode=ro" if file == path else file, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    said = cardgrade("run", "--course", path.parent, expect=2)
    assert "readonly database. What was saved in it before is unchanged." in said
    assert path.read_bytes() == before
