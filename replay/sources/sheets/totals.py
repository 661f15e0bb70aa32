"""Whether a table's cells hold round scores or running totals."""

from itertools import pairwise
from typing import Literal

from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import SheetEntries, SheetRound
from replay.sources.sheets.game import can_score

Holds = Literal["scores", "totals"]

# What speaks against a reading. A slip is rare, and so is the same score twice running; a score above
# the one before happens every other round.
_SLIP = 3.0
_REPEAT = 1.5
_RISE = 0.5
_ENOUGH = 2.0


def steps(rounds: list[SheetRound]) -> list[dict[str, int]]:
    """Each round's scores if the cells are running totals, where the total before is known."""
    before = dict.fromkeys(rounds[0].cells, 0) if rounds[0].number <= 1 else {}
    found = []
    for round_ in rounds:
        known = {name: entry for name, entry in round_.values.items() if entry.is_dash or name in before}
        found.append(
            {name: 0 if entry.is_dash else entry.points - before[name] for name, entry in known.items()}
        )
        kept = {name: total for name, total in before.items() if name in round_.values}
        before = kept | {name: entry.points for name, entry in round_.values.items() if not entry.is_dash}
    return found


def written(rounds: list[SheetRound]) -> list[dict[str, int]]:
    return [{name: entry.points for name, entry in round_.values.items()} for round_ in rounds]


def scores_of(rounds: list[SheetRound], holds: Holds) -> list[dict[str, int]]:
    return steps(rounds) if holds == "totals" else written(rounds)


def what_cells_hold(rounds: list[SheetRound], rules: Rules, hint: Holds | None) -> Holds | None:
    """The reading that needs far fewer slips; `None` if neither does. `hint` is what the headings say."""
    if len(rounds) == 1 or any(round_.beside for round_ in rounds) or steps(rounds) == written(rounds):
        return "scores"
    for_totals = _against_scores(rounds) - _against_totals(rounds, rules)
    for_totals += _SLIP * (
        _impossible(written(rounds), rounds, rules) - _impossible(steps(rounds), rounds, rules)
    )
    for_totals += {"totals": _SLIP, "scores": -_SLIP, None: 0}[hint]
    for at, round_ in enumerate(rounds):
        for_totals += _SLIP * sum(_repeats(totals, rounds[: at + 1]) for totals in round_.totals)
    return "totals" if for_totals >= _ENOUGH else "scores" if for_totals <= -_ENOUGH else None


def _nobody_out(scores: dict[str, int], round_: SheetRound) -> bool:
    return len(scores) == len(round_.cells) and min(scores.values()) > 0


def _impossible(scores: list[dict[str, int]], rounds: list[SheetRound], rules: Rules) -> int:
    numbered = ((points, r.number) for row, r in zip(scores, rounds, strict=True) for points in row.values())
    return sum(points > 0 and not can_score(points, rules, number) for points, number in numbered)


def _against_scores(rounds: list[SheetRound]) -> float:
    nobody_out = sum(map(_nobody_out, written(rounds), rounds))
    pairs = [
        (earlier[name], points)
        for earlier, later in pairwise(written(rounds))
        for name, points in later.items()
        if earlier.get(name, 0) > 0
    ]
    repeats, rises = sum(a == b for a, b in pairs), sum(a < b for a, b in pairs)
    return _SLIP * nobody_out + _REPEAT * repeats + _RISE * rises


def _against_totals(rounds: list[SheetRound], rules: Rules) -> float:
    slips = 0
    for scores, round_ in zip(steps(rounds), rounds, strict=True):
        bonus = round_rules(rules, max(round_.number, 1)).out_bonus + rules.blind_bonus + rules.cut_bonus
        slips += sum(step < -bonus for step in scores.values())
        if _nobody_out(scores, round_):
            slips += 1
    # A total that falls back to 0 is no slip that anybody makes.
    zeros = sum(
        step < 0 and round_.values[name].points == 0
        for scores, round_ in zip(steps(rounds), rounds, strict=True)
        for name, step in scores.items()
    )
    if _has_standing_dash(rounds):
        slips += 1
    return _SLIP * (slips + zeros)


def _has_standing_dash(rounds: list[SheetRound]) -> bool:
    """Few write a dash for a total that stands still. It is a habit, so it counts once."""
    return any(
        entry.is_dash and name in earlier.values and earlier.values[name].points > 0
        for earlier, later in pairwise(rounds)
        for name, entry in later.values.items()
    )


def _repeats(totals: SheetEntries, rounds: list[SheetRound]) -> int:
    """How many of a total row's cells repeat the last cell above, less how many add the column up."""
    balance = 0
    for name, total in totals.items():
        column = [round_.values[name].points for round_ in rounds if name in round_.values]
        if column and column == sorted(column) and total.points == column[-1]:
            balance += 1
        if total.points == sum(column):
            balance -= 1
    return balance
