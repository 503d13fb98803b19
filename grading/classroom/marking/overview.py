"""The first page, and work that is alike."""

from grading.classroom.marking import reviews
from grading.classroom.marking.answers import pile_of
from grading.classroom.marking.desk import Desk, Page, Refusal
from grading.classroom.marking.disputes import open_disputes
from grading.classroom.marking.shares import is_for, shares_of
from grading.classroom.publish.files import similar_in
from grading.results import ExerciseResult


def show(desk: Desk) -> Page:
    course = desk.course
    lessons = [
        {
            "id": lesson,
            "count": sum(bool(row.choice) for row in rows),
            "reviews": reviews.open_by_share(desk, rows),
            "questions": [
                (question, pile_of(desk, question)) for question in course.questions(lesson)
            ],
            "pairs": len(similar_in(desk.office.store, lesson)),
            "is_split": bool(shares_of(desk, lesson)),
        }
        for lesson, rows in course.rows.items()
    ]
    to_mark = [
        (question, count)
        for lesson in course.rows
        for question in course.questions(lesson)
        if question.worth
        for share, count in pile_of(desk, question).left(question).items()
        if count and is_for(desk.marker, share)
    ]
    students = course.students
    values = {
        "lessons": lessons,
        "to_mark": to_mark,
        "waiting": len(reviews.queue(desk)),
        "held": reviews.open_by_share(desk, course.all_rows()).total(),
        "has_groups": any(len(rows) > 1 for rows in reviews.by_cause(desk).values()),
        "unsure": sum(bool(student.could_be) for student in students.all),
        "has_names": course.rulings
        or (students.has_roster and not all(student.people for student in students.all)),
        "disputes": len(open_disputes(desk)),
    }
    return Page("overview.html", values)


def show_similar(desk: Desk) -> Page:
    lesson, index, store = desk.lesson(), desk.whole("pair"), desk.office.store
    pairs = similar_in(store, lesson)
    if index >= len(pairs):
        raise Refusal("There is no such pair.")
    pair = pairs[index]
    work = {
        student.label: (student, choice.attempt) for student, choice in desk.course.choices[lesson]
    }

    def side(label: str) -> dict[str, object]:
        if (label == pair.other and pair.other_code) or label not in work:
            code = {id: ExerciseResult(id, id, [], text) for id, text in pair.other_code.items()}
            return {"name": label, "code": code, "written": {}}
        student, attempt = work[label]
        return {
            "name": desk.name(student),
            "code": {exercise.id: exercise for exercise in store.exercises(attempt.job)},
            "written": attempt.result.answers if attempt.result else {},
        }

    values = {"lesson": lesson, "title": desk.course.title(lesson), "index": index, "pair": pair}
    values |= {"count": len(pairs), "sides": [side(pair.student), side(pair.other)]}
    return Page("similar.html", values)
