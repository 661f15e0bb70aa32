"""Who is who: one name for each person, and the names that may be one person's."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from notation.diagnostics import UpcardError
from notation.text.names import fold
from notation.words import quoted
from replay.referee.report import GameReport

_SHORTEST_STEM = 3
_SHORTEST_WITH_A_WRONG_LETTER = 5
"""Tim and Tom, or Mark and Mary, are two names and no slip."""
_MOST_COMPARED = 500
_FAMILIAR = (
    "mum mom mam mummy mommy mother", "dad daddy father", "gran granny grandma", "grandad grandpa",
    "michael mike mick", "robert bob bobby", "william bill billy", "james jim jimmy", "thomas tom tommy",
    "richard dick rick", "david dave", "joseph joe", "anthony tony", "andrew andy", "nicholas nick",
    "stephen steven steve", "elizabeth liz beth", "katherine catherine kate katie", "margaret maggie peggy",
    "susan sue", "rebecca becky",
)  # fmt: skip
_FORMAL = {name: names.split()[0] for names in _FAMILIAR for name in names.split()}


class People:
    """Gives each person one name: letter case aside, and with `OTHER=NAME` aliases."""

    def __init__(self, aliases: Iterable[str] = ()) -> None:
        self._means: dict[str, str] = {}
        self._spelling: dict[str, str] = {}
        self._unseen: dict[str, str] = {}
        self._met: dict[str, set[str]] = {}
        for alias in aliases:
            self._add(alias)

    def _add(self, alias: str) -> None:
        other, _, name = (part.strip() for part in alias.partition("="))
        if not (other and name):
            raise UpcardError(f"{quoted(alias)} is not an alias; write it as OTHER=NAME, such as `Mum=Mom`")
        self._spelling.setdefault(fold(name), name)
        self._unseen[fold(other)] = other
        if (old := self._key(other)) != (new := self._key(name)):
            self._means[old] = new

    def _key(self, name: str) -> str:
        key = fold(name)
        while key in self._means:
            key = self._means[key]
        return key

    def at_table(self, report: GameReport) -> dict[str, str]:
        """Each player's name in the book. Raises `UpcardError` if two of them would share one."""
        seated: dict[str, str] = {}
        for player in report.players:
            self._unseen.pop(fold(player), None)
            name = self._spelling.setdefault(self._key(player), player)
            if (first := seated.setdefault(name, player)) != player:
                raise UpcardError(f"--alias joins {first} and {player}, who both play in {report.file}")
        for name in seated:
            self._met.setdefault(name, set()).update(seated)
        return {player: name for name, player in seated.items()}

    @property
    def unseen(self) -> list[str]:
        """The aliases that no game has used."""
        return list(self._unseen.values())

    def lookalikes(self, names: Sequence[str]) -> Iterator[tuple[str, str]]:
        """The pairs, in the order given, that look like one person's names and never sat at one table."""
        words = {name: _words(name) for name in names[:_MOST_COMPARED]}
        for one, other in combinations(words, 2):
            if other not in self._met[one] and _look_alike(words[one], words[other]):
                yield one, other


def alias_flag(other: str, name: str) -> str:
    """`--alias Pete=Peter`, as a shell takes it."""
    alias = f"{other}={name}"
    if re.fullmatch(r"[\w=.-]+", alias):
        return f"--alias {alias}"
    return f"--alias {shlex.quote(alias)}" if re.search(r'["$`\\!]', alias) else f'--alias "{alias}"'


def _words(name: str) -> list[str]:
    """Without accents, letter case and punctuation."""
    letters = (each for each in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(each))
    return re.findall(r"[^\W\d_]+|\d+", "".join(letters))


def _look_alike(one: list[str], other: list[str]) -> bool:
    """The first names are alike, and what follows does not tell them apart, as in Ann K. and Ann B."""
    if not (one and other):
        return False
    if "".join(one) == "".join(other):
        return True
    rest = zip(one[1:], other[1:], strict=False)
    return _are_one_name(one[0], other[0]) and all(
        _is_initial(*pair) or _are_one_name(*pair) for pair in rest
    )


def _is_initial(one: str, other: str) -> bool:
    return one.isalpha() and (one.startswith(other) or other.startswith(one))


def _are_one_name(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if _FORMAL.get(short, short) == _FORMAL.get(long, long):
        return True
    is_a_word = short.isalpha() and len(short) >= _SHORTEST_STEM
    return is_a_word and (long.startswith(short) or _is_one_slip(short, long))


def _is_one_slip(short: str, long: str) -> bool:
    """A letter is left out or wrong, or two have changed places."""
    same = next((place for place, letter in enumerate(short) if letter != long[place]), len(short))
    mine, theirs = short[same:], long[same:]
    if len(mine) < len(theirs):
        return mine == theirs[1:]
    is_wrong = mine[1:] == theirs[1:] and len(short) >= _SHORTEST_WITH_A_WRONG_LETTER
    return is_wrong or mine == theirs[1::-1] + theirs[2:]
