"""How late a submission is. Whatever is uncertain goes the student's way."""

import math
from datetime import UTC, datetime, timedelta, tzinfo

from grading.classroom.policy.read import Extension
from grading.classroom.policy.table import latest_reading
from grading.results import Grade

_DAY = timedelta(days=1)


def extended(due: datetime, extension: Extension) -> datetime:
    return extension.due or latest_reading(due + timedelta(days=extension.days), due.tzinfo)


def handed_in_at(grade: Grade, lms_zone: tzinfo | None) -> datetime | None:
    """The earliest moment, in UTC, that the grade's time can mean."""
    if not grade.submitted_at:
        return None
    clock = datetime.fromisoformat(grade.submitted_at)
    if clock.tzinfo:
        return clock.astimezone(UTC)
    # nbgrader keeps UTC, but a timestamp.txt without a zone may have been written by hand.
    zones = [lms_zone, UTC] if grade.lms == "nbgrader" else [lms_zone]
    readings = (clock.replace(tzinfo=zone, fold=fold) for zone in zones for fold in (0, 1))
    return min(reading.astimezone(UTC) for reading in readings)


def days_late(handed_in: datetime, due: datetime, grace_minutes: float) -> int:
    """Days begun since `due`. One lasts 24 hours, or 25 when the clocks go back in it."""
    handed_in = handed_in.replace(second=0, microsecond=0) - timedelta(minutes=grace_minutes)
    # Two times in one zone subtract as the clock shows them; in different zones, as time passes.
    elapsed = handed_in - due.astimezone(UTC)
    if elapsed <= timedelta():
        return 0
    on_the_clock = handed_in.astimezone(due.tzinfo) - due
    return max(1, math.ceil(min(elapsed, on_the_clock) / _DAY))
