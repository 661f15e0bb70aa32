"""From one table to a log."""

import re
from dataclasses import replace
from itertools import pairwise

from notation.diagnostics import UnreadableError
from notation.events import Event, GameName, HouseRule, Players
from notation.log import Log
from notation.text.names import check_names
from notation.words import counted, quoted
from replay.rules.errors import RuleError
from replay.rules.presets import make_rules
from replay.rules.ruleset import Rules
from replay.sources.paths import Settings
from replay.sources.sheets import titles as sheet_titles
from replay.sources.sheets.attendance import Seating
from replay.sources.sheets.body import Body
from replay.sources.sheets.findings import Finding, RefusalError, SheetCode
from replay.sources.sheets.game import find_game, misfit, named_game
from replay.sources.sheets.lines import RoundWriter
from replay.sources.sheets.rows import read_rows
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.tables import Table
from replay.sources.sheets.totals import Holds, steps, what_cells_hold, written

_READINGS = {"scores": "round scores", "totals": "running totals"}


def read_table(table: Table, source: SheetSource, settings: Settings) -> Log:
    """Never raises: what cannot be read is among the log's problems."""
    reader = _Reader(table, source, settings)
    try:
        reader.read()
    except RefusalError as refusal:
        reader.findings.append(refusal.finding)
    errors = [finding for finding in reader.findings if finding.code != SheetCode.ASSUMED]
    reader.log.problems = [source.diagnostic(finding) for finding in errors or reader.findings]
    return reader.log


class _Reader:
    def __init__(self, table: Table, source: SheetSource, settings: Settings) -> None:
        self.table, self.source, self.settings = table, source, settings
        self.findings = list(table.columns.findings)
        self.log = Log(source, max(table.corner.row, 1))

    def read(self) -> None:
        self._spell_names()
        game = self._game()
        rules = self._rules(game)
        self.findings += misfit(self.table, rules)
        body = read_rows(self.table, rules)
        self.findings += body.findings
        if not body.rounds:
            raise RefusalError(
                self.table.corner, SheetCode.NOT_A_SHEET, "this table has no round with scores"
            )
        house = self._put_in_order(body)
        holds = self._holds(body, rules)
        self._drop_unplayed(body, holds)
        self._mention_bonus(body, rules)
        players = self._players(body)
        self._header(GameName(name=game), players, house)
        seating = Seating(body.rounds, holds, rules)
        for name in players:
            seating.seat(name)
        self.findings += seating.findings
        self.log.rounds = RoundWriter(self.source, body, seating).rounds()

    def _say(self, message: str, help: str | None = None) -> None:
        self.findings.append(Finding(self.table.corner, message, help=help))

    def _spell_names(self) -> None:
        """Makes the names ones that a log can hold."""
        seats = []
        for seat in self.table.columns.seats:
            written = re.sub(r"^'(?=\s*[-=+@])", "", seat.name).removesuffix(":").strip()
            name = " ".join(re.sub(r"[,;:#\[\]()]", " ", written).split()) or written
            if name != written:
                message = f"{quoted(written)} is called {name} here, since a name has none of , ; : # [ ] ( )"
                self.findings.append(Finding(seat.cell, message))
            seats.append(seat._replace(name=name))
            try:
                check_names(each.name for each in seats)
            except UnreadableError as error:
                raise RefusalError(seat.cell, error.code, str(error), error.help) from None
        self.table = replace(self.table, columns=replace(self.table.columns, seats=seats))

    def _game(self) -> str:
        titles = sheet_titles.titles(self.table, self.source.worksheet, self.source.name)
        if game := self.settings.game:
            if (named := named_game(titles)) and named not in game:
                self._say(
                    f"read as {game}, as `--game` says, though the sheet or its file is named for {named}"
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
        if rounds[-1].label.text.casefold().split()[-1:] == ["1"]:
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
            help = "say which with `--sheet scores` or `--sheet totals`"
            raise RefusalError(self.table.corner, SheetCode.UNCLEAR_SHEET, message, help)
        other = next(reading for reading in _READINGS if reading != holds)
        self._say(
            f"the cells are read as {_READINGS[holds]}", f"`--sheet {other}` reads them as {_READINGS[other]}"
        )
        return holds

    def _drop_unplayed(self, body: Body, holds: Holds) -> None:
        """A template's formulas fill the rounds that are still to come."""
        scores = steps(body.rounds) if holds == "totals" else written(body.rounds)
        played = max((at + 1 for at, row in enumerate(scores) if not row or any(row.values())), default=1)
        unplayed = body.rounds[played:]
        if sum(len(round_.values) for round_ in unplayed) >= 6 and len(unplayed) > 1:
            self._say(
                f"nobody scores in the last {counted(len(unplayed), 'round')}, so they count as not played"
            )
            del body.rounds[played:]
            body.rounds[-1].totals += [totals for round_ in unplayed for totals in round_.totals]

    def _mention_bonus(self, body: Body, rules: Rules) -> None:
        negative = [entry for round_ in body.rounds for entry in round_.values.values() if entry.points < 0]
        if negative and not any(rules.out_bonus) and not rules.blind_bonus:
            help = f"if it does at your table, add `--rule out-bonus={-negative[0].points}`"
            self.findings.append(Finding(negative[0].cell, "going out is taken to earn no bonus", help=help))

    def _players(self, body: Body) -> list[str]:
        players = []
        for seat in self.table.columns.seats:
            if any(seat.name in round_.values for round_ in body.rounds):
                players.append(seat.name)
            else:
                self.findings.append(
                    Finding(seat.cell, f"{quoted(seat.name)} has no scores, and is left out")
                )
        return players

    def _header(self, game: GameName, players: list[str], house: list[HouseRule]) -> None:
        source, table = self.source, self.table
        dated = sheet_titles.date_of(table, source.worksheet, source.name)
        if dated and not dated.day:
            first, second = (day.isoformat() for day in dated.readings)
            self._say(f"the date {dated.written} could be {first} or {second}, so it is kept as written")
        cells = {seat.name: seat.cell for seat in table.columns.seats}
        others: list[Event] = [*house, *sheet_titles.tags(table, source.worksheet, dated)]
        self.log.header = [
            source.line(game, table.corner),
            source.listing(Players(names=tuple(players)), cells),
            *(source.line(event, table.corner) for event in others),
        ]
