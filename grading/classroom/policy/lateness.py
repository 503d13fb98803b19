"""How late a submission is. Whatever is uncertain goes the student's way."""

import math
from datetime import UTC, datetime, timedelta, tzinfo

from grading.classroom.lms import LMS_BY_ID
from grading.results import Grade

_DAY = timedelta(days=1)


def latest_reading(clock: datetime, zone: tzinfo | None) -> datetime:
    """When clocks change, a time can mean two moments. A deadline takes the later."""
    return max((clock.replace(tzinfo=zone, fold=fold) for fold in (0, 1)), key=datetime.timestamp)


def handed_in_at(grade: Grade, lms_zone: tzinfo | None) -> datetime | None:
    """The earliest moment, in UTC, that the grade's time can mean."""
    if not grade.submitted_at:
        return None
    clock = datetime.fromisoformat(grade.submitted_at)
    if clock.tzinfo:
        return clock.astimezone(UTC)
    zones = [lms_zone, UTC] if LMS_BY_ID[grade.lms].clock_may_be_utc else [lms_zone]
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
