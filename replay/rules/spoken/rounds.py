"""What the rest of a round tells about one of its spoken lines."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence

from notation import events as e
from notation.cards import Laid, may_be, physical
from notation.log import Line
from notation.text.wording import EventWording
from replay.rules.rounds import RoundRules
from replay.rules.spoken.targets import Move

_MOST_MOVES = 100

_Spot = tuple[int, int]
"""A line's index in its round, and an event's in the line."""


def _is_listed(move: Move, melded: Sequence[Laid]) -> bool:
    """An ending's melds may hold the cards of a move already, which then says nothing of their grouping."""
    return all(any(may_be(card, physical(each)) for each in melded) for card in e.cards_played(move))


class SaidRound:
    """A round's lines, with the events that their words alone give."""

    def __init__(self, lines: Sequence[Line], said: Mapping[int, Sequence[EventWording]]) -> None:
        self.lines = list(lines)
        for at, wordings in said.items():
            self.lines[at] = lines[at]._replace(events=tuple([each.event for each in wordings]))
        self._first: dict[type[e.Event], _Spot] = {}
        self._last: dict[tuple[str | None, type[e.Event]], _Spot] = {}
        self._moves: list[tuple[int, Move]] = []
        self._not_melded = Counter[str | None]()
        for at, line in enumerate(self.lines):
            for index, event in enumerate(line.events):
                self._note(line.player, event, (at, index))
        self.has_turns = not self._first.keys().isdisjoint((e.Draw, e.Take, e.Discard))

    def _note(self, player: str | None, event: e.Event, spot: _Spot) -> None:
        self._first.setdefault(type(event), spot)
        self._last[player, type(event)] = spot
        if isinstance(event, Move):
            self._moves.append((spot[0], event))
        if isinstance(event, e.Show | e.LayOff):
            self._not_melded[player] += len(event.cards)

    def _does_after(self, player: str | None, spot: _Spot, *kinds: type[e.Event]) -> bool:
        return any(self._last.get((player, kind), spot) > spot for kind in kinds)

    def is_over_for(self, at: int, index: int, rules: RoundRules) -> bool:
        """Whether the player of a line is known to have no more to play after one of its events."""
        ends = (e.GoOut, e.Stalemate, *((e.Meld,) if rules.game.holds_melds else ()))
        has_ended = any(self._first[kind][0] <= at for kind in ends if kind in self._first)
        plays_on = self._does_after(self.lines[at].player, (at, index), e.Draw, e.Take, e.Discard)
        return not self.has_turns or (has_ended and not plays_on)

    def keeps_cards(self, player: str | None) -> bool:
        return self._not_melded[player] > 0

    def discards_from(self, at: int) -> bool:
        """Whether the player of a line discards on it, or later."""
        return self._does_after(self.lines[at].player, (at, -1), e.Discard)

    def cards_to_meld(self, player: str | None, melded: int, rules: RoundRules) -> int | None:
        """How many more cards a player's melds must hold, if that can be told."""
        if rules.game.goes_down:
            return sum(need.size for need in rules.contract) - melded
        is_counted = (player, e.GoOut) in self._last or (player, e.Show) in self._last
        return rules.deal - melded - self._not_melded[player] if is_counted else None

    def moves_on(self, at: int, melded: Sequence[Laid]) -> list[list[Move]]:
        """The lay-offs and swaps that may be on the melds of a line, in stages. An ending has only one."""
        first = bisect_left(self._moves, at, key=lambda each: each[0]) if self.has_turns else 0
        later = (move for _, move in self._moves[first : first + _MOST_MOVES])
        moves = [move for move in later if move.on in (None, self.lines[at].player)]
        if self.has_turns:
            return [[move] for move in moves]
        return [[move for move in moves if move.on or not _is_listed(move, melded)]]
