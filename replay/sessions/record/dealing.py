"""Who deals a round that is being scored, and who starts it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from notation import message as m
from notation.message import Message
from replay.rules.ruleset import Rules
from replay.sessions.draft import Draft


def left_of(player: str, players: Sequence[str], absent: Sequence[str]) -> str:
    return next(
        (name for name in [*players, *players][players.index(player) + 1 :] if name not in absent), player
    )


class DealerAndStarter(NamedTuple):
    dealer: str
    starter: str | None
    """`None` where anybody may start."""

    @classmethod
    def of(cls, dealer: str, players: Sequence[str], absent: Sequence[str], rules: Rules) -> Self:
        starters = {"dealer": dealer, "left": left_of(dealer, players, absent)}
        return cls(dealer, starters.get(rules.first_turn))

    @property
    def in_words(self) -> Message:
        if self.starter == self.dealer:
            return Message(m.player(self.dealer), " deals and starts")
        starter = m.player(self.starter) if self.starter else "anybody"
        return Message(m.player(self.dealer), " deals, and ", starter, " starts")


def dealing_in(draft: Draft) -> DealerAndStarter:
    """In the last round. Where the log does not tell, the first seat is taken to have dealt first."""
    players = draft.log.players
    if not (dealer := draft.table.dealer):
        dealer = players[-1]
        for round_ in draft.report.rounds:
            dealer = left_of(dealer, players, round_.absent)
    return DealerAndStarter.of(dealer, players, draft.round.absent, draft.rules)
