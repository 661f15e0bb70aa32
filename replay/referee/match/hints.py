"""A fault may name a house rule that would allow it, but only once the game has been judged by that."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from notation.events import HouseRule
from replay.referee.fault import Finding
from replay.referee.match.passes import Audit
from replay.referee.recovery.search import ERROR_IN_LINES
from replay.referee.state.answers import RECOVERY_LINES, Budget
from replay.rules.errors import RuleError
from replay.rules.games import Game
from replay.rules.presets import make_rules, slug
from replay.rules.ruleset import Rules

MOST_RULES_TRIED = 12
_MOST_LINES = 150_000
"""That may be played again for one game. The first rule is always tried."""
_LOOSEST = {"first-turn": "any", "going-out": "either", "buys": "unlimited", "wild-limit": "none"}
"""What may cure all of an option's errors, where the value that each of them names does not."""

_Rule = tuple[str, str]


class _Identity(NamedTuple):
    line: int
    event: int
    code: str
    player: str | None


def _identity(finding: Finding) -> _Identity:
    return _Identity(finding.line.number, finding.event, finding.fault.code, finding.fault.player)


def _errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.fault.severity == "error"]


def _option(finding: Finding) -> str | None:
    return finding.fault.allowed_by[0] if finding.fault.allowed_by else None


def _by_its_numbers(value: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", value)]


class Hints:
    """The house rules that a game's errors name, as far as they are true."""

    def __init__(self, game: Game, findings: Sequence[Finding], recovery_lines: int = RECOVERY_LINES) -> None:
        self.game, self.errors, self._findings = game, _errors(findings), len(findings)
        self._recovery_lines = recovery_lines
        self.cures: dict[_Identity, _Rule] = {}
        self.is_cut_short = False
        self._known = set(map(_identity, self.errors))
        self._lines, self._tries = _MOST_LINES, MOST_RULES_TRIED
        self._overridden = {slug(name) for name, _ in game.house[len(game.log.find(HouseRule)) :]}
        for option, _ in Counter(filter(None, map(_option, self.errors))).most_common():
            self._try_values(option, [error for error in self.errors if _option(error) == option])

    def applied_to(self, finding: Finding) -> Finding:
        """With the hint that is true, or with none."""
        if not finding.fault.allowed_by:
            return finding
        cure = self.cures.get(_identity(finding))
        is_flag = cure is not None and cure[0] in self._overridden
        return finding._replace(fault=finding.fault._replace(allowed_by=cure), cure_is_a_flag=is_flag)

    def _try_values(self, option: str, errors: Sequence[Finding]) -> None:
        """The largest value goes first, so that one rule serves as many errors as it can."""
        named = Counter(str(error.fault.allowed_by[1]) for error in errors if error.fault.allowed_by)
        values = sorted((value for value, _ in named.most_common()), key=_by_its_numbers, reverse=True)
        for value in dict.fromkeys([*values, _LOOSEST.get(option, values[0])]):
            if waiting := set(map(_identity, errors)) - self.cures.keys():
                self.cures |= dict.fromkeys(waiting & self._cured_by((option, value)), (option, value))

    def _cured_by(self, rule: _Rule) -> set[_Identity]:
        """Empty, unless the game then has fewer errors, and no new one that asks for another value."""
        if self._lines < 0 or not self._tries:
            self.is_cut_short = True
            return set()
        log, house = self.game.log, (*self.game.house, rule)
        try:
            rules = make_rules(log.game or "", len(log.players), house)
        except RuleError:
            return set()
        length = sum(len(round_.lines) for round_ in log.rounds)
        budget = Budget(lines=min(self._recovery_lines, self._lines))
        before = budget.in_lines
        found = Audit(Game(log, rules, house), rules, budget).play_all(most=self._findings)
        after = _errors(finding for finding, _ in found)
        self._tries -= 1
        self._lines -= length + ERROR_IN_LINES * len(found) + before - budget.in_lines
        goes_back = any(_option(error) == rule[0] and _identity(error) not in self._known for error in after)
        if goes_back or len(after) >= len(self.errors) or len(found) > self._findings:
            return set()
        return self._known - set(map(_identity, after))


def true_hints(game: Game) -> Hints:
    """For a game that has not been judged yet."""
    return Hints(game, [finding for finding, _ in Audit(game, game.rules).play_all()] if game.rules else [])


def live_hints(game: Game, rules: Rules) -> Hints:
    """For a game that is judged move by move, and so never goes back to explain a fault."""
    return Hints(
        game, [finding for finding, _ in Audit(game, rules, Budget(lines=0)).play_all()], recovery_lines=0
    )
