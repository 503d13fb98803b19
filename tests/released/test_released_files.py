"""Files from each release open whole. All the work in them is made up."""

import json
import shutil
from pathlib import Path

import msgspec

from cardlib.ui._house_of_cards.fame import FILE_NAME, HallOfFame
from cardlib.ui._language import Language
from grading.classroom.course.store import connected
from grading.classroom.publish.files import publish
from grading.results import Grade, Run
from tests.courses import cardgrade, gradebook, grades, scores
from tests.grading.classroom.pretend import keep_grades

HERE = Path(__file__).parent
RESULTS = json.loads((HERE / "results-1.json").read_bytes())  # under policy-1.toml


def shape_of(value):
    """Every key in some JSON, by its path."""
    if isinstance(value, list):
        return set().union(*map(shape_of, value))
    own = value.items() if isinstance(value, dict) else ()
    return {(key, *path) for key, inner in own for path in {(), *shape_of(inner)}}


def test_policy_1_gives_the_scores_of_results_1(tmp_path):
    raw = msgspec.convert(RESULTS, Run).grades
    for grade in raw:
        grade.score = sum(part.score for part in grade.exercises) if grade.exercises else None
    late = {"submitted_at": "2026-03-15T04:14:00"}  # in UTC, and within the grace of day one
    raw += [
        Grade("ana", "04_house", "graded", 20, 20, lms="canvas", lms_id="4821", **late),
        Grade("cy", "04_house", "graded", 20, 20, submitted_at="2026-04-01T00:00:00"),
        Grade("di", "04_house", "graded", 20, 20, marked_late=True),
    ]
    with connected(tmp_path) as store:
        keep_grades(store, raw, policy=HERE / "policy-1.toml")
        publish(store)
    written = json.loads((tmp_path / "results.json").read_bytes())
    now = {(grade["student"], grade["lesson"]): grade for grade in written["grades"]}
    for old in RESULTS["grades"]:
        for key in ("status", "score", "max_score", "file", "submitted_at"):
            assert now[old["student"], old["lesson"]][key] == old[key]
    assert [now[name, "04_house"]["score"] for name in ("ana", "cy", "di")] == [36, 20, 32]
    assert written["format_version"] == 1
    assert shape_of(RESULTS) <= shape_of(written)


def test_an_out_folder_run_again_has_the_same_grades_and_keeps_the_old_files(old):
    out, given = old / "out", old / "in"
    before = {name: (out / name).read_bytes() for name in ("gradebook.csv", "results.json")}
    were, options = scores(out), ["--column", "Lab 1", "--policy", given / "policy.toml"]
    said = cardgrade(
        "run", given / "blackboard", "--out", out, "--roster", given / "list.csv", *options
    )
    assert scores(out) == were
    assert gradebook(out, "Lab 1", "Name") == gradebook(out / "earlier/1", "Lab 1", "Name")
    assert {name: (out / "earlier/1" / name).read_bytes() for name in before} == before
    assert (out / "earlier/1/feedback/arivera.html").is_file()
    now = json.loads((out / "results.json").read_bytes())
    assert shape_of(json.loads(before["results.json"])) <= shape_of(now)
    assert said.count("The last run here had") == 1
    assert "had `--seed 5` and this one has not" in said


def test_saved_scores_1_are_read(old):
    cardgrade("run", old / "in/saved", "--out", old / "new")
    row = grades(old / "new")["ana", "03_deck"]
    assert (row["score"], row["status"]) == ("17", "review")
    assert "saved output shows 20 marks" in row["notes"]


def test_hall_of_fame_1(tmp_path, monkeypatch):
    shutil.copy(HERE / "hall-of-fame-1.sqlite3", tmp_path / FILE_NAME)
    monkeypatch.setenv("CARDLIB_HOME", str(tmp_path))
    full, basic = (HallOfFame(rules, rules, Language("en")) for rules in (True, False))
    assert [entry[:2] for entry in full.top()] == [("张三", 510), ("Ana", 420), ("Zoë", 420)]
    assert basic.top() == [("Bo", 130, "2026-12-26")]
    assert (full.add("Cy", 500), full.notice) == (2, "")
