"""What people write in a player's cell."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

_DASHES = str.maketrans("−–—‐‑‒―", "-------")
_WHOLE = re.compile(r"([-+]?) ?(\d{1,5})(?:[.,]0*)?")
_THOUSANDS = re.compile(r"([-+]?)([1-9])[., '](\d{3})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?e\+?0*[0-4]")
_TRIMMINGS = re.compile(r"^['=]+|(?:\s*(?:[*!✓✔★⭐👑🏆\ufe0f]|pts?\.?|points?|\(?out\)?|\(d(?:ealer)?\)))+$")
_SUM = re.compile(r"\d{1,3}(?: ?\+ ?\d{1,3})+")
_SCORE_AND_TOTAL = re.compile(r"([-+]?\d{1,4}|-) ?(?:[/|] ?(-?\d{1,5})|\((-?\d{1,5})\))")
_OUT = re.compile(r"-+|(?:went )?out!*|nil|zero|[oø✓✔★⭐👑🏆*]\ufe0f?")
_AWAY = re.compile(r"n/?a|absent|away|dnp|s[ai]ts? out|sitting out|skip(?:ped)?")
_GONE = re.compile(r"left|quit|gone|(?:went )?(?:home|to bed)|dnf")
_UNKNOWN = re.compile(r"\?+|nan|null|none|=.*[a-z].*")


class Value(NamedTuple):
    """`out` is a dash or another sign for no points, which in running totals is not the number 0."""

    kind: Literal["number", "out", "away", "gone", "blank", "text"]
    points: int | None = None
    total: int | None = None
    """The running total, in a cell such as `12 / 45`."""


@lru_cache(maxsize=4096)
def value_of(text: str) -> Value:
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    if not text or _UNKNOWN.fullmatch(text):
        return Value("blank")
    if _OUT.fullmatch(text.removeprefix("'")):
        return Value("out", 0)
    if (points := _number(_TRIMMINGS.sub("", text))) is not None:
        return Value("number", points)
    if both := _SCORE_AND_TOTAL.fullmatch(text):
        return Value("number", _number(both[1]) or 0, int(both[2] or both[3]))
    return Value("away" if _AWAY.fullmatch(text) else "gone" if _GONE.fullmatch(text) else "text")


def is_score(text: str) -> bool:
    return value_of(text).points is not None


def _number(text: str) -> int | None:
    if number := _THOUSANDS.fullmatch(text) or _WHOLE.fullmatch(text):
        return int("".join(number.groups()))
    if _EXPONENT.fullmatch(text) and (exact := Decimal(text)) == int(exact):
        return int(exact)
    return sum(map(int, text.split("+"))) if _SUM.fullmatch(text) else None
