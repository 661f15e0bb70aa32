"""The words round a table: headings such as `Dealer` or `Total`, round labels and contracts."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from notation.cards import KING, rank_named
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.dates import date_in


class Topic(Enum):
    """What a heading is about. Of several words the earliest topic here counts: `Total buys` is no total."""

    TIEBREAK = auto()
    CARRIED = auto()
    ASIDE = auto()
    WINNER = auto()
    BONUS = auto()
    PENALTY = auto()
    TOTAL = auto()
    SCORE = auto()
    CONTRACT = auto()
    WILD = auto()
    ROUND = auto()
    DATE = auto()
    GAME = auto()
    PLAYER = auto()


_VOCABULARY = {
    Topic.TIEBREAK: "tiebreak tiebreaker tie playoff",
    Topic.CARRIED: "carried carry brought start starting handicap previous ubertrag",
    Topic.ASIDE: """dealer geber donneur notes note comment comments remark remarks notiz notizen bemerkung
        notas rank ranking place placing position pos platz rang standing standings average avg mean median
        best worst lowest highest behind diff difference gap margin lead leader leading wins won outs out
        zeros buys buy bought check time seat order location scorer scorekeeper count minimum maximum
        recorded minutes mins duration turns value pot""",
    Topic.WINNER: "winner winners champion sieger gewinner gagnant ganador winnaar",
    Topic.BONUS: "bonus bonuses",
    Topic.PENALTY: "penalty penalties adjustment adjustments",
    Topic.TOTAL: """total totals tot subtotal subtotals sub sum sums running cumulative cum final overall
        halfway halftime result results far summe gesamt zwischensumme totaal totale totales totaux totalt
        suma summa σ ∑ 合计 合計 总分""",
    Topic.SCORE: "score scores points pts punkte puntos",
    Topic.CONTRACT: "contract contracts meld melds goal requirement requirements required objective phase",
    Topic.WILD: "wild wilds wildcard wildcards card cards joker karten cartes cartas comodin",
    Topic.ROUND: "round rounds rd rnd hand hands deal no nr number # runde ronde ronda manche tour",
    Topic.DATE: "date day year datum fecha",
    Topic.GAME: "game games match spiel partie",
    Topic.PLAYER: "player players name names spieler joueur jugador",
}
_TOPICS = {word: topic for topic, words in _VOCABULARY.items() for word in words.split()}
_FILLERS = {
    "after", "at", "break", "by", "dealt", "first", "forward", "from", "grand", "half", "in", "is", "min",
    "of", "over", "per", "played", "s", "second", "so", "the", "this", "to", "was", "went", "who",
}  # fmt: skip
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
)  # fmt: skip

_HIGHEST_LABEL = 40
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI")

_ROUND_WORD = r"(?:round|rnd|rd|r|hand|deal|runde|ronde|ronda|manche|no|nr|#)[ .:#_-]*"
_NUMBERED = re.compile(rf"({_ROUND_WORD})?(\d\d?)(st|nd|rd|th)?(?:[.,]0+)?(?![\w']|[.,:]\d)(.*)")
_WILD = re.compile(
    rf"(?:wilds?\W+)?(?:{_ROUND_WORD})??([\w']+)(?:\W+(?:(?:are |is )?wild|cards?|(?<=[ (])\d+)\b.*)?"
)
_MELD = re.compile(
    r"(?:\b(\d) ?x? ?)?(?:(?<![a-z])(?:(set|book|group|trio|triplet)|run|sequence|straight)(s?)\b"
    r"(?: of (\d+)| ?\((\d+)\))?|\b(?:(s)|r)(\d+)\b)"
)
_INITIALS = re.compile(r"[sbr]{2,4}|[1-4] ?[br]|[1-4] ?[sbr](?:[ +,&/]*[1-4] ?[sbr])+")


class Label(NamedTuple):
    """A `bare` number may be the round's number or its wild rank."""

    kind: Literal["number", "wild", "bare"]
    value: int


Melds = tuple[tuple[str, int | None], ...]
"""A contract as a sheet gives it: each meld's kind, and its size if that is said."""


def words_in(text: str) -> list[str]:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|[#∑]", letters.casefold())


@lru_cache(maxsize=4096)
def topic_of(text: str) -> Topic | None:
    """`None` unless every word is one that sheets use, so that `Max` and `Wild Bill` stay names."""
    words = [word for word in words_in(text) if word not in _FILLERS]
    if not words or not all(word in _TOPICS for word in words):
        return Topic.TOTAL if text == "=" else None
    topic = min((_TOPICS[word] for word in words), key=lambda topic: topic.value)
    return None if topic is Topic.PLAYER and re.search(r"\d", text) else topic


def _with_digits(text: str) -> str:
    return re.sub(rf"\b({'|'.join(_COUNTS)})\b", lambda word: str(_COUNTS.index(word[1]) + 1), text)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label | None:
    """`4`, `Round 4`, `4th`, `4. three sets`, `6s`, `Kings wild`, `6 cards`; not `2 sets`."""
    if text in _ROMAN:
        return Label("number", _ROMAN.index(text) + 1)
    if (ordinal := text.casefold().removesuffix(" round")) in _ORDINALS:
        return Label("number", _ORDINALS.index(ordinal) + 1)
    text = _with_digits(unicodedata.normalize("NFKC", text).casefold())
    if date_in(text) or re.fullmatch(r"(?:[rs]\d+\b\W*){2,}", text):  # `R4 R4` is a contract
        return None
    numbered = _NUMBERED.fullmatch(text)
    if (
        numbered
        and int(numbered[2]) <= _HIGHEST_LABEL
        and not re.match(r" ?(?:x ?)?(?:cards?|wild)\b", numbered[4])
    ):
        if numbered[1] or numbered[3]:
            return Label("number", int(numbered[2]))
        if not _MELD.match(text):
            return Label("bare", int(numbered[2]))
    if (wild := _WILD.fullmatch(text)) and (rank := _rank(wild[1])):
        return Label("wild", rank)
    return None


def _rank(word: str) -> int | None:
    number = re.fullmatch(r"(\d\d?)(?:'?s)?", word)
    return (int(number[1]) if int(number[1]) <= KING else None) if number else rank_named(word)


@lru_cache(maxsize=4096)
def contract_in(text: str) -> Melds:
    """`2 sets + run of 5`, `two books`, `S3 R4`, `SSR`, `2B 1R`. Empty if the text names no meld."""
    text = _with_digits(text.casefold())
    if re.fullmatch(r"[rs]\d+", text):  # `R4` alone is round 4
        return ()
    if _INITIALS.fullmatch(text):
        text = re.sub("[sbr]", lambda letter: " run " if letter[0] == "r" else " set ", text)
    melds: list[tuple[str, int | None]] = []
    for count, is_set, _, size, bracketed, short_set, short_size in _MELD.findall(text):
        length = size or bracketed or short_size
        melds += [("set" if is_set or short_set else "run", int(length) if length else None)] * int(
            count or 1
        )
    return tuple(melds)


def names_a_round(text: str) -> bool:
    """Whether this is a round's label and nothing else. An initial such as `K` may be a player."""
    return len(text) > 1 and bool(contract_in(text) or ((label := label_of(text)) and label.kind != "bare"))


@lru_cache(maxsize=4096)
def may_be_name(text: str) -> bool:
    is_initial = len(text) == 1 and text.isalpha()
    is_text = (
        value_of(text).kind == "text"
        or text.casefold() in ("nan", "nil")
        or bool(re.match("=|'[-=+@]", text))
    )
    is_number = re.fullmatch(r"[-+]?[\d.,:/ %]+", text)
    return is_initial or (is_text and not (is_number or topic_of(text) or _is_label(text) or date_in(text)))


def _is_label(text: str) -> bool:
    """`Jack`, `King`, `Ace`, `JS` and `RB` are people."""
    return names_a_round(text) and not re.fullmatch(r"(?i:jack|queen|king|ace)|[A-Z]{2}", text)
