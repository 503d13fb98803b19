import re
from pathlib import Path

import pytest

from grading.classroom.course.course import course_in
from grading.classroom.course.store import connected
from grading.classroom.facts import Outline
from grading.classroom.policy.entries import check_policy
from grading.classroom.policy.read import read_policy
from grading.errors import InputError
from grading.results import CheckResult, ExerciseResult, Grade
from tests.courses import write
from tests.grading.classroom.pretend import keep_grades

EXERCISES = {
    "03_deck": Outline("", {"playlist": 4, "deck": 16}),
    "04_house": Outline("", {"house": 10}),
}
ZONE = 'time_zone = "America/New_York"\n'


def due(when, late=""):
    return f"{ZONE}[late]\npercent_per_day = 10\n{late}\n[lessons.03_deck]\ndue = {when}\n"


def override(score, more="", student="ana"):
    return (
        f'[[overrides]]\nstudent = "{student}"\nlesson = "03_deck"\nscore = {score}\n'
        f'comment = "Agreed."\n{more}\n'
    )


def grade(student="ana", status="graded", **more):
    """16 of 20: all of `deck` and none of `playlist`."""
    exercises = [
        ExerciseResult("playlist", "", [CheckResult("a", "", 4, "failed")]),
        ExerciseResult("deck", "", [CheckResult("b", "", 16, "passed")]),
    ]
    return Grade(student, "03_deck", status, 16, 20, exercises=exercises, **more)


@pytest.fixture
def run(tmp_path):
    def run(text, *grades, start="version = 1\n", encoding="utf-8"):
        """The final grades, in the same order, and the notices."""
        (path := tmp_path / "policy.toml").write_bytes((start + text).encode(encoding))
        check_policy(read_policy(path.name, path.read_bytes()), EXERCISES, {})
        names = dict.fromkeys(grade.student for grade in grades if grade.status == "missing")
        others = [grade.student for grade in grades if grade.student not in names]
        rosters = [write(tmp_path / "class.csv", "\n".join(["Name", *others, *names]))]
        with connected(None) as store:
            given = {"rosters": rosters if names else (), "named": [["03_deck"]]}
            keep_grades(store, grades, EXERCISES, policy=path, **given)
            course = course_in(store)
        found = {row.student.label: row.grade for row in course.rows["03_deck"]}
        labels = [re.sub("#(.*)", r" (\1)", grade.student) for grade in grades]
        return *(found[label] for label in labels), "\n".join(course.notices)

    return run


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("", (16, 20)),
        ("weight = 2", (32, 40)),
        ("points = 5", (4, 5)),
        ("exercise_weights = { playlist = 0 }", (16, 16)),
        ("points = 10\nexercise_weights = { playlist = 4 }", (5, 10)),
    ],
)
def test_weights(run, rules, expected):
    missing = Grade("ben", "03_deck", "missing", None, 20)
    ana, ben, _ = run(f"[lessons.03_deck]\n{rules}", grade(), missing)
    assert (ana.score, ana.max_score) == expected
    assert (ben.score, ben.max_score) == (None, expected[1])


def test_a_lesson_with_no_weight_is_worth_nothing(run):
    ana, _ = run("[lessons.03_deck]\nweight = 0", grade())
    assert (ana.score, ana.max_score) == (0, 0)


@pytest.mark.parametrize(
    ("deadline", "handed_in", "score"),
    [
        ('"2026-03-04 23:59"', "2026-03-04T23:59:59", 16),
        ("2026-03-04", "2026-03-04T23:59:59", 16),
        ("2026-03-04", "2026-03-05T00:00:00", 14),
        ("2026-03-04 23:59:00", "2026-03-05T23:59:00", 14),
        ("2026-03-04 23:59:00", "2026-03-06T00:00:00", 12),
        ("2026-03-04", "2026-03-05T04:59:00+00:00", 16),
        ("2026-03-04T12:00:00Z", "2026-03-04T07:01:00", 14),
        ("2026-03-04", "2027-01-01T00:00:00", 0),
        # Clocks go forward on 8 March, and back on 1 November.
        ("2026-03-08", "2026-03-09T04:30:00+00:00", 14),
        ("2026-03-07", "2026-03-09T00:30:00", 14),
        ("2026-03-07", "2026-03-09T01:00:00", 12),
        ("2026-10-31", "2026-11-01T23:30:00", 14),
        ("2026-10-31", "2026-11-02T00:00:00", 12),
        ("2026-11-01", "2026-11-02T04:30:00+00:00", 16),
        ('"2026-11-01 01:30"', "2026-11-01T01:15:00-05:00", 16),
        ("2026-11-01T01:30:00-04:00", "2026-11-01T01:15:00-05:00", 14),
        ("2026-11-01T01:30:00-04:00", "2026-11-01T01:15:00", 16),
    ],
)
def test_lateness(run, deadline, handed_in, score):
    ana, _ = run(due(deadline), grade(submitted_at=handed_in))
    assert ana.score == score
    assert any("late" in note for note in ana.notes) == (score < 16)


@pytest.mark.parametrize(
    "text",
    [
        *("14 Mar 2026 23:59", "2026/03/14", "March 14, 2026 11:59 PM", "14/03/2026", "3/14/2026"),
        *(
            "14.3.2026 23:59",
            "Saturday, 14 March 2026",
            "2026-3-14",
            "2026.03.14 23:59",
            "14-MAR-2026",
        ),
    ],
)
def test_a_date_as_people_type_it(run, text):
    times = ["2026-03-14T23:59:00", "2026-03-15T00:00:00"]
    *grades, _ = run(
        due(f'"{text}"'), *(grade(f"s{n}", submitted_at=it) for n, it in enumerate(times))
    )
    assert [each.score for each in grades] == [16, 14]


def test_an_entry_that_repeats_another_holds_the_row(run):
    ana, notices = run(override(1) + override(2, student="ANA"), grade())
    assert ana.status == "review" and "#2 was not applied: `ANA` repeats" in notices


def test_grace_and_cap(run):
    times = ["2026-03-05T00:14:00", "2026-03-05T00:15:00", "2026-04-01T00:00:00"]
    policy = due("2026-03-04", "grace_minutes = 15\nmax_percent = 25")
    *grades, _ = run(policy, *(grade(time, submitted_at=time) for time in times))
    assert [each.score for each in grades] == [16, 14, 11]


def test_times_without_a_zone(run):
    time = "2026-03-05T03:00:00"
    assert run(due("2026-03-04"), grade(submitted_at=time))[0].score == 14
    assert run(due("2026-03-04"), grade(submitted_at=time, lms="nbgrader"))[0].score == 16
    assert (
        run('lms_time_zone = "UTC"\n' + due("2026-03-04"), grade(submitted_at=time))[0].score == 16
    )


def test_no_known_time_is_never_guessed_late(run):
    ana, ben, _ = run(due("2020-01-01"), grade(), grade("ben", marked_late=True))
    assert (ana.score, ana.status, ben.score, ben.status) == (16, "graded", 16, "review")


def test_a_flat_penalty_for_what_the_lms_marks_late(run):
    policy = '[late]\nmarked_late_percent = 20\n[[extensions]]\nstudent = "ben"\ndays = 1'
    ana, ben, _ = run(policy, grade(marked_late=True), grade("ben", marked_late=True))
    assert (ana.score, ana.status, ben.score, ben.status) == (12, "graded", 16, "review")


@pytest.mark.parametrize("extension", ["days = 2", 'lesson = "03_deck"\ndue = 2026-11-02'])
@pytest.mark.parametrize("student", ['"ana"', '"ANA RIVERA"', "4821"])
def test_an_extension_across_a_clock_change(run, extension, student):
    time = "2026-11-02T23:30:00"
    ana, ben, _ = run(
        f"{due('2026-10-31')}[[extensions]]\nstudent = {student}\n{extension}",
        grade(submitted_at=time, name="Ana Rivera", lms_id="4821"),
        grade("ben", submitted_at=time),
    )
    assert (ana.score, ben.score) == (16, 12)


def test_an_override_is_final_and_settles_a_review(run):
    late = grade(status="review", submitted_at="2027-01-01T00:00:00")
    ana, _ = run(due("2026-03-04") + "weight = 2\n" + override(39), late)
    assert (ana.score, ana.max_score, ana.status) == (39, 40, "graded")
    assert ana.notes[-1] == "The score was set to 39: Agreed."


def test_an_exercise_override_comes_before_weights_and_lateness(run):
    policy = due("2026-03-04") + "weight = 2\n" + override(3, 'exercise = "playlist"')
    assert run(policy, grade(submitted_at="2026-03-05T09:00:00"))[0].score == 34


@pytest.mark.parametrize(("lesson", "status"), [("03_deck", "missing"), ("", "unreadable")])
def test_an_override_for_work_that_was_not_graded(run, lesson, status):
    ana, _ = run(override(7), Grade("ana", lesson, status, None, 20 if lesson else 0))
    assert (ana.lesson, ana.score, ana.max_score, ana.status) == ("03_deck", 7, 20, "graded")


def test_entries_that_fit_nobody_or_several_are_reported(run):
    policy = override(1, student="anna") + override(2, student="Li Wei")
    twins = [grade(f"liwei#{number}", name="Li Wei") for number in (1, 2)]
    *grades, notices = run(policy, grade(), *twins)
    assert [each.score for each in grades] == [16, 16, 16]
    assert [each.status for each in grades] == ["graded", "review", "review"]
    for words in ("Did you mean `ana`?", "`liwei (1)` or `liwei (2)`"):
        assert words in notices


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_policy_saved_on_windows(run, encoding):
    text = override(1, student="José").replace("\n", "\r\n")
    assert run(text, grade("José"), encoding=encoding)[0].score == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('timezone = "UTC"', "Did you mean 'time_zone'"),
        ('time_zone = "America/NewYork"', "Did you mean 'America/New_York'"),
        ('time_zone = "EST"', "Name a place"),
        ('[late]\ntime_zone = "UTC"', "top of the file"),
        ("[late]\npercent_per_dya = 1", "Did you mean 'percent_per_day'"),
        ('[late]\npercent_per_day = "10%"', "without quotes or units"),
        ("[late]\npercent_per_day = 101", "policy.toml, late, percent_per_day: .* <= 100"),
        ("[late]\npercent_per_day = nan", "percent_per_day: .* >= 0"),
        ("[late]\npercent_per_day = 10", "no lesson has a `due`"),
        ("[lessons.03_dek]", "Did you mean '03_deck'"),
        ("[lessons.03_deck]\nexercise_weights = { dek = 1 }", "Did you mean 'deck'"),
        ("[lessons.03_deck]\nweight = 1\npoints = 2", "not both"),
        ("[lessons.03_deck]\nweight = true", "03_deck, weight: Expected a number"),
        ("[lessons.03_deck]\nweight = 1,5", "The line is: weight = 1,5"),
        ("[lessons.03_deck]\ndue = 2026-03-04", "time_zone"),
        (due('"03/04/2026"'), "more than one day"),
        (due('"4.3.2026 23:59"'), "more than one day"),
        (due('"March 2026"'), "more than one day"),
        (due('"4 March"'), "no year"),
        (due('"4 Mar 2026 23:59 EST"'), "2026-03-04 23:59"),
        (due('"4 Mar 2026 23:59 UTC+2"'), "2026-03-04 23:59"),
        (due('"2026-02-30"'), "not a real date"),
        ('[overrides]\nstudent = "ana"', "double brackets"),
        ('[[overrides]]\nstudent = "ana"\nlesson = "03_deck"\nscore = 1', "`comment` is needed"),
        (override(21), "above the maximum, 20"),
        ('[[extensions]]\nstudent = "ana"', "either"),
        ('[[extensions]]\nstudent = "ana"\nlesson = "03_deck"\ndays = 1', "no `due` to extend"),
    ],
)
def test_a_mistake_is_named(run, text, cause):
    with pytest.raises(InputError, match=cause):
        run(text, grade())


@pytest.mark.parametrize("start", ["", "version = 2\nnew_key = 1"])
def test_the_version_is_required(run, start):
    with pytest.raises(InputError, match="version = 1"):
        run("", start=start)


def test_the_manuals_example(run):
    page = (Path(__file__).parents[4] / "docs" / "policy.md").read_text(encoding="utf-8")
    grades = [grade("Ana Rivera", submitted_at="2026-03-07T09:00:00"), grade("bokafor")]
    ana, ben, _ = run(page.split("```toml")[1].split("```")[0], *grades, start="")
    assert (ana.score, ben.score, ana.max_score) == (7, 9, 10)
