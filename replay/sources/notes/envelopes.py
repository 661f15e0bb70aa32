"""What a chat or an email puts round each message: time stamps, senders, headers and reactions."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from notation.text.names import plain
from replay.sources.notes.phrases import LABELS, VALUES, Kind, phrases_in
from replay.sources.notes.words import SELF, SELF_NAME, is_plain_word
from replay.sources.sheets.words import label_of, may_be_name

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = (
    rf"(?:\d{{1,4}}[-/.]\d\d?(?:[-/.]\d{{2,4}})?|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    rf"|\d\d? {_MONTH}(?:,? \d{{4}})?|(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{{0,3}}day)?|today|yesterday)"
)
_TIME = r"(?:\d\d?:[0-5]\d(?::\d\d)?(?![-/]?\d)(?: ?[ap]\.?m\b\.?)?|\d\d?(?:\.\d\d)? ?[ap]m\b)"
_STAMP = rf"(?P<stamp>(?:{_DAY}[, ·•T]{{1,3}}(?:at )?){{0,2}}{_TIME}(?:[, ]{{1,2}}{_DAY})?)"
_NAME = r"(?P<name>[^\s:\[\]()<>][^:\[\]()<>]{0,39}?)"
_STAMPED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[\[(]?{_STAMP}[\])]?[ \t|–—-]{{0,4}}(?:<?{_NAME}(?: \([^)]{{1,20}}\))?(?:[:>\t]|$))?",
        rf"{_NAME}[ \t,·•|–—-]{{1,9}}{_STAMP}[ *]{{0,3}}(?::|$|[–—-] )",
        rf"{_NAME}[ ,]{{0,3}}[\[(]{_STAMP}[\])]:?",
    )
]
_BARE_STAMP = re.compile(
    rf"(?:(?:read|sent|seen|received|delivered|edited):? )?[\[(]?{_STAMP}[\])]?", re.IGNORECASE
)
_SPEAKER = re.compile(rf"{_NAME}\**(?::|$)")
_MARGIN = re.compile(
    r"(?:[\s>*_]|#(?! *\|)){0,80}"
    r"(?:(?:[-•◦▪+] +)?\[[ xX]\] +|[-–•◦▪+] +(?=[^\d\s|/,;–-]|\d\d?(?:'?s|[:.)]) ))?"
)
_MAIL_HEADER = re.compile(r"(from|to|cc|bcc|reply-to|date|sent|subject):[ *]*(.*)", re.IGNORECASE)
_WROTE = re.compile(r"on .{0,80}\d(?: ?[ap]m)?,? ([^\d<]{1,40}?) ?(?:<[^>]{1,80}>)? wrote:", re.IGNORECASE)
_MARKS = str.maketrans(
    dict.fromkeys("\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\u2009", " ")
    | dict.fromkeys("║│┃", "|")
)
_BOLD = re.compile(r"[*_](\d+)[*_]")
_PHONE = re.compile(r"\+\d[\d -]{6,20}")
_REACTION = re.compile(
    r"(?:Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted \S+ to) [“\"].*"
    r"|(?:(?::[\w+-]+:|[\U0001f300-\U0001f946\U0001f94a-\U0001faff❤]\ufe0f?) ?[1-9]\b\s*)+"
)
_SELF = "me"
_THE_READER = ("you", "you sent", "you replied")


class NoteLine(NamedTuple):
    """A line as it was written, and its `message`: the same with the envelope blanked out."""

    number: int
    text: str
    message: str
    sender: str | None = None
    stamp: str = ""
    """The date of the message, as it was written."""
    post: int = 0
    """How many messages have begun, up to this line."""


def own_name(line: NoteLine) -> str:
    """Who `me` is in a line."""
    return line.sender if line.sender and line.sender != _SELF else SELF_NAME


def _person(text: str | None) -> str | None:
    """A sender's name without its pictures, unless it is something else."""
    name = " ".join(re.sub(r"[^\w\s.'/|,&+=-]", " ", text or "").split())
    words = name.casefold().split()
    if name.casefold() in (*_THE_READER, *SELF):
        return _SELF
    is_plain = any(is_plain_word(word) for word in words if len(word) > 1) and not name.istitle()
    if not 0 < len(words) <= 3 or is_plain or is_plain_word(words[0]) or not may_be_name(name):
        return None
    phrases = phrases_in(re.sub(r"(?<=[^\W\d]{3})[_.]?\d+$", "", name) if name.islower() else name, 0)
    return name if all(each.kind is Kind.WORD for each in phrases) else None


class _Envelope(NamedTuple):
    """Where a line's message starts, and what stands before it."""

    start: int
    name: str | None = None
    stamp: str = ""
    is_sure: bool = False
    """Without a time stamp, a name may as well be a player's or a heading."""


def _margin(text: str) -> int:
    """Where a line's bullet or its marks of quotation end."""
    return margin.end() if (margin := _MARGIN.match(text)) else 0


def _envelope(text: str, is_mail: bool) -> _Envelope:
    start = _margin(text)
    if is_mail and (header := _MAIL_HEADER.match(text, start)):
        key, value = header[1].casefold(), header[2]
        name = _person(re.split("[<@(]", value)[0]) if key == "from" else None
        stamp = value if key in ("date", "sent") else ""
        return _Envelope(header.start(2) if key == "subject" else len(text), name, stamp, is_sure=True)
    if wrote := _WROTE.match(text, start):
        return _Envelope(len(text), _person(wrote[1]), is_sure=True)
    if stamp := _BARE_STAMP.fullmatch(text, start):
        return _Envelope(len(text), stamp=stamp["stamp"], is_sure=True)
    for pattern in _STAMPED if re.search(r"\d(?::\d| ?[apAP][mM])", text) else ():
        found = pattern.match(text, start)
        if found and (name := _SELF if _PHONE.fullmatch(found["name"] or "") else _person(found["name"])):
            return _Envelope(found.end(), name, found["stamp"], is_sure=True)
    if stamp := _BARE_STAMP.match(text, start):
        return _Envelope(stamp.end(), stamp=stamp["stamp"], is_sure=True)
    speaker = _SPEAKER.match(text, start)
    if speaker and not re.search(r"\d$", speaker[0]) and (name := _person(speaker["name"])):
        return _Envelope(speaker.end(), name) if _is_a_message(text[speaker.end() :]) else _Envelope(start)
    return _Envelope(start)


def _is_a_message(text: str) -> bool:
    """Whether what follows `Ann:` is something that she says, and not her score."""
    kinds = [each.kind for each in phrases_in(text[:200], 0) if each.kind not in (Kind.DASH, Kind.OPEN)]
    if kinds[:3] == [Kind.SCORE, Kind.STOP, Kind.WORD] or kinds[:3] == [Kind.SCORE, Kind.COLON, Kind.WORD]:
        return True
    is_a_series = kinds[:1] and kinds[0] in LABELS and Kind.WORD not in kinds
    return not kinds or not (kinds[0] in VALUES or is_a_series)


def _speakers(envelopes: list[_Envelope], texts: list[str]) -> set[str | None]:
    """The names without a time stamp that are senders: those that come again, or that talk of themselves."""
    unsure = Counter(each.name for each in envelopes if each.name and not each.is_sure)
    if sum(bool(each.name) and each.is_sure for each in envelopes) > max(unsure.values(), default=0):
        return set()
    speakers: set[str | None] = {name for name, count in unsure.items() if count > 1}
    for at, (each, text) in enumerate(zip(envelopes, texts, strict=True)):
        says_me = bool(SELF & {*re.findall(r"[a-z']+", text[each.start :].casefold())})
        is_stamped = at > 0 and text == each.name and any(after.stamp for after in envelopes[at + 1 : at + 2])
        if each.name and not label_of(each.name) and (says_me or is_stamped or (speakers and ":" in text)):
            speakers.add(each.name)
    return speakers


def _heads_numbers(envelope: _Envelope, following: str) -> bool:
    """Whether some words are the names over columns of numbers, as in `Ann Ben`."""
    phrases = phrases_in(following[:200], 0) if envelope.name and " " in envelope.name else []
    kinds = [phrase.kind for phrase in phrases]
    return Kind.WORD not in kinds and kinds.count(Kind.SCORE) > 1


def _as_signed(name: str, words: Counter[str]) -> str:
    """An email comes from Ann Lee, and is signed Ann."""
    first, *_, last = [*name.split(), name.split()[-1]]
    return first if words[first] > words[last] else name


def opened(texts: list[str]) -> Iterator[NoteLine]:
    """Each line with its sender. A message goes on until the next sender, or the end of its quotation."""
    lines = [_BOLD.sub(r" \1 ", plain(text).translate(_MARKS).replace("**", "  ")).rstrip() for text in texts]
    headers = {found[1].casefold() for line in lines if (found := _MAIL_HEADER.match(line.lstrip("> *")))}
    is_mail = "subject" in headers or {"from", "to"} <= headers
    envelopes = [_envelope(line, is_mail) for line in lines]
    speakers, words = (
        _speakers(envelopes, lines),
        Counter(re.findall(r"\w+", " ".join(lines)) if is_mail else ()),
    )
    speakers -= {
        each.name for each, line in zip(envelopes, lines[1:], strict=False) if _heads_numbers(each, line)
    }
    senders: dict[int, str] = {}
    stamp, post = "", 0
    for number, (text, line, envelope) in enumerate(zip(texts, lines, envelopes, strict=True), 1):
        depth = line[: len(line) - len(line.lstrip("> "))].count(">")
        start, name = envelope.start, envelope.name
        if name and (envelope.is_sure or name in speakers):
            senders[depth + line.endswith("wrote:")] = _as_signed(name, words) if is_mail else name
            post += 1
        elif name:
            start = _margin(line)
        if _REACTION.fullmatch(line[start:].strip()):
            start = len(line)
        stamp = envelope.stamp if re.search(r"\d[-/. ]\d*\D*\d{4}|\d/\d+/\d", envelope.stamp) else stamp
        sender = senders.get(depth, senders.get(0))
        yield NoteLine(number, text, " " * start + line[start:], sender, stamp, post)
