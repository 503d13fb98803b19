"""What lateness costs an attempt. A penalty needs evidence, and a doubt goes to a person."""

import math
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from grading.classroom.facts import Attempt, Person
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.policy.read import Extension, Policy, latest_reading
from grading.display.wording import counted

_DAY = timedelta(days=1)
_MISPLACED = "This came late, in another assignment's download. It may also have come in time."


class Lateness(NamedTuple):
    percent: float = 0  # of the lesson's maximum
    why: str = ""  # for the student
    doubt: str = ""  # for staff


ON_TIME = Lateness()


def deadline(policy: Policy, lesson: str, extension: Extension | None) -> datetime | None:
    due = policy.of(lesson).due
    if due and extension:
        return extension.due or latest_reading(due + timedelta(extension.days or 0), due.tzinfo)
    return due


def lateness_of(
    attempt: Attempt,
    policy: Policy,
    extension: Extension | None,
    is_stray: bool,
    listed: Person | None,
) -> Lateness:
    """A stray came in another assignment's download. `listed` is its row in a worksheet."""
    late, due = policy.late, deadline(policy, attempt.lesson, extension)
    has_penalty = late.marked_late_percent or (due and late.percent_per_day)
    if due and attempt.submitted_at:
        handed_in = _earliest_reading(attempt, policy.lms_zone)
        if not (days := _days_late(handed_in, due, late.grace_minutes)):
            return ON_TIME
        if has_penalty and listed and listed.extended and not extension:
            return Lateness(doubt="The LMS shows an extension that the policy lacks.")
        if late.percent_per_day or not (has_penalty and (attempt.late or is_stray)):
            why = f"{counted(days, 'day')} late (due {due:%Y-%m-%d %H:%M %Z}, "
            why += f"handed in {handed_in.astimezone(due.tzinfo):%Y-%m-%d %H:%M %Z})"
            percent = min(days * late.percent_per_day, late.max_percent)
            return Lateness(percent, why, _MISPLACED if is_stray and percent else "")
    if not has_penalty or not (attempt.late or is_stray):
        return ON_TIME
    if is_stray:
        return Lateness(doubt="This came in another assignment's download, so it may be late.")
    if listed and not attempt.submitted_at:
        return Lateness(doubt="The worksheet says that this is late, but its time cannot be read.")
    if extension:
        return Lateness(doubt="This is marked late, and the student has an extension.")
    if late.marked_late_percent is None:
        return Lateness(doubt="This is marked late, but has no time.")
    return Lateness(late.marked_late_percent, "Marked late")


def _earliest_reading(attempt: Attempt, lms_zone: tzinfo | None) -> datetime:
    """The earliest moment, in UTC, that the attempt's time can mean."""
    clock = datetime.fromisoformat(attempt.submitted_at)
    if clock.tzinfo:
        return clock.astimezone(UTC)
    zones = [lms_zone, UTC] if LMS_BY_ID[attempt.sender.lms].clock_may_be_utc else [lms_zone]
    readings = (clock.replace(tzinfo=zone, fold=fold) for zone in zones for fold in (0, 1))
    return min(reading.astimezone(UTC) for reading in readings)


def _days_late(handed_in: datetime, due: datetime, grace_minutes: float) -> int:
    """Days begun since `due`. One lasts 24 hours, or 25 when the clocks go back in it."""
    handed_in = handed_in.replace(second=0, microsecond=0) - timedelta(minutes=grace_minutes)
    # Two times in one zone subtract as the clock shows them; in different zones, as time passes.
    elapsed = handed_in - due.astimezone(UTC)
    if elapsed <= timedelta():
        return 0
    on_the_clock = handed_in.astimezone(due.tzinfo) - due
    return max(1, math.ceil(min(elapsed, on_the_clock) / _DAY))
