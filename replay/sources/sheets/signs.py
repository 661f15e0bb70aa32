"""What an empty cell, a cross or a dash means: its player went out, was away, or has no recorded score."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from notation.words import quoted
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import SheetEntry, SheetRound
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import SheetCode, SheetFinding

_SIGNS = {"blank": "an empty cell", "cross": "a cross"}
_LONG_ABSENCE = 3


def _signed(round_: SheetRound, kind: str) -> list[str]:
    return [name for name, cell in round_.cells.items() if value_of(cell.text).kind == kind]


def _goes_out(round_: SheetRound, name: str) -> None:
    round_.values[name] = SheetEntry(round_.cells[name], 0, is_dash=True)


def _shown_out(round_: SheetRound, before: SheetRound | None) -> set[str]:
    """Who scores nothing, or has the same running total as before."""
    earlier = {name: entry.points for name, entry in before.values.items()} if before else {}
    return {name for name, e in round_.values.items() if e.points <= 0 or e.points == earlier.get(name)}


def read_habits(rounds: list[SheetRound], rules: Rules) -> Iterator[SheetFinding]:
    """A sign that must be the player who went out in most rounds is that in all, but for an absence."""
    played = [round_ for round_ in rounds if round_.values]
    lacking = [
        round_ for before, round_ in pairwise([None, *played]) if round_ and not _shown_out(round_, before)
    ]
    for kind, sign in _SIGNS.items():
        needed = [round_ for round_ in lacking if _signed(round_, kind)]
        has_no_other = not any(entry.points <= 0 for round_ in played for entry in round_.values.values())
        if len(needed) >= max(len(played) / 2, 1 if has_no_other else 2):
            _fill_all(played, kind, rules)
            cell = needed[0].cells[_signed(needed[0], kind)[0]]
            yield SheetFinding(cell, f"{sign} is read as no points, since somebody goes out in each round")
    for kind in "cross", "out":
        _empty_the_absent(played, kind)


def _edges(rounds: list[SheetRound], name: str, kind: str) -> list[list[SheetRound]]:
    """The rounds at the start, and those at the end, in which a player has only this sign."""
    return [
        list(takewhile(lambda round_: name in _signed(round_, kind), way)) for way in (rounds, rounds[::-1])
    ]


def _fill_all(rounds: list[SheetRound], kind: str, rules: Rules) -> None:
    runs = [(name, run) for name in rounds[0].cells for run in _edges(rounds, name, kind)]
    away: set[tuple[int, str]] = set()

    def there(round_: SheetRound) -> list[str]:
        return [name for name in _signed(round_, kind) if (id(round_), name) not in away]

    for name, run in sorted(runs, key=lambda each: -len(each[1])):
        spared = list(takewhile(lambda round_: len(there(round_)) > 1 or _shown_out(round_, None), run))
        if len(spared) >= (_LONG_ABSENCE if rules.holds_melds else 1) and len(run) < len(rounds):
            away |= {(id(round_), name) for round_ in spared}
    for round_ in rounds:
        names = there(round_)
        # Where only one player can end with nothing, two empty cells do not say which.
        is_plain = rules.holds_melds or kind == "cross" or (len(names) == 1 and not _shown_out(round_, None))
        for name in names if is_plain else ():
            _goes_out(round_, name)


def _empty_the_absent(rounds: list[SheetRound], kind: str) -> None:
    """Crosses or dashes may fill the rounds before a player came, or after they left."""
    for name in rounds[0].cells if rounds else ():
        for run in _edges(rounds, name, kind):
            elsewhere = [each for each in rounds if each not in run and _signed(each, kind)]
            is_spare = all(_shown_out(round_, None) - {name} for round_ in run)
            is_unread = kind == "cross" and not any(name in round_.values for round_ in run)
            if 1 < len(run) < len(rounds) and (is_unread or (is_spare and not elsewhere)):
                for round_ in run:
                    round_.cells[name] = round_.cells[name]._replace(text="")
                    round_.values.pop(name, None)


def read_single_signs(rounds: list[SheetRound], scores: list[dict[str, int]]) -> Iterator[SheetFinding]:
    """The only player without a score went out, if none of the others did. Any other cross is no score."""
    for round_, scored in zip(rounds, scores, strict=True):
        open_cells = [name for name in round_.cells if name not in round_.values]
        signed = [name for kind in _SIGNS for name in _signed(round_, kind) if name in open_cells]
        around = [name for name in signed if _plays_before_and_after(name, round_, rounds)] or signed
        is_needed = scored and len(scored) == len(round_.values) and min(scored.values()) > 0
        if is_needed and len(around) == 1 and not round_.stalemate and not _signed(round_, "unknown"):
            _goes_out(round_, name := around[0])
            message = f"{name} went out in round {round_.number}, since all the others have points"
            yield SheetFinding(round_.cells[name], message, round=round_.number, player=name)
        for name in (
            name for name in _signed(round_, "cross") if name not in round_.values and round_.values
        ):
            cell = round_.cells[name]
            message = f"{name} has {quoted(cell.text)} in {cell.place}, but somebody else went out"
            help = "write 0 for no points, or `sat out`"
            yield SheetFinding(cell, message, SheetCode.BAD_CELL, help, round_.number, name)


def _plays_before_and_after(name: str, round_: SheetRound, rounds: list[SheetRound]) -> bool:
    scored = [at for at, each in enumerate(rounds) if name in each.values]
    return bool(scored) and scored[0] < rounds.index(round_) < scored[-1]
