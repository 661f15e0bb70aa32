"""The lines of a file that is being kept, and what the referee makes of its last game."""

import io
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from notation import events as e
from notation.diagnostics import Diagnostic, ReadCode
from notation.log import Line, Log
from notation.text.chunks import Chunk, chunks
from notation.text.names import Names
from notation.text.reader import read_chunk
from replay.referee.checks.handlers import TURN_EVENTS
from replay.referee.live.game import LiveGame
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import last_table
from replay.referee.match.audit import judge_with_notes
from replay.referee.match.passes import RoundMemory
from replay.referee.match.rounds import Kinds, kinds_in, with_counted_buys
from replay.referee.report import GameReport, RoundReport
from replay.rules.games import Game, with_rules
from replay.rules.ruleset import Rules

_MEMORY = RoundMemory()
"""Drafts that follow one another share all but their last rounds."""


@dataclass(frozen=True)
class Draft:
    """Never changes: an edit gives another draft, which can be judged before anything is written."""

    name: str
    lines: tuple[str, ...]

    @staticmethod
    def of(name: str, text: str) -> "Draft":
        return _draft(name, tuple(text.removesuffix("\n").split("\n")) if text else ())

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)

    @property
    def argument(self) -> str:
        """The name as it is typed after a command."""
        return f'"{self.name}"' if " " in self.name or "'" in self.name else self.name

    def up_to(self, number: int) -> "Draft":
        return _draft(self.name, self.lines[:number])

    def plus(self, *lines: str) -> "Draft":
        return _draft(self.name, (*self.lines, *lines))

    def plus_block(self, line: str) -> "Draft":
        """With a line that starts a game or a round, and so has a blank line above it."""
        return self.plus("", line) if self.lines and self.lines[-1].strip() else self.plus(line)

    def replaced(self, number: int, lines: Iterable[str]) -> "Draft":
        """With other lines, or none, in the place of one."""
        kept = [*self.lines[: number - 1], *lines, *self.lines[number:]]
        while kept and not kept[-1].strip():
            kept.pop()
        return _draft(self.name, tuple(kept))

    @cached_property
    def _chunk(self) -> Chunk:
        return deque(chunks(io.StringIO("\n".join(self.lines))), 1)[0]

    def read(self) -> Game:
        """A game of the caller's own, to be played on."""
        return with_rules(read_chunk(self._chunk, self.name))

    @cached_property
    def game(self) -> Game:
        return self.read()

    @property
    def log(self) -> Log:
        return self.game.log

    @property
    def rules(self) -> Rules:
        assert self.game.rules
        return self.game.rules

    @cached_property
    def names(self) -> Names:
        return Names(self.log.players)

    @property
    def earlier_players(self) -> tuple[str, ...]:
        """Those of the game before this one."""
        return self.up_to(self._chunk.first - 1).log.players

    @cached_property
    def report(self) -> GameReport:
        report, _ = judge_with_notes(self.game, _MEMORY)
        return report

    @property
    def unreadable(self) -> list[Diagnostic]:
        """What cannot be read. A header that is only unfinished is no obstacle: the rest is asked for."""
        statements = [text for text in self._chunk.lines if text.partition("#")[0].strip()]
        is_begun = self.log.game is not None and len(statements) <= len(self.log.header)
        excused = ReadCode.MISSING_HEADER if is_begun or not statements else None
        return [fault for fault in self.log.problems if fault.severity == "error" and fault.code != excused]

    def faults_since(self, before: "Draft") -> list[Diagnostic]:
        """The faults that the earlier draft did not have. Lines may have moved, so their text names them."""
        known = [_identity(fault) for fault in before.report.diagnostics if before.log.line == self.log.line]
        new = []
        for fault in self.report.diagnostics:
            if _identity(fault) in known:
                known.remove(_identity(fault))
            elif fault.code != ReadCode.MISSING_HEADER:
                new.append(fault)
        return new

    # ---- The last round

    @property
    def round(self) -> RoundReport:
        return self.report.rounds[-1]

    @cached_property
    def round_lines(self) -> list[Line]:
        """Those that count: what came before a misdeal does not."""
        lines = self.log.rounds[-1].lines
        void = max((n for n, line in enumerate(lines, 1) if e.Misdeal in kinds_in([line])), default=0)
        return lines[void:]

    @cached_property
    def kinds(self) -> Kinds:
        return with_counted_buys(kinds_in(self.round_lines))

    def did(self, player: str, kind: type[e.Event]) -> bool:
        return kind in kinds_in([line for line in self.round_lines if line.player == player])

    @cached_property
    def table(self) -> Snapshot:
        if not self.kinds & TURN_EVENTS:  # the audit would take such a round for an ending
            return LiveGame(self.game, _MEMORY).table()
        return last_table(self.game, self.rules)


@lru_cache(maxsize=8)
def _draft(name: str, lines: tuple[str, ...]) -> Draft:
    """Working out an edit comes to the same lines again and again, and they are judged only once."""
    return Draft(name, lines)


def _identity(fault: Diagnostic) -> tuple[object, ...]:
    return fault.code, fault.round, fault.player, fault.excerpt, fault.column
