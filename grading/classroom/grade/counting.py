"""A lesson counts once staff name it, or more than half of the class has handed it in."""

from collections.abc import Collection, Mapping, Sequence

from grading.classroom.roster.students import Class, Student


def counted_lessons(
    senders: Mapping[str, set[Student]], named: Collection[str], classes: Sequence[Class]
) -> list[str]:
    """`senders` has each lesson that is worth something. One version of the class is enough."""
    return [
        lesson
        for lesson, own in senders.items()
        if lesson in named or any(2 * _how_many(own, one) > len(one) for one in classes)
    ]


def _how_many(senders: set[Student], members: Class) -> int:
    """Work that came through an LMS is some member's, even before anyone says which namesake's."""
    unclaimed = [
        student
        for student in senders - members
        if not members.isdisjoint(student.could_be) and student.senders[0].lms
    ]
    candidates = {other for student in unclaimed for other in student.could_be} & members - senders
    return len(senders & members) + min(len(unclaimed), len(candidates))
