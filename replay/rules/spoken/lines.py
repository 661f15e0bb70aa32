"""Reads a log's spoken lines again, now that its rules and the rest of each round are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from notation import events as e
from notation.cards import JOKER
from notation.diagnostics import Diagnostic, Place
from notation.log import Line, Log
from notation.text.names import Names
from notation.text.parser import wordings
from notation.text.wording import Circumstances, Doubt, EventWording
from notation.text.writer import write_event, write_line
from notation.words import quoted
from replay.rules import round_words
from replay.rules.contracts import offer_of
from replay.rules.errors import RuleCode
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Rules
from replay.rules.spoken.grouping import MOST_CARDS, Laying, Melds, as_said, grown_groupings, legal_groupings
from replay.rules.spoken.headings import is_contradicted, rules_under
from replay.rules.spoken.rounds import SaidRound
from replay.rules.spoken.sizes import is_only_the_contract, with_sizes
from replay.rules.spoken.targets import Move, OwnedMeld, described, misfits

_STEPS_A_MELD = 150_000
_STEPS_A_GAME = 3_000_000
_FREE_STEPS = 1_000
"""What each meld may take once the game's steps are spent."""
_MOST_WARNINGS = 100
_MOST_MELDS = 200


class _OutOfStepsError(Exception):
    """A search for a grouping has taken all its steps."""


@dataclass(slots=True)
class _Steps:
    of_the_game: int = _STEPS_A_GAME
    of_the_meld: int = 0

    def start_a_meld(self) -> None:
        self.of_the_meld = max(min(_STEPS_A_MELD, self.of_the_game), _FREE_STEPS)

    def spend(self, steps: int) -> None:
        self.of_the_game, self.of_the_meld = self.of_the_game - steps, self.of_the_meld - steps
        if self.of_the_meld < 0:
            raise _OutOfStepsError


def circumstances(rules: RoundRules) -> Circumstances:
    return Circumstances(rules.game.lowest_rank, None if rules.wild_ranks else JOKER)


def _about(wording: EventWording, message: str, help: str) -> Doubt:
    return Doubt(message, help, wording.columns)


@dataclass
class _Settler:
    """Goes through a round in order, and keeps track of the melds on the table."""

    round: SaidRound
    rules: RoundRules
    steps: _Steps
    table: list[OwnedMeld] = field(default_factory=list)
    doubts: list[tuple[Line, Doubt]] = field(default_factory=list)

    def line(self, at: int, said: Sequence[EventWording] | None) -> Line:
        line, events = self.round.lines[at], []
        for index, event in enumerate(line.events):
            events.append(self._event(at, index, said[index]) if said else event)
            self._note(line.player or "", events[-1])
        return self.round.lines[at]._replace(events=tuple(events)) if said else line

    def _note(self, player: str, event: e.Event) -> None:
        if isinstance(event, e.Meld | e.GoDown) and len(self.table) < _MOST_MELDS:
            melds = event.melds if isinstance(event, e.Meld) else ((),) * len(self.rules.contract)
            numbered = enumerate(melds[:_MOST_MELDS], len(self._own(player)) + 1)
            self.table += [OwnedMeld(player, number, meld) for number, meld in numbered]
        elif isinstance(event, e.Misdeal | e.TakeBack):
            self.table = [meld for meld in self.table if player and meld.owner != player]

    def _own(self, player: str | None) -> list[OwnedMeld]:
        return [meld for meld in self.table if meld.owner == player]

    def _event(self, at: int, index: int, wording: EventWording) -> e.Event:
        line, event = self.round.lines[at], wording.event
        is_as_written = isinstance(event, e.Show | e.Hold) and write_event(event) in line.text
        if wording.doubt and not is_as_written:
            self.doubts.append((line, wording.doubt))
        if wording.otherwise and self._is_meant_otherwise(at, index, event):
            return wording.otherwise
        if wording.pieces:
            return self._melds(at, wording)
        if isinstance(event, e.GoDown) and wording.otherwise and not self.rules.game.goes_down:
            return e.Meld(
                melds=((None,) * max(self.round.cards_to_meld(line.player, 0, self.rules) or 0, 0),)
            )
        return self._aimed(line, event, wording) if isinstance(event, Move) else event

    def _is_meant_otherwise(self, at: int, index: int, event: e.Event) -> bool:
        """Whether the words have their second meaning, because the first has no place here."""
        rules, player = self.rules, self.round.lines[at].player
        if isinstance(event, e.Show):
            return not self.round.is_over_for(at, index, rules)
        if isinstance(event, e.Discard):
            return not rules.discard_wins
        if isinstance(event, e.GoDown):
            return not rules.game.goes_down and not self.round.keeps_cards(player)
        return (
            rules.game.goes_down
            and not rules.game.more_melds
            and len(self._own(player)) >= len(rules.contract)
        )

    def _aimed(self, line: Line, move: Move, wording: EventWording) -> Move:
        if not wording.aim or move.meld:
            return move
        melds = described(move, wording.aim, self.table, self.rules)
        is_all_there = self.round.has_turns or move.on
        if len(melds) == 1 and melds[0].cards and is_all_there:
            return move.model_copy(update={"on": melds[0].owner, "meld": melds[0].number})
        if not melds and self._own(move.on):
            message = f"{move.on} has no such meld, so this is read as a move on any of {move.on}'s"
            self.doubts.append((line, _about(wording, message, "check whose meld it was, and which")))
        return move

    def _melds(self, at: int, wording: EventWording) -> e.Meld | e.GoDown:
        line, rules = self.round.lines[at], self.rules
        if is_only_the_contract(wording.pieces, rules):
            return e.GoDown()
        before = self._own(line.player)
        to_meld = self.round.cards_to_meld(line.player, sum(len(meld.cards) for meld in before), rules)
        pieces = with_sizes(wording.pieces, rules, to_meld)
        laying = Laying(pieces, rules, [offer_of(meld.cards, rules) for meld in before[:MOST_CARDS]])
        if sum(len(piece.cards) for piece in pieces) > MOST_CARDS:
            return e.Meld(melds=(tuple([card for piece in pieces for card in piece.cards]),))
        try:
            return e.Meld(melds=self._best(at, laying) or as_said(pieces, rules))
        except _OutOfStepsError:
            self.round.lines[at] = _with_remark(line, line.text.partition("#")[0].strip())
            message = "there are too many ways to group these cards, so they are taken as unseen"
            self.doubts.append((line, _about(wording, message, "put each meld in brackets")))
            count = sum(len(piece.cards) for piece in pieces)
            return e.GoDown() if rules.game.goes_down and not before else e.Meld(melds=((None,) * count,))

    def _best(self, at: int, laying: Laying) -> Melds | None:
        """The first legal grouping that the later moves fit best. Raises only if none was found in time."""
        self.steps.start_a_meld()
        spend, moves = (
            self.steps.spend,
            self.round.moves_on(at, [card for piece in laying.pieces for card in piece.cards]),
        )
        found: dict[Melds, tuple[float, float]] = {}
        try:
            for melds in (legal_groupings if self.round.has_turns else grown_groupings)(laying, spend):
                found[melds] = inf, inf
                found[melds] = misfits(melds, moves, len(laying.before), self.rules, spend)
                if not any(found[melds]):
                    break
        except _OutOfStepsError:
            if not found:
                raise
        return min(found, key=found.__getitem__, default=None)


def _with_remark(line: Line, remark: str) -> Line:
    """Words that no event holds are kept as a comment."""
    _, mark, comment = line.text.partition("#")
    return line._replace(comment=f" {remark}{';' if mark else ''}{comment}")


def _with_last_discard(line: Line, at: int, round_: SaidRound, rules: RoundRules) -> Line:
    """`went out with three kings` takes the discard for granted."""
    melded = sum(len(meld) for event in line.events if isinstance(event, e.Meld) for meld in event.melds)
    is_missing = round_.has_turns and not round_.discards_from(at) and e.GoOut in map(type, line.events)
    is_needed = rules.game.holds_melds and rules.must_discard_last and melded == rules.deal
    return line._replace(events=(*line.events, e.Discard())) if is_missing and is_needed else line


def _heading(line: Line, names: Names, rules: RoundRules) -> tuple[Line, Doubt | None]:
    (wording,) = wordings(line, names, circumstances(rules))
    if not wording.remark:
        return line, None
    facts = "; ".join(map(str, round_words.facts(rules)))
    message = f"{quoted(wording.remark)} is not true of {round_words.of(rules)}, which has {facts}"
    doubt = _about(wording, message, "the number counts; check it, the game, and any house rules")
    return _with_remark(line, wording.remark), doubt if is_contradicted(wording.remark, rules) else None


def _settle_rounds(log: Log, game_rules: Rules) -> Iterator[tuple[Line, Doubt]]:
    names, steps, has_speech = Names(log.players), _Steps(), any(log.spoken.values())
    for round_ in log.rounds:
        rules = rules_under(round_.start, game_rules)
        if round_.heading.number in log.spoken:
            round_.heading, doubt = _heading(round_.heading, names, rules)
            yield from [(round_.heading, doubt)] if doubt else []
        cards = circumstances(rules)._replace(is_among_speech=has_speech)
        said = {
            at: wordings(line, names, cards)
            for at, line in enumerate(round_.lines)
            if line.number in log.spoken
        }
        if said:
            settler = _Settler(SaidRound(round_.lines, said), rules, steps)
            lines = [settler.line(at, said.get(at)) for at in range(len(round_.lines))]
            for at in (at for at, each in said.items() if any(wording.pieces for wording in each)):
                lines[at] = _with_last_discard(lines[at], at, settler.round, rules)
            round_.lines = lines
            yield from settler.doubts


def settle(log: Log, rules: Rules) -> list[Diagnostic]:
    """Gives a log's spoken lines their events. Returns a warning where they may mean something else."""
    doubts = list(_settle_rounds(log, rules))[:_MOST_WARNINGS]
    return [
        Diagnostic.at(
            Place(line.number, *span, line.text),
            message,
            code=RuleCode.DOUBTFUL_WORDS,
            severity="warning",
            help=help,
        )
        for line, (message, help, span) in doubts
    ]


def settled(line: Line, names: Names, rules: RoundRules, earlier: Sequence[Line]) -> Line:
    """A line that was just read, with the events that it has after the earlier ones of its round."""
    if not line.player or line.text == write_line(line):
        return line
    said = wordings(line, names, circumstances(rules))
    round_ = SaidRound([*earlier, line], {len(earlier): said})
    round_.has_turns = True
    settler = _Settler(round_, rules, _Steps())
    for at in range(len(earlier)):
        settler.line(at, None)
    return settler.line(len(earlier), said)
