"""Typed values from a TOML table, with errors that say where the mistake is."""

import re
from collections.abc import Collection
from datetime import date, datetime, time, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from grading.errors import InputError, unknown

_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:([ T])\d\d:\d\d.*)?")
_END_OF_DAY = time(23, 59, 59)


class Table:
    def __init__(self, values: object, where: str, keys: Collection[str] | None) -> None:
        self.where = where
        if not isinstance(values, dict):
            raise self.error(f"Expected a table of settings, not {values!r}.")
        self.values: dict[str, object] = values
        for key in values:
            if keys is not None and key not in keys:
                hint = ""
                if key in ("version", "time_zone", "lms_time_zone"):
                    hint = " It belongs at the top of the file, above every [heading]."
                raise self.error(unknown("setting", key, () if hint else keys) + hint)

    def error(self, message: str) -> InputError:
        return InputError(f"{self.where}: {message}")

    def table(self, key: str, keys: Collection[str] | None) -> "Table":
        return Table(self.values.get(key, {}), f"{self.where}, {key}", keys)

    def tables(self, key: str, keys: Collection[str]) -> list["Table"]:
        items = self.values.get(key, [])
        if not isinstance(items, list):
            raise self.error(f"Head each entry with [[{key}]], in double brackets.")
        return [Table(item, f"{self.where}, {key} #{n}", keys) for n, item in enumerate(items, 1)]

    def require(self, *keys: str) -> None:
        for key in keys:
            if not str(self.values.get(key, "")).strip():
                raise self.error(f"`{key}` is needed.")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if type(value) not in (str, int):  # a student's number needs no quotes
            raise self.error(f"`{key}` must be text in quotes, not {value!r}.")
        return str(value).strip()

    def number(self, key: str, most: float = 1_000_000) -> float | None:
        value = self.values.get(key)
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.error(f"`{key}` must be a number without quotes or units, not {value!r}.")
        if not 0 <= value <= most:
            raise self.error(f"`{key}` must be from 0 to {most:,}, not {value}.")
        return float(value)

    def zone(self, key: str) -> ZoneInfo | None:
        if key not in self.values:
            return None
        # "EST" is a zone too, but one whose clocks never change: rarely what is meant.
        zones = {name.lower(): name for name in available_timezones() if "/" in name}
        name = (zones | {"utc": "UTC"}).get(self.text(key).lower().replace(" ", "_"))
        if not name:
            cities = [each for each in sorted(zones.values()) if not each.startswith("Etc")]
            message = unknown("time zone", self.text(key), cities).partition(" Choose from")[0]
            raise self.error(f"{message} Name a place, as in 'America/New_York'.")
        return ZoneInfo(name)

    def moment(self, key: str, zone: ZoneInfo | None) -> datetime | None:
        """A date and time in `zone`, unless it has an offset. A date alone means its end."""
        value = self.values.get(key)
        if value is None:
            return None
        if isinstance(value, str) and (found := _DATE.fullmatch(value.strip())):
            try:
                value = (datetime if found[1] else date).fromisoformat(found[0])
            except ValueError as error:
                raise self.error(f"`{key}` is not a real date and time: {error}.") from None
        if not isinstance(value, date) or not 1970 < value.year < 9000:
            raise self.error(f'Write `{key}` like "2026-03-04 23:59", not {str(value)!r}.')
        if zone is None:
            raise self.error('A date needs a line such as time_zone = "Europe/Paris" at the top.')
        if not isinstance(value, datetime):
            value = datetime.combine(value, _END_OF_DAY)
        return value.astimezone(zone) if value.tzinfo else latest_reading(value, zone)


def latest_reading(clock: datetime, zone: tzinfo | None) -> datetime:
    """When clocks change, a time can mean two moments. A deadline takes the later."""
    return max((clock.replace(tzinfo=zone, fold=fold) for fold in (0, 1)), key=datetime.timestamp)
