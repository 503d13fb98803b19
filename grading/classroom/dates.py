"""Dates as people type them, and as an LMS writes them in English."""

import re
from datetime import datetime

_EXAMPLE = 'Write it like "2026-03-04 23:59".'


def read_date(text: str) -> datetime:
    """A date with no time means the end of that day. Raises ValueError rather than guess."""
    text = text.strip()
    if not re.search(r"(?<!\d)(19[7-9]|[2-8]\d\d)\d(?!\d)", text) or len(text) > 100:
        raise ValueError(f"{text[:100]!r} has no year of four digits. {_EXAMPLE}")
    if re.fullmatch(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d[\d:.]*(Z|[+-][\d:]+)?)?", text):
        try:
            return datetime.fromisoformat(text if len(text) > 10 else f"{text} 23:59:59")
        except ValueError as error:
            raise ValueError(f"{text!r} is not a real date and time: {error}.") from None
    # Two readings with different defaults agree only if the text leaves nothing open.
    one = _reading(text, datetime(2000, 1, 1), day_first=False)
    other = _reading(text, datetime(2004, 3, 3, 23), day_first=not text[:4].isdigit())
    if one.date() != other.date():
        raise ValueError(f"{text!r} could mean more than one day. {_EXAMPLE}")
    return one if one == other else one.replace(hour=23, minute=59, second=59)


def _reading(text: str, default: datetime, day_first: bool) -> datetime:
    from dateutil import parser

    def no_zone(name: str | None, offset: int | None) -> None:
        if name or offset:
            raise ValueError

    try:
        return parser.parse(text, default=default, dayfirst=day_first, tzinfos=no_zone)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is not a real date and time. {_EXAMPLE}") from None
