"""The first page, the names that await a ruling, and work that is alike."""

from collections import Counter

from grading.classroom.course.attempts import exercises_of
from grading.classroom.course.by_hand import DESIGN_QUESTION
from grading.classroom.course.lesson_part import LessonPart
from grading.classroom.course.marks import Who, Worth, place, read_marks, state_of
from grading.classroom.course.people import People
from grading.classroom.marking import answers, reviews
from grading.classroom.marking.desk import Desk, Page, Refusal
from grading.classroom.similar import Pair
from grading.results import DESIGN, ExerciseResult


def show(desk: Desk) -> Page:
    waiting = Counter(work.lesson for work in reviews.queue(desk))
    lessons = []
    for name, count in desk.store.rows("SELECT lesson, count(*) FROM reviews GROUP BY lesson"):
        facts, worth = desk.lesson(name), read_marks(desk.store, Worth, name)
        questions = [
            (id, text, *answers.progress(desk, name, id), worth.get((id, 0)))
            for id, text in (facts.questions | {DESIGN: DESIGN_QUESTION}).items()
        ]
        lessons.append(
            (name, facts.title, count, waiting[name], questions, len(_pairs(desk, name)))
        )
    people = _people(desk)
    names = {"unsure": len(people.doubts), "has_rulings": bool(people.rulings)}
    return Page("overview.html", {"lessons": lessons, "waiting": waiting.total(), **names})


def show_names(desk: Desk) -> Page:
    people = _people(desk)

    def in_full(student: int) -> str:
        parts = (each.in_full.split(" · ") for each in people.names_of[student][-3:])
        return " · ".join(dict.fromkeys(part for each in parts for part in each))

    questions = [
        {
            "id": id,
            "name": people.names[id].in_full,
            "files": _files_of(desk, id),
            "choices": [(each, in_full(each)) for each in students],
            "ruling": people.rulings.get(id),
            "is": people.labels[people.of(id)],
            "seen": state_of(desk.store, place(Who, subject=id))[1],
        }
        for id, students in people.questions.items()
    ]
    questions.sort(key=lambda each: bool(each["ruling"]))
    return Page("names.html", {"questions": questions})


def rule_on_name(desk: Desk) -> str:
    id, people = desk.whole("name"), _people(desk)
    other = None if desk.text("other") == "reopen" else desk.whole("other")
    if id not in people.questions or other not in (None, 0, *people.questions[id]):
        raise Refusal("That question is no longer open. Reload the page.")
    desk.expect_unchanged(at := place(Who, subject=id))
    desk.save({at: None if other is None else Who(other)}, "names")
    return "names"


def show_similar(desk: Desk) -> Page:
    lesson, index = desk.text("lesson"), desk.whole("pair")
    pairs, part = _pairs(desk, lesson), desk.store.last_made(f"lesson {lesson}", LessonPart)
    if index >= len(pairs) or not part:
        raise Refusal("There is no such pair.")
    pair, grades = pairs[index], [(row.attempt, row.grade()) for row in part.rows]
    by_student = {grade.student: (attempt, grade) for attempt, grade in grades}

    def side(student: str) -> dict[str, object]:
        if student == pair.other and pair.other_code:
            code = {id: ExerciseResult(id, id, [], text) for id, text in pair.other_code.items()}
            return {"name": student, "code": code, "written": {}}
        attempt, grade = by_student.get(student, (0, None))
        return {
            "name": desk.name(grade.name or student, attempt) if grade else student,
            "code": {each.id: each for each in exercises_of(desk.store, attempt)},
            "written": {each.id: each for each in grade.written} if grade else {},
        }

    values = {"lesson": lesson, "title": desk.lesson(lesson).title, "index": index, "pair": pair}
    values |= {"count": len(pairs), "sides": [side(pair.student), side(pair.other)]}
    return Page("similar.html", values)


def _pairs(desk: Desk, lesson: str) -> list[Pair]:
    return desk.store.last_made(f"similar {lesson}", list[Pair]) or []


def _people(desk: Desk) -> People:
    rosters = desk.given.rosters
    return People(desk.store, rosters[-1].names if rosters else ())


def _files_of(desk: Desk, name: int) -> list[str]:
    sql = "SELECT json_extract(record, '$.grade.file') FROM attempts WHERE name = ? LIMIT 3"
    return [file for (file,) in desk.store.rows(sql, name)]
