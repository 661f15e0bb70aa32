"""The house rules that explain the faults of any number of games.

The search judges a sample many times over. What it finds is then tried on all the games, and a few of
those that still have faults join the sample for another search.
"""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from notation.diagnostics import Diagnostic
from replay.analysis.infer.contracts import contracts_seen, guessed_rounds
from replay.analysis.infer.cures import EXPLAIN_ANYTHING, faults_needed
from replay.analysis.infer.search import (
    Cost,
    Faults,
    RuleSearch,
    faults_under,
    placed,
    rules_under,
    without_rule,
)
from replay.rules.errors import RuleError
from replay.rules.games import Game, with_rules
from replay.rules.options import OPTIONS
from replay.rules.presets import House
from replay.sources.settings import Pending, Settings

_FIRST_GAMES = 8
_GAMES_A_CODE = 2
_SEARCHES = 4
_LISTED = 20
_IN_MEMORY = 1 << 20

_identity = attrgetter("line", "column", "end_column", "code", "player")


class Located(NamedTuple):
    file: str
    fault: Diagnostic


@dataclass(slots=True)
class FaultCount:
    """Some faults: how many, of which kinds, how widely spread, and the first few."""

    codes: Counter[str] = field(default_factory=Counter)
    games: int = 0
    rounds: int = 0
    first: list[Located] = field(default_factory=list)

    @property
    def faults(self) -> int:
        return self.codes.total()

    def add(self, game: Game, faults: Faults) -> None:
        self.codes.update(fault.code for fault in faults)
        if faults:
            self.games += 1
        self.rounds += len({fault.round for fault in faults})
        for fault in faults[: _LISTED - len(self.first)]:
            self.first.append(Located(game.log.source.name, placed(fault, game.log) if game.rules else fault))


@dataclass(slots=True)
class InferredRule:
    """One `rule` line."""

    option: str
    value: str
    explained: FaultCount = field(default_factory=FaultCount)
    """The faults that come back without this line."""
    caused: int = 0
    """The faults that there are only with it: moves that break it, or faults that others were hiding."""
    cost_without: Cost = field(default_factory=Cost)
    guessed: list[int] = field(default_factory=list)
    """For `contracts`: the rounds whose contract was seen too seldom to be sure of."""

    @property
    def is_far_fetched(self) -> bool:
        faults = self.explained.faults
        is_weak = faults <= 2 * self.caused or faults < faults_needed(self.option, self.value)
        return self.option in EXPLAIN_ANYTHING and faults > 0 and is_weak

    def is_thin(self, games: int) -> bool:
        """Whether slips could as well account for it. Nobody slips in listing the players."""
        explained = self.explained
        is_few = explained.faults < 3 and not explained.games == games > 1
        is_rare = is_few or explained.rounds < 2 or explained.games * 50 < games
        return self.option != "player-range" and (is_rare or explained.faults < 2 * self.caused)


@dataclass(slots=True)
class Inference:
    game: str | None = None
    """The preset. `None` if no game could be read."""
    games: int = 0
    given: House = ()
    findings: list[InferredRule] = field(default_factory=list)
    remaining: FaultCount = field(default_factory=FaultCount)
    other_games: Counter[str] = field(default_factory=Counter)
    """How many games of other presets were left out."""
    unreadable: FaultCount = field(default_factory=FaultCount)


class _Sample:
    """The first few games, and for each kind of fault the few games that have it most."""

    def __init__(self) -> None:
        self.games: dict[int, Game] = {}
        self.offered = self.faults = 0
        self._worst: dict[str, list[tuple[int, int, Game]]] = {}

    def offer(self, position: int, game: Game, faults: Faults) -> None:
        self.offered += 1
        self.faults += len(faults)
        if len(self.games) < _FIRST_GAMES:
            self.games[position] = game
        if position in self.games:
            return
        for code, count in Counter(fault.code for fault in faults).items():
            worst = [*self._worst.get(code, ()), (-count, position, game)]
            self._worst[code] = sorted(worst)[:_GAMES_A_CODE]

    def grow(self) -> bool:
        """Takes in the worst games that were offered, and says whether there were any."""
        new = {position: game for worst in self._worst.values() for _, position, game in worst}
        self.games |= new
        self._worst.clear()
        return bool(new)

    def search(self, start: House = ()) -> House:
        return RuleSearch([self.games[position] for position in sorted(self.games)]).best(start)


class _Archive:
    """Games that can be gone through again, even from a pipe, without being held in memory."""

    def __init__(self, spool: IO[bytes], house: House) -> None:
        self.spool, self.house, self.size = spool, house, 0

    def add(self, pending: Pending, preset: str) -> int:
        pickle.dump((preset, pending), self.spool)
        self.size += 1
        return self.size - 1

    def games(self, preset: str) -> Iterator[tuple[int, Game]]:
        self.spool.seek(0)
        for position in range(self.size):
            name, pending = pickle.load(self.spool)  # our own file, which has no name
            if name == preset:
                yield position, with_rules(pending(), self.house)


def infer(found: Iterable[Pending], settings: Settings) -> Inference:
    """One file of rules serves one preset: that of `settings`, or else the one with the most faults."""
    result = Inference(given=settings.house)
    with SpooledTemporaryFile(_IN_MEMORY) as spool:
        archive = _Archive(spool, settings.house)
        samples = _survey(found, archive, result.unreadable)
        result.other_games.update({name: sample.offered for name, sample in samples.items()})
        result.game = settings.game or max(samples, key=lambda name: samples[name].faults, default=None)
        if result.game in samples:
            result.games = result.other_games.pop(result.game)
            house = _search(archive, result.game, samples[result.game])
            result.findings, result.remaining = _needed(archive, result.game, house)
            _mark_guessed_contracts(archive, result.game, result.findings)
    return result


def _survey(found: Iterable[Pending], archive: _Archive, unreadable: FaultCount) -> dict[str, _Sample]:
    samples: dict[str, _Sample] = {}
    for pending in found:
        game = with_rules(pending(), archive.house)
        if game.rules is None:
            unreadable.add(game, tuple(each for each in game.log.problems if each.severity == "error")[:1])
        else:
            sample = samples.setdefault(game.rules.name, _Sample())
            sample.offer(archive.add(pending, game.rules.name), game, faults_under(game, ()) or ())
    return samples


def _search(archive: _Archive, preset: str, sample: _Sample) -> House:
    sample.grow()
    house = sample.search()
    for _ in range(_SEARCHES - 1 if house else 0):
        for position, game in archive.games(preset):
            if position not in sample.games:
                faults = faults_under(game, house)
                sample.offer(position, game, faults or ())
                if faults is None:  # the search must know of a table that cannot play by its rules
                    sample.games.setdefault(-len(game.log.players), game)
        if not sample.grow() and min(sample.games) >= 0:
            break
        house, before = sample.search(house), house
        if house == before:
            break
    return house


def _needed(archive: _Archive, preset: str, house: House) -> tuple[list[InferredRule], FaultCount]:
    """Drops the rules that suit the sample, in which faults are common, but not the games as a whole."""
    while True:
        findings, remaining, cost = _weigh(archive, preset, house)
        doubtful = [each for each in findings if each.cost_without <= cost or each.is_far_fetched]
        if not doubtful:
            return sorted(findings, key=lambda finding: list(OPTIONS).index(finding.option)), remaining
        house = without_rule(house, min(doubtful, key=lambda finding: finding.cost_without).option)


def _mark_guessed_contracts(archive: _Archive, preset: str, findings: list[InferredRule]) -> None:
    house = tuple((finding.option, finding.value) for finding in findings)
    for finding in (each for each in findings if each.option == "contracts"):
        seen, rounds = Counter[int](), 0
        for _, game in archive.games(preset):
            with suppress(RuleError):
                rules = rules_under(game, house)
                seen, rounds = seen + contracts_seen(game.log, rules), rules.rounds
        finding.guessed = guessed_rounds(seen, rounds)


def _apart(faults: Faults, others: Faults) -> Faults:
    known = set(map(_identity, others))
    return tuple(fault for fault in faults if _identity(fault) not in known)


def _weigh(archive: _Archive, preset: str, house: House) -> tuple[list[InferredRule], FaultCount, Cost]:
    findings, remaining, cost = [InferredRule(*rule) for rule in house], FaultCount(), Cost()
    for _, game in archive.games(preset):
        left = faults_under(game, house)
        cost = cost.plus(left)
        remaining.add(game, left or ())
        for finding in findings:
            faults = faults_under(game, without_rule(house, finding.option))
            finding.cost_without = finding.cost_without.plus(faults)
            finding.explained.add(game, _apart(faults or (), left or ()))
            finding.caused += len(_apart(left or (), faults or ()))
    return findings, remaining, cost
