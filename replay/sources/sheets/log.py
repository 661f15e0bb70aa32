"""From one table to a log."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from notation.diagnostics import UnreadableError
from notation.events import Event, GameName, HouseRule, Note, Players
from notation.grid.cells import GridCell
from notation.log import Log
from notation.text.names import check_names
from notation.words import counted, quoted
from replay.rules.errors import RuleError
from replay.rules.presets import make_rules
from replay.rules.ruleset import Rules
from replay.sources.settings import Settings
from replay.sources.sheets import titles as sheet_titles
from replay.sources.sheets.asides import not_out, seat_order
from replay.sources.sheets.attendance import Attendance
from replay.sources.sheets.body import Body
from replay.sources.sheets.explain import accounted, misfits
from replay.sources.sheets.extras import settle_extras
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.game import find_game, misfit, named_games
from replay.sources.sheets.leftovers import without_remarks
from replay.sources.sheets.lines import RoundWriter
from replay.sources.sheets.results import read_result
from replay.sources.sheets.rows import read_rows
from replay.sources.sheets.signs import read_habits, read_single_signs
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.totals import Holds, scores_of, what_cells_hold
from replay.sources.sheets.winners import uncrowned

_MOST_ERRORS = 100
_READINGS = {"scores": "round scores", "totals": "running totals"}


def read_table(table: ScoreTable, source: SheetSource, settings: Settings) -> Log:
    """The log of one game. Never raises: what cannot be read is among the log's problems."""
    reader = _TableReader(table, source, settings)
    try:
        reader.read()
    except RefusalError as refusal:
        reader.findings.append(refusal.finding)
    faults = [finding for finding in reader.findings if finding.code == SheetCode.CONTRADICTION]
    problems = [finding for finding in reader.findings if finding.code != SheetCode.CONTRADICTION]
    errors = [finding for finding in problems if finding.code != SheetCode.ASSUMED]
    reader.log.problems = [source.diagnostic(finding) for finding in errors[:_MOST_ERRORS] or problems]
    reader.log.faults = [source.diagnostic(finding) for finding in faults]
    for fault in faults if reader.log.rounds else ():  # so that a conversion does not lose it
        own = [each for each in reader.log.rounds if each.start.number == fault.round] or reader.log.rounds
        own[-1].lines.append(source.line(Note(text=fault.message), fault.cell))
    return reader.log


class _TableReader:
    def __init__(self, table: ScoreTable, source: SheetSource, settings: Settings) -> None:
        self.table, self.source, self.settings = without_remarks(table), source, settings
        self.findings = list(table.columns.findings)
        self.crowned: dict[str, GridCell] = {}
        """The players who have a trophy beside their name."""
        self.log = Log(source, max(table.corner.row, 1))

    def read(self) -> None:
        self._spell_names()
        game = self._game()
        rules = self._rules(game)
        if self.table.is_result:
            self._read_result(game, rules)
        else:
            self._read_rounds(game, rules)

    def _read_result(self, game: str, rules: Rules) -> None:
        body = read_result(self.table, rules)
        self.findings += [*body.findings, *accounted([*self.table.unread], body, "totals")]
        self._say("only the final totals are recorded")
        self._write(game, [], body, Attendance(body.rounds, "totals", rules))

    def _read_rounds(self, game: str, rules: Rules) -> None:
        self.findings += misfit(self.table, rules)
        body = read_rows(self.table, rules)
        self.findings += body.findings
        if not body.rounds:
            raise RefusalError(
                self.table.corner, SheetCode.NOT_A_SHEET, "this table has no round with scores"
            )
        house = self._put_in_order(body)
        if len(self.crowned) == 1 and body.rounds[-1].number == rules.rounds:
            body.winners = body.winners or self.crowned
        self.findings += read_habits(body.rounds, rules)
        holds = self._holds(body, rules)
        self._drop_unplayed(body, holds)
        self.findings += read_single_signs(body.rounds, scores_of(body.rounds, holds))
        self.findings += settle_extras(body, holds, rules)
        self.findings += not_out(body.rounds, scores_of(body.rounds, holds))
        self.findings += accounted([*body.unread, *self.table.unread], body, holds)
        is_read = all(each.code in (SheetCode.ASSUMED, SheetCode.CONTRADICTION) for each in self.findings)
        if is_read and not (self.settings.sheet or self.settings.expects_faults):
            self.findings += islice(misfits(body, holds, rules), 1)
        self._write(game, house, body, Attendance(body.rounds, holds, rules))

    def _write(self, game: str, house: list[HouseRule], body: Body, attendance: Attendance) -> None:
        players = seat_order(self._players(body), body.rounds)
        self._drop_claims_of_others(body, players)
        self._header(GameName(name=game), players, house)
        for name in players:
            attendance.seat(name)
        self.findings += attendance.findings
        self.log.rounds = RoundWriter(self.source, body, attendance).rounds()

    def _say(self, message: str, flags: str | None = None) -> None:
        self.findings.append(SheetFinding(self.table.corner, message, flags=flags))

    def _spell_names(self) -> None:
        """Makes the names ones that a log can hold."""
        seats = []
        for seat in self.table.columns.seats:
            written = re.sub(r"^'(?=\s*[-=+@])", "", uncrowned(seat.name)).removesuffix(":").strip()
            name = " ".join(re.sub(r"[,;:#\[\]()]", " ", written).split()) or written
            if name != written:
                message = f"{quoted(written)} is called {name} here, since a name has none of , ; : # [ ] ( )"
                self.findings.append(SheetFinding(seat.cell, message))
            if uncrowned(seat.name) != seat.name:
                self.crowned[name] = seat.cell
            seats.append(seat._replace(name=name))
            try:
                check_names(each.name for each in seats)
            except UnreadableError as error:
                raise RefusalError(seat.cell, error.code, str(error), error.help) from None
        self.table = replace(self.table, columns=replace(self.table.columns, seats=seats))

    def _game(self) -> str:
        titles = sheet_titles.titles(self.table, self.source.worksheet, self.source.name)
        if game := self.settings.game:
            if (named := named_games(titles)) and not any(each in game for each in named):
                self._say(
                    f"read as {game}, as you chose, though the sheet or its file is named for {named[0]}"
                )
            return game
        game, reason = find_game(self.table, titles)
        self._say(f"read as {self._rules(game).title}, going by {reason}", "`--game` names another game")
        return game

    def _rules(self, game: str) -> Rules:
        players = len(self.table.columns.seats)
        try:
            return make_rules(game, players, self.settings.house)
        except RuleError:  # a bad house rule is reported once the log is read
            return make_rules(game, players)

    def _put_in_order(self, body: Body) -> list[HouseRule]:
        """Rounds may be listed newest first, or played from the kings down."""
        rounds = body.rounds
        if len(rounds) < 3 or any(later.number != earlier.number - 1 for earlier, later in pairwise(rounds)):
            return []
        if rounds[-1].number == 1 and re.search(r"(?<![\d/])1\b", rounds[-1].label.text):
            rounds[0].totals, rounds[-1].totals = rounds[-1].totals, []
            rounds.reverse()
            return []
        self._say("the rounds count down, so they are taken as played in that order")
        return [HouseRule(name="round-order", value="any")]

    def _holds(self, body: Body, rules: Rules) -> Holds:
        if self.settings.sheet:
            return self.settings.sheet
        holds = what_cells_hold(body.rounds, rules, sheet_titles.hint(self.table))
        if holds is None:
            message = "these numbers could be round scores or running totals"
            flags = "say which with `--sheet scores` or `--sheet totals`"
            raise RefusalError(self.table.corner, SheetCode.UNCLEAR_SHEET, message, flags=flags)
        other = next(reading for reading in _READINGS if reading != holds)
        self._say(
            f"the cells are read as {_READINGS[holds]}", f"`--sheet {other}` reads them as {_READINGS[other]}"
        )
        return holds

    def _drop_unplayed(self, body: Body, holds: Holds) -> None:
        """A template's formulas fill the rounds that are still to come."""
        scores = scores_of(body.rounds, holds)
        played = max((at + 1 for at, row in enumerate(scores) if not row or any(row.values())), default=1)
        unplayed = body.rounds[played:]
        if sum(len(round_.values) for round_ in unplayed) >= 6 and len(unplayed) > 1:
            self._say(
                f"nobody scores in the last {counted(len(unplayed), 'round')}, so they count as not played"
            )
            del body.rounds[played:]
            body.rounds[-1].totals += [totals for round_ in unplayed for totals in round_.totals]

    def _drop_claims_of_others(self, body: Body, players: list[str]) -> None:
        """A winner or a dealer without scores may be one of the players by another name, such as `me`."""
        claims = {name: body.winners.pop(name) for name in [*body.winners] if name not in players}
        for round_ in body.rounds:
            if round_.dealer and round_.dealer[0] not in players:
                claims.setdefault(*round_.dealer)
                round_.dealer = None
        for name, cell in claims.items():
            message = f"{quoted(name)} has no scores, so that they won or dealt is not checked"
            self.findings.append(SheetFinding(cell, message))

    def _players(self, body: Body) -> list[str]:
        players = []
        for seat in self.table.columns.seats:
            if any(seat.name in round_.values for round_ in body.rounds):
                players.append(seat.name)
            else:
                self.findings.append(
                    SheetFinding(seat.cell, f"{quoted(seat.name)} has no scores, and is left out")
                )
        return players

    def _header(self, game: GameName, players: list[str], house: list[HouseRule]) -> None:
        source, table = self.source, self.table
        dated = sheet_titles.date_of(table, source.worksheet, source.name)
        if dated and dated.doubt:
            self._say(dated.doubt)
        cells = {seat.name: seat.cell for seat in table.columns.seats}
        others: list[Event] = [*house, *sheet_titles.tags(table, source.worksheet, dated)]
        self.log.header = [
            source.line(game, table.corner),
            source.listing(Players(names=tuple(players)), cells),
            *(source.line(event, table.corner) for event in others),
        ]
