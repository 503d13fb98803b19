"""The senders who await a ruling on who they are."""

from collections import defaultdict

from grading.classroom.decisions import Ruling, subject
from grading.classroom.marking.desk import Desk, Page, Refusal

_MOST_CHOICES = 6


def show(desk: Desk) -> Page:
    course, questions = desk.course, []
    files = defaultdict(list)
    for attempt in course.assignments.attempts:
        files[attempt.sender.key].append(attempt)
    for student in course.students.all:
        for sender in student.senders:
            ruling = desk.office.decisions.at(where := subject(Ruling, about=sender.key))
            is_stranger = course.students.has_roster and not student.people
            if ruling or student.could_be or is_stranger or course.students.concerns[sender.key]:
                question = {
                    "sender": sender,
                    "student": student,
                    "files": files[sender.key][:3],
                    "concern": course.students.concerns[sender.key],
                    "choices": student.could_be if len(student.could_be) <= _MOST_CHOICES else [],
                    "ruling": ruling,
                    "seen": desk.version(where),
                }
                questions.append((bool(ruling), not student.could_be, question))
    everyone = [student for student in course.students.all if student.is_enrolled]
    in_order = [question for *_, question in sorted(questions, key=lambda entry: entry[:2])]
    return Page("names.html", {"questions": in_order, "everyone": everyone})


def rule(desk: Desk) -> str:
    students, key, answer = desk.course.students, desk.text("sender"), desk.text("student")
    if answer == "named":
        found = students.named(desk.text("name"))
        if len(found) != 1:
            raise Refusal(f"“{desk.text('name')}” is not one student. Pick one from the list.")
        answer = found[0].id
    if key not in students.concerns or answer not in ("reopen", "", *students.by_key):
        raise Refusal("That question is no longer open. Reload the page.")
    desk.expect_unchanged(where := subject(Ruling, about=key))
    desk.save({where: None if answer == "reopen" else Ruling(answer)}, "names")
    return "names"
