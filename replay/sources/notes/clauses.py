"""From a line's phrases to what it says: a heading, and each player's entry."""

from dataclasses import dataclass, field

from notation.grid.cells import GridCell
from notation.text.names import MOST_PLAYERS
from replay.sources.notes.envelopes import NoteLine
from replay.sources.notes.phrases import LABELS, LINKS, PUNCTUATION, VALUES, Kind, Phrase, span
from replay.sources.notes.words import LINKING, MEASURING

_HEADINGS = (Kind.TOTAL, Kind.RESULT, Kind.BUYING, Kind.TIEBREAK, Kind.GAME, Kind.NEXT)
_BETWEEN_NAME_AND_SCORE = (Kind.WINS, Kind.MEDAL, Kind.ADJUSTMENT, Kind.CORRECTION)
_MOST_ADJECTIVES = 3


@dataclass
class Entry:
    """What is written after a player's name."""

    name: GridCell
    values: list[Phrase] = field(default_factory=list)
    """Scores and signs, with the dashes, commas and round labels between them."""
    total: Phrase | None = None
    out: GridCell | None = None
    buys: Phrase | None = None

    @property
    def scores(self) -> list[Phrase]:
        return [value for value in self.values if value.kind in VALUES]


@dataclass
class Clause:
    """A line, or its part for one round."""

    line: NoteLine
    phrases: list[Phrase] = field(default_factory=list)
    said: dict[Kind, Phrase] = field(default_factory=dict)
    """The first phrase of each kind that tells what the numbers are."""
    entries: list[Entry] = field(default_factory=list)
    bare: list[Phrase] = field(default_factory=list)
    """The values before any name, with the punctuation between them."""
    loose: list[Phrase] = field(default_factory=list)
    """Numbers that belong to nobody."""
    others: Entry | None = None
    """What the players who are not named have: `everybody else 20`, `both 0`."""
    dealer: GridCell | None = None
    words: int = 0
    """How many mean nothing here."""

    @property
    def labels(self) -> dict[Kind, Phrase]:
        return {kind: self.said[kind] for kind in LABELS if kind in self.said}

    @property
    def numbers(self) -> list[Phrase]:
        """The bare values."""
        return [phrase for phrase in self.bare if phrase.kind in VALUES]

    @property
    def has_values(self) -> bool:
        return bool(self.entries or self.numbers or self.others)

    @property
    def cell(self) -> GridCell:
        return span(self.phrases, self.line.text)


def clauses_in(line: NoteLine, phrases: list[Phrase]) -> list[Clause]:
    return _ClauseReader(line, phrases).read() if phrases else []


def _counts_wins(clause: Clause) -> bool:
    """`Wins so far: Ann 3, Ben 5`"""
    numbers = [value.number for entry in clause.entries for value in entry.scores]
    is_a_tally = len(numbers) > 1 and all(number is not None and number < 10 for number in numbers)
    return (
        is_a_tally and not clause.labels and any(each.word in ("wins", "won") for each in clause.phrases[:3])
    )


def _only_links(phrase: Phrase) -> bool:
    return phrase.kind in LINKS or phrase.word in LINKING


class _ClauseReader:
    def __init__(self, line: NoteLine, phrases: list[Phrase]) -> None:
        self.phrases, self.clauses = phrases, [Clause(line)]
        self.last_value = max((at for at, each in enumerate(phrases) if each.kind in VALUES), default=-1)
        self.at, self.brackets, self.adjectives = 0, 0, 0
        self.waiting: list[Phrase] = []
        """The names whose score is still to come."""
        self.entry: Entry | None = None
        self.awaits_total = False

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def _kind(self, offset: int) -> Kind | None:
        return self.phrases[self.at + offset].kind if 0 <= self.at + offset < len(self.phrases) else None

    def _ahead(self, start: int = 1) -> list[Phrase]:
        """The next few phrases, without those that only link."""
        following = self.phrases[self.at + start : self.at + start + 6]
        return [each for each in following if each.kind is Kind.NAME or not _only_links(each)]

    def _comes(self, *kinds: Kind) -> bool:
        """Whether a phrase of one of these kinds is next."""
        return any(each.kind in kinds for each in self._ahead()[:1])

    def read(self) -> list[Clause]:
        for at, phrase in enumerate(self.phrases):
            self.at = at
            if phrase.kind is Kind.NAME:
                self._name(phrase)
            elif phrase.kind in VALUES:
                self._value(phrase)
            elif phrase.kind is Kind.OTHERS:
                self._others(phrase)
            elif phrase.kind in LABELS:
                self._label(phrase)
            elif phrase.kind in _HEADINGS:
                self._heading(phrase)
            elif phrase.kind in PUNCTUATION:
                self._punctuation(phrase)
            else:
                self._other(phrase)
            self.clause.phrases.append(phrase)
        for clause in filter(_counts_wins, self.clauses):
            clause.said[Kind.ELSEWHERE] = clause.said[Kind.WINS]
        return self.clauses

    def _begin(self) -> None:
        self.clauses.append(Clause(self.clause.line))
        self.entry, self.brackets = None, 0

    def _name(self, name: Phrase) -> None:
        is_joined = self._kind(-1) is Kind.AND or (self._kind(-1) is Kind.COMMA and self._kind(1) is Kind.AND)
        self.waiting = [*self.waiting, name] if is_joined else [name]
        self.entry, self.adjectives, self.awaits_total = None, 0, False

    def _others(self, word: Phrase) -> None:
        """After names, `both` only links them to their score. With no round in sight, it is chatter."""
        clause = self.clause
        if not self.waiting and (clause.has_values or clause.labels) and self._comes(*VALUES):
            self.entry = clause.others = Entry(word.cell)
        elif not self.waiting:
            clause.words += 1
            self._interrupt(is_final=True)

    def _value(self, value: Phrase) -> None:
        entry, is_out = self.entry, value.kind is Kind.OUT
        if self.waiting and (value.kind is Kind.SCORE or not self.adjectives):
            self._enter(value)
        elif is_out and self._kind(1) in LINKS and self._comes(Kind.NAME) and self._kind(3) is not Kind.SCORE:
            self.waiting = self._ahead()[:1]  # `out: Ann`
            self._enter(value)
        elif entry and self.awaits_total and value.kind is Kind.SCORE:
            entry.total, self.awaits_total = value, False
        elif entry and is_out and self._kind(-1) is not Kind.COMMA and len(entry.values) < 3:
            self._out_after(entry, value)
        elif entry and not self.brackets:
            entry.values.append(value)
        elif not self.clause.entries and not (self.brackets and self.clause.has_values):
            self.clause.bare.append(value)
        elif value.kind is Kind.SCORE:
            self.clause.loose.append(value)

    def _out_after(self, entry: Entry, out: Phrase) -> None:
        """`Ann 0 out` is one round, and `Ann 12 out 5` three."""
        if self._kind(1) in VALUES and not self.brackets:
            entry.values.append(out)
        else:
            entry.out = out.cell

    def _open(self) -> list[Entry]:
        """The entries of the names that wait."""
        earlier = {entry.name.text: entry for entry in self.clause.entries[-MOST_PLAYERS:]}
        entries = [earlier.get(name.text) or Entry(name.cell) for name in self.waiting]
        self.clause.entries += [entry for entry in entries if entry.name.text not in earlier]
        self.waiting, self.entry = [], entries[-1] if entries else self.entry
        return entries

    def _enter(self, value: Phrase) -> None:
        """A second score for one player starts another clause, unless the first only said `out`."""
        names = {name.text for name in self.waiting}
        earlier = [each for each in self.clause.entries[-MOST_PLAYERS:] if each.name.text in names]
        if value.kind is Kind.SCORE and any(each.scores and not each.out for each in earlier):
            self._begin()
        for entry in self._open():
            if value.kind is Kind.OUT:
                entry.out = value.cell
            if value.kind is Kind.SCORE or not entry.values:
                entry.values.append(value)

    def _label(self, label: Phrase) -> None:
        clause, before = self.clause, self.phrases[self.at - 1]
        is_in_a_series = self.waiting or (self.entry and any(p.kind in LABELS for p in self.entry.values[:1]))
        if is_in_a_series and self._comes(*VALUES) and not clause.labels:  # `Ann: 3s 0, 4s 12`
            for entry in self._open() or filter(None, [self.entry]):
                entry.values.append(label)
        elif not clause.entries and len(clause.numbers) < 2:
            clause.said.setdefault(label.kind, label)
            self.waiting = []
        elif self.at < self.last_value:
            if not self.brackets and (before.kind is not Kind.WORD or label.kind is Kind.ROUND):
                self._begin()
                self.clause.said[label.kind] = label
        elif not clause.labels and self._is_an_afterword(label, before):
            clause.said[label.kind] = label

    def _is_an_afterword(self, label: Phrase, before: Phrase) -> bool:
        """`… (round 3)` is of these scores, and `… on to round 4` or `… stuck with kings` is not."""
        is_plain = (label.kind is Kind.ROUND and not label.text[0].isdigit()) or "wild" in label.word
        return is_plain and bool(self.brackets or before.word in ("in", "for") or before.kind in LINKS)

    def _heading(self, heading: Phrase) -> None:
        clause, is_a_total = self.clause, heading.kind is Kind.TOTAL
        if is_a_total and len(clause.entries) == 1 and len(clause.entries[0].scores) > 2:
            self.entry = clause.entries[0]  # `… 4, 9, 4. Comes to 75.`
        is_the_players = len(clause.entries) == 1 or self.brackets or self._kind(-1) is Kind.SCORE
        if is_a_total and self.entry and is_the_players and self._comes(Kind.SCORE):
            self.awaits_total = True
        elif clause.has_values and self.at < self.last_value and self._kind(-1) is not Kind.NAME:
            self._begin()
            self.clause.said[heading.kind] = heading
        elif not clause.has_values or (is_a_total and not clause.labels):
            clause.said.setdefault(heading.kind, heading)

    def _punctuation(self, mark: Phrase) -> None:
        if mark.kind in (Kind.OPEN, Kind.CLOSE):
            self.brackets = max(self.brackets + (1 if mark.kind is Kind.OPEN else -1), 0)
        if mark.kind is Kind.STOP:
            self.waiting, self.entry = [], None
        is_an_entry_next = self._kind(1) is Kind.NAME and self._kind(2) in (Kind.SCORE, Kind.DASH)
        is_in_a_round = self.clause.labels and not self.clause.dealer
        ends_an_entry = self._kind(1) is Kind.COMMA or (is_an_entry_next and is_in_a_round)
        if mark.kind is Kind.DASH and self.waiting and (self._kind(-1) is Kind.COLON or ends_an_entry):
            self._enter(mark._replace(kind=Kind.SIGN))
        elif self.entry and mark.kind in (Kind.DASH, Kind.COMMA):
            self.entry.values.append(mark)
        elif not self.clause.entries and not self.waiting:
            self.clause.bare.append(mark)

    def _other(self, phrase: Phrase) -> None:
        if phrase.kind is Kind.BUYS and (self.waiting or self.entry):
            for entry in self._open() or filter(None, [self.entry]):
                entry.buys = phrase
        elif phrase.kind is Kind.DEALS or (phrase.word == "deal" and self._kind(-1) is Kind.NAME):
            self._dealer(phrase)
        elif phrase.kind is not Kind.WORD:
            self.clause.said.setdefault(phrase.kind, phrase)
            self._interrupt(is_final=phrase.kind not in _BETWEEN_NAME_AND_SCORE)
        elif phrase.word not in LINKING:
            self.clause.words += 1
            self._interrupt(is_final=phrase.word in MEASURING or self.adjectives == _MOST_ADJECTIVES)

    def _interrupt(self, *, is_final: bool) -> None:
        """A word ends an entry, but a few may stand between a name and its score."""
        if not self.brackets:
            self.entry, self.adjectives = None, self.adjectives + 1
            self.waiting = [] if is_final else self.waiting

    def _dealer(self, phrase: Phrase) -> None:
        """`Ann dealt`, `Ann 12 (dealer)`, `dealer: Ann` or `dealt by Ann`; not `Ann deals next`."""
        near = self.phrases[max(self.at - 3, 0) : self.at + 4]
        if any(each.word == "next" or each.kind is Kind.NEXT for each in near):
            return
        is_passive = any(each.word == "by" for each in self._ahead()[:1])
        following = self._ahead(2 if is_passive else 1)
        if self.waiting:
            self.clause.dealer = self.waiting[-1].cell
        elif self.entry and phrase.word != "deals" and (self._kind(1) is Kind.CLOSE or phrase.text[0] == "("):
            self.clause.dealer = self.entry.name
        elif following and following[0].kind is Kind.NAME and (phrase.word == "dealer" or is_passive):
            self.clause.dealer = following[0].cell
