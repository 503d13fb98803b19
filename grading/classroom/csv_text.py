"""Keeps people's text from being run by a spreadsheet."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(value: str) -> str:
    """`value` as a CSV cell that is shown, never calculated. Not for numbers: -1 is text."""
    if value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(_FORMULA_STARTS):
        return "'" + value
    return value
