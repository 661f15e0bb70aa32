"""Finding the declared names in a line, so that the grammar never has to know them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from notation.diagnostics import ReadCode, UnreadableError
from notation.memo import memo
from notation.words import quoted

PLACEHOLDER = "\ue000"
LONGEST_NAME = 100
MOST_PLAYERS = 100
HEADER_WORDS = ("game", "players", "rule", "cut")
ROUND_WORDS = (
    "round", "dealer", "upcard", "reshuffle", "stalemate", "misdeal", "scores", "totals", "winner", "note",
)  # fmt: skip

_PLAIN = str.maketrans("’‘ʼ\u00a0\u202f\u200b\ufeff\x1a" + PLACEHOLDER, "'''     \ufffd")
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_GAP = re.compile(r"[\s,;]*")
_AND = re.compile(r"(?:and\b|&)\s*", re.IGNORECASE)
_ON = re.compile(r"\bon\s+", re.IGNORECASE)
_LIST = re.compile(
    r"(?:(?P<only_names>dealer|winners?)|scores|totals|buys(?=\s*:)|cut)\b\s*:?", re.IGNORECASE
)
_VALUE = re.compile(r"\s*[:=]?\s*[^\s,;]*(?:\s+(?:of\s+\w+|joker\b))?", re.IGNORECASE)
_SPOKEN_LIST = re.compile(
    r"(?:(?P<only_names>(?:dealer(?:\s+(?:is|was))?|dealt\s+by|winners?))"
    r"|scores?|points|(?:running\s+)?totals?|buys(?=\s*:))\b\s*(?::|(?:are|were|[-–—])\s)?",
    re.IGNORECASE,
)
_SPOKEN_VALUE = re.compile(
    r"\s*(?:[:=]|scored?s?\b)?\s*[^\s,;]*(?:\s*(?:[+=]|plus)\s*[0-9]+)*(?:\s+(?:points?|pts?)\b)?",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?<![^\s,;(])[^\s,;(]")
_BEFORE_A_NAME = re.compile(r"\b(?:on|onto|to|from|off|that|g[ia]ves?|hands|handed)\s+", re.IGNORECASE)
_OWNS = re.compile(r"'s?\s", re.IGNORECASE)
_OF = re.compile(r"\s+of\s", re.IGNORECASE)


def plain(text: str) -> str:
    """The text with curly apostrophes and unusual spaces made plain, and no column moved."""
    return text.translate(_PLAIN) if _NOT_PLAIN.search(text) else text


@memo(256)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain(name)).casefold())
    return " ".join(name.lower().split())


def check_names(names: Iterable[str]) -> None:
    """Raises `UnreadableError` unless these players can share a table and be written in a log."""
    seen: set[str] = set()
    for name in names:
        key = fold(name)
        if len(name) > LONGEST_NAME or len(seen) == MOST_PLAYERS:
            limits = f"a game has at most {MOST_PLAYERS} players, with names of {LONGEST_NAME} characters"
            raise UnreadableError(ReadCode.TOO_LARGE, limits)
        if not key or re.search(r"[,;:#\[\]()\n\r]", name):
            message = f"{quoted(name)} cannot be a name"
            raise UnreadableError(ReadCode.SYNTAX, message, help="a name is any text without , ; : # [ ] ( )")
        if key in HEADER_WORDS or key in ROUND_WORDS:
            message = f"{quoted(name)} cannot be a name, because lines of a log start with that word"
            raise UnreadableError(ReadCode.SYNTAX, message, help=f"add an initial: `{name} A`")
        if key in seen:
            message, help = f"two players are called {name}", f"tell them apart: `{name} A`, `{name} B`"
            raise UnreadableError(ReadCode.DUPLICATE_PLAYER, message, help=help)
        seen.add(key)


def _ends_word(text: str, end: int) -> bool:
    return end == len(text) or not (text[end].isalnum() or unicodedata.category(text[end])[0] == "M")


class NameMatch(NamedTuple):
    """A name as it was declared, and where its spelling in a line ends."""

    name: str
    end: int


class Names:
    """The players of one game."""

    def __init__(self, players: Iterable[str] = ()) -> None:
        self.players = tuple(players)
        keys = {fold(name): name for name in self.players}
        # The full stop of `Sam Jr.` cannot be told from the one that may end a line.
        with_other_stop = {key[:-1] if key[-1] == "." else key + ".": name for key, name in keys.items()}
        self._by_key = with_other_stop | keys
        most_words = max((key.count(" ") + 1 for key in keys), default=1)
        self._words = re.compile(rf"(?:[^\s,;:]+\s*){{1,{most_words}}}")
        self._first_words = {key.partition(" ")[0].rstrip(".") for key in keys}
        self.unmistakable = {
            name for key, name in keys.items() if not any(other.startswith(key + " ") for other in keys)
        }
        """The names that do not also begin a longer one."""
        self.openers: dict[str, list[tuple[str, str]]] = {}
        """Those names by their first word, each with how a line of that player's starts."""
        for name in self.unmistakable:
            self.openers.setdefault(name.partition(" ")[0], []).append((name, name + " "))

    def find(self, name: str) -> str | None:
        """The declared spelling of a name."""
        return self._by_key.get(fold(name))

    def starts_one(self, word: str) -> bool:
        """Whether a word, or the word before a colon, begins one of the names."""
        return fold(word).removesuffix(":") in self._first_words

    def match(self, text: str, start: int) -> NameMatch | None:
        """The longest declared name that stands at `start`."""
        words = self._words.match(text, start)
        reach = words[0].rstrip() if words else ""
        if len(reach) > 4 * LONGEST_NAME and len(reach.split()[-1]) > LONGEST_NAME:
            reach = reach[: 4 * LONGEST_NAME]
        for end in range(start + len(reach), start, -1):
            if not text[end - 1].isspace() and _ends_word(text, end) and (name := self.find(text[start:end])):
                return NameMatch(name, end)
        return None

    def mask(self, text: str) -> tuple[str, dict[int, str]]:
        """The line with placeholders for its names, and the names by their position."""
        start = len(text) - len(text.lstrip())
        if first := self.match(text, start):
            return _masked(text, {start: first} | self._targets(text, first.end))
        listing = _LIST.match(text, start)
        return _masked(text, self._entries(text, listing, _VALUE) if listing else {})

    def mask_spoken(self, text: str) -> tuple[str, dict[int, str]]:
        """As `mask`, for the words of the table, where a name may stand in more places."""
        start = len(text) - len(text.lstrip())
        if first := self.match(text, start):
            return _masked(text, {start: first} | self._mentions(text, first.end))
        listing = _SPOKEN_LIST.match(text, start)
        return _masked(text, self._entries(text, listing, _SPOKEN_VALUE) if listing else {})

    def _mentions(self, text: str, position: int) -> dict[int, NameMatch]:
        """The names after `on` or `to`, and before `'s`. The Jack of `to Jack of hearts` is none."""
        found = {}
        aimed_at = {word.end() for word in _BEFORE_A_NAME.finditer(text, position)}
        while word := _WORD.search(text, position):
            start, position = word.span()
            name = self.match(text, start)
            if name and (
                _OWNS.match(text, name.end) or (start in aimed_at and not _OF.match(text, name.end))
            ):
                found[start], position = name, name.end
        return found

    def _targets(self, text: str, position: int) -> dict[int, NameMatch]:
        found = {}
        while on := _ON.search(text, position):
            position = on.end()
            if target := self.match(text, position):
                found[position] = target
                position = target.end
        return found

    def _entries(self, text: str, listing: re.Match[str], value: re.Pattern[str]) -> dict[int, NameMatch]:
        found: dict[int, NameMatch] = {}
        position = listing.end()
        while True:
            position = _skip(_GAP, text, position)
            if not (entry := self.match(text, position)):
                position = _skip(_AND, text, position)
                if not (entry := self.match(text, position)):
                    return found
            found[position] = entry
            position = entry.end if listing["only_names"] else _skip(value, text, entry.end)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    skipped = pattern.match(text, position)
    return skipped.end() if skipped else position


def _masked(text: str, found: dict[int, NameMatch]) -> tuple[str, dict[int, str]]:
    for start, match in found.items():
        text = text[:start] + PLACEHOLDER * (match.end - start) + text[match.end :]
    return text, {start: match.name for start, match in found.items()}
