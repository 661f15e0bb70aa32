"""A log together with the rules that it is played by."""

from dataclasses import dataclass

from notation.diagnostics import Diagnostic, Place, Severity
from notation.events import GameName, HouseRule
from notation.log import Log
from replay.rules.errors import RuleError
from replay.rules.presets import House, doubt_about, make_rules, preset_named, read_option
from replay.rules.ruleset import Rules
from replay.rules.spoken.lines import settle

_MOST_ERRORS = 100


@dataclass(frozen=True, slots=True)
class Game:
    """A game as read. `rules` is `None` if it could not be read; `log.problems` then says why."""

    log: Log
    rules: Rules | None
    house: House = ()
    """The house rules in force: the log's own, then those laid over them."""


def with_rules(log: Log, overrides: House = ()) -> Game:
    """Reads a log's `game` and `rule` lines, and by them its spoken lines. Adds to the log's problems."""
    own = tuple((rule.name, rule.value) for _, rule in log.find(HouseRule))
    house = own + overrides
    if log.game is None:
        return Game(log, None, house)
    try:
        rules = make_rules(log.game, len(log.players), house)
    except RuleError as error:
        errors = _all_errors(log.game, house) or [error]
        problems = [_located(log, each, house) for each in errors]
        log.problems = sorted({*log.problems, *problems}, key=lambda problem: (problem.line, problem.message))
        return Game(log, None, house)
    if doubts := _doubts(log, own) + (settle(log, rules) if log.spoken and log.readable else []):
        log.problems = sorted({*log.problems, *doubts}, key=lambda problem: (problem.line, problem.message))
    return Game(log, rules if log.readable else None, house)


def _doubts(log: Log, own: House) -> list[Diagnostic]:
    doubts: list[Diagnostic] = []
    for index, rule in enumerate(own):
        if len(doubts) < _MOST_ERRORS and (doubt := doubt_about(*rule)):
            doubt.index = index
            doubts.append(_located(log, doubt, own, "warning"))
    return doubts


def _all_errors(game: str, house: House) -> list[RuleError]:
    try:
        preset_named(game)
    except RuleError as error:
        return [error]
    errors = []
    for index, (name, value) in enumerate(house):
        try:
            read_option(game, name, value)
        except RuleError as error:
            error.index = index
            errors.append(error)
            if len(errors) == _MOST_ERRORS:
                break
    return errors


def _located(log: Log, error: RuleError, house: House, severity: Severity = "error") -> Diagnostic:
    lines = [line for line, _ in log.find(HouseRule)]
    message = str(error)
    place: Place
    if error.index is not None and error.index < len(lines):
        place = log.source.place(lines[error.index], 0, "name" if error.code == "unknown-rule" else "value")
    else:
        place = log.source.place(log.line_of(GameName), 0, "value")
        if error.index is not None:
            message = "in `--rule {}={}`: ".format(*house[error.index]) + message
    return Diagnostic.at(place, message, code=error.code, help=error.help, severity=severity)
