"""Which round a `round` line names, and whether it may come now."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from notation import message as m
from notation.events import RoundStart
from notation.message import Message
from notation.words import listed
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.rules.ruleset import Rules


@dataclass(slots=True)
class RoundOrder:
    rules: Rules
    played: list[int] = field(default_factory=list)
    expected: tuple[int, ...] = ()
    """The rounds that may come next: two, after a round whose number may be a slip."""

    @property
    def is_complete(self) -> bool:
        if self.rules.round_order == "any":
            return len(set(self.played)) >= self.rules.rounds
        return self.rules.rounds in self.played

    def number(self, start: RoundStart) -> int | None:
        """The round's number, or `None` if no round has this wild rank."""
        if start.tiebreak:
            return self.rules.rounds + 1
        if start.wild is None:
            return start.number
        deals = self.rules.deal if self.rules.deal_sets_wild else ()
        numbers = [number for number, deal in enumerate(deals, 1) if deal == start.wild]
        return min(numbers, key=lambda n: (n not in self.expected, n in self.played), default=None)

    def exists(self, number: int | None) -> bool:
        return number is not None and 1 <= number <= self.rules.rounds

    def fault(self, start: RoundStart) -> Fault | None:
        """Rounds follow one another, and only those that the game has."""
        rules, number = self.rules, self.number(start)
        if start.tiebreak:
            if not rules.tiebreak:
                return Fault(Code.ROUND_ORDER, f"{rules.title} has no tiebreak round", "a tie is shared")
            if self.played and not self.is_complete:
                return Fault(Code.ROUND_ORDER, f"a tiebreak comes only after all {rules.rounds} rounds")
            return None
        if number is None:
            message = Message("this game has no round in which ", m.rank(start.wild or 1), " are wild")
            return Fault(Code.ROUND_ORDER, message, repair="give the round's number, as in `round 3`")
        if not self.exists(number):
            option = "deal" if rules.deal_sets_wild else "contracts"
            repair = f"rounds count from 1; the house rule `{option}` sets other rounds"
            return Fault(
                Code.ROUND_ORDER,
                f"there is no round {number}",
                f"this game has {rules.rounds} rounds",
                repair=repair,
            )
        if rules.round_order == "any":
            return (
                Fault(Code.ROUND_ORDER, f"round {number} has already been played")
                if number in self.played
                else None
            )
        if not self.expected or number in self.expected:
            return None
        following = [n for n in self.expected if self.exists(n)]
        return Fault(
            Code.ROUND_ORDER,
            f"round {number} cannot follow round {self.played[-1]}",
            f"round {listed(following, 'or')} comes next" if following else "that was the last round",
            repair="check the number"
            + ("; another game starts with its own `game:` line" if number == 1 else ""),
            allowed_by=None if number in self.played else ("round-order", "any"),
        )

    def readings(self, start: RoundStart, fault: Fault | None) -> list[int]:
        """The rounds that this one may really be, the likeliest first."""
        number = self.number(start)
        named = [number] if number and (self.exists(number) or start.tiebreak) else []
        if named and (start.tiebreak or not fault):
            return named
        following = [n for n in self.expected or (1,) if self.exists(n) and n != number]
        return named + following[:1] or [self.rules.rounds]

    def note(self, number: int) -> None:
        slipped = self.expected and number not in self.expected
        self.expected = (number + 1, self.expected[0] + 1) if slipped else (number + 1,)
        self.played.append(number)


def rounds_left(rules: Rules, played: Sequence[int]) -> list[int]:
    """The rounds still to come after those played. In a fixed order, the first of them is next."""
    after = played[-1] if played and rules.round_order == "fixed" else 0
    return [number for number in range(after + 1, rules.rounds + 1) if after or number not in played]
