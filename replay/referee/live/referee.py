"""The live referee for programs: moves go in as lines of the notation or as JSON events."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from notation.diagnostics import Diagnostic, ReadCode, UnreadableError, UpcardError
from notation.log import Line
from notation.text.writer import write_log
from notation.words import quoted
from replay.referee.live.game import LiveGame
from replay.referee.live.rulings import Judgement, rule_after_a_claim, rule_on_events, rule_on_line
from replay.referee.live.snapshot import Snapshot
from replay.referee.match.requirements import codes_to_ignore, judge_against
from replay.referee.report import GameReport
from replay.rules.presets import house_of

AnyMove = str | Mapping[str, object] | Sequence[Mapping[str, object]]


class IllegalMoveError(UpcardError):
    """A move was refused. `faults` says why."""

    def __init__(self, faults: Sequence[Diagnostic]) -> None:
        super().__init__("; ".join(f"{fault.code}: {fault.message}" for fault in faults))
        self.faults = tuple(faults)


class Referee:
    """Judges a game move by move.

    A move is any line of a round: `Ann draws 5d`, `upcard 7s`, `scores: Ann 0, Ben 12`, `round 2`. Or it is
    an event of the JSON form, a list of one player's events, or `{"round": 2}`.
    """

    def __init__(
        self,
        game: str,
        players: Sequence[str],
        rules: Mapping[str, object] | None = None,
        first_round: int = 1,
        *,
        ignore: Iterable[str] = (),
    ) -> None:
        """Starts a game at the top of a round.

        `rules` holds house rules, such as `{"buys": 2}`. A fault whose code is in `ignore` refuses no move.
        """
        if isinstance(players, str) or not all(isinstance(name, str) for name in players):
            raise UpcardError('the players are a list of names, such as ["Ann", "Ben"]')
        self._ignored = codes_to_ignore(ignore.split(",") if isinstance(ignore, str) else ignore)
        self._live = LiveGame.start(game, players, house_of(rules), first_round)
        self._claim: Line | None = None
        _refuse(self.report().errors)

    def copy(self) -> Self:
        """A referee at the same point of the game, whose moves do not affect this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _live=self._live.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def why_not(self, move: AnyMove) -> list[Diagnostic]:
        """The errors that a move would bring: none if it is legal. Nothing changes."""
        return self._judged(move).faults

    def is_legal(self, move: AnyMove) -> bool:
        """Whether `apply` would play it."""
        return all(fault.ignored for fault in self.why_not(move))

    def apply(self, move: AnyMove) -> None:
        """Plays a move. If it is illegal, raises `IllegalMoveError` and changes nothing."""
        ruling = self._judged(move)
        _refuse(ruling.faults)
        self._live, self._claim = ruling.live, ruling.claim or self._claim
        if ruling.line:
            self._live.play(ruling.line)

    def legal_moves(self, player: str | None = None) -> list[str]:
        """The legal draws, takes, buys, melds, lay-offs, swaps and discards, of one player or of all.

        Each is one action, so melds come one at a time. A card from the stock is left for you to name.
        """
        players = self._live.log.players if player is None else [self._player(player)]
        moves = [line.text for name in players for line in self._live.legal_moves(name)]
        return [*filter(self.is_legal, moves)] if self._has_a_claim() else moves

    def table(self, viewer: str | None = None) -> Snapshot:
        """The table now; with a viewer, only what that player has seen."""
        return self._live.table(None if viewer is None else self._player(viewer))

    def report(self) -> GameReport:
        """The verdict and the scores so far."""
        return judge_against(self._live.game, ignored=self._ignored)

    def log(self) -> str:
        """The game so far, in the notation."""
        return write_log(self._live.log)

    def _judged(self, move: AnyMove) -> Judgement:
        live = self._live
        try:
            line = self._read(move)
        except UnreadableError as error:
            fault = error.diagnostic(live.line(None).number, move if isinstance(move, str) else "")
            return Judgement(live, None, [fault])
        if self._repeats_the_first_round(line) or not (line.events or line.comment is not None):
            return Judgement(live, None, [])
        if self._has_a_claim():
            return rule_after_a_claim(live, line, self._ignored)
        return (rule_on_line if isinstance(move, str) else rule_on_events)(live, line, self._ignored)

    def _has_a_claim(self) -> bool:
        return self._claim is not None and self._claim == self._live.draw

    def _read(self, move: AnyMove) -> Line:
        if not isinstance(move, str):
            from notation.json.moves import read_move

            return self._live.numbered(read_move(move, self._live.names))
        move = move.strip()
        if "\n" in move or "\r" in move:
            raise UnreadableError(ReadCode.SYNTAX, "a move is one line")
        return self._live.read(move)

    def _repeats_the_first_round(self, line: Line) -> bool:
        """An engine may announce every round, also the one that the constructor started."""
        rounds = self._live.log.rounds
        return len(rounds) == 1 and not rounds[0].lines and line.events == rounds[0].heading.events

    def _player(self, name: str) -> str:
        if player := self._live.names.find(name):
            return player
        raise UpcardError(f"{quoted(name)} is not a player in this game")


def _refuse(faults: Sequence[Diagnostic]) -> None:
    if not all(fault.ignored for fault in faults):
        raise IllegalMoveError(faults)
