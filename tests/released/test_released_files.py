"""Files from each release open whole. The results are under this policy, for made-up work."""

import json
import shutil
from pathlib import Path

import msgspec

from cardlib.ui._house_of_cards.fame import FILE_NAME, HallOfFame
from cardlib.ui._language import Language
from grading.catalog import load_lessons
from grading.classroom.course.scoring import points_of
from grading.classroom.policy import apply_policy, read_policy
from grading.results import Grade, Run
from tests.courses import cardgrade, gradebook, grades
from tests.grading.classroom.pretend import write_reports

HERE = Path(__file__).parent
RESULTS = json.loads((HERE / "results-1.json").read_bytes())


def holds(new, old):
    """Whether `new` has all of `old`. A format may gain keys within a version."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_results_1(tmp_path):
    write_reports(msgspec.convert(RESULTS, Run), tmp_path)
    assert holds(json.loads((tmp_path / "results.json").read_bytes()), RESULTS)


def test_policy_1():
    grades = msgspec.convert(RESULTS, Run).grades
    for grade in grades:
        grade.score = sum(each.score for each in grade.exercises) if grade.exercises else None
        grade.max_score = 20
    late = {"submitted_at": "2026-03-15T04:14:00"}  # in UTC, and within the grace of day one
    grades += [
        Grade("ana", "04_house", "graded", 20, 20, lms_id="4821", **late),
        Grade("cy", "04_house", "graded", 20, 20, submitted_at="2026-04-01T00:00:00"),
        Grade("di", "04_house", "graded", 20, 20, marked_late=True),
    ]
    deck = load_lessons(only="03_deck")["03_deck"]
    points = {"03_deck": points_of(deck), "04_house": {"a": 20}}
    editions = {
        "03_deck": [{each["id"]: each["max_score"] for each in RESULTS["grades"][0]["exercises"]}]
    }
    grades, _ = apply_policy(read_policy(HERE / "policy-1.toml"), grades, points, editions)
    released = [each["score"] for each in RESULTS["grades"]]
    assert [grade.score for grade in grades] == [*released, 36, 20, 32]


def test_course_1(tmp_path):
    """It has a roster, a policy, a ruling on a name, a review, a rubric and comments."""
    shutil.copy(HERE / "course-1.sqlite3", tmp_path / "course.sqlite3")
    assert "0 grades moved" in cardgrade("run", "--course", tmp_path)
    scores = {key: row["score"] for key, row in grades(tmp_path).items() if row["score"]}
    assert scores == {
        ("riveraana", "01_card"): "20",
        ("riveraana", "03_deck"): "22",
        ("okaforbo", "03_deck"): "16.8",
    }
    assert gradebook(tmp_path, "Labs (5520)")["Okafor, Bo"] == "76.36"
    pages = "".join(each.read_text("utf-8") for each in tmp_path.glob("feedback/*"))
    assert all(text in pages for text in ("Look here.", "A colon.", "Says why (+2)", "Good."))


def test_hall_of_fame_1(tmp_path, monkeypatch):
    shutil.copy(HERE / "hall-of-fame-1.sqlite3", tmp_path / FILE_NAME)
    monkeypatch.setenv("CARDLIB_HOME", str(tmp_path))
    full, basic = (HallOfFame(rules, rules, Language("en")) for rules in (True, False))
    assert [entry[:2] for entry in full.top()] == [("张三", 510), ("Ana", 420), ("Zoë", 420)]
    assert basic.top() == [("Bo", 130, "2026-12-26")]
    assert (full.add("Cy", 500), full.notice) == (2, "")
