"""A game that is judged while it is played, line by line."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Self

from notation import events as e
from notation import message as m
from notation.cards import wholly_seen
from notation.diagnostics import Diagnostic, UpcardError
from notation.log import Line, Log, Round
from notation.message import Message
from notation.text.names import Names, check_names
from notation.text.parser import TextSource
from notation.text.reader import read_line, read_plain_line
from notation.text.writer import write_line
from replay.referee.checks.handlers import TURNS, play_line
from replay.referee.checks.kept_wilds import unplayable_wild
from replay.referee.checks.meld_faults import wrong_contract
from replay.referee.checks.melding import close_melding
from replay.referee.checks.unwritten import way_out
from replay.referee.codes import Code
from replay.referee.fault import Fault, Finding
from replay.referee.live import legal_moves
from replay.referee.live.legal_moves import Finisher
from replay.referee.live.secrets import as_seen_by, round_as_seen_by
from replay.referee.live.snapshot import Snapshot, snapshot
from replay.referee.match.audit import judge_with_notes
from replay.referee.match.hints import live_hints
from replay.referee.match.passes import Audit, RoundMemory
from replay.referee.match.round_order import rounds_left
from replay.referee.match.rounds import closes_cleanly, kinds_in, set_table
from replay.referee.match.seating import SEAT_EVENTS
from replay.referee.match.standing import Opening
from replay.referee.recovery.search import Trials
from replay.referee.state.answers import Budget, Recovery
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, keeps_last_card
from replay.rules.games import Game
from replay.rules.presets import House, make_rules
from replay.rules.spoken.lines import settled

_RESETS_THE_TABLE = SEAT_EVENTS | {e.Misdeal, e.RoundStart}
_NEEDS_THE_WHOLE_GAME = _RESETS_THE_TABLE | {e.Scores, e.Totals, e.Winner}


class LiveGame:
    """A readable game that grows by a line at a time. Its rounds record turns, and it has at least one."""

    _has_guessed: bool
    """Whether this round has met a choice that its record leaves open."""
    _answers: tuple[int, ...]
    """To the choices that the next line will meet."""

    def __init__(self, game: Game, memory: RoundMemory | None = None) -> None:
        """Takes a game over, to go on from its last line."""
        if game.rules is None or not game.log.rounds:
            raise UpcardError("only a readable game that has begun a round can be played on")
        self.game, self.rules, self.log = game, game.rules, game.log
        self.names = Names(game.log.players)
        self._memory = memory or RoundMemory()
        self._tried: tuple[Line, Table] | None = None
        self._replay()

    @classmethod
    def start(
        cls, game: str, players: Sequence[str], house: House = (), first_round: int = 1, name: str = "<live>"
    ) -> Self:
        """Raises `UpcardError` for names or rules that cannot be played."""
        check_names(players)
        rules = make_rules(game, len(players), house)
        if not players:
            raise UpcardError("a game needs players")
        if not 1 <= first_round <= rules.rounds:
            raise UpcardError(f"{rules.title} has no round {first_round}; its rounds are 1 to {rules.rounds}")
        header = [e.GameName(name=rules.name), e.Players(names=tuple(players))]
        header += [e.HouseRule(name=option, value=value) for option, value in house]
        lines = [_written(number, None, (event,)) for number, event in enumerate(header, 1)]
        heading = _written(len(lines) + 2, None, (e.RoundStart(number=first_round),))
        return cls(Game(Log(TextSource(name, Names(players)), 1, lines, [Round(heading)]), rules, house))

    def line(self, player: str | None, *events: e.Event) -> Line:
        """The line that would come next. Its number is the one that it gets in the written log."""
        return _written(self._next_number(events), player, events)

    def read(self, text: str) -> Line:
        """The line that would come next, from its text. Raises `UnreadableError`."""
        line = read_plain_line(text, self.names) or settled(
            read_line(text, self.names), self.names, self._table.rules, self.log.rounds[-1].lines
        )
        return self.numbered(line)

    def numbered(self, line: Line) -> Line:
        """As the next line."""
        return Line(self._next_number(line.events), *line[1:])

    def copy(self) -> Self:
        """One that goes its own way. The rounds that are over are shared, since they never change."""
        twin = self._twin()
        twin._table = self._table.copy()
        twin._views = {viewer: (seen.copy(), count) for viewer, (seen, count) in self._views.items()}
        return twin

    def _twin(self, *lines: Line) -> Self:
        """It has yet to be given a table of its own."""
        twin = copy(self)
        twin.game = self._with(*lines)
        twin.log, twin._memory, twin._views, twin._tried = twin.game.log, self._memory.copy(), {}, None
        return twin

    def without_the_last_line(self) -> Self:
        """A copy from before that line, which must be a move of this round."""
        twin = self._twin()
        twin.log.rounds[-1].lines.pop()
        twin._table, _ = twin._kindest_run()
        return twin

    def reconsidered(self, line: Line) -> Self | None:
        """A copy that reads the round so far as `check` would with this line after it, if there is a choice.

        Where the record leaves open what happened, the table goes by the likeliest answer until then.
        """
        if self._needs_the_whole_game(line):
            return None
        if not self._has_guessed:
            trial, _ = self._try(line)
            if all(asked.errors_so_far for asked in trial.recovery.asked):
                return None
        _, run = self._twin(line)._kindest_run()
        twin = self._twin()
        twin._table = twin._new_table(None, Recovery(run.answers))
        twin._has_guessed, twin._answers = True, run.answers[len(twin._table.recovery.asked) :]
        return twin

    def _kindest_run(self) -> tuple[Table, Recovery]:
        return Trials(Budget()).kindest(partial(self._new_table, None), len(self.log.rounds[-1].lines))

    def errors(self) -> set[str]:
        """The codes of those in this round so far."""
        faults = (finding.fault for finding in self._table.findings.values())
        return {fault.code for fault in faults if fault.severity == "error"}

    @property
    def draw(self) -> Line | None:
        """The line of the draw that began this turn."""
        return None if self._table.finish.over else self._table.turn.drew

    def can_go_out(self, player: str) -> bool:
        """Whether it is this player's turn, and the hand may yet be played out in it, or change by a swap."""
        table, rules = self._table.copy(), self._table.rules
        if table.turn.player != player or not self.draw:
            return False
        discards = [0] * (not rules.must_discard_last) + [1] * rules.discard_wins
        seat = table.seats[player]
        return legal_moves.can_swap(table, seat) or way_out(table, seat, discards) is not None

    def faults(self, line: Line) -> list[Diagnostic]:
        """What would be wrong with a line. Nothing changes."""
        self._tried = None
        if self._adds_up(line):
            return []
        if self._needs_the_whole_game(line):
            after = self._diagnostics(self._with(line))
            before = set(map(_said, self._diagnostics(self.game))) if after else ()
            return [each for each in after if _said(each) not in before]
        trial, findings = self._try(line)
        self._tried = None if findings else (line, trial)
        if not (findings := findings or list(self._stranded(trial, line))):
            return []
        game = self._with(line)
        if any(finding.fault.allowed_by for finding in findings):
            findings = list(map(live_hints(game, self.rules).applied_to, findings))
        return [finding.diagnostic(game.log, trial.rules.number) for finding in findings]

    def _adds_up(self, line: Line) -> bool:
        """Whether it gives scores or totals that the table alone shows to be right."""
        if not line.events or type(line.events[0]) not in (e.Scores, e.Totals):
            return False
        trial, _ = self._try(line)
        return closes_cleanly(self._match, self._opening._replace(table=trial))

    def _needs_the_whole_game(self, line: Line) -> bool:
        return not _NEEDS_THE_WHOLE_GAME.isdisjoint(map(type, line.events)) or bool(self._table.finish.sheet)

    def _diagnostics(self, game: Game) -> tuple[Diagnostic, ...]:
        report, _ = judge_with_notes(game, self._memory)
        return report.diagnostics

    def _with(self, *lines: Line) -> Game:
        *over, last = self.log.rounds
        rounds = [*over, Round(last.heading, [*last.lines])]
        for line in lines:
            _append(rounds, line)
        return replace(self.game, log=replace(self.log, rounds=rounds))

    def play(self, line: Line) -> None:
        """Adds a line, legal or not. One that `faults` has just tried is not judged again."""
        tried, self._tried = self._tried, None
        _append(self.log.rounds, line)
        if tried and tried[0] is line:
            self._table = tried[1]
        elif not _RESETS_THE_TABLE.isdisjoint(map(type, line.events)):
            self._replay()
        else:
            if self._answers:
                self._table.recovery = Recovery(self._answers)
            play_line(self._table, line, TURNS)
        if self._table.recovery.asked:
            self._has_guessed, self._answers = True, ()

    def unfinished(self, line: Line) -> list[Diagnostic]:
        """What would be wrong with a legal line if no more melds followed it in this turn."""
        trial, _ = self._try(line)
        seat = trial.seats[line.player or ""]
        if trial.turn.melded and trial.turn.player == seat.name:
            close_melding(trial, seat, seat.size)
        return [
            finding.diagnostic(self._with(line).log, trial.rules.number) for finding in self._new_in(trial)
        ]

    def keep_last_card(self) -> None:
        """Ends a turn without a discard, where its player may. No line records that."""
        for table in self._every_table():
            if table.turn.player and keeps_last_card(table):
                end_turn(table, table.seats[table.turn.player])

    def let_start(self, player: str) -> None:
        """Settles who plays first, where anybody may. No line records that."""
        for table in self._every_table():
            table.dealing.starter = player

    def _every_table(self) -> list[Table]:
        """To be changed off the record."""
        self._tried = None
        return [self._table, *map(self._seen_by, self.log.players)]

    def rounds_left(self) -> list[int]:
        """Those that may still be played after this one."""
        return rounds_left(self.rules, [*self._match.order.played, self._table.rules.number])

    def table(self, viewer: str | None = None) -> Snapshot:
        """The table now: all that the record knows, or only what one player has seen."""
        return snapshot(self._table if viewer is None else self._seen_by(viewer))

    def legal_moves(self, player: str) -> list[Line]:
        """A player's legal moves, one action each. A meld is listed if the turn can be finished after it."""
        table, seat = self._table, self._table.seats.get(player)
        if seat is None or table.finish.over:
            return []
        has_drawn = table.turn.player == player and table.turn.drew
        finisher = Finisher(wholly_seen(seat.sure) if has_drawn else [], table.rules)
        lines = [self.line(player, action) for action in legal_moves.candidates(table, seat, finisher.melds)]
        tried = ((line, *self._try(line)) for line in lines)
        return [line for line, after, findings in tried if not findings and _can_go_on(after, line, finisher)]

    def _next_number(self, events: Sequence[e.Event]) -> int:
        round_ = self.log.rounds[-1]
        last = round_.lines[-1] if round_.lines else round_.heading
        has_a_blank_above = bool(events) and type(events[0]) is e.RoundStart
        return last.number + 1 + has_a_blank_above

    def _try(self, line: Line) -> tuple[Table, list[Finding]]:
        trial = self._table.copy()
        trial.recovery = Recovery(self._answers)
        trial.layout.budget = trial.recovery.budget
        if line.player and line.player not in trial.seats and not isinstance(line.events[0], e.Adjust):
            return trial, [
                Finding(
                    Fault(Code.OUT_OF_TURN, Message(m.player(line.player), " takes no part in this round")),
                    line,
                )
            ]
        play_line(trial, line, TURNS)
        return trial, self._new_in(trial)

    def _seen_by(self, viewer: str) -> Table:
        """A viewer's table is brought up to date only when it is asked for."""
        lines = self.log.rounds[-1].lines
        seen, count = self._views.get(viewer) or (self._new_table(viewer, Recovery()), len(lines))
        for line in lines[count:]:
            play_line(seen, as_seen_by(viewer, line), TURNS)
        self._views[viewer] = seen, len(lines)
        return seen

    def _new_in(self, trial: Table) -> list[Finding]:
        return [finding for key, finding in trial.findings.items() if key not in self._table.findings]

    def _stranded(self, table: Table, line: Line) -> Iterator[Finding]:
        """Melds or a swap that are legal so far, but after which the turn cannot be finished."""
        seat, melded = table.seats.get(line.player or ""), table.turn.melded
        has_melded = melded and melded.line is line and seat and not legal_moves.can_swap(table, seat)
        if not (seat and (has_melded or table.turn.won)):
            return
        if Finisher(wholly_seen(seat.sure), table.rules).can_finish(table, seat):
            return
        if not melded or table.turn.won:
            yield Finding(unplayable_wild(seat), line, len(line.events) - 1)
            return
        if len(seat.offers) < len(table.rules.contract):
            yield Finding(wrong_contract(seat.name, seat.offers, table.rules), *melded)
            return
        message = Message(seat.who, " melds, but cannot go out with the cards that are left")
        reason = "melds stay in the hand until all the cards can be played"
        yield Finding(Fault(Code.EARLY_MELD, message, reason=reason), *melded)

    def _replay(self) -> None:
        audit = Audit(self.game, self.rules, memory=self._memory)
        for index in range(len(self.log.rounds) - 1):
            audit.play(index)
        self._match = audit.match
        self._opening = self._open(None, Recovery())
        self._table = self._opening.table
        self._has_guessed = bool(self._table.recovery.asked)
        self._answers = ()
        self._views: dict[str, tuple[Table, int]] = {}

    def _new_table(self, viewer: str | None, recovery: Recovery) -> Table:
        return self._open(viewer, recovery).table

    def _open(self, viewer: str | None, recovery: Recovery) -> Opening:
        round_ = self.log.rounds[-1]
        seen = round_as_seen_by(viewer, round_) if viewer else round_
        opening, lines = set_table(self._match, seen, kinds_in(seen.lines), recovery)
        opening.table.may_take_back = True
        for line in lines:
            play_line(opening.table, line, TURNS)
        return opening


def _can_go_on(table: Table, line: Line, finisher: Finisher) -> bool:
    seat = table.seats[line.player or ""]
    if isinstance(line.events[0], e.Swap):  # the hand has a card that the finisher has not seen
        finisher = Finisher(
            wholly_seen(seat.sure) if table.turn.melded or table.turn.won else [], table.rules
        )
    return finisher.can_finish(table, seat)


def _said(diagnostic: Diagnostic) -> tuple[object, ...]:
    """All but its hint, which later lines may change."""
    return diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.severity, diagnostic.message


def _written(number: int, player: str | None, events: tuple[e.Event, ...]) -> Line:
    return Line(number, player, events, write_line(Line(number, player, events)))


def _append(rounds: list[Round], line: Line) -> None:
    if line.events and type(line.events[0]) is e.RoundStart:
        rounds.append(Round(line))
    else:
        rounds[-1].lines.append(line)
