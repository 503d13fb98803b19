"""Splits a lesson's marking among markers. The split is a decision, so every copy has the same."""

import zlib
from collections import Counter
from itertools import cycle

from grading.classroom.decisions import Shares, subject
from grading.classroom.marking.desk import Desk, Page, Refusal, address
from grading.classroom.roster.students import Student

WAYS = {"evenly": "evenly", "section": "by section", "question": "by question"}
_REVIEWS = "reviews"


def shares_of(desk: Desk, lesson: str) -> Shares | None:
    return desk.office.decisions.values(Shares, lesson).get("")


def marker_of(
    shares: Shares | None, student: Student, question: str = "", likeness: str = ""
) -> str:
    """Whose share an answer is in, or with no question, a review. Like answers stay together."""
    if not shares:
        return ""
    if shares.by == "section":
        key = student.section
    elif shares.by == "question":
        key = question or _REVIEWS
    else:
        key = f"{question} {likeness}" if question else student.label
    # What came after the split is dealt in a way that every copy agrees on.
    later = shares.markers[zlib.crc32(key.encode(errors="replace")) % len(shares.markers)]
    return shares.dealt.get(key, later)


def is_for(marker: str, owner: str) -> bool:
    return not owner or owner.casefold() == marker.casefold()


def show(desk: Desk) -> Page:
    lesson, course = desk.lesson(), desk.course
    earlier = (shares_of(desk, name) for name in (lesson, *reversed(course.lessons)))
    last = next(filter(None, earlier), None)
    values = {
        "lesson": lesson,
        "shares": shares_of(desk, lesson),
        "markers": ", ".join(last.markers if last else [desk.marker]),
        "ways": WAYS,
        "titles": {question.id: question.text for question in course.questions(lesson)},
        "seen": desk.version(subject(Shares, lesson)),
    }
    return Page("shares.html", values)


def split(desk: Desk) -> str:
    lesson, action = desk.lesson(), desk.text("action")
    desk.expect_unchanged(where := subject(Shares, lesson))
    shares = shares_of(desk, lesson)
    if action == "stop":
        shares = None
    elif action == "deal" and shares:
        dealt = {key: desk.text(f"part-{n}") for n, key in enumerate(shares.dealt)}
        if not set(dealt.values()) <= set(shares.markers):
            raise Refusal("Choose one of the markers for each part.")
        shares = Shares(shares.by, shares.markers, dealt)
    else:
        names = (
            " ".join(name.split()) for name in desk.text("markers").replace(";", ",").split(",")
        )
        markers = tuple({name.casefold(): name for name in names if name}.values())
        if not markers or desk.text("by") not in WAYS:
            raise Refusal("Name the markers, with commas between them, and choose how to split.")
        shares = Shares(desk.text("by"), markers, _dealt(desk, lesson, desk.text("by"), markers))
    desk.save({where: shares}, here := address("shares", lesson=lesson))
    return here


def _dealt(desk: Desk, lesson: str, by: str, markers: tuple[str, ...]) -> dict[str, str]:
    questions, work = desk.course.questions(lesson), desk.course.choices[lesson]
    if by == "question":
        return dict(zip([*(question.id for question in questions), _REVIEWS], cycle(markers)))
    if by == "section":
        sizes = Counter(student.section for student, _ in work)
        if not any(sizes):
            raise Refusal("The roster has no sections. Give --roster one with a Section column.")
        dealt, load = {}, Counter(dict.fromkeys(markers, 0))
        for section, size in sizes.most_common():
            dealt[section] = min(markers, key=load.__getitem__)
            load[dealt[section]] += size
        return dict(sorted(dealt.items()))
    keys = [row.student.label for row in desk.course.rows.get(lesson, ()) if row.causes]
    for question in questions:
        unmarked = (choice for _, choice in work if not question.is_done(question.key(choice)))
        alike = {question.likeness(choice.attempt) for choice in unmarked}
        keys += sorted(f"{question.id} {likeness}" for likeness in alike if likeness)
    return dict(zip(keys, cycle(markers)))
