"""What a sheet has beyond its rounds: bonuses, a tiebreak, and totals from before its first round."""

from collections.abc import Iterator

from replay.rules.ruleset import Rules
from replay.sources.sheets.body import Body, SheetEntry
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.sums import share_of_sums, tied_leaders
from replay.sources.sheets.totals import Holds


def settle_extras(body: Body, holds: Holds, rules: Rules) -> Iterator[SheetFinding]:
    """Makes them fit the way in which the rounds were read."""
    yield from _negative_scores(body, rules)
    yield from _tiebreak(body, holds, rules)
    if holds == "scores":
        _bonuses_that_were_added(body)
        _start_from_nothing(body)


def _negative_scores(body: Body, rules: Rules) -> Iterator[SheetFinding]:
    negative = [entry for round_ in body.rounds for entry in round_.values.values() if entry.points < 0]
    if negative and not (any(rules.out_bonus) or rules.blind_bonus or rules.cut_bonus):
        flags = f"if it does at your table, add `--rule out-bonus={-negative[0].points}`"
        yield SheetFinding(negative[0].cell, "going out is taken to earn no bonus", flags=flags)


def _tiebreak(body: Body, holds: Holds, rules: Rules) -> Iterator[SheetFinding]:
    if not (extra := body.tiebreak):
        return
    if not rules.tiebreak:
        body.tiebreak = None
        yield SheetFinding(extra.label, f"{rules.title} shares a tie, so the extra round is not read")
        return
    tied = tied_leaders(body.rounds, max if holds == "totals" else sum)
    extra.values = {name: e for name, e in extra.values.items() if name in tied or not e.is_dash}
    level = min((e.points for r in body.rounds[-1:] for e in r.values.values() if not e.is_dash), default=0)
    if holds == "totals" and all(entry.points >= level for entry in extra.values.values()):
        extra.values = {name: e._replace(points=e.points - level) for name, e in extra.values.items()}
    if len(unscored := tied - extra.values.keys()) == 1 and all(e.points > 0 for e in extra.values.values()):
        (name,) = unscored
        extra.values[name] = SheetEntry(extra.cells[name], 0, is_dash=True)


def _bonuses_that_were_added(body: Body) -> None:
    """A bonus lowers a total, unless it is written without a sign and the totals have it added."""
    totals = {name: entry.points for row in body.rounds[-1].totals for name, entry in row.items()}
    rows = [row for round_ in body.rounds for row in (round_.values, *round_.adjustments)]
    for row in (row for round_ in body.rounds for row in round_.adjustments):
        for name, entry in row.items():
            total = sum(each[name].points for each in rows if name in each)
            if entry.cell.text[:1].isdigit() and totals.get(name) == total - 2 * entry.points:
                row[name] = entry._replace(points=-entry.points)


def _start_from_nothing(body: Body) -> None:
    """A game may have begun at a later round. Its totals show that, and are then checked like any others."""
    first, last = body.rounds[0], body.rounds[-1]
    totals = {name: entry for row in (last.beside, *last.totals) for name, entry in row.items()}
    if 1 < first.number <= last.number and not body.carried and share_of_sums(totals, body.rounds) >= 0.5:
        body.carried = {name: SheetEntry(first.label, 0) for name in first.values}
