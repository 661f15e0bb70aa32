"""What people write in a player's cell."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

MOST_BUYS = 6
"""A higher number is something else, unless it is headed as buys."""

_DASHES = str.maketrans("−–—‐‑‒―", "-------")
_WHOLE = re.compile(r"([-+]?) ?(\d{1,5})(?:[.,]0*)?")
_THOUSANDS = re.compile(r"([-+]?)([1-9])[., '](\d{3})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?e\+?0*[0-4]")
_PICTURE = "[*!✓✔✅★☆⭐\ufe0f\U0001f300-\U0001faff]"
_TRIMMINGS = re.compile(
    rf"^(?:['=]|{_PICTURE} ?)+|(?:\s*(?:{_PICTURE}|pts?\.?|points?|\(?(?:went )?out\)?|\(d(?:ealer)?\)))+$"
)
_SUM = re.compile(r"\d{1,3}(?: ?\+ ?\d{1,3})+")
_NOTHING = r"-+|x|out"
_SCORE_AND_TOTAL = re.compile(
    rf"([-+]?\d{{1,4}}|{_NOTHING}) ?(?:(?:[/|→>]|->) ?(-?\d{{1,5}})|[(\[](-?\d{{1,5}})[)\]])"
)
_TOTAL_AND_SCORE = re.compile(r"(-?\d{1,5}) ?\(\+(\d{1,4})\)")
_BUYS = re.compile(r"[ ,/]*\(?(?:(\d) ?(?:buys?|b)|(?:buys?|bought|b)[: ]*(\d))\)?$")
_OUT = re.compile(
    rf"(?:-+(?:[0o]-+)?|[·•]|\(?(?:went )?out\)?|nil|zero|[oø]|w|won|win|{_PICTURE})(?: ?{_PICTURE})*"
)
_CROSS = re.compile(r"[x×✗✘❌/\\]\ufe0f?")
_AWAY = re.compile(
    r"n/?a|abs(?:ent)?|away|dnp|s[ai]ts? out|sitting out|skip(?:ped)?|sick|ill|did(?:n't| not) play"
    r"|late|not (?:yet|(?:come|here|there|in|playing|arrived)(?: yet)?)"
)
_GONE = re.compile(r"left|quit|gone|(?:went )?(?:home|to bed)|bed|dnf")
_UNKNOWN = re.compile(r"\?+|nan|null|none|=.*[a-z].*")
_TALLY = re.compile(r"(?:[|/ilx✓✔*•●] ?){1,9}")


class Value(NamedTuple):
    """`out` is a dash or another sign for no points, which in running totals is not the number 0.

    What a `blank` or a `cross` means, only the rest of the sheet can tell.
    """

    kind: Literal["number", "out", "cross", "away", "gone", "blank", "unknown", "text"]
    points: int | None = None
    total: int | None = None
    """The running total, in a cell such as `12 / 45`."""
    buys: int | None = None
    """In a cell such as `25 (2 buys)`."""


@lru_cache(maxsize=4096)
def value_of(text: str) -> Value:
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    if not text or _UNKNOWN.fullmatch(text):
        return Value("unknown" if text else "blank")
    if _OUT.fullmatch(text.removeprefix("'")):
        return Value("out", 0)
    if _CROSS.fullmatch(text):
        return Value("cross", 0)
    if (points := _number(_TRIMMINGS.sub("", text))) is not None:
        return Value("number", points)
    if both := _TOTAL_AND_SCORE.fullmatch(text):
        return Value("number", int(both[2]), int(both[1]))
    if both := _SCORE_AND_TOTAL.fullmatch(_TRIMMINGS.sub("", text)):
        return Value("number", _number(both[1]) or 0, int(both[2] or both[3]))
    if (buys := _BUYS.search(text)) and (score := value_of(text[: buys.start()])).points is not None:
        return score._replace(buys=int(buys[1] or buys[2]))
    return Value("away" if _AWAY.fullmatch(text) else "gone" if _GONE.fullmatch(text) else "text")


def count_in(text: str) -> int | None:
    """A number of buys: `2`, `||`, `✓✓`, or a dash for none."""
    if _TALLY.fullmatch(text := text.casefold().replace("\ufe0f", "")):
        return len(text.replace(" ", ""))
    points = value_of(text).points
    return points if points is None or points >= 0 else None


def is_ticked(text: str) -> bool:
    """Whether a cell under a heading such as `Went out` says yes."""
    return text.casefold() not in ("", "0", "-", "–", "n", "no", "false")


def is_score(text: str) -> bool:
    return value_of(text).points is not None


def _number(text: str) -> int | None:
    if number := _THOUSANDS.fullmatch(text) or _WHOLE.fullmatch(text):
        return int("".join(number.groups()))
    if _EXPONENT.fullmatch(text) and (exact := Decimal(text)) == int(exact):
        return int(exact)
    return sum(map(int, text.split("+"))) if _SUM.fullmatch(text) else None
