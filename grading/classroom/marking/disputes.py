"""What two people decided differently in two copies of a course. A person picks which stands."""

from grading.classroom.decisions import Decision, Item, LineComment, Mark, Ruling, Subject, Worth
from grading.classroom.facts import digest
from grading.classroom.grade.question import Question
from grading.classroom.marking.desk import Conflict, Desk, Page
from grading.display.wording import counted, number


def open_disputes(desk: Desk) -> dict[Subject, list[Decision]]:
    """Two reviews are compared on that row's own page."""
    disputes = desk.office.decisions.disputes.items()
    return {where: rivals for where, rivals in sorted(disputes) if where.kind != "Review"}


def show(desk: Desk) -> Page:
    disputes = []
    for where, rivals in open_disputes(desk).items():
        questions = (
            desk.course.questions(where.lesson) if where.lesson in desk.course.lessons else []
        )
        question = next((it for it in questions if it.id == where.part), None)
        sides = [(rival, _in_words(desk, rival, question)) for rival in rivals]
        disputes.append((digest(where), *_topic(desk, where, question), sides, desk.version(where)))
    return Page("disputes.html", {"disputes": disputes})


def resolve(desk: Desk) -> str:
    for where, rivals in open_disputes(desk).items():
        for rival in (rival for rival in rivals if rival.id == desk.text("decision")):
            desk.expect_unchanged(where)
            desk.save({where: rival.value}, "disputes")
            return "disputes"
    raise Conflict("Somebody has settled that already.")


def _topic(desk: Desk, where: Subject, question: Question | None) -> tuple[str, str, str]:
    """A heading, the question, and the student's answer."""
    title, text = desk.course.title(where.lesson), question.text if question else ""
    for student, choice in desk.course.choices.get(where.lesson, ()):
        result, senders = choice.attempt.result, {it.sender.key for it in choice.attempts}
        if question and result and question.key(choice) == where.about:
            return f"{title}: {desk.name(student)}", text, result.answers.get(question.id, "")
        if where.kind == "LineComment" and any(map(where.part.startswith, senders)):
            return f"{title}: {desk.name(student)}", f"The comment on {where.about}", ""
    if student_of := desk.course.students.by_key.get(where.about):
        label = next(it.label for it in student_of.senders if it.key == where.about)
        return f"Who is “{label}”?", "", ""
    return title, text, ""


def _in_words(desk: Desk, decision: Decision, question: Question | None) -> str:
    match decision.value:
        case Mark() as mark if question:
            texts = [question.items[id].text for id in mark.items if id in question.items]
            score = f"{number(question.points(mark))} of {number(question.worth)}"
            return " · ".join(filter(None, [score, *texts, mark.comment]))
        case Item(text=text, points=points):
            return f"{text} ({counted(points, 'mark')})"
        case Worth(points=points):
            return f"Out of {number(points)}"
        case LineComment(text=text):
            return text
        case Ruling(student=key):
            student = desk.course.students.by_key.get(key)
            return " · ".join(student.clues[:4]) if student else "Somebody else"
    return "Taken away"
