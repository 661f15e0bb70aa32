"""Re-scores a round from the cards left, and holds the scorekeeper's numbers against that."""

from dataclasses import dataclass, replace

from notation import message as m
from notation.events import Scores, Totals
from notation.log import Line
from notation.message import Message
from notation.words import counted
from replay.referee.fault import Fault
from replay.referee.scoring import faults
from replay.referee.scoring.faults import can_cost
from replay.referee.scoring.hand_score import HandScore
from replay.referee.scoring.ledger import Account, Suspect
from replay.referee.scoring.open_hands import open_hand
from replay.referee.scoring.player_round import PlayerRound
from replay.referee.scoring.together import UnseenHand, too_many_dear_cards
from replay.referee.state.progress import Spot
from replay.referee.state.table import Table
from replay.rules import round_words
from replay.rules.points import cost, sizes_left


@dataclass(slots=True)
class _Written:
    points: int
    line: Line


class Scorer:
    """Scores one round. `accounts` are as they stood before it, and are not changed."""

    def __init__(
        self, table: Table, results: dict[str, PlayerRound], accounts: dict[str, Account], has_totals: bool
    ) -> None:
        self.table, self.rules, self.before = table, table.rules, accounts
        self._most_off = self.rules.out_bonus + self.rules.game.blind_bonus + self.rules.game.cut_bonus
        self.faults: list[tuple[Fault, Line]] = []
        self.written_scores, self.written_totals = self._entries(Scores), self._entries(Totals)
        if not has_totals:
            self.written_totals.clear()
        self.results = results
        self.out = table.finish.out
        self.scores: dict[str, int | None] = {}
        """Recomputed, where the cards are known."""
        self.accounts: dict[str, Account] = {}

    def judge(self) -> None:
        for result in self.results.values():
            self._read(result)
            if result.open_hand:
                result.choose_melds(self.table, result.open_hand)
        self._find_who_went_out()
        for name, result in self.results.items():
            self.scores[name] = cost(result.known, self.rules) + result.extra if result.is_known else None
            self._check_score(result)
        if None in self.scores.values():
            self._check_scores_together()
        self._check_somebody_went_out()
        self.accounts = {name: self._add(name) for name in self.before}

    def _entries(self, kind: type[Scores | Totals]) -> dict[str, _Written]:
        entries: dict[str, _Written] = {}
        for line in self.table.finish.sheet:
            event = line.events[0]
            for name, points in event.points if type(event) is kind else ():
                if (first := entries.get(name)) is None:
                    entries[name] = _Written(points, line)
                elif first.points != points:
                    self._report(faults.given_twice(name, kind, first.points, first.line), line)
        return entries

    def _report(self, fault: Fault, line: Line | None) -> None:
        if line:
            self.faults.append((fault, line))

    def _read(self, result: PlayerRound) -> None:
        """The recorded score: as written, or else the difference of two totals."""
        account, total = result.account, self.written_totals.get(result.name)
        if written := self.written_scores.get(result.name):
            result.recorded, result.line = written.points, written.line
        elif total and account.sheet is not None and not any(account.leeway):
            result.recorded, result.line = total.points - account.sheet, total.line
            if account.true is not None and account.true != account.sheet:  # a slip may be mended here
                mended = total.points - account.true
                if self._fits(result, mended) and not self._fits(result, result.recorded):
                    result.recorded = mended

    def _fits(self, result: PlayerRound, recorded: int) -> bool:
        points = recorded - result.extra
        return can_cost(result.possible(self.table), points) or -points in self._bonuses()

    def _bonuses(self) -> list[int]:
        """What the player who went out first may have had taken off."""
        plain, blind = self.rules.out_bonus, self.rules.out_bonus + self.rules.game.blind_bonus
        return (
            [plain, blind]
            if self.table.finish.blind is None
            else [blind if self.table.finish.blind else plain]
        )

    def _find_who_went_out(self) -> None:
        bonuses = self._bonuses()
        if self.out is None or self.table.finish.may_be_first:
            self._tell_by_the_scores(bonuses)
        if self.out:
            winner = self.results[self.out]
            taken = winner.extra - (winner.recorded or 0)
            winner.extra -= taken if taken in bonuses else bonuses[0]

    def _tell_by_the_scores(self, bonuses: list[int]) -> None:
        finish, results = self.table.finish, self.results
        possible = (
            results.values() if finish.may_be_first is None else map(results.__getitem__, finish.may_be_first)
        )
        open_hands = [r for r in possible if not r.known and 0 in (r.unknown or (0,))]
        scored_so = [r for r in open_hands if r.recorded is not None and r.extra - r.recorded in bonuses]
        has_bonus = [r for r in scored_so if r.recorded != r.extra]
        if finish.may_be_first and has_bonus and self.out not in [r.name for r in has_bonus]:
            self.out = None  # in an ending, `goes out` does not say that its player was the first
        if self.out is None and not (finish.stalemate or finish.ran_out):
            empty = [r for r in open_hands if r.is_known]
            candidates = has_bonus[:1] or list({r.name: r for r in empty + scored_so}.values())
            self.out = candidates[0].name if len(candidates) == 1 else None
            for result in empty if self.out is None and bonuses[0] else ():
                result.unknown = None if result.recorded is None else result.unknown  # who got the bonus?

    def _impossible(
        self, result: PlayerRound, recorded: int, unknown: tuple[int, ...], possible: int
    ) -> Fault:
        name, rules = result.name, self.rules
        fault = faults.impossible_score(name, recorded, result.extra, possible, rules)
        if recorded == result.extra and 0 not in unknown and not self.table.seats[name].size:
            fault = fault._replace(reason="by these rules, the hand cannot be emptied in this round")
        elif {0, *unknown} == set(sizes_left(rules)):
            fault = faults.with_the_likely_slip(fault, recorded - result.extra, possible, rules)
        else:
            rest = counted(unknown[0], "unseen card") if len(unknown) == 1 else "some unseen cards"
            left = m.joined([m.cards(result.known), rest], " and ")
            fault = fault._replace(reason=Message(m.player(name), " was left with ", left))
        if name in self.written_scores or not (total := self.written_totals.get(name)):
            return fault
        with_extra, what = possible << max(result.extra, 0), f"{recorded} in {round_words.of(rules)}"
        return faults.as_a_difference(fault, total.points, result.account, with_extra, what)

    def _check_score(self, result: PlayerRound) -> None:
        if result.recorded is None or result.unknown is None:
            return
        if result.is_known:
            is_written = result.name in self.written_scores  # otherwise the total is what is wrong
            if is_written and result.recorded != self.scores[result.name]:
                score = HandScore(result.known, result.extra, self.rules)
                wrong = faults.wrong_score_of_any_melds if result.was_open else faults.wrong_score
                self._report(wrong(result.name, score, result.recorded), result.line)
            return
        possible = result.possible(self.table)
        result.faulted = not can_cost(possible, result.recorded - result.extra)
        if result.faulted and not self._follows_a_slip(result, possible):
            self._report(self._impossible(result, result.recorded, result.unknown, possible), result.line)

    def _check_scores_together(self) -> None:
        if not self.table.pack.counted:
            return
        hands = [
            UnseenHand(r.name, r.recorded - r.extra - cost(r.known, self.rules), r.unknown)
            for r in self.results.values()
            if r.recorded is not None
            and r.unknown
            and not (r.is_known or r.faulted or r.partly or self.table.seats[r.name].maybe)
        ]
        if len(hands) > 1 and (fault := too_many_dear_cards(hands, self.table.pack.spare(), self.rules)):
            result = self.results[fault.player or ""]
            result.faulted = True
            self._report(fault, result.line)

    def _follows_a_slip(self, result: PlayerRound, possible: int) -> bool:
        """One wrong running total spoils two differences. Whether this is the second of them."""
        total, suspect = self.written_totals.get(result.name), result.account.suspect
        if not (total and suspect) or result.name in self.written_scores:
            return False
        both = total.points - suspect.total - result.extra
        return any(
            can_cost(suspect.possible, n) and can_cost(possible, both - n)
            for n in range(min(both, 10_000) + 1)
        )

    def _check_somebody_went_out(self) -> None:
        if self.out or self.table.finish.stalemate or self.table.turn.passed or not self.results:
            return
        results = list(self.results.values())
        if self.rules.ends_with_the_stock:
            return
        if any(r.faulted or r.unknown is None or self._follows_a_slip(r, 1) for r in results):
            return
        points = [self.scores[r.name] if r.is_known else r.recorded for r in results]
        if None in points or any(r.is_known and not r.known for r in results):
            return
        zeros = [r for r, score in zip(results, points, strict=True) if score == r.extra]
        is_written = all(r.line for r in results)
        line = max((r.line or self.table.line for r in results), key=lambda line: line.number)
        if not zeros or self.rules.out_bonus:
            self._report(
                faults.nobody_out(self.rules)._replace(severity="error" if is_written else "warning"), line
            )
            for result in results:
                result.faulted = True
        elif len(zeros) > 1 and self._only_one_can_score_nothing():
            self._report(faults.two_players_out(zeros[0].name, zeros[1].name), zeros[1].line)

    def _add(self, name: str) -> Account:
        before, total, result = self.before[name], self.written_totals.get(name), self.results.get(name)
        if result is None:
            after = self._add_absent(name)
        else:
            score, least, (less, more) = self.scores[name], result.extra - self._most_off, result.leeway
            from_total = score is not None and name not in self.written_scores
            is_open = score is not None and result.recorded is None
            leeway = (less + self.rules.game.cut_bonus, more) if is_open else (0, 0)
            after = before.plus(score, None if from_total else result.recorded, least, leeway)
        if total is None:
            return after
        if not self._total_fits(total.points, before, after, result):
            self._report(faults.wrong_total(name, total.points, before, after), total.line)
            if after.true is None:  # a total that is disproved must not decide the game
                return replace(Account.starting_at(total.points, total.line), true=None)
        after = after.with_total(total.points, total.line)
        if result and result.faulted and before.sheet is not None:
            return replace(after, suspect=Suspect(before.sheet + result.extra, result.possible(self.table)))
        return after

    def _only_one_can_score_nothing(self) -> bool:
        """Under `no-discard` a player who is not out may have no cards, and any card may be priced at 0."""
        rules = self.rules
        has_free_card = any(rules.cost[card] == 0 for card in rules.game.pack)
        return not (rules.game.holds_melds or rules.going_out == "no-discard" or has_free_card)

    def _add_absent(self, name: str) -> Account:
        extra, written = self.table.finish.adjustments.get(name, 0), self.written_scores.get(name)
        if written and written.points != extra:
            self._report(faults.scored_while_absent(name, written.points), written.line)
        return self.before[name].plus(extra, written.points if written else None, extra)

    def _total_fits(self, total: int, before: Account, after: Account, result: PlayerRound | None) -> bool:
        if after.sheet is None or before.sheet is None:
            return after.floor is None or total >= after.floor
        if total in (after.sheet, after.true, after.plain) or after.allows(total):
            return True
        if result and result.faulted:  # the score is what was miswritten
            return self._fits(result, total - before.sheet)
        return result is not None and total - before.sheet == self.scores[result.name]


def score_round(
    table: Table,
    unknown: dict[str, tuple[int, ...] | None],
    accounts: dict[str, Account],
    *,
    has_totals: bool,
) -> Scorer:
    """Reports what is wrong with a round's numbers. A `cut-bonus` goes to whoever it suits best."""
    hands = {name: open_hand(table, seat) for name, seat in table.seats.items() if unknown[name] is not None}

    def scored(cutter: str | None) -> Scorer:
        results, extras = {}, table.finish.adjustments
        for name, seat in table.seats.items():
            extra, account = extras.get(name, 0), accounts[name]
            results[name] = PlayerRound(
                name, tuple(seat.sure), unknown[name], extra, account, hands.get(name)
            )
        if cutter:
            results[cutter].extra -= table.rules.game.cut_bonus
        scorer = Scorer(table, results, accounts, has_totals)
        scorer.judge()
        return scorer

    best = scored(None)
    if best.faults and table.rules.game.cut_bonus:
        cutters = [name for name, result in best.results.items() if result.recorded is not None]
        best = min([best, *map(scored, cutters)], key=lambda scorer: len(scorer.faults))
    for fault, line in best.faults:
        table.report(fault, Spot(line, 0))
    return best
