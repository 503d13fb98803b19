"""Shows whether markers mark alike: each one's mean, and all the answers that have one item."""

from collections import Counter, defaultdict
from statistics import fmean

from grading.classroom.marking.answers import Answer, pile_of
from grading.classroom.marking.desk import Desk, Page

_ZERO = "zero"


def show(desk: Desk) -> Page:
    question, item = desk.question(), desk.text("item")
    scores, uses, shown = defaultdict(list), Counter[str](), defaultdict(list)
    for answer in pile_of(desk, question).in_order:
        if found := question.mark_at(answer.key):
            mark, marker = found[0], found[1].by
            if question.is_scored(mark):
                scores[marker].append(question.points(mark))
            uses.update(given := [*mark.items, _ZERO] if mark.is_zero else mark.items)
            if item in given:
                score = question.points(mark) if question.is_scored(mark) else None
                shown[score, marker, answer.likeness].append(answer)

    def code_in(answer: Answer) -> str:
        exercises = desk.office.store.exercises(answer.choice.attempt.job)
        return "\n\n".join(exercise.code.strip() for exercise in exercises)

    texts = {id: item.text for id, item in question.items.items()}
    values = {
        "question": question,
        "means": [(name, len(own), fmean(own)) for name, own in sorted(scores.items())],
        "texts": texts | {_ZERO: "No item applies"},
        "uses": uses,
        "item": item,
        "shown": sorted(shown.items(), key=lambda pair: (pair[0][0] or 0, pair[0][1])),
        "code_in": code_in,
    }
    return Page("consistency.html", values)
