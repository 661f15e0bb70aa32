"""A reading must explain its record. One that does not is refused, rather than held against the players."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from notation.grid.cells import GridCell
from notation.words import counted, listed, quoted
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import Body, SheetRound
from replay.sources.sheets.findings import SheetCode, SheetFinding, Unread
from replay.sources.sheets.game import can_score
from replay.sources.sheets.totals import Holds, scores_of

_AS_IT_STANDS = "`--sheet {}` has it judged as it stands, and `upcard infer` finds house rules"
_MOST_QUOTED = 12
_MANY_IMPOSSIBLE = 4
_MOST_SUBTOTALS = 20


class _Sum(NamedTuple):
    """A total as it is written, and as the scores above it give it."""

    cell: GridCell
    written: int
    worked_out: int

    @property
    def agrees(self) -> bool:
        return self.written == self.worked_out


def _last_sums(body: Body, holds: Holds) -> dict[str, _Sum]:
    """Of the totals that follow the last round. A player who came late may have started from anything."""
    last, sums = body.rounds[-1], {}
    is_whole = body.rounds[0].number <= 1 or (
        len(body.rounds) > 2 and body.rounds[0].number > body.rounds[1].number
    )
    for name, total in (entry for row in (last.beside, *last.totals) for entry in row.items()):
        rows = [row for round_ in body.rounds for row in (round_.values, *round_.adjustments) if name in row]
        numbers = [row[name].points for row in rows if not row[name].is_dash] or [0]
        start = body.carried[name].points if name in body.carried else 0
        if holds == "totals":
            sums[name] = _Sum(total.cell, total.points, numbers[-1])
        elif (is_whole or name in body.carried) and all(name in round_.values for round_ in body.rounds):
            sums[name] = _Sum(total.cell, total.points, start + sum(numbers))
    return sums


def misfits(body: Body, holds: Holds, rules: Rules) -> Iterator[SheetFinding]:
    """The ways in which most of a record does not fit this reading of it."""
    scores = scores_of(body.rounds, holds)
    for cell, message, cure in (
        *_too_many_rounds(body.rounds, rules),
        *_out_of_order(body.rounds, rules),
        *_nobody_goes_out(body.rounds, scores, rules),
        *_cannot_happen(body.rounds, scores, rules),
        *_are_no_totals(body.rounds),
        *_sums_disagree(body, holds),
        *_has_no_total(body.rounds),
    ):
        yield SheetFinding(cell, message, SheetCode.UNCLEAR_SHEET, cure, flags=_AS_IT_STANDS.format(holds))


_Misfit = tuple[GridCell, str, str]


def _too_many_rounds(rounds: list[SheetRound], rules: Rules) -> Iterator[_Misfit]:
    if len(rounds) > rules.rounds + 1:
        message = f"here are {len(rounds)} rounds, and {rules.title} has {rules.rounds}"
        yield rounds[rules.rounds].label, message, "start each game with its own title and names"


def _out_of_order(rounds: list[SheetRound], rules: Rules) -> Iterator[_Misfit]:
    """One wrong label in a column is a fault. In a note, a line has more likely been missed or mistaken."""
    steps = [later.number - earlier.number for earlier, later in pairwise(rounds)]
    breaks = [pair for pair, step in zip(pairwise(rounds), steps, strict=True) if step != 1]
    is_free = set(steps) == {-1} or rules.round_order == "any"
    for earlier, later in breaks if not is_free and (len(breaks) > 2 or rounds[0].label.end) else ():
        message = f"this is read as round {later.number}, and the one before it as round {earlier.number}"
        yield later.label, message, "add the round that is missing, or mend this label"
    if not 0 < rounds[0].number <= rules.rounds:
        yield rounds[0].label, f"this is no round of {rules.title}", "number the rounds from 1"


def _nobody_goes_out(
    rounds: list[SheetRound], scores: list[dict[str, int]], rules: Rules
) -> Iterator[_Misfit]:
    full = [
        (r, row)
        for r, row in zip(rounds, scores, strict=True)
        if len(row) == len(r.cells) and not r.stalemate
    ]
    lacking = [round_ for round_, row in full if min(row.values()) > 0]
    if len(lacking) > max(len(scores) / 2, 1) and rules.empty_stock != "ends":
        message = f"nobody goes out in {len(lacking)} of these {len(scores)} rounds"
        yield lacking[0].label, message, "check that every player is there, and that these are rounds"


def _cannot_happen(rounds: list[SheetRound], scores: list[dict[str, int]], rules: Rules) -> Iterator[_Misfit]:
    scored = [(r, name, n) for r, row in zip(rounds, scores, strict=True) for name, n in row.items() if n > 0]
    wrong = [(round_, name) for round_, name, n in scored if not can_score(n, rules, round_.number)]
    if not wrong:
        return
    round_, name = wrong[0]
    is_never_out = all(row.get(name, 1) > 0 for row in scores)
    if len(wrong) >= max(_MANY_IMPOSSIBLE, len(scored) / 2):
        message = f"{len(wrong)} of these {len(scored)} scores cannot happen in {rules.title}"
        cure = "check that this is the game, and that your table has its usual card values"
        yield round_.cells[name], message, cure
    elif len(wrong) >= max(2, len(scores) / 3) and {each for _, each in wrong} == {name} and is_never_out:
        message = f"{quoted(name)} never goes out, and has {counted(len(wrong), 'score')} that cannot happen"
        yield round_.cells[name], message, "if that is no player, head the column `Notes`"


def _sums_disagree(body: Body, holds: Holds) -> Iterator[_Misfit]:
    ends = [end for end, round_ in enumerate(body.rounds[:-1], 1) if round_.totals]
    for end in len(body.rounds), *ends[:_MOST_SUBTOTALS]:
        sums = _last_sums(replace(body, rounds=body.rounds[:end]), holds)
        wrong = {name: each for name, each in sums.items() if not each.agrees}
        if len(wrong) > max(len(sums) / 2, 1):
            pairs = listed(f"{name} {each.worked_out} (not {each.written})" for name, each in wrong.items())
            message = f"most of these totals are not what the rounds give: {pairs}"
            yield next(iter(wrong.values())).cell, message, "check that no round is missing"


def _are_no_totals(rounds: list[SheetRound]) -> Iterator[_Misfit]:
    """A number beside a score is the one before it and the scores since, if it is a running total."""
    standing: dict[str, int] = {}
    fitting: dict[GridCell, bool] = {}
    for round_ in rounds:
        for name, entry in (each for row in (round_.values, *round_.adjustments) for each in row.items()):
            standing[name] = standing.get(name, 0) + entry.points
        for name, entry in round_.beside.items():
            fitting[entry.cell], standing[name] = entry.points == standing.get(name), entry.points
    wrong = [cell for cell, fits in fitting.items() if not fits]
    if len(wrong) >= max(_MANY_IMPOSSIBLE, len(fitting) / 2):
        message = f"{len(wrong)} of the {len(fitting)} numbers beside the scores are no running totals"
        yield wrong[0], message, "remove them, or write `buys` after those that are buys"


def _has_no_total(rounds: list[SheetRound]) -> Iterator[_Misfit]:
    """A column that alone is not added up may count something else."""
    totalled = {name for row in rounds[-1].totals for name in row}
    lacking = [name for name in rounds[-1].values if name not in totalled]
    if len(lacking) == 1 and len(totalled) > 2 and not rounds[0].label.end:
        (name,) = lacking
        is_needed = any(
            [each for each, e in round_.values.items() if e.points <= 0] == [name] for round_ in rounds
        )
        if not is_needed:
            message = f"{quoted(name)} alone has no total, and may be no player"
            yield rounds[-1].cells[name], message, "write the total, or head the column `Notes`"


def accounted(unread: list[Unread], body: Body, holds: Holds) -> Iterator[SheetFinding]:
    """Names what was not read. What could change a total is refused, unless the totals add up without it."""
    proven = {name for name, each in _last_sums(body, holds).items() if each.agrees}
    for cell, could_count, players, is_below in unread:
        concerned = {*(players or body.rounds[-1].cells)}
        if could_count and (is_below or len(concerned & proven) <= len(concerned) / 2):
            message = f"{quoted(cell.text, 60)} is not understood, and could change a total"
            help = "write it into its round as a score, as a `Penalty` or as a `Bonus`, or remove it"
            yield SheetFinding(cell, message, SheetCode.UNCLEAR_SHEET, help)
    yield from named(sorted({each.cell for each in unread}))


def named(cells: list[GridCell]) -> Iterator[SheetFinding]:
    """A note for each of the first few cells or columns, and one with the places of the rest."""
    runs: dict[GridCell | int, list[GridCell]] = {}
    for cell in cells:
        runs.setdefault(cell if cell.end else cell.column, []).append(cell)
    groups = [
        group for run in runs.values() for group in ([run] if len(run) > 3 else ([cell] for cell in run))
    ]
    for group in groups[:_MOST_QUOTED]:
        first = group[0]
        what = (
            quoted(first.text, 60) if len(group) == 1 else f"{len(group)} cells such as {quoted(first.text)}"
        )
        yield SheetFinding(first, f"not read: {what}, {_places(group)}")
    if rest := groups[_MOST_QUOTED:]:
        places = listed(dict.fromkeys(map(_places, rest)))
        yield SheetFinding(rest[0][0], f"not read either: what stands {places}")


def _places(cells: list[GridCell]) -> str:
    return f"in {cells[0].place}" if len(cells) == 1 else f"from {cells[0].place} to {cells[-1].place}"
