"""The stretch of days that a record book covers, from `--since` and `--until`."""

import calendar
import datetime
import re
from typing import NamedTuple

from notation.diagnostics import UpcardError
from notation.words import quoted
from replay.analysis.record_book.games import BookModel
from replay.sources.sheets.dates import Dated, DateOrder, date_in


class Season(BookModel):
    """Both ends belong to it. One that is `None` is open."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    @property
    def is_limited(self) -> bool:
        return bool(self.since or self.until)

    def holds(self, day: datetime.date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class _Days(NamedTuple):
    first: datetime.date
    last: datetime.date


def season_of(since: str | None, until: str | None, order: DateOrder | None, today: datetime.date) -> Season:
    """Each end is a day, a month or a year. Raises `UpcardError`.

    A month without its year is the one nearest to the other end, or else the latest that has begun.
    """
    first_month, last_month = _month_named(since), _month_named(until)
    first = None if since is None or first_month else _days("--since", since, order).first
    last = None if until is None or last_month else _days("--until", until, order).last
    if last_month:
        last = (_next_month(last_month, first) if first else _latest_month(last_month, today)).last
    if first_month:
        first = _latest_month(first_month, last or today).first
    if first and last and first > last:
        raise UpcardError(f"--since {first} is after --until {last}, so no game could count; swap them")
    return Season(since=first, until=last)


def _whole_date(text: str) -> Dated | None:
    dated = date_in(text)
    return dated if dated and dated.written == text else None


def _month_named(text: str | None) -> int | None:
    dated = _whole_date(f"1 {text.strip()} 2000") if text else None
    return dated.day.month if dated and dated.day else None


def _month(year: int, month: int) -> _Days:
    year = min(max(year, datetime.MINYEAR), datetime.MAXYEAR)
    _, length = calendar.monthrange(year, month)
    return _Days(datetime.date(year, month, 1), datetime.date(year, month, length))


def _latest_month(month: int, by: datetime.date) -> _Days:
    return _month(by.year - (month > by.month), month)


def _next_month(month: int, start: datetime.date) -> _Days:
    return _month(start.year + (month < start.month), month)


def _days(flag: str, written: str, order: DateOrder | None) -> _Days:
    text = " ".join(written.split())
    if re.fullmatch("[12][0-9]{3}", text):
        return _Days(datetime.date(int(text), 1, 1), datetime.date(int(text), 12, 31))
    if dated := _whole_date(text):
        if day := dated.day_in(order):
            return _Days(day, day)
        one, other = dated.readings
        raise UpcardError(
            f"{flag} {quoted(text)} could be {one} or {other}; "
            "write one of those, or add `--dates day-first` or `--dates month-first`"
        )
    if day := _first_of_the_month(text):
        return _month(day.year, day.month)
    raise UpcardError(
        f"{flag} {quoted(text)} is not a date; write a day with its year, a month or a year, "
        'such as 2026-03-14, "14 March 2026", "March 2026" or 2026'
    )


def _first_of_the_month(text: str) -> datetime.date | None:
    """`March 2026`, `2026-03`, `3/2026`"""
    numbers = re.fullmatch(r"(\d{4})[-/.](\d\d?)|(\d\d?)[-/.](\d{4})", text)
    day = f"{numbers[1] or numbers[4]}-{numbers[2] or numbers[3]}-01" if numbers else f"1 {text}"
    dated = _whole_date(day)
    return dated.day if dated else None
