"""Re-scores a round from the cards left, and holds the scorekeeper's numbers against that."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from notation.cards import Card, Rank
from notation.events import Scores, Totals
from notation.log import Line
from notation.words import counted, written
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.scoring import faults as score_faults
from replay.referee.scoring.faults import can_cost
from replay.referee.scoring.ledger import Account
from replay.referee.state.table import Spot, Table
from replay.rules.points import cost, possible_costs, sizes_left

ANY_SCORE = -1
"""As a set of possible scores: every bit is set."""


class Written(NamedTuple):
    points: int
    line: Line


@dataclass(slots=True)
class Result:
    """One player's round."""

    name: str
    known: tuple[Card | Rank, ...]
    unknown: tuple[int, ...] | None
    """How many more cards may be left; `None` if the hand is in doubt or its play is not over."""
    extra: int
    """Bonuses and penalties."""
    account: Account
    recorded: int | None = None
    line: Line | None = None
    """Where the recorded score stands, or the total that it follows from."""
    faulted: bool = False

    @property
    def is_known(self) -> bool:
        return self.unknown == (0,)


class Scorer:
    """Scores one round. `accounts` are as they stood before it, and are not changed."""

    def __init__(
        self, table: Table, unknown: dict[str, tuple[int, ...] | None], accounts: dict[str, Account]
    ) -> None:
        self.table, self.rules, self.before = table, table.rules, accounts
        self.written_scores, self.written_totals = self._entries(Scores), self._entries(Totals)
        self.results = {
            name: Result(
                name, (*seat.sure, *seat.ranks), unknown[name], table.adjustments.get(name, 0), accounts[name]
            )
            for name, seat in table.seats.items()
        }
        self.out = table.out
        self.accounts: dict[str, Account] = {}

    def score(self, result: Result) -> int | None:
        return cost(result.known, self.rules) + result.extra if result.is_known else None

    def judge(self) -> None:
        for result in self.results.values():
            self._read(result)
        self._find_who_went_out()
        for result in self.results.values():
            self._check_score(result)
        self._check_somebody_went_out()
        self.accounts = {name: self._add(name) for name in self.before}

    def _entries(self, kind: type[Scores | Totals]) -> dict[str, Written]:
        entries: dict[str, Written] = {}
        for line in self.table.sheet:
            for name, points in line.events[0].points if isinstance(line.events[0], kind) else ():
                first = entries.setdefault(name, Written(points, line))
                if first.points != points:
                    message = f"{name}'s {kind.__name__.lower()[:-1]} for this round is given twice"
                    related = [Related(first.line, f"it was given as {first.points} here", kind, name)]
                    help = "remove one of them, or add the `round` line that is missing"
                    self._report(Fault(Code.MISPLACED, message, None, help, name, related, player=name), line)
        return entries

    def _report(self, fault: Fault | None, line: Line | None) -> bool:
        return line is not None and self.table.report(fault, Spot(line, 0))

    def _possible(self, result: Result) -> int:
        """The scores that a hand could cost, without bonuses and penalties."""
        if result.unknown is None:
            return ANY_SCORE
        seat = self.table.seats[result.name]
        spare = self.table.pack.spare()
        spare.update(seat.maybe)
        if self.table.turn_ended and not seat.fresh:
            spare = Counter(seat.maybe + seat.strayed)
        return possible_costs(spare, result.unknown, self.rules) << cost(result.known, self.rules)

    def _read(self, result: Result) -> None:
        """The recorded score: as written, or else the difference of two totals."""
        account, total = result.account, self.written_totals.get(result.name)
        if written := self.written_scores.get(result.name):
            result.recorded, result.line = written
        elif total and account.sheet is not None:
            result.recorded, result.line = total.points - account.sheet, total.line
            if (
                account.true is not None and account.true != account.sheet
            ):  # the earlier slip may be mended here
                mended = total.points - account.true
                if self._fits(result, mended) and not self._fits(result, result.recorded):
                    result.recorded = mended

    def _fits(self, result: Result, recorded: int) -> bool:
        points = recorded - result.extra
        return can_cost(self._possible(result), points) or -points in self._bonuses()

    def _bonuses(self) -> list[int]:
        """What the player who went out first may have had taken off."""
        plain, blind = self.rules.out_bonus, self.rules.out_bonus + self.rules.game.blind_bonus
        return [plain, blind] if self.table.blind is None else [blind if self.table.blind else plain]

    def _find_who_went_out(self) -> None:
        bonuses, results = self._bonuses(), self.results
        if self.out is None and not self.table.stalemate:
            open_hands = [r for r in results.values() if not r.known and 0 in (r.unknown or (0,))]
            scored_so = [r for r in open_hands if r.recorded is not None and r.extra - r.recorded in bonuses]
            empty = [r for r in open_hands if r.is_known]
            has_bonus = [r for r in scored_so if r.recorded != r.extra]
            candidates = has_bonus[:1] or list({r.name: r for r in empty + scored_so}.values())
            self.out = candidates[0].name if len(candidates) == 1 else None
            for result in empty if self.out is None and bonuses[0] else ():
                result.unknown = None if result.recorded is None else result.unknown  # who got the bonus?
        if self.out:
            winner = results[self.out]
            taken = winner.extra - (winner.recorded or 0)
            winner.extra -= taken if taken in bonuses else bonuses[0]

    def _check_score(self, result: Result) -> None:
        if result.recorded is None or result.unknown is None:
            return
        if result.is_known:
            is_written = result.name in self.written_scores  # otherwise the total is what is wrong
            if is_written and result.recorded != self.score(result):
                fault = score_faults.wrong_score(
                    result.name, result.known, result.extra, result.recorded, self.rules
                )
                self._report(fault, result.line)
            return
        points, possible = result.recorded - result.extra, self._possible(result)
        result.faulted = not can_cost(possible, points)
        if result.faulted and not self._follows_a_slip(result, possible):
            fault = score_faults.impossible_score(
                result.name, result.recorded, points, possible, self._about(result), self.rules
            )
            total = None if result.name in self.written_scores else self.written_totals.get(result.name)
            if total:
                fault = score_faults.impossible_difference(
                    fault, total.points, result.account, possible << max(result.extra, 0)
                )
            self._report(fault, result.line)

    def _about(self, result: Result) -> str:
        if result.unknown is None or result.unknown == sizes_left(self.rules):
            return ""
        rest = counted(result.unknown[0], "unseen card") if len(result.unknown) == 1 else "some unseen cards"
        return f"{result.name} was left with {' and '.join(filter(None, [written(result.known), rest]))}"

    def _follows_a_slip(self, result: Result, possible: int) -> bool:
        """One wrong running total spoils two differences. Whether this is the second of them."""
        total, suspect = self.written_totals.get(result.name), result.account.suspect
        if not (total and suspect) or result.name in self.written_scores:
            return False
        both = total.points - suspect[0] - result.extra
        return any(
            can_cost(suspect[1], n) and can_cost(possible, both - n) for n in range(min(both, 10_000) + 1)
        )

    def _check_somebody_went_out(self) -> None:
        results = list(self.results.values())
        if self.out or self.table.stalemate or self.table.turn_ended or not results:
            return
        if any(r.faulted or r.unknown is None or self._follows_a_slip(r, 1) for r in results):
            return
        points = [self.score(r) if r.is_known else r.recorded for r in results]
        if None in points or any(r.is_known and not r.known for r in results):
            return
        zeros = [r for r, score in zip(results, points, strict=True) if score == r.extra]
        is_written = all(r.line for r in results)
        line = max((r.line or self.table.line for r in results), key=lambda line: line.number)
        if not zeros or self.rules.out_bonus:
            self._report(self._nobody_out()._replace(severity="error" if is_written else "warning"), line)
            for result in results:
                result.faulted = True
        elif (
            self.rules.contract
            and self.rules.going_out != "no-discard"
            and min(self.rules.cost[c] for c in self.rules.game.pack)
        ):
            message = f"{zeros[0].name} and {zeros[1].name} both score 0, but only one player can go out"
            fault = Fault(
                Code.IMPOSSIBLE_SCORE, message, part=zeros[1].name, severity="warning", player=zeros[1].name
            )
            self._report(fault, zeros[1].line)

    def _nobody_out(self) -> Fault:
        help = "the player who went out scores " + (
            f"-{self.rules.out_bonus}" if self.rules.out_bonus else "0"
        )
        help += "; a round that was given up needs `stalemate`, in a log" if self.rules.contract else ""
        return Fault(
            Code.NOBODY_OUT, f"by these scores nobody went out in round {self.rules.number}", None, help
        )

    def _add(self, name: str) -> Account:
        before, total, result = self.before[name], self.written_totals.get(name), self.results.get(name)
        if result is None:
            after = self._add_absent(name)
        else:
            least = result.extra - self.rules.out_bonus - self.rules.game.blind_bonus
            from_total = result.is_known and name not in self.written_scores
            after = before.plus(self.score(result), None if from_total else result.recorded, least)
        if total is None:
            return after
        if not self._total_fits(total.points, before, after, result):
            self._report(score_faults.wrong_total(name, total.points, before, after), total.line)
        after = after.with_total(*total)
        if result and result.faulted and before.sheet is not None:
            return after._replace(suspect=(before.sheet + result.extra, self._possible(result)))
        return after

    def _add_absent(self, name: str) -> Account:
        extra, written = self.table.adjustments.get(name, 0), self.written_scores.get(name)
        if written and written.points != extra:
            message = f"{name} takes no part in this round, but the sheet gives {name} {written.points}"
            help = f"a total stands still while its player is away; a penalty is written `{name} gets +10`"
            self._report(Fault(Code.WRONG_SCORE, message, None, help, name, player=name), written.line)
        return self.before[name].plus(extra, written.points if written else None, extra)

    def _total_fits(self, total: int, before: Account, after: Account, result: Result | None) -> bool:
        if after.sheet is None or before.sheet is None:
            return after.floor is None or total >= after.floor
        if total in (after.sheet, after.true, after.plain):
            return True
        if result and result.faulted:  # the score is what was miswritten
            return self._fits(result, total - before.sheet)
        return result is not None and total - before.sheet == self.score(result)
