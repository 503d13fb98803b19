"""A group's work stays with those who were in it for that lesson."""

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, export
from tests.grading.classroom.pretend import ONE, THREE, TWO, notebook


def groups(term, name, reds):
    rows = (f"{who},{id},{'Red' if who in reds else 'Blue'}" for who, id in IDS.items())
    return "--roster", term.put(name, "\n".join(["name,canvas_user_id,group_name", *rows]))


def group_work(lesson, red, blue):
    return {
        "red_1_11_lab.ipynb": notebook(lesson, red),
        "blue_3_12_lab.ipynb": notebook(lesson, blue),
    }


@pytest.mark.parametrize("again", ["all", "all/1"])
def test_new_groups_hold_the_old_work_of_those_who_moved(term, again):
    roster = "--roster", term.put("export.csv", export())
    first = term.put("all/1", group_work(ONE, 20, 14))
    term.run(first, *roster, *groups(term, "1.csv", ["ana", "bo"]), policy=POLICY)
    term.put("all/3", group_work(THREE, 18, 16))
    term.run(term.root / again, *roster, *groups(term, "3.csv", ["ana", "di"]))
    assert term.column("Lab 1") == ["10", "10", "7", "7"]
    moved = ["20/20 review", "14/20 review"][:: 1 if again == "all" else -1]
    assert [term.row(name, ONE) for name in ("ana", "bo", "di")] == ["20/20 graded", *moved]
    if again == "all":
        assert term.column("Lab 3") == ["9", "8", "8", "9"]


def give(term, folder, work, reds=None):
    lists = groups(term, "groups.csv", reds) if reds else ()
    roster = "--roster", term.put("export.csv", export())
    term.run(term.put(folder, work), *roster, *lists, policy=POLICY)


def test_a_week_with_no_list_keeps_the_groups_of_the_week_before(term):
    give(term, "1", group_work(ONE, 20, 14), ["ana", "bo"])
    give(term, "2", group_work(TWO, 18, 16))
    give(term, "3", group_work(THREE, 20, 10), ["ana", "cy"])
    assert (term.column("Lab 2"), term.column("Lab 3")) == (list("9988"), ["10", "5", "10", "5"])
    assert "review" not in term.read("grades.csv")


def test_a_list_that_came_by_itself_holds_a_week_that_had_none(term):
    give(term, "1", group_work(ONE, 20, 14), ["ana", "bo"])
    give(term, "2", group_work(TWO, 18, 16))
    term.run("--roster", term.root / "export.csv", *groups(term, "new.csv", ["ana", "cy"]))
    assert [term.row(name, TWO)[-6:] for name in IDS] == ["graded", "review", "review", "graded"]
    assert term.row("bo", ONE) == "20/20 graded"


def test_work_that_a_group_hands_in_again_goes_to_its_members_of_that_lesson(term):
    give(term, "1", group_work(ONE, 20, 14), ["ana", "bo"])
    give(term, "again", {"blue_3_99_lab.ipynb": notebook(ONE, 18)}, ["ana", "cy"])
    rows = [term.row(name, ONE) for name in IDS]
    assert rows == ["20/20 graded", "20/20 review", "18/20 review", "18/20 graded"]
    assert term.column("Lab 1") == ["10", "10", "7", "9"]


def test_two_sections_may_each_have_a_group_of_one_name(term):
    for place, names in enumerate((["ana", "bo"], ["cy", "di"])):
        rows = ["Name,Group,Lab", *(f"{name},Red," for name in names)]
        work = {"Red.ipynb": notebook(earns=10 + place)}
        term.run(term.put(f"section {place}", work), roster="\n".join(rows))
    assert [term.row(name) for name in IDS] == ["10/20 graded"] * 2 + ["11/20 graded"] * 2


def test_moodles_folder_for_a_member_does_not_name_them_after_the_group(term):
    head = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed"
    work = {"Red-Ana Li_701_assignsubmission_file/lab.ipynb": notebook()}
    term.run(term.put("3", work), roster=f"{head}\nParticipant 701,Ana Li,Red,,10.00,Yes")
    assert term.row("Ana Li") == "20/20 graded"
