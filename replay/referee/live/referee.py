"""The live referee for programs: moves go in, and come out, as lines of the notation."""

from collections.abc import Mapping, Sequence

from notation.diagnostics import Diagnostic, ReadCode, UnreadableError, UpcardError
from notation.events import RoundStart
from notation.log import Line
from notation.text.writer import write_log
from notation.words import quoted
from replay.referee.live.game import LiveGame
from replay.referee.live.snapshot import Snapshot
from replay.referee.match.audit import judge
from replay.referee.report import GameReport
from replay.rules.presets import house_of


class IllegalMoveError(UpcardError):
    """A move was refused. `faults` says why."""

    def __init__(self, faults: Sequence[Diagnostic]) -> None:
        super().__init__("; ".join(f"{fault.code}: {fault.message}" for fault in faults))
        self.faults = tuple(faults)


class Referee:
    """Judges a game move by move.

    A move is any line of a round: `Ann draws 5d`, `upcard 7s`, `scores: Ann 0, Ben 12`, `round 2`.
    """

    def __init__(
        self,
        game: str,
        players: Sequence[str],
        rules: Mapping[str, object] | None = None,
        first_round: int = 1,
    ) -> None:
        """Starts a game at the top of a round. `rules` holds house rules, such as `{"buys": 2}`."""
        if isinstance(players, str) or not all(isinstance(name, str) for name in players):
            raise UpcardError('the players are a list of names, such as ["Ann", "Ben"]')
        self._live = LiveGame.start(game, players, house_of(rules), first_round)
        if faults := self.report().errors:
            raise IllegalMoveError(faults)

    def why_not(self, move: str) -> list[Diagnostic]:
        """The errors that a move would bring: none if it is legal. Nothing changes."""
        try:
            return self._errors(self._read(move))
        except UnreadableError as error:
            return [error.diagnostic(self._live.line(None).number, move)]

    def is_legal(self, move: str) -> bool:
        return not self.why_not(move)

    def apply(self, move: str) -> None:
        """Plays a move. If it is illegal, raises `IllegalMoveError` and changes nothing."""
        if faults := self.why_not(move):
            raise IllegalMoveError(faults)
        line = self._read(move)
        if not self._repeats_the_first_round(line) and (line.events or line.comment is not None):
            self._live.play(line)

    def legal_moves(self, player: str | None = None) -> list[str]:
        """The legal draws, takes, buys, melds, lay-offs, swaps and discards, of one player or of all.

        Each is one action, so melds come one at a time. A card from the stock is left for you to name.
        """
        players = self._live.log.players if player is None else [self._player(player)]
        return [line.text for name in players for line in self._live.legal_moves(name)]

    def table(self, viewer: str | None = None) -> Snapshot:
        """The table now; with a viewer, only what that player has seen."""
        return self._live.table(None if viewer is None else self._player(viewer))

    def report(self) -> GameReport:
        """The verdict and the scores so far."""
        return judge(self._live.game)

    def log(self) -> str:
        """The game so far, in the notation."""
        return write_log(self._live.log)

    def _read(self, move: str) -> Line:
        move = move.strip()
        if "\n" in move or "\r" in move:
            raise UnreadableError(ReadCode.SYNTAX, "a move is one line")
        return self._live.read(move)

    def _errors(self, line: Line) -> list[Diagnostic]:
        faults = [] if self._repeats_the_first_round(line) else self._live.faults(line)
        return [fault for fault in faults if fault.severity == "error"]

    def _repeats_the_first_round(self, line: Line) -> bool:
        """An engine may announce every round, also the one that the constructor started."""
        first, *later = self._live.log.rounds
        return not later and not first.lines and line.events == (RoundStart(number=first.start.number),)

    def _player(self, name: str) -> str:
        if player := self._live.names.find(name):
            return player
        raise UpcardError(f"{quoted(name)} is not a player in this game")
