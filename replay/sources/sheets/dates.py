"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

DateOrder = Literal["day-first", "month-first"]

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH = "(?P<month>{})\\.?".format("|".join([*_MONTHS, "sept", *(month[:3] for month in _MONTHS)]))
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_FORMS = [
    re.compile(rf"(?<![^\W_]){form}(?!\d)", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:[T ]\d\d:\d\d(?::\d\d)?)?",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)(?P<either_order>[-/])(?P<month>\d\d?)(?P=either_order)(?P<year>\d{4}|\d\d)",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -](?P<year>\d{{4}}|(?<=-)\d\d)",
        rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})",
    )
]


class Dated(NamedTuple):
    """A date in a text. `3/4/2026` has two readings."""

    written: str
    readings: tuple[date, ...]

    @property
    def day(self) -> date | None:
        """The date, unless it is in doubt."""
        return self.readings[0] if len(self.readings) == 1 else None

    def day_in(self, order: DateOrder | None) -> date | None:
        """The date, where `order` settles a doubt."""
        if self.day or not order:
            return self.day
        first = int(re.split("[-/]", self.written)[0])
        return next(
            each for each in self.readings if first == (each.day if order == "day-first" else each.month)
        )


def date_in(text: str) -> Dated | None:
    for form in _FORMS if re.search(r"\d\D+\d\d", text) else ():
        if (found := form.search(text)) and (readings := _readings(found.groupdict())):
            return Dated(found[0], readings)
    return None


def _readings(parts: dict[str, str]) -> tuple[date, ...]:
    year, day, name = int(parts["year"]), int(parts["day"]), parts["month"].casefold()
    month = int(name) if name.isdigit() else next(n for n, m in enumerate(_MONTHS, 1) if m.startswith(name))
    if year < 100:
        year += 2000 if year < 70 else 1900
    readings = set()
    for month_and_day in [(month, day), *([(day, month)] if "either_order" in parts else [])]:
        with suppress(ValueError):
            readings.add(date(year, *month_and_day))
    return tuple(sorted(readings))
