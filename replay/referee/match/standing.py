"""A game between its rounds: who sits where, whose deal it is, and the totals."""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from notation import message as m
from notation.events import Cut, Players, RoundStart
from notation.log import Line
from notation.message import Message
from replay.referee.checks.buy_counts import buys_of
from replay.referee.checks.dealing import lowest_cut
from replay.referee.codes import Code
from replay.referee.fault import Fault, Finding
from replay.referee.match import seating
from replay.referee.match.newcomers import newcomers_account
from replay.referee.match.round_order import RoundOrder
from replay.referee.match.seating import Seating
from replay.referee.scoring.ledger import Account, lowest
from replay.referee.state.answers import Recovery
from replay.referee.state.progress import Spot
from replay.referee.state.table import Table
from replay.rules.errors import RuleError
from replay.rules.games import Game
from replay.rules.presets import make_rules
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules

_LOWEST_CUT = Message("the lowest cut deals the first round")


class Opening(NamedTuple):
    """A round as it starts."""

    table: Table
    heading: Line
    start: RoundStart
    seating: Seating
    accounts: dict[str, Account]


@dataclass(slots=True)
class Match:
    game: Game
    rules: Rules
    each_round: dict[int, RoundRules]
    players: tuple[str, ...]
    order: RoundOrder
    accounts: dict[str, Account]
    away: frozenset[str]
    findings: list[Finding]
    """Those of the header."""
    first_dealers: tuple[str, ...]
    last_dealers: tuple[str, ...] = ()
    tiebreak_winner: str | None = None
    most_seated: int = 0
    buys: Counter[str] = field(default_factory=Counter)
    """In the rounds so far, where a rule limits them."""

    @classmethod
    def of(cls, game: Game, rules: Rules, away: frozenset[str] = frozenset()) -> "Match":
        players = game.log.players
        dealers, each_round = players, _each_round(rules)
        findings: list[Finding] = []
        for line, cut in game.log.find(Cut):  # after a tie there may be another cut
            table = Table.dealt(each_round[1], dealers, line, Recovery())
            dealers = lowest_cut(table, cut)
            findings += table.findings.values()
        accounts = dict.fromkeys(players, Account())
        return cls(game, rules, each_round, players, RoundOrder(rules), accounts, away, findings, dealers)

    def go_on_from(self, other: "Match") -> None:
        """Takes over what the rounds have made of another match, and shares nothing that can change."""
        self.order = replace(other.order, played=[*other.order.played])
        self.accounts, self.away, self.buys = dict(other.accounts), other.away, Counter(other.buys)
        self.last_dealers, self.tiebreak_winner = other.last_dealers, other.tiebreak_winner
        self.most_seated = other.most_seated

    def copy(self) -> "Match":
        twin = replace(self)
        twin.go_on_from(self)
        return twin

    def player_count(self) -> list[Finding]:
        """A game is for so many players."""
        least, most = self.rules.player_range
        count = len(self.players) if len(self.players) <= most else self.most_seated or len(self.players)
        if least <= count <= most:
            return []
        message = f"{self.rules.title} is for {least} to {most} players, and this game has {count}"
        repair = "commas separate the players" if count == 1 else None
        cure = ("player-range", f"{min(least, count)}-{max(most, count)}") if 1 < count < 100 else None
        return [
            Finding(
                Fault(Code.PLAYER_COUNT, message, repair=repair, allowed_by=cure),
                self.game.log.line_of(Players),
            )
        ]

    def leaders(self) -> tuple[str, ...]:
        """Who has the lowest true total. Who has left cannot win."""
        totals = (
            (name, a.true if a.whole else None) for name, a in self.accounts.items() if name not in self.away
        )
        return self._after_tiebreak(lowest(totals))

    def sheet_leaders(self) -> tuple[str, ...]:
        return self._after_tiebreak(
            lowest((n, a.sheet) for n, a in self.accounts.items() if n not in self.away)
        )

    def _after_tiebreak(self, leaders: tuple[str, ...]) -> tuple[str, ...]:
        return (
            (self.tiebreak_winner,)
            if self.tiebreak_winner and self.tiebreak_winner in (leaders or self.players)
            else leaders
        )

    def open_round(
        self, heading: Line, start: RoundStart, seats: Seating, lines: Sequence[Line], recovery: Recovery
    ) -> Opening:
        """Sets the table for a round. The match itself changes only in `close_round`."""
        fault = self.order.fault(start)
        numbers = self.order.readings(start, fault)
        number = numbers[recovery.choose() if len(numbers) > 1 else 0]
        absent, fault_of = seats.away | seats.sitting_out, seating.takes_no_part
        if start.tiebreak and not fault:
            absent, fault = self._outside_the_tie(lines)
            fault_of = seating.not_in_the_tie
        faulted = list(seats.findings)
        for name, intrusions in seating.intrusions(absent, lines, fault_of).items() if absent else ():
            is_playing = recovery.choose()  # then the absence is the slip, and their first line has its error
            absent -= {name} if is_playing else set()
            faulted += intrusions[:1] if is_playing else intrusions
        present = [name for name in self.players if name not in absent]
        rules = self.each_round.get(number) or round_rules(self.rules, number)
        table = Table.dealt(rules, present, heading, recovery)
        for name, seat in table.seats.items() if self.buys else ():
            seat.earlier_buys = self.buys[name]
        table.report(fault)
        for finding in faulted:
            table.report(finding.fault, Spot(finding.line, finding.event))
        if len(present) != len(self.players) and self._pack_size(len(present)) != self.rules.pack_size:
            table.stock.size = None  # the table may have played with either pack
        follows = self.rules.round_order == "any" or number in (self.order.expected or (1,))
        self._name_dealers(table, follows and not start.tiebreak)
        return Opening(
            table,
            heading,
            start,
            seats,
            self._opening_accounts(seats, follows or start.tiebreak or self._repeats(number)),
        )

    def _repeats(self, number: int) -> bool:
        return bool(self.order.played) and number <= self.order.played[-1]

    def _outside_the_tie(self, lines: Sequence[Line]) -> tuple[frozenset[str], Fault | None]:
        tied = max(self.leaders(), self.sheet_leaders(), key=len) if self.order.played else ()
        fault = None
        if len(tied) == 1:
            fault = Fault(
                Code.ROUND_ORDER,
                "there is no tie to break",
                Message(m.player(tied[0]), " has the lowest total alone"),
            )
        if len(tied) < 2:
            named = {line.player for line in lines}
            tied = (
                tuple(name for name in self.players if name in named)
                if len(named - {None}) > 1
                else self.players
            )
        return frozenset(self.players) - set(tied), fault

    def _pack_size(self, players: int) -> int:
        try:
            return make_rules(self.rules.name, players, self.game.house).pack_size
        except RuleError:
            return 0

    def _name_dealers(self, table: Table, follows: bool) -> None:
        dealing, seats = table.dealing, table.seats
        dealers: Collection[str] = ()
        if follows and self.order.played:
            dealers = [self._next_after(last, seats) for last in self.last_dealers]
            dealing.reason = _deal_passes(self.last_dealers)
        elif follows:
            dealers, dealing.reason = self.first_dealers, _LOWEST_CUT
        dealing.dealers = tuple(filter(dealers.__contains__, seats)) or tuple(seats)

    def _next_after(self, name: str, seated: Container[str]) -> str:
        following = (self.players * 2)[self.players.index(name) + 1 :]
        return next(filter(seated.__contains__, following), "")

    def _opening_accounts(self, seats: Seating, follows: bool) -> dict[str, Account]:
        accounts = self.accounts if follows else {name: a.after_a_gap() for name, a in self.accounts.items()}
        if not seats.joined:
            return accounts
        others = [account for name, account in accounts.items() if name not in self.away | seats.away]
        return accounts | {
            name: newcomers_account(join, others) or accounts[name] for name, join in seats.joined
        }

    def close_round(self, opening: Opening, accounts: dict[str, Account], out: str | None) -> None:
        table = opening.table
        self.most_seated = max(self.most_seated, len(table.seats))
        if opening.start.tiebreak:
            self.tiebreak_winner = out
            return
        self.accounts = accounts
        if self.rules.buys_a_game is not None:
            self.buys.update({name: buys_of(seat) or seat.proven_buys for name, seat in table.seats.items()})
        seats = opening.seating
        self.away = seats.away | seating.leaving_late(seats) if seats.findings else seats.away
        self.last_dealers = tuple(dict.fromkeys(table.dealing.dealers + table.doubts.rival_dealers))
        self.order.note(table.rules.number)


@lru_cache(maxsize=128)
def _deal_passes(last_dealers: tuple[str, ...]) -> Message:
    return Message(m.players(last_dealers, "or"), " dealt the last round, and the deal passes left")


@lru_cache(maxsize=64)
def _each_round(rules: Rules) -> dict[int, RoundRules]:
    """Rules are slow to hash, so a game looks them up once."""
    return {number: round_rules(rules, number) for number in range(1, rules.rounds + 1)}
