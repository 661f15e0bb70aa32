"""Who was at the table in which round: a column that starts late or ends early."""

from notation.events import Action, Join, Leave, SitOut
from notation.words import listed
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import SheetRound
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.game import can_score
from replay.sources.sheets.totals import Holds, scores_of


class Attendance:
    """The moves to and from the table, by the index of their round."""

    def __init__(self, rounds: list[SheetRound], holds: Holds, rules: Rules) -> None:
        self.rounds, self.holds, self.rules = rounds, holds, rules
        self.scores = scores_of(rounds, holds)
        self.moves: dict[int, list[tuple[str, Action]]] = {}
        self.findings: list[SheetFinding] = []
        self.present: dict[str, range] = {}

    def seat(self, name: str) -> None:
        filled = [at for at, round_ in enumerate(self.rounds) if self._was_there(name, round_)]
        first = filled[0] if self._could_miss(name, range(filled[0])) else 0
        end = (
            filled[-1] + 1
            if self._could_miss(name, range(filled[-1] + 1, len(self.rounds)))
            else len(self.rounds)
        )
        first = self._join(name, first, end) if first else 0
        self.present[name] = range(first, end)
        if end < len(self.rounds):
            message = (
                f"{name} has no scores after round {self.rounds[end - 1].number}, so has left and cannot win"
            )
            self._move(name, end, Leave(), message)
        self._gaps(name)

    def _was_there(self, name: str, round_: SheetRound) -> bool:
        return name in round_.values or (
            value_of(round_.cells[name].text).kind == "away"
            and any(name in earlier.values for earlier in self.rounds if earlier.number < round_.number)
        )

    def _could_miss(self, name: str, span: range) -> bool:
        """Whether these rounds can do without the player, both to go out and to be a game at all."""
        if any(value_of(self.rounds[at].cells[name].text).kind in ("away", "gone") for at in span):
            return True
        if any(self.rounds[at].cells[name].text for at in span):
            return False
        return any(len(self.rounds[at].values) > 1 and self._others_out(name, at) for at in span)

    def _others_out(self, name: str, at: int) -> bool:
        scores = self.scores[at]
        return any(other != name and scores.get(other, 0) <= 0 for other in self.rounds[at].values)

    def _move(self, name: str, at: int, move: Action, message: str) -> None:
        self.moves.setdefault(at, []).append((name, move))
        self._say(name, at, message)

    def _say(self, name: str, at: int, message: str, help: str | None = None) -> None:
        round_ = self.rounds[at]
        self.findings.append(
            SheetFinding(round_.cells[name], message, help=help, round=round_.number, player=name)
        )

    def _join(self, name: str, at: int, end: int) -> int:
        round_, start = self.rounds[at], 0
        first = round_.values[name].points
        if self.holds == "scores":
            start = self._head_start(name, at)
        elif not self._others_out(name, at):
            start = first
        elif not can_score(first, self.rules, round_.number) or self._is_anothers_total(name, at):
            start, at = first, min(at + 1, end - 1)
        message = f"{name} has no scores before round {self.rounds[at].number}, so joins there"
        self._move(
            name, at, Join(points=start or None), message + (f", starting from {start}" if start else "")
        )
        return at

    def _is_anothers_total(self, name: str, at: int) -> bool:
        """A latecomer often starts level with the last player."""
        others = [entry.points for other, entry in self.rounds[at].values.items() if other != name]
        return self.rounds[at].values[name].points == max(others) > 0

    def _head_start(self, name: str, at: int) -> int:
        """As it is written, or else what a latecomer's first total holds beyond their scores."""
        for round_ in self.rounds[:at]:
            if name in round_.starts:
                return round_.starts[name].points
        scored = 0
        for round_ in self.rounds[at:]:
            if name not in round_.values:
                break
            scored += sum(row[name].points for row in (round_.values, *round_.adjustments) if name in row)
            for totals in (round_.beside, *round_.totals):
                if name in totals:
                    return max(totals[name].points - scored, 0)
        return 0

    def _gaps(self, name: str) -> None:
        empty = []
        for at in self.present[name]:
            round_ = self.rounds[at]
            if value_of(round_.cells[name].text).kind in ("away", "gone"):
                self._move(name, at, SitOut(), f"{name} sits out round {round_.number}")
            elif name not in round_.values and name not in round_.beside:
                empty.append(at)
        if empty:
            numbers = listed(self.rounds[at].number for at in empty)
            noun = "rounds" if len(empty) > 1 else "round"
            message = f"{name}'s score is not recorded in {noun} {numbers}"
            self._say(name, empty[0], message, "write 0 or a dash for no points, or `sat out`")
