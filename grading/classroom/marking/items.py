"""Changes a question's rubric. A change holds for every answer that has the item."""

from grading.classroom.decisions import Item, Subject, Value, Worth
from grading.classroom.facts import digest
from grading.classroom.grade.question import Question
from grading.classroom.marking import rubrics
from grading.classroom.marking.answers import Marking
from grading.classroom.marking.desk import MOST_POINTS, Conflict, Desk, Refusal


def change_item(desk: Desk) -> str:
    """Add an item, change it or remove it."""
    marking, id = Marking(desk), desk.text("item")
    question, item = marking.question, None
    if id:
        desk.expect_unchanged(question.at(Item, id))
    if desk.text("action") != "remove":
        text, points = " ".join(desk.text("text").split()), desk.points("points", -MOST_POINTS)
        if not text:
            raise Refusal("An item needs some words, which the student will read.")
        last = max((other.place for other in question.items.values()), default=0)
        item = Item(text, points, question.items[id].place if id in question.items else last + 1)
        if not id and any(other.gist == item.gist for other in question.items.values()):
            return marking.here
        id = id or _id_for(item, question)
    desk.save({question.at(Item, id): item}, marking.here)
    return marking.here


def change_worth(desk: Desk) -> str:
    """Left empty, a question is out of its largest item."""
    marking = Marking(desk)
    desk.expect_unchanged(where := marking.question.at(Worth))
    worth = Worth(desk.points("points", 0)) if desk.text("points") else None
    desk.save({where: worth}, marking.here)
    return marking.here


def take_up(desk: Desk) -> str:
    marking, source = Marking(desk), desk.text("action")
    question = marking.question
    if source == "keep":
        rubrics.keep_for_later(question)
        return marking.here
    rubric = rubrics.offers(desk.office.solutions, question).get(source)
    if question.items or not rubric:
        raise Conflict("This question has a rubric already.")
    items = [Item(text, points, place) for place, (text, points) in enumerate(rubric.items, 1)]
    changes: dict[Subject, Value] = {
        question.at(Item, _id_for(item, question)): item for item in items
    }
    desk.save(changes | {question.at(Worth): Worth(rubric.worth)}, marking.here)
    return marking.here


def _id_for(item: Item, question: Question) -> str:
    """Two copies of a course give the same item the same id, so that they agree when merged."""
    id = digest(item.text, float(item.points))[:12]
    while id in question.items:  # one that began with these words has other words now
        id = digest(id)[:12]
    return id
