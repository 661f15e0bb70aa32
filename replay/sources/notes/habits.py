"""What only the whole note can tell of a phrase: `R4`, a leading `K`, `-12`, a number under a name."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from replay.sources.notes.envelopes import NoteLine, own_name
from replay.sources.notes.phrases import (
    HANDLE,
    LABELS,
    LINKS,
    PUNCTUATION,
    VALUES,
    Kind,
    Phrase,
    phrases_in,
    span,
)
from replay.sources.notes.words import LINKING, SELF, may_name
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.words import contract_in, label_of

_COURTS = ("j", "q", "k", "js", "qs", "ks", "jack", "queen", "king")
_BEFORE_A_TOTAL = (*LINKS, Kind.COMMA, Kind.TOTAL)
_ALSO_NAMES = ("Champ", "Nada", "Nil", "Tally", "Win", "Won", "Zip")
_LAST_LABEL = 14
_BEFORE_A_SCORE = re.compile(r"[ :=-]{1,4}\d")


class PhrasedLine(NamedTuple):
    line: NoteLine
    phrases: list[Phrase]
    is_owned: bool = False
    """Whether it has numbers alone, under a player's name."""


def parsed_note(lines: list[NoteLine]) -> list[PhrasedLine]:
    handles = _handles(lines)
    note = [PhrasedLine(line, phrases_in(line.message, line.number, handles)) for line in lines]
    for letter in "rh":
        _numbered_rounds(note, letter)
    _names_like_words(note)
    _buys(note)
    _initial_a(note)
    _dates(note)
    _courts(note)
    _hyphens(note)
    return list(_owned([each._replace(phrases=_names_first(each.phrases)) for each in note]))


def _handles(lines: list[NoteLine]) -> set[str]:
    """`kev04` is a name if scores follow it, and `kev` never has other digits."""
    spellings: dict[str, set[str]] = {}
    scored: Counter[str] = Counter()
    for line in lines:
        for word in HANDLE.finditer(line.message):
            spellings.setdefault(word[1], set()).add(word[0])
            scored[word[0]] += bool(_BEFORE_A_SCORE.match(line.message, word.end()))
    return {word for words in spellings.values() for word in words if len(words) == 1 and scored[word] > 2}


def _glued(phrases: list[Phrase], letter: str) -> list[int]:
    """Where this letter stands with a small number straight after it."""
    return [
        at
        for at, (word, number) in enumerate(pairwise(phrases))
        if word.word == letter and number.terms and word.cell.end == number.cell.column
    ]


def _merge(each: PhrasedLine, at: int, kind: Kind) -> None:
    """Makes one phrase of a letter and its number. `R3 (5)` and `R3 +12` keep the rest."""
    word, number = each.phrases[at : at + 2]
    first = number._replace(cell=number.terms[0].cell)
    terms, then = number.terms[1:], number.then
    rest = [number._replace(cell=(terms + then)[0].cell, terms=terms)] if terms + then else []
    each.phrases[at : at + 2] = [Phrase(kind, span([word, first], each.line.text)), *rest]


def _numbered_rounds(note: list[PhrasedLine], letter: str) -> None:
    """`R4` is round 4, unless R is a player, whose scores are not all as low as a round's number."""
    places = [(each, at) for each in note for at in _glued(each.phrases, letter)]
    leading = [(each, at) for each, at in places if not any(p.kind in VALUES for p in each.phrases[:at])]
    for group in places, leading:
        if all(0 < each.phrases[at + 1].terms[0].value <= _LAST_LABEL for each, at in group):
            for each, at in reversed(group):
                _merge(each, at, Kind.ROUND)
            return


def _names_like_words(note: list[PhrasedLine]) -> None:
    """`Drew` is a player, if he has more than one score."""
    scored = Counter(
        word.word
        for each in note
        for word, after in pairwise(p for p in each.phrases if p.kind not in LINKS)
        if (word.text in _ALSO_NAMES or word.word == "drew") and after.kind in VALUES
    )
    for each in note if scored else ():
        each.phrases[:] = [p._replace(kind=Kind.WORD) if scored[p.word] > 1 else p for p in each.phrases]


def _buys(note: list[PhrasedLine]) -> None:
    """`b2` is two buys, if it follows more than one score in a line."""
    if any(len(_glued(each.phrases, "b")) > 1 and each.phrases[0].word != "b" for each in note):
        for each in note:
            for at in reversed(_glued(each.phrases, "b")):
                _merge(each, at, Kind.BUYS)


def _initial_a(note: list[PhrasedLine]) -> None:
    """A small `a` is a player where it stands before a score, and after no word."""
    for phrases in (each.phrases for each in note):
        for at, (word, after) in enumerate(pairwise(phrases)):
            is_free = not at or phrases[at - 1].kind in (*VALUES, *LABELS, Kind.TOTAL, Kind.COMMA, Kind.COLON)
            if word.text == "a" and is_free and after.kind in VALUES:
                phrases[at] = word._replace(cell=word.cell._replace(text="A"))


def _dates(note: list[PhrasedLine]) -> None:
    """`June 6` starts a line as its date, if scores follow it and June's numbers only ever run one way."""
    starts = [each for each in note if len(each.phrases) > 4 and each.phrases[1].number is not None]
    for month in {each.phrases[0].word for each in starts if is_a_day(f"{each.phrases[0].text} 1")}:
        own = [each for each in starts if each.phrases[0].word == month]
        days = [each.phrases[1].number or 0 for each in own]
        is_set_off = all(each.phrases[2].kind is Kind.COLON for each in own)
        runs_one_way = len(days) > 3 and days in (sorted(set(days)), sorted(set(days), reverse=True))
        if (is_set_off or runs_one_way) and all(0 < day <= 31 for day in days):
            for each in own:
                each.phrases[:2] = [Phrase(Kind.DATE, span(each.phrases[:2], each.line.text))]


def _courts(note: list[PhrasedLine]) -> None:
    """A leading `J` is the jacks' round, if as many lines start with a 10. `SR` is a contract."""
    leading = [each.phrases for each in note if each.phrases]
    starts = Counter(phrases[0].word for phrases in leading)
    tens = sum(count for word, count in starts.items() if (label := label_of(word)) and label.value == 10)
    contracts = [word for word in starts if word.isalpha() and len(word) < 5 and contract_in(word)]
    for phrases in (phrases for phrases in leading if phrases[0].kind is Kind.WORD):
        if phrases[0].word in _COURTS and starts[phrases[0].word] <= tens:
            phrases[0] = phrases[0]._replace(kind=Kind.WILD)
        elif phrases[0].word in contracts and len(contracts) > 2:
            phrases[0] = phrases[0]._replace(kind=Kind.CONTRACT)


def _hyphens(note: list[PhrasedLine]) -> None:
    """If most scores are negative, the hyphen only joins each to its name."""
    firsts = [p.terms[0].value for each in note for p in each.phrases if p.terms and p.terms[0].value]
    if sum(value < 0 for value in firsts) > len(firsts) / 2:
        for each in note:
            each.phrases[:] = [
                p._replace(terms=tuple(n._replace(value=abs(n.value)) for n in p.terms)) for p in each.phrases
            ]


def _names_first(phrases: list[Phrase]) -> list[Phrase]:
    """`12 for Ben` and `0 Ann, 12 Ben` are turned round."""
    turns = {at: name for at in range(len(phrases)) if (name := _name_after(phrases, at))}
    for at, name in turns.items():
        if len(turns) > 1 or phrases[at + 1].word == "for":
            links = [each._replace(kind=Kind.COLON) for each in phrases[at + 1 : name.start]]
            phrases[at : name.stop] = [*phrases[name.start : name.stop], *links, phrases[at]]
    return phrases


def _name_after(phrases: list[Phrase], at: int) -> range | None:
    """Where the name stands, if only a name follows this score, and none comes before it."""
    before = [phrase for phrase in phrases[max(at - 2, 0) : at] if phrase.kind not in LINKS][-1:]
    if phrases[at].kind not in (Kind.SCORE, Kind.SIGN) or any(each.kind is Kind.WORD for each in before):
        return None
    is_linked = any(each.word in ("for", "to") or each.kind is Kind.DASH for each in phrases[at + 1 : at + 2])
    start = at + 2 if is_linked else at + 1
    end = start + len(list(takewhile(may_name, phrases[start : start + 2])))
    is_last = all(each.kind in (Kind.COMMA, Kind.AND, Kind.STOP) for each in phrases[end : end + 1])
    return range(start, end) if is_last else None


def _is_bare(phrases: list[Phrase]) -> bool:
    """Whether a line has scores and nobody's name."""
    kinds = (*VALUES, *LABELS, *PUNCTUATION, Kind.TOTAL, Kind.BUYS)
    return any(p.kind in VALUES for p in phrases) and all(
        p.kind in kinds or p.word in LINKING for p in phrases
    )


def _heading(each: PhrasedLine) -> Phrase | None:
    """A name on a line of its own, perhaps with a place before it, and a remark or a total after it."""
    phrases = list(takewhile(lambda phrase: phrase.kind is not Kind.OPEN, each.phrases))
    if len(phrases) > 2 and phrases[0].number is not None and phrases[1].kind is Kind.STOP:
        phrases = phrases[2:]
    words = list(takewhile(may_name, phrases))
    rest = [p for p in phrases[len(words) :] if p.kind not in _BEFORE_A_TOTAL and p.word not in LINKING]
    is_spread = any(b.cell.column > a.cell.end + 1 for a, b in pairwise(words))
    if not 0 < len(words) <= 3 or is_spread or len(rest) > 1 or any(each.number is None for each in rest):
        return None
    name = span(words, each.line.text)
    return Phrase(Kind.NAME, name._replace(text=own_name(each.line)) if words[0].word in SELF else name)


def _total_after(heading: PhrasedLine) -> list[Phrase]:
    return [phrase for phrase in heading.phrases[1:] if phrase.kind is Kind.SCORE][:1]


def _owned(note: list[PhrasedLine]) -> Iterator[PhrasedLine]:
    """Bare numbers belong to the name above them, or to their sender, if several players have such."""
    owners: dict[int, Phrase] = {}
    heading = None
    for each in (each for each in note if each.phrases):
        if not _is_bare(each.phrases):
            heading = _heading(each)
        elif heading and (heading.cell.row in owners or _may_follow(note[heading.cell.row - 1], each)):
            owners[each.line.number] = owners[heading.cell.row] = heading
    has_headings = len({owner.word for owner in owners.values()}) > 1
    posts = {each.line.number for each in note if each.line.sender and _is_a_post(each.phrases)}
    others = sum(sum(phrase.kind in VALUES for phrase in each.phrases) > 1 for each in note)
    has_posts = len({note[number - 1].line.sender for number in posts}) > 1 and len(posts) > others
    for each in note:
        if has_headings and (owner := owners.get(each.line.number)):
            yield _under(owner, each)
        elif has_posts and each.line.number in posts:
            at = next(at for at, phrase in enumerate(each.phrases) if phrase.kind in VALUES)
            own = Phrase(Kind.NAME, each.phrases[at].cell._replace(text=own_name(each.line)))
            yield each._replace(phrases=[*each.phrases[:at], own, *each.phrases[at:]])
        else:
            yield each


def _may_follow(heading: PhrasedLine, each: PhrasedLine) -> bool:
    """Under `Ann 12`, a lone number or a round's label is not hers."""
    numbers = sum(max(len(phrase.terms + phrase.then), 1) for phrase in each.phrases if phrase.kind in VALUES)
    return not _total_after(heading) or (numbers > 2 and each.phrases[0].kind in (*VALUES, Kind.DASH))


def _under(owner: Phrase, each: PhrasedLine) -> PhrasedLine:
    """A line as if it started with its owner's name. The number in the name's own line is a total."""
    first, *rest = each.phrases
    name = owner._replace(cell=first.cell._replace(text=owner.text))
    if each.line.number == owner.cell.row:
        total = _total_after(each)
        return each._replace(
            is_owned=True, phrases=[name._replace(kind=Kind.TOTAL), name, *total] if total else []
        )
    if labels := _list_number(each.phrases):
        return each._replace(is_owned=True, phrases=[*labels, name, *each.phrases[len(labels) :]])
    is_a_bullet = first.kind is Kind.DASH and bool(rest)
    return each._replace(is_owned=True, phrases=[name, *(rest if is_a_bullet else each.phrases)])


def _list_number(phrases: list[Phrase]) -> list[Phrase]:
    """What stands before the one score of `3. 40` or `3) two runs: 40`, with the number as its round."""
    first, *rest = phrases
    between = list(takewhile(lambda phrase: phrase.kind not in VALUES, rest))
    is_numbered = 0 < (first.number or 0) <= _LAST_LABEL and between and between[0].text in ".):"
    is_an_item = is_numbered and sum(phrase.kind in VALUES for phrase in rest) == 1
    return [Phrase(Kind.ROUND, first.cell), *between] if is_an_item else []


def _is_a_post(phrases: list[Phrase]) -> bool:
    """Whether a message is one score, with at most a few words round it."""
    said = [phrase for phrase in phrases if phrase.kind not in (*LABELS, *PUNCTUATION)]
    kinds = [phrase.kind for phrase in said]
    is_named = kinds[:1] == [Kind.WORD] and may_name(said[0])
    return (
        not is_named
        and bool({Kind.SCORE, Kind.OUT} & {*kinds[:2]})
        and kinds.count(Kind.SCORE) < 2
        and len(said) < 6
    )
