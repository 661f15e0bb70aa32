"""An ending's written lay-offs and swaps: which of them can have been made, and where they went."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from notation import events as e
from notation.cards import Card, physical
from replay.referee.checks import cards
from replay.referee.checks.ending.search import Landings, Move, Search
from replay.referee.checks.laying_off import swap_from_a_set
from replay.referee.checks.misfits import does_not_fit
from replay.referee.fault import Fault
from replay.referee.state.progress import Spot
from replay.referee.state.table import Table
from replay.rules.rounds import varied


class Written(NamedTuple):
    spot: Spot
    event: e.Event


def moves_of(event: e.Event) -> list[Move]:
    if isinstance(event, e.LayOff):
        return [Move(card, False, None, event.on, event.meld) for card in event.cards]
    return [Move(event.card, True, event.wild, event.on, event.meld)] if isinstance(event, e.Swap) else []


def laid_off_in(said: Sequence[Written]) -> int:
    return sum(len(event.cards) for _, event in said if isinstance(event, e.LayOff))


@dataclass(frozen=True, slots=True)
class Placing:
    table: Table
    search: Search
    firsts: Sequence[str | None]
    """Who may have been the first out. `None` is nobody."""

    def judge(self, said: Sequence[Written]) -> list[str | None]:
        """Gives those of `firsts` who are still possible. Raises `TooOpenError`."""
        if not self._is_possible(said, 0):
            said = self._without_misfits(said)
        moves = [move for each in said for move in moves_of(each.event)]
        found = {first: self.search.explain(moves, first) for first in self.firsts}
        firsts = [first for first in self.firsts if found[first] is not None] or [*self.firsts]
        self._show(found[firsts[0]] or ())
        return firsts

    def _is_possible(self, said: Sequence[Written], others: int, search: Search | None = None) -> bool:
        moves = [move for each in said for move in moves_of(each.event)]
        return any((search or self.search).explain(moves, first, others) is not None for first in self.firsts)

    def _without_misfits(self, said: Sequence[Written]) -> list[Written]:
        """Reports each move that cannot have been made together with those above it, and gives the rest."""
        kept: list[Written] = []
        for each in said:
            others = laid_off_in(said) - laid_off_in([*kept, each])
            if self._is_possible([*kept, each], others):
                kept.append(each)
            else:
                self.table.report(self._misfit(each, kept, others), each.spot)
        return kept

    def _misfit(self, said: Written, kept: Sequence[Written], others: int) -> Fault:
        table, (spot, event), search = self.table, said, self.search
        assert isinstance(event, e.LayOff | e.Swap)
        if self._is_possible([*kept, said], others, replace(search, spare=None)):
            return self._one_copy_too_many(said, kept)
        if isinstance(event, e.Swap) and table.rules.game.wild_swap == "runs":
            anywhere = replace(search, rules=varied(table.rules, wild_swap="any"), gains={})
            if self._is_possible([*kept, said], others, anywhere):
                return swap_from_a_set(table.seats[spot.line.player or ""])
        fault = does_not_fit(table, event, table.layout.of(event.on, event.meld))
        if all(search.landings(move) for move in moves_of(event)):
            return fault._replace(
                reason="with the other lay-offs and the cards that are left, there is no way for it"
            )
        return fault

    def _one_copy_too_many(self, said: Written, kept: Sequence[Written]) -> Fault:
        spare, pack = self.search.spare or Counter[Card](), self.table.pack
        played = [
            (spot.line, physical(move.card)) for spot, event in (*kept, said) for move in moves_of(event)
        ]
        own = [card for move in moves_of(said.event) if isinstance(card := physical(move.card), Card)]
        card = min(own, key=lambda card: spare[card] - sum(1 for _, other in played if other is card))
        earlier = (*pack.lines_with(card), *(line for line, other in played if other is card))
        return cards.too_many_copies(self.table, card, earlier[: pack.copies[card]])

    def _show(self, landings: Landings) -> None:
        """Puts the cards that the melds do not list on them, as far as they join on, for a replay to show."""
        layout = self.table.layout
        waiting = [
            (added.card, layout.of(owner, number))
            for owner, number, added, _ in landings
            if added and not (added.is_listed or added.is_swap)
        ]
        while len(rest := [each for each in waiting if not layout.lay_off((each[0],), each[1])]) < len(
            waiting
        ):
            waiting = rest
