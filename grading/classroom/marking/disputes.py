"""What two people decided differently in two copies of a course. A person picks which stands."""

from collections import defaultdict

from grading.classroom.decisions import Decision, Item, LineComment, Mark, Ruling, Subject, Worth
from grading.classroom.facts import digest
from grading.classroom.grade.question import Question
from grading.classroom.grade.row import out_of
from grading.classroom.marking.desk import Conflict, Desk, Page, Refusal
from grading.display.wording import counted, number


def open_disputes(desk: Desk) -> dict[str, list[Subject]]:
    """Answers that each side marked together are one dispute. Reviews differ on their own page."""
    found = defaultdict(list)
    for where, rivals in sorted(desk.office.decisions.disputes.items()):
        if where.kind == "Mark":
            sides = [(rival.step, rival.value and rival.value.gist) for rival in rivals]
            found[digest(where[:3], where.about.rpartition(" ")[2], sides)].append(where)
        elif where.kind != "Review":
            found[digest(where)].append(where)
    return found


def show(desk: Desk) -> Page:
    disputes = []
    for id, (where, *alike) in open_disputes(desk).items():
        questions = desk.course.questions(
            where.lesson if where.lesson in desk.course.lessons else ""
        )
        question = next((question for question in questions if question.id == where.part), None)
        rivals = desk.office.decisions.disputes[where]
        sides = [(rival.by, _in_words(desk, rival, question)) for rival in rivals]
        disputes.append(
            (id, *_topic(desk, where, question), len(alike), sides, desk.version(where))
        )
    return Page("disputes.html", {"disputes": disputes})


def resolve(desk: Desk) -> str:
    if not (subjects := open_disputes(desk).get(desk.text("dispute"))):
        raise Conflict("Somebody has settled that already.")
    desk.expect_unchanged(subjects[0])
    rivals, side = desk.office.decisions.disputes, desk.whole("side")
    if side >= len(rivals[subjects[0]]):
        raise Refusal("Pick one of the sides.")
    desk.save({where: rivals[where][side].value for where in subjects}, "disputes")
    return "disputes"


def _topic(desk: Desk, where: Subject, question: Question | None) -> tuple[str, str, str]:
    """A heading, the question, and the student's answer."""
    title, text = desk.course.title(where.lesson), question.text if question else ""
    for student, choice in desk.course.choices.get(where.lesson, ()):
        result, senders = choice.attempt.result, {attempt.sender.key for attempt in choice.attempts}
        if question and result and question.key(choice) == where.about:
            return f"{title}: {desk.name(student)}", text, result.answers.get(question.id, "")
        if where.kind == "LineComment" and any(map(where.part.startswith, senders)):
            return f"{title}: {desk.name(student)}", f"The comment on {where.about}", ""
    if student_of := desk.course.students.by_key.get(where.about):
        label = next(sender.label for sender in student_of.senders if sender.key == where.about)
        return f"Who is “{label}”?", "", ""
    return title, text, ""


def _in_words(desk: Desk, decision: Decision, question: Question | None) -> str:
    match decision.value:
        case Mark() as mark if question:
            texts = [question.items[id].text for id in mark.items if id in question.items]
            score = (
                out_of(question.points(mark), question.worth) if question.is_scored(mark) else ""
            )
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
