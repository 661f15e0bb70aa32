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
_ANY_MONTH = _MONTH.replace("?P<month>", "?:")
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b\.?"
_WITHOUT_A_YEAR = re.compile(
    rf"(?:{_WEEKDAY},? )?"
    rf"(?:\d\d?(?:st|nd|rd|th)?[ -](?:of )?{_ANY_MONTH}|{_ANY_MONTH}[ -]\d+(?:st|nd|rd|th)?)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|febr)uary|march|july|(?:septem|octo|novem|decem)ber",
    re.IGNORECASE,
)


class Dated(NamedTuple):
    """A date in a text. `3/4/2026` has two readings."""

    written: str
    readings: tuple[date, ...]

    @property
    def day(self) -> date | None:
        """The date, unless it is in doubt."""
        return self.readings[0] if len(self.readings) == 1 else None

    @property
    def doubt(self) -> str | None:
        """What to say of a date with two readings."""
        if self.day:
            return None
        first, second = (day.isoformat() for day in self.readings)
        return f"the date {self.written} could be {first} or {second}, so it is kept as written"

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


def is_a_day(text: str) -> bool:
    """Whether a text holds a date, or is one without its year: `7 Oct`, `Friday`, `October`."""
    return bool(date_in(text) or _WITHOUT_A_YEAR.fullmatch(text))


def _readings(parts: dict[str, str]) -> tuple[date, ...]:
    year, day, name = int(parts["year"]), int(parts["day"]), parts["month"].casefold()
    month = int(name) if name.isdigit() else next(n for n, m in enumerate(_MONTHS, 1) if m.startswith(name))
    if year < 100:
        year += 2000 if year < 70 else 1900
    orders = [(month, day), (day, month)] if "either_order" in parts else [(month, day)]
    readings = set()
    for month_and_day in orders:
        with suppress(ValueError):
            readings.add(date(year, *month_and_day))
    return tuple(sorted(readings))
