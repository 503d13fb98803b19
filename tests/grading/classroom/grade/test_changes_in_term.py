"""A settled grade does not move unseen when the class, its groups or the export change."""

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, export, upload, week
from tests.grading.classroom.grade.test_decisions import OVERRIDE, cells, mark_everyone
from tests.grading.classroom.grade.test_typed import with_cells
from tests.grading.classroom.pretend import ONE, OUTLINES, THREE, TWO, notebook
from tests.grading.classroom.roster.rosters import MOODLE

ENTERED = with_cells([7, "EX", 7, 9])
SHARED = POLICY.replace('"Lab 2"', '"Lab 3"')


def uploaded(course):
    return course.column("Student")


def test_numbers_in_a_shared_column_make_no_lesson_count(course):
    course.run(course.put("3", week(3, earns=14)), policy=SHARED)
    course.run(roster=with_cells([7] * 4))
    assert (cells(course), course.column("Labs")) == (["7"] * 4, ["70"] * 4)


@pytest.mark.parametrize("change", ["new work", "a score"])
def test_a_kept_number_for_two_lessons_is_looked_at_when_either_changes(course, change):
    both = course.put("2", week(2, TWO)), course.put("3", week(3, earns=14))
    course.run(*both, policy=SHARED, roster=with_cells([6, "", "", ""]))
    course.marker().review("ana", TWO, typed="keep")
    assert (cells(course)[0], course.row("ana", TWO)) == ("6", "12/20 graded")
    if change == "new work":
        course.run(course.put("again", dict([upload("ana", 900)])))
    else:
        course.marker().review("ana", score=19, comment="Shown.")
    assert (cells(course)[0], course.row("ana", TWO)) == ("6", "12/20 review")


@pytest.fixture
def entered(course):
    """Bo is excused from the third lesson, and Di's typed 9 was kept in place of her 7."""
    course.run(course.put("1", week(1, ONE)), course.put("3", week(3, earns=14)))
    course.run(roster=ENTERED)
    course.marker().review("di", typed="keep")
    course.publish()
    assert course.column("Labs") == ["85", "100", "85", "95"]
    return course


def test_a_renamed_column_is_known_by_its_number(entered):
    entered.run(roster=with_cells(["EX", "EX", 7, 9]).replace("Lab 3", "Decks"))
    assert entered.column("Decks") == ["EX", "EX", "7", "9"]
    assert entered.column("Labs") == ["100", "100", "85", "95"]


@pytest.mark.parametrize("heading", ["Lab 3 (77)", "Decks (77)"])
def test_an_entry_from_before_the_work_came_outlasts_its_column(course, heading):
    course.run(course.put("1", week(1, ONE)), roster=with_cells(["EX", "", "", ""]))
    policy = POLICY.replace("Lab 3", heading[:-5])
    roster = export().replace("Lab 3 (13)", heading)
    course.run(course.put("3", week(3, earns=14)), roster=roster, policy=policy)
    assert (course.row("ana"), course.row("bo")) == ("14/20 review", "14/20 graded")


def test_a_column_that_was_named_by_mistake_is_left_behind(course):
    course.run(course.put("1", week(1, ONE)), policy=POLICY.replace('"Lab 1"', '"Lab 3"'))
    course.run(policy=POLICY.replace(f'[lessons.{THREE}]\ncolumn = "Lab 3"', ""))
    course.run(roster=with_cells([1, 2, 3, 4]))
    assert course.column("Lab 1") == ["10"] * 4


def test_an_entry_that_was_replaced_is_not_revived_with_a_new_column(entered):
    entered.run(roster=with_cells([7, 7, 7, 9]))
    entered.run(roster=export().replace("(13)", "(77)"))
    assert entered.row("bo") == "14/20 graded"


@pytest.mark.parametrize("since", ["", "3", "7"])
def test_an_old_export_does_not_bring_back_an_excusal(entered, since):
    entered.run(roster=with_cells([7, since, 7, 9]))
    entered.run(roster=ENTERED)
    assert (uploaded(entered), entered.row("bo")) == (["ana", "cy", "di"], "14/20 review")


def test_each_erased_excusal_is_asked_about(entered):
    for other in (1, 2):
        entered.run(roster=with_cells([7, "EX", 7, 9], labs=["", "", "", other]))
        entered.run(roster=with_cells([7, "", 7, 9], labs=["", "", "", other]))
        assert entered.row("bo") == "14/20 review"
        entered.marker().review("bo", comment="")
        assert cells(entered)[1] == "7"


def test_entries_outlast_a_new_name_and_number_for_their_column(entered):
    renamed = ENTERED.replace("Lab 3 (13)", "Lab 3: Decks (77)")
    assert "Did you mean 'Lab 2'" not in entered.run(roster=renamed)
    assert entered.column("Labs") == ["85", "100", "85", "95"]
    entered.run(policy=POLICY.replace("Lab 3", "Lab 3: Decks"))
    entered.marker().review("ana", score=16, comment="Shown.")
    entered.publish()
    assert entered.column("Lab 3: Decks") == ["8", "EX", "7", "9"]
    assert "review" not in entered.read("grades.csv")


def test_entries_are_held_when_their_column_is_made_anew(entered):
    entered.run(roster=export().replace("(13)", "(77)"))
    assert (uploaded(entered), entered.column("Labs")) == (["ana", "cy"], ["85", "85"])
    assert [entered.row(name)[-6:] for name in IDS] == ["graded", "review", "graded", "review"]


def test_entries_outlast_another_sections_export(entered):
    head, points, *rows = ENTERED.split("\n")
    for section in (rows[2:], rows[:2], rows[2:]):
        entered.run(roster="\n".join([head, points, *section]))
        assert entered.row("di") == "18/20 graded"
        assert "bo,bo,20,20,,graded" in entered.read("totals.csv")


def test_a_lesson_counts_by_all_sections_together(course):
    head, points, *rows = export().split("\n")
    third = dict(upload(name, 300 + IDS[name], earns=10) for name in ("ana", "bo", "cy"))
    course.run(course.put("1", week(1, ONE)), course.put("3", third))
    course.run(roster="\n".join([head, points, rows[3]]))
    assert course.column("Labs") == ["50"]
    course.run(roster="\n".join([head, points, *rows[:3]]))
    assert "di,di,20,40,,graded" in course.read("totals.csv")


@pytest.mark.parametrize("change", ["column", "regrade", "marks"])
def test_a_kept_number_is_looked_at_when_it_or_the_work_is_worth_something_else(entered, change):
    if change == "column":
        entered.run(roster=ENTERED.replace("10,100", "20,100"))
        assert "typed out of 10, and is now out of 20" in entered.notes("di")
    elif change == "regrade":
        entered.run("--seed", "1")
    else:
        mark_everyone(entered.marker())
        entered.publish()
    assert (entered.row("di")[-6:], entered.column("Labs")[3]) == ("review", "95")
    entered.marker().review("di", typed="keep")
    assert (cells(entered)[3], entered.row("di")[-6:]) == ("9", "graded")


def test_our_numbers_in_the_wrong_column_are_not_staffs_grades_for_its_lesson(course):
    swapped = POLICY.replace("Lab 1", "Lab 0").replace("Lab 3", "Lab 1").replace("Lab 0", "Lab 3")
    course.run(course.put("1", week(1, ONE, earns=16)), policy=swapped)
    course.run(roster=with_cells([8] * 4), policy=POLICY)
    assert "no work earns it now" in course.notes("ana")
    course.run(course.put("3", dict(list(week(3).items())[:3])))
    assert (cells(course), course.column("Labs")) == (["10", "10", "10", "8"], ["90"] * 3 + ["80"])
    assert "no work earns it now" in course.notes("di")


def test_a_total_is_held_for_a_grade_that_is_not_a_number(course):
    course.run(course.put("3", week(3, earns=14)), roster=with_cells(["90%", "", "", ""]))
    assert (cells(course)[0], course.column("Labs")) == ("90%", ["", "70", "70", "70"])


def test_a_mistaken_command_can_be_taken_back(course):
    first, third = course.put("1", week(1, ONE)), course.put("3", week(3, earns=10))
    course.run(first, "--lesson", ONE)
    before = course.read("grades.csv"), course.read("totals.csv")
    for mistake in ([third, "--lesson", TWO], ["--lesson", TWO], [third, "--lesson", ONE], [third]):
        course.run(*mistake)
        assert course.read("totals.csv") != before[1]
        course.run(*mistake, "--withdraw")
        assert (course.read("grades.csv"), course.read("totals.csv")) == before
        assert "Error" in course.run(*mistake, "--withdraw", expect=2)
    course.run(third)
    assert course.column("Labs") == ["75"] * 4


def test_a_kept_total_is_looked_at_when_new_work_comes(course):
    course.run(course.put("3", week(3, earns=10)), roster=with_cells(labs=[60, "", "", ""]))
    course.marker().review("ana", "term total", typed="keep")
    course.run(course.put("again", dict([upload("ana", 900)])))
    assert course.read("totals.csv").splitlines()[1].endswith("review")


@pytest.mark.parametrize("names", [[*IDS, "ed", "flo"], ["ana", "bo", "di", "ed"]])
def test_a_lesson_goes_on_counting_when_students_join_or_leave(course, names):
    third = dict(upload(name, 300 + IDS[name], earns=10) for name in ("ana", "bo", "cy"))
    course.run(course.put("1", week(1, ONE)), course.put("3", third))
    course.run(roster=export(names).replace("ed,4,", "ed,5,"))
    assert course.column("Labs")[0] == "75"


def test_another_sections_roster_makes_no_lesson_count(term):
    term.run(roster=export(["ana"]), policy=POLICY)
    early = term.put("3", dict([upload("ana", 300)]))
    term.run(term.put("1", week(1, ONE)), early, roster=export())
    assert term.column("Labs") == ["100"] * 4


@pytest.mark.parametrize("entry", ["EX", 3])
@pytest.mark.parametrize("older", [("",) * 4, (7,) * 4])
def test_an_old_export_does_not_erase_what_staff_entered_since(course, entry, older):
    course.run(course.put("3", week(3, earns=14)))
    for numbers in (older, [entry, 7, 7, 7], older):
        course.run(roster=with_cells(numbers))
    assert (course.row("ana"), course.row("bo")) == ("14/20 review", "14/20 graded")
    assert f"another has `{entry}`" in course.notes("ana")
    assert uploaded(course) == ["bo", "cy", "di"]
    course.marker().review("ana", comment="")
    assert (cells(course)[0], course.row("ana")) == ("7", "14/20 graded")


@pytest.mark.parametrize("change", ["work", "worth"])
def test_an_override_of_one_exercise_is_looked_at_after_a_change(course, change, monkeypatch):
    id, most = list(OUTLINES[THREE].points.items())[-1]
    override = OVERRIDE.replace("score = 20", f'exercise = "{id}"\nscore = 1')
    course.run(course.put("3", week(3, earns=20 - most)), policy=POLICY + override)
    course.marker().add_item("Right", 2)
    course.publish()
    assert course.row("ana") == f"{21 - most:g}/20 graded"
    if change == "work":
        course.run(course.put("again", dict([upload("ana", 900)])))
    else:
        monkeypatch.setitem(OUTLINES[THREE].points, id, most + 4)
        course.run("--check-seconds", "2")
    assert course.row("ana") == f"{21 - most:g}/{20 if change == 'work' else 24} review"
    assert f"The policy sets `{id}` to 1: Shown." in course.notes("ana")
    course.marker().review("ana", comment="")
    course.publish()
    assert course.row("ana").endswith("graded")


def test_a_participants_number_outlasts_a_new_name_and_address(term):
    def add(folder, name, address):
        work = {f"{name}_731_assignsubmission_file/lab.ipynb": notebook(earns=18)}
        work["José Müller_732_assignsubmission_file/lab.ipynb"] = notebook()
        roster = MOODLE.replace("Ana Rivera,ana@", f"{name},{address}@")
        term.run(term.put(folder, work), roster=roster)

    add("first", "Ana Rivera", "ana")
    term.marker().review("Ana Rivera", score=13, comment="Copied.")
    add("again", "Ana Smithson", "smithson")
    assert term.column("Grade", f"gradebook-{THREE}.csv") == ["6.5", "10", ""]


def test_a_download_of_groups_is_a_whole_assignment(term):
    def worksheet(first):
        rows = [f"Participant {first + id},{name},{id > 2},,10.00,Yes" for name, id in IDS.items()]
        head = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed"
        return "\n".join([head, *rows]).replace("True", "Red").replace("False", "Blue")

    for lesson, first in ((ONE, 700), (THREE, 800)):
        for group in ("Red_1", "Blue_2"):
            term.put(f"all/{lesson}/{group}_assignsubmission_file/lab.ipynb", notebook(lesson))
        term.run(term.root / "all", roster=worksheet(first))
    assert term.read("totals.csv").splitlines()[1] == "ana,ana,40,40,,graded"


def test_a_ruling_on_namesakes_in_brightspace_lasts_the_term(term):
    def add(lesson, folder):
        names = (f"{id}-{folder} - Ana Li - Mar 4, 2026 926 PM/lab.ipynb" for id in (151, 155))
        work = {name: notebook(lesson, 10 + place) for place, name in enumerate(names)}
        term.run(term.put(lesson, work), roster="Name,Username,Lab\nAna Li,li1,\nAna Li,li2,")

    add(ONE, 35171)
    assert term.row("Ana Li (151)", ONE) == "10/20 review"
    pat = term.marker()
    for id, name in ((151, "li1"), (155, "li2")):
        pat.open("names")
        (asked,) = pat.office.course.students.named(f"Ana Li ({id})")
        pat.send("names", sender=asked.id, student="named", name=name)
    add(THREE, 35172)
    assert [term.row(f"Ana Li ({id})") for id in (151, 155)] == ["10/20 graded", "11/20 graded"]


def test_namesakes_count_towards_half_the_class_before_anyone_says_who_is_who(term):
    def work(*senders):
        return {f"{who} - Mar 4, 2026 926 PM/lab.ipynb": notebook() for who in senders}

    roster = "Name,Username,Lab\nAna Li,li1,\nAna Li,li2,\nBo Eze,bo,\nCy Ng,cy,\nDi Roy,di,"
    term.run(term.put("3", work("151-3 - Ana Li", "155-3 - Ana Li")), roster=roster)
    assert term.row("Cy Ng") is None
    term.run(term.put("more", work("160-3 - Bo Eze")))
    assert term.row("Cy Ng") == "/20 missing"


def test_each_section_has_its_own_lessons_whichever_export_came_last(term):
    head, points, *rows = export().split("\n")
    third = dict(upload(name, 300 + IDS[name], earns=10) for name in ("ana", "bo"))
    term.run(term.put("1", week(1, ONE)), term.put("3", third), policy=POLICY)
    term.run(roster="\n".join([head, points, *rows[2:]]))
    for section in (rows[:2], rows[2:]):
        term.run(roster="\n".join([head, points, *section]))
        totals = [line.split(",")[2:4] for line in term.read("totals.csv").splitlines()[1:]]
        assert totals == [["30", "40"]] * 2 + [["20", "20"]] * 2


def test_a_decision_on_withdrawn_work_says_that_the_work_has_gone(course):
    third = course.put("3", week(3))
    course.run(course.put("1", week(1, ONE)), third)
    course.marker().review("ana", score=12, comment="Shown.")
    course.publish()
    assert "moved" not in course.run(third, "--withdraw")
    assert course.row("ana") == "12/20 review"
    assert "added or withdrawn" in course.notes("ana")


def test_out_holds_nothing_for_a_decision_on_a_lesson_that_it_was_not_given(term):
    term.mode, given = "--out", {"roster": export(), "policy": POLICY}
    term.run(third := term.put("3", week(3)), **given)
    term.marker().review("ana", score=12, comment="Shown.")
    assert "a look" not in term.run(term.put("1", week(1, ONE)), **given)
    assert term.row("ana") is None
    term.run(third, **given)
    assert term.row("ana") == "12/20 graded"


def test_what_an_assistant_withdrew_does_not_come_back_in_a_merge(course):
    course.run(course.put("1", week(1, ONE)))
    copy, third = course.copy("sam"), course.put("3", week(3, earns=10))
    copy.run(third)
    copy.run(third, "--withdraw")
    assert "Merged 0 new attempts" in course.merge(copy)
    assert course.column("Labs") == ["100"] * 4


def test_the_totals_column_is_known_by_its_number_too(entered):
    entered.marker().review("ana", score=20, comment="Shown.")
    entered.run(roster=with_cells([7, "EX", 7, 9], labs=[85, 100, 85, 95]).replace("Labs", "All"))
    assert entered.column("All") == ["100", "100", "85", "95"]


def test_a_held_cell_keeps_its_last_settled_grade_under_a_new_heading(course):
    course.run(course.put("3", week(3, earns=14)))
    flagged = course.put("again", dict([upload("ana", 900, flagged=True)]))
    course.run(flagged, roster=export().replace("Lab 3", "Decks"))
    assert (course.row("ana"), course.column("Decks")) == ("20/20 review", ["7"] * 4)


@pytest.mark.parametrize("path", ["lab-submissions/lab-{}/lab.ipynb", "{}_{}_77_lab.ipynb"])
def test_an_unknown_name_may_be_the_absent_students_if_the_list_cannot_tell(term, path):
    names = ["ana", "bo", "cy", "dizzy"]
    work = {path.format(name, id): notebook() for id, name in enumerate(names, 101)}
    term.run(term.put("3", work), roster="\n".join(["Name,Lab", *(f"{name}," for name in IDS)]))
    assert "Unclaimed work may be theirs" in term.notes("di")


def test_a_shared_heading_that_passes_to_another_column_is_filled_for_neither_lesson(course):
    both = course.put("2", week(2, TWO)), course.put("3", week(3, earns=14))
    course.run(*both, policy=SHARED)
    course.run(roster=export().replace("Lab 3", "Lab 4").replace("Lab 2", "Lab 3"))
    assert course.read("gradebook.csv").splitlines()[0].endswith("Section,Labs (20)")


def test_out_leaves_alone_a_column_that_it_filled_in_an_earlier_week(term):
    term.mode = "--out"
    term.run(term.put("3", week(3, earns=14)), roster=export(), policy=POLICY)
    term.run(term.put("1", week(1, ONE)), roster=with_cells([7] * 4), policy=POLICY)
    assert term.row("ana") is None and "Lab 3" not in term.read("gradebook.csv")
