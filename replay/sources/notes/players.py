"""Which words of a note are its players: those that stand before scores, along with others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from notation.text.names import MOST_PLAYERS, fold
from replay.sources.notes.envelopes import own_name
from replay.sources.notes.habits import PhrasedLine
from replay.sources.notes.phrases import LABELS, LINKS, VALUES, Kind, Phrase, span
from replay.sources.notes.words import LINKING, SELF, SELF_NAME, may_name
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.names import is_short_for

_LONGEST_NAME = 3


class _Pair(NamedTuple):
    """Words that may be a name, and the score after them."""

    name: str
    score: Phrase
    is_series: bool


def _key(name: str) -> str:
    return fold(name).rstrip(".").removesuffix("'s")


def _words_before(phrases: list[Phrase], at: int) -> list[Phrase]:
    """The words that a score is linked to."""
    end = at
    while end and at - end < 5 and _is_a_link(phrases, end - 1):
        end -= 1
    start = end
    while start and end - start < _LONGEST_NAME and may_name(phrases[start - 1]):
        start -= 1
    words = phrases[start:end]
    if words and words[-1].word in SELF:
        return words[-1:]
    is_capital = [word.text[0].isupper() and word.word not in SELF for word in words]
    return words[is_capital.index(True) :] if any(is_capital) else words


def _is_a_link(phrases: list[Phrase], at: int) -> bool:
    """A comma is one only in `Ann, 0, 12` and `Ann, 0; Ben, 12`, and a label only in `Ann: 3s 0`."""
    phrase, near = phrases[at], phrases[max(at - 4, 0) : at + 3]
    if phrase.kind is Kind.WORD:
        return phrase.word in LINKING and phrase.text != "A"
    is_first = at < 6 and not any(each.kind is Kind.SCORE for each in phrases[max(at - 4, 0) : at])
    if phrase.kind is Kind.COMMA:
        return is_first or (phrase.text == "," and any(each.text == ";" for each in near))
    if phrase.kind in LABELS:
        return is_first and phrases[at - 1].kind in LINKS
    return phrase.kind in (*LINKS, Kind.DEALS, Kind.OPEN, Kind.CLOSE) or phrase.word in LINKING


def _pairs(each: PhrasedLine) -> list[_Pair]:
    pairs = []
    for at, phrase in enumerate(each.phrases):
        if phrase.kind in VALUES and (words := _words_before(each.phrases, at)):
            following = [p for p in each.phrases[at : at + 7] if p.kind in VALUES or p.kind is Kind.WORD][:3]
            is_series = len(phrase.terms) > 2 or [p.kind in VALUES for p in following] == [True] * 3
            pairs.append(_Pair(span(words, each.line.message).text, phrase, is_series))
    return pairs


def _groups(note: list[PhrasedLine]) -> Iterator[list[_Pair]]:
    """The pairs that are written together: in one line, or in a list with one to a line."""
    listed: list[_Pair] = []
    for each in note:
        pairs = _pairs(each)
        is_an_item = len(pairs) == 1 and each.phrases.index(pairs[0].score) < 8
        goes_on = is_an_item and all(
            pair.is_series == pairs[0].is_series and _key(pair.name) != _key(pairs[0].name)
            for pair in listed[-20:]
        )
        if each.phrases and not goes_on:
            yield listed
            listed = []
        if is_an_item:
            listed += pairs
        else:
            yield pairs
    yield listed


class NotePlayers:
    """The names that a note uses, in any of their spellings."""

    def __init__(self, note: list[PhrasedLine], known: Iterable[str]) -> None:
        every = list(_groups(note))
        groups = [group for group in every if len({_key(pair.name) for pair in group}) > 1]
        times = Counter(key for group in groups for key in {_key(pair.name) for pair in group})
        self._spelling: dict[str, str] = {}
        self.add([*known, *(p.text for each in note for p in each.phrases if p.kind is Kind.NAME)])
        series = [pair.name for group in every for pair in group if pair.is_series]
        self.add(series if len(set(series)) > 1 else ())
        most = max(times.values(), default=0)
        for group in groups:
            self.add(_players_in(group, times, most, groups[0]))
        names = list(self._spelling)[:MOST_PLAYERS]
        for group in (
            group for group in groups if any(_key(pair.name) not in self._spelling for pair in group)
        ):
            if all(any(is_short_for(pair.name, name) for name in names) for pair in group[:MOST_PLAYERS]):
                self.add(pair.name for pair in group)
        self._has_initials = sum(len(key) == 1 for key in self._spelling) > 1

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            if not self._spelling.get(_key(name), "")[:1].isupper():
                self._spelling[_key(name)] = name.removesuffix("'s")

    def marked(self, each: PhrasedLine) -> list[Phrase]:
        """A line's phrases, with the words of each name as one. `me` is whoever sent the line."""
        phrases, marked, at = each.phrases, [], 0
        while at < len(phrases):
            name, length = self._at(phrases, at, each)
            words = phrases[at : at + length]
            marked.append(
                Phrase(Kind.NAME, span(words, each.line.text)._replace(text=name)) if name else phrases[at]
            )
            at += length
        return marked

    def _at(self, phrases: list[Phrase], at: int, each: PhrasedLine) -> tuple[str | None, int]:
        if phrases[at].kind not in (Kind.WORD, Kind.NAME):
            return None, 1
        if phrases[at].word in SELF and not (phrases[at].text == "I" and self._has_initials):
            sender = own_name(each.line)
            return (sender if sender == SELF_NAME else self._spelling.get(_key(sender), sender)), 1
        for length in range(_LONGEST_NAME, 0, -1):
            words = phrases[at : at + length]
            if len(words) == length and (length == 1 or all(word.kind is Kind.WORD for word in words)):
                name = self._spelling.get(_key(" ".join(word.text for word in words)))
                if name and words[0].text != "a":
                    return name, length
        return None, 1


def _players_in(group: list[_Pair], times: Counter[str], most: int, first: list[_Pair]) -> Iterator[str]:
    """A name that comes only once needs more to show for it. `June 6` is more often a date."""
    has_regulars = any(times[_key(pair.name)] > 1 for pair in group)
    capitals = Counter(pair.name for pair in group if pair.name[0].isupper())
    is_all_capital = capitals.total() == len(group)

    def is_a_player(pair: _Pair) -> bool:
        name, score, key = pair.name, pair.score, _key(pair.name)
        may_be_a_day = 0 < (score.number or 0) <= 31 and times[key] < max(most / 2, 2)
        if may_be_a_day and is_a_day(f"{name} {score.text}"):
            return False
        if times[key] > 1:
            return True
        if times[key.rpartition(" ")[2]] > 1 or times[key.partition(" ")[2]] > 1:
            # Another name after some word, unless it is that player's whole name, given the first time.
            return name.istitle() and group is first
        if has_regulars:
            is_a_heading = pair is group[0] and score.cell.row < group[1].score.cell.row
            is_chatter = is_a_heading or (score.kind is Kind.OUT and name.endswith("'s"))  # `Sun's out`
            return not is_chatter and name[0].isupper() == (len(capitals) > (name in capitals))
        return most == 1 or is_all_capital

    return (pair.name for pair in group if pair.is_series or is_a_player(pair))
