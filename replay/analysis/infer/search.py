"""Searches the options for the house rules that best explain a few games. The referee judges every guess."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from notation.diagnostics import Diagnostic, Place
from notation.log import EventPart, Line, Log
from replay.analysis.infer.cures import CURES, SCORE_FAULTS, faults_needed, may_cure
from replay.analysis.infer.evidence import Evidence
from replay.analysis.infer.values import values_to_try
from replay.referee.match.audit import untried_errors
from replay.rules.errors import RuleError
from replay.rules.games import Game
from replay.rules.presets import House, make_rules
from replay.rules.ruleset import Rules

Faults = tuple[Diagnostic, ...]

_WITNESSES = 3
_TOGETHER = {
    "decks": "jokers",  # a reshuffle shows only the size of the whole pack
    "contracts": "meld-size",
}
_NO_RULES = 10**9


class Cost(NamedTuple):
    """Wrong moves count first: mending them lets scores be checked, against card values that may differ."""

    moves: int = 0
    scores: int = 0

    def plus(self, faults: Faults | None) -> "Cost":
        if faults is None:
            return Cost(_NO_RULES)
        scores = sum(fault.code in SCORE_FAULTS for fault in faults)
        return Cost(self.moves + len(faults) - scores, self.scores + scores)


class _Unplaced:
    """A source that does not look for columns, which takes longer than judging when faults are many."""

    name = ""

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        return Place(line.number, index, part if isinstance(part, int) else 0)


def placed(fault: Diagnostic, log: Log) -> Diagnostic:
    """A fault from `faults_under`, at its place in the source."""
    line = next(line for line in log.lines() if line.number == fault.line)
    return fault.model_copy(update=log.source.place(line, fault.column)._asdict())


def rules_under(game: Game, house: House) -> Rules:
    """Raises `RuleError`."""
    return make_rules(game.log.game or "", len(game.log.players), game.house + house)


def faults_under(game: Game, house: House) -> Faults | None:
    """A game's errors with more house rules, or `None` if it could not be played by them."""
    try:
        rules = rules_under(game, house)
    except RuleError:
        return None
    return tuple(
        untried_errors(Game(replace(game.log, source=_Unplaced()), rules, game.house + house), rules)
    )


def without_rule(house: House, option: str) -> House:
    return tuple((name, value) for name, value in house if name != option)


def _with(house: House, option: str, value: str) -> House:
    return tuple(sorted([*without_rule(house, option), (option, value)]))


class RuleSearch:
    """Adds the rule that explains most until none helps, then takes back whatever it can."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self._judged: dict[tuple[int, House], Faults | None] = {}

    def best(self, start: House = ()) -> House:
        house = self._descend(start if self._cost(start).moves < _NO_RULES else ())
        while (leap := self._leap(house)) is not None:
            house = leap
        while (closer := self._closer(house)) is not None:
            house = closer
        return house

    def _faults(self, index: int, house: House) -> Faults | None:
        if (index, house) not in self._judged:
            self._judged[index, house] = faults_under(self.games[index], house)
        return self._judged[index, house]

    def _cost(self, house: House, games: Iterable[int] = (), bound: Cost | None = None) -> Cost:
        """Of some games, or all. Counting stops once it is past the bound."""
        cost = Cost()
        for index in games or range(len(self.games)):
            cost = cost.plus(self._faults(index, house))
            if cost.moves >= _NO_RULES or (bound is not None and cost > bound):
                break
        return cost

    def _curable(self, option: str, house: House, games: Iterable[int] = ()) -> list[Diagnostic]:
        """The faults of the kinds that an option can cause."""
        faults = (self._faults(index, house) or () for index in games or range(len(self.games)))
        return [fault for each in faults for fault in each if may_cure(option, fault)]

    def _witnesses(self, option: str, house: House) -> list[int]:
        counts = {index: len(self._curable(option, house, [index])) for index in range(len(self.games))}
        return sorted(filter(counts.get, counts), key=lambda index: -counts[index])[:_WITNESSES]

    def _values(self, option: str, house: House) -> list[str]:
        game = self.games[next(iter(self._witnesses(option, ())), 0)]
        faults = self._curable(option, without_rule(house, option)) or self._curable(option, ())
        logs = [each.log for each in self.games]
        return values_to_try(option, Evidence(logs, faults, rules_under(game, ()), rules_under(game, house)))

    def _guess(self, option: str, house: House, witnesses: list[int]) -> House | None:
        """The value that leaves the fewest faults of the option's kinds, if that is fewer than now."""
        best, fewest = None, (len(self._curable(option, house, witnesses)), Cost())
        for value in self._values(option, house):
            guess = _with(house, option, value)
            if len(self._curable(option, guess, witnesses[:1])) > fewest[0]:
                continue
            cost = self._cost(guess, witnesses)
            left = len(self._curable(option, guess, witnesses)), cost
            if cost.moves < _NO_RULES and left < fewest:
                best, fewest = guess, left
                if cost == Cost() or (not left[0] and option != "wild-ranks"):
                    break
        return best

    def _guesses(self, house: House, options: Iterable[str]) -> dict[str, House]:
        """The best guess for each option that has one, the most promising first."""
        guesses: dict[str, House] = {}
        changes: dict[str, Cost] = {}
        for option in options:
            if not (witnesses := self._witnesses(option, house)):
                continue
            if guess := self._guess(option, house, witnesses) or self._pair(option, house, witnesses):
                before, after = self._cost(house, witnesses), self._cost(guess, witnesses)
                guesses[option] = guess
                changes[option] = Cost(after.moves - before.moves, after.scores - before.scores)
        return {option: guesses[option] for option in sorted(guesses, key=changes.__getitem__)}

    def _is_credible(self, option: str, guess: House, house: House) -> bool:
        """Only the option's own kinds count: a wrong rule's faults put hands in doubt, and so hide others."""
        cured = len(self._curable(option, house)) - len(self._curable(option, guess))
        return cured >= min(faults_needed(option, dict(guess)[option]), 2)

    def _pair(self, option: str, house: House, witnesses: list[int]) -> House | None:
        """Two rules of which neither helps alone."""
        if option not in _TOGETHER:
            return None
        before = len(self._curable(option, house, witnesses[:1]))
        for value in self._values(option, house)[:4]:
            first = _with(house, option, value)
            if self._cost(first).moves >= _NO_RULES:
                continue
            for other in self._values(_TOGETHER[option], house):
                guess = _with(first, _TOGETHER[option], other)
                is_playable = self._faults(witnesses[0], guess) is not None
                if is_playable and len(self._curable(option, guess, witnesses[:1])) < before:
                    return guess
        return None

    def _helps(self, option: str, guess: House, house: House) -> bool:
        cost = self._cost(house)
        return self._cost(guess, bound=cost) < cost and self._is_credible(option, guess, house)

    def _descend(self, house: House) -> House:
        """An option that had no guess is left alone until the others have none either."""
        options = list(CURES)
        while True:
            guesses = self._guesses(house, options)
            helpful = (guess for name, guess in guesses.items() if self._helps(name, guess, house))
            if better := next(helpful, None):
                house, options = better, [name for name in CURES if name in guesses]
            elif len(options) < len(CURES):
                options = list(CURES)
            else:
                return house

    def _leap(self, house: House) -> House | None:
        """A right rule can seem not to help, when the faults that it explains were hiding others."""
        for option, guess in self._guesses(house, CURES).items():
            if self._cost(guess).moves < _NO_RULES and self._is_credible(option, guess, house):
                end = self._descend(guess)
                if self._cost(end) < self._cost(house):
                    return end
        return None

    def _closer(self, house: House) -> House | None:
        """Rules that explain as much with one line less, or with one value closer to the preset."""
        cost = self._cost(house)
        for guess in self._retreats(house):
            changed = (option for option, _ in set(house) - set(guess))
            witnesses = self._witnesses(next(changed), ())
            order = dict.fromkeys([*witnesses, *range(len(self.games))])
            if self._cost(guess, order, cost) <= cost:
                return guess
        return None

    def _retreats(self, house: House) -> Iterator[House]:
        given = dict(house)
        plainest_last = [(option, given[option]) for option in reversed(CURES) if option in given]
        yield from (without_rule(house, option) for option, _ in plainest_last)
        for option, value in plainest_last:
            values = self._values(option, house)
            closer = values[: values.index(value)] if value in values else values
            yield from (_with(house, option, other) for other in closer)
