"""The words round a table: headings such as `Dealer` or `Total`, round labels and contracts."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from notation.cards import KING, rank_named
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.dates import is_a_day


class Meaning(Enum):
    """What a heading is about. Of several words the earliest here counts: `Total buys` is no total."""

    TIEBREAK = auto()
    CARRIED = auto()
    BUYS = auto()
    DEALER = auto()
    OUT = auto()
    RANK = auto()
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


ASIDES = (Meaning.BUYS, Meaning.DEALER, Meaning.OUT, Meaning.RANK, Meaning.ASIDE)
"""What stands beside the scores."""
ROUND_HEADINGS = (Meaning.ROUND, Meaning.WILD, Meaning.CONTRACT)
KEYS = (Meaning.GAME, Meaning.DATE)
"""What tells one game from another."""

_VOCABULARY = {
    Meaning.TIEBREAK: "tiebreak tiebreaker tie playoff overtime ot decider sudden death shootout",
    Meaning.CARRIED: "carried carry brought start starting handicap previous ubertrag",
    Meaning.BUYS: "buys buy bought",
    Meaning.DEALER: "dealer geber donneur",
    Meaning.OUT: "out won",
    Meaning.RANK: "rank ranking place placing position pos platz rang standing finish",
    Meaning.ASIDE: """notes note comment comments remark remarks notiz notizen bemerkung notas standings
        average avg mean median best worst lowest highest behind diff difference gap margin lead leader
        leading wins outs zeros check time seat order location venue where host hosted scorer scorekeeper
        count minimum maximum recorded minutes mins duration turns value values pot paid owes dues quantity
        qty length index rowid unnamed winning""",
    Meaning.WINNER: "winner winners champion sieger gewinner gagnant ganador winnaar",
    Meaning.BONUS: "bonus bonuses cut",
    Meaning.PENALTY: "penalty penalties adjustment adjustments",
    Meaning.TOTAL: """total totals tot ttl subtotal subtotals sub sum sums running cumulative cum final
        overall finals tally halfway halftime result results far summe gesamt zwischensumme totaal totale
        totales totaux totalt suma summa σ ∑ 合计 合計 总分""",
    Meaning.SCORE: "score scores points pts punkte puntos delta δ",
    Meaning.CONTRACT: """contract contracts meld melds goal requirement requirements required objective phase
        need needs""",
    Meaning.WILD: "wild wilds wildcard wildcards card cards joker karten cartes cartas comodin",
    Meaning.ROUND: "round rounds rd rnd hand hands deal no nr number # runde ronde ronda manche tour",
    Meaning.DATE: "date day year month when timestamp datum fecha",
    Meaning.GAME: "game games match session table night week event spiel partie",
    Meaning.PLAYER: "player players name names spieler joueur jugador",
}
_MEANINGS = {word: meaning for meaning, words in _VOCABULARY.items() for word in words.split()}
_FILLERS = {
    "after", "at", "break", "by", "dealt", "first", "forward", "from", "grand", "half", "in", "is", "min",
    "of", "over", "per", "played", "s", "second", "so", "the", "this", "to", "was", "went", "who", "id",
    "used", "your", "current", "idx", "perfect", "exact", "for", "are",
}  # fmt: skip
_BEYOND_THE_GAME = {"league", "season", "ladder"}
_PHRASES = {
    "=": Meaning.TOTAL,
    "dealt by": Meaning.DEALER,
    "who dealt": Meaning.DEALER,
    "played at": Meaning.DATE,
    "played on": Meaning.DATE,
    "who": Meaning.PLAYER,
    "wild rank": Meaning.WILD,
    "b f": Meaning.CARRIED,
    "c f": Meaning.TOTAL,
    **dict.fromkeys(("game #", "game no", "game nr", "game number", "table #", "table no"), Meaning.GAME),
}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
)  # fmt: skip

_HIGHEST_LABEL = 40
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI")

_ROUND_WORD = r"(?:round|rnd|rd|r|hand|h|deal|runde|ronde|ronda|manche|no|nr|#)[ .:#_-]*"
_NUMBERED = re.compile(rf"({_ROUND_WORD})?(\d\d?)(st|nd|rd|th|[aoe°]\b)?(?:[.,]0+)?(?![\w']|[.,:]\d)(.*)")
_WILD = re.compile(
    rf"(?:wilds?\W+)?(?:{_ROUND_WORD})??([\w']+)(?:\W+(?:(?:are |is )?wild|cards?|(?<=[ (])\d+)\b.*)?"
)
_MELD = re.compile(
    r"(?:\b(\d) ?x? ?(?:(?!(?:an?|and|or|plus|one)\b)[a-z]+ (?=[a-z]+s\b))??)?(?:\b(\d\d?)[- ]card )?"
    r"(?:(?<![a-z])(?:(set|book|group|trio|triplet)|run|sequence|straight)s?\b"
    r"(?: of (\d+)| ?\((\d+)\))?|\b(?:(s)|r)(\d+)\b)"
)
_INITIALS = re.compile(
    r"[sbr]{2,4}|[1-4] ?(?:b|r\d{0,2})|[1-4]? ?[sb] ?[+&/] ?[1-4]? ?r\d{0,2}"
    r"|[1-4] ?[sbr](?:[ +,&/]*[1-4] ?[sbr])+\d{0,2}"
)


class Label(NamedTuple):
    """A `bare` number may be the round's number or its wild rank."""

    kind: Literal["number", "wild", "bare"]
    value: int


class WrittenMeld(NamedTuple):
    """A meld of a contract as a sheet gives it, which may be without its size."""

    kind: str
    size: int | None


WrittenContract = tuple[WrittenMeld, ...]


def words_in(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", text)
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|[#∑]", letters.casefold())


@lru_cache(maxsize=4096)
def meaning_of(text: str) -> Meaning | None:
    """A heading's meaning, if sheets use every word of it, so that `Max` and `Wild Bill` stay names."""
    words = [word for word in words_in(text) if word not in _FILLERS]
    if text.casefold() in ("sets", "runs", "books", "run length"):  # with a number, they are a contract
        return Meaning.ASIDE
    if (phrase := _PHRASES.get(" ".join(words_in(text)) or text)) or not words:
        return phrase
    if not all(word in _MEANINGS for word in words):
        return None
    meaning = min((_MEANINGS[word] for word in words), key=lambda meaning: meaning.value)
    return None if meaning is Meaning.PLAYER and re.search(r"\d", text) else meaning


def has_a_heading_word(text: str) -> bool:
    """`Running diff` and `Filled?` are no names, and `Mr Best` and `Wild Bill` are."""
    has_word = any(word in _MEANINGS for word in words_in(text))
    return text.endswith("?") or (has_word and not re.fullmatch(r"(?:[A-Z][\w'.-]* ?)+", text))


@lru_cache(maxsize=4096)
def leading_meaning(text: str) -> Meaning | None:
    """The meaning of a label that may go on in other words: `Penalty for the misdeal`, `14 (OT)`."""
    whole = meaning_of(text) or meaning_of(re.split(r"[:(,]| - ", text)[0])
    if _BEYOND_THE_GAME & {*words_in(text)}:
        return Meaning.ASIDE
    named = {_MEANINGS.get(word) for word in words_in(text)}
    return next((each for each in (Meaning.TIEBREAK, Meaning.BONUS, Meaning.PENALTY) if each in named), whole)


def _with_digits(text: str) -> str:
    return re.sub(rf"\b({'|'.join(_COUNTS)})\b", lambda word: str(_COUNTS.index(word[1]) + 1), text)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label | None:
    """`4`, `Round 4`, `4th`, `4. three sets`, `6s`, `Kings wild`, `6 cards`; not `2 sets`."""
    if text in _ROMAN:
        return Label("number", _ROMAN.index(text) + 1)
    if (ordinal := re.sub(" (?:round|hand|deal)$", "", text.casefold())) in _ORDINALS:
        return Label("number", _ORDINALS.index(ordinal) + 1)
    text = _with_digits(unicodedata.normalize("NFKC", text).casefold().removesuffix(":"))
    if (
        is_a_day(text) or _INITIALS.fullmatch(text) or re.fullmatch(r"(?:[rs]\d+\b\W*){2,}", text)
    ):  # `R4 R4` is a contract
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
    if not _MELD.match(text) and (wild := _WILD.fullmatch(text)) and (rank := _rank(wild[1])):
        return Label("wild", rank)
    return None


def _rank(word: str) -> int | None:
    number = re.fullmatch(r"(\d\d?)(?:'?s)?", word)
    return (int(number[1]) if int(number[1]) <= KING else None) if number else rank_named(word)


@lru_cache(maxsize=4096)
def contract_in(text: str) -> WrittenContract:
    """`2 sets + run of 5`, `3 long runs`, `S3 R4`, `SSR`, `2B 1R`. Empty if the text names no meld."""
    text = _with_digits(text.casefold())
    if re.fullmatch(r"[rs]\d+", text):  # `R4` alone is round 4
        return ()
    if _INITIALS.fullmatch(text):
        text = re.sub("[sbr]", lambda letter: " run " if letter[0] == "r" else " set ", text)
        text = re.sub(r"run (\d+)$", r"run of \1", text)
    melds: list[WrittenMeld] = []
    for count, cards, is_set, size, bracketed, short_set, short_size in _MELD.findall(text):
        length = cards or size or bracketed or short_size
        meld = WrittenMeld("set" if is_set or short_set else "run", int(length) if length else None)
        melds += [meld] * int(count or 1)
    return tuple(melds)


def names_a_round(text: str) -> bool:
    """Whether this is a round's label and nothing else. An initial such as `K` may be a player."""
    return len(text) > 1 and bool(contract_in(text) or ((label := label_of(text)) and label.kind != "bare"))


@lru_cache(maxsize=4096)
def may_be_name(text: str) -> bool:
    is_initial = len(text) == 1 and text.isalpha() and value_of(text).kind != "cross"
    is_text = (
        value_of(text).kind == "text"
        or text.casefold() in ("nan", "nil", "win", "abs", "skip")
        or bool(re.match("=|'[-=+@]", text))
    )
    is_number = re.fullmatch(r"[-+]?[\d.,:/ %]+|\d[\d.,]*(?: .*)?|(?i:true|false|yes)", text)
    return is_initial or (
        is_text and not (is_number or meaning_of(text) or _is_label(text) or is_a_day(text))
    )


def _is_label(text: str) -> bool:
    """`Jack`, `King`, `Ace`, `JS` and `RB` are people."""
    return names_a_round(text) and not re.fullmatch(r"(?i:jack|queen|king|ace)|[A-Z]{2}", text)


def holds_a_score(text: str) -> bool:
    """Whether a cell is really two, with a score after something else: `Ann: 12`, `3s 12`."""
    if not re.search(r"[\s:=–-]\d{1,4}(?:/\d{1,4})?[*!)]*$", text) or is_score(text) or is_a_day(text):
        return False
    is_a_label = re.fullmatch(rf"(?i){_ROUND_WORD}\d\d?|.*\b(?:of|wilds?:?|after|player) \d\d?\)?", text)
    return not (is_a_label or meaning_of(text) in KEYS)
