"""One player's turns, cut from the steps of a round as that player saw them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from notation import events as e
from notation.cards import Card, Held, physical, wholly_seen
from notation.log import Round
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Focus, Step

_PICK_UPS = (e.Draw, e.Take)
_LAYING = (e.Meld, e.GoDown, e.LayOff, e.Swap)
_MOVES = (*_LAYING, e.Discard)
_UNREAD = (e.Ask, e.Pass, e.Buy)


class PlayedTurn(NamedTuple):
    """A turn that was played to its end."""

    player: str
    before: Snapshot
    draw: Step
    moves: tuple[Step, ...]
    """The melds, lay-offs, swaps and the discard."""
    rest: Sequence[Step]
    """The round's steps, of which those from `end` on come after this turn."""
    end: int

    @property
    def last(self) -> Step:
        return self.moves[-1]

    @property
    def discard(self) -> Card | None:
        event = self.last.event
        return next(iter(wholly_seen(event.cards[-1:])), None) if isinstance(event, e.Discard) else None

    @property
    def before_discard(self) -> Step:
        """The step after which the player had nothing more to do but to discard."""
        return (self.draw, *self.moves)[-2] if isinstance(self.last.event, e.Discard) else self.last

    @property
    def played(self) -> list[Held]:
        """The cards that were melded or laid off."""
        groups = [step.event.cards for step in self.moves if isinstance(step.event, e.LayOff)]
        groups += [meld for step in self.moves if isinstance(step.event, e.Meld) for meld in step.event.melds]
        return [physical(card) for group in groups for card in group]

    def later(self) -> Iterator[Step]:
        return (self.rest[index] for index in range(self.end, len(self.rest)))


def known_hand(table: Snapshot, player: str) -> tuple[Card, ...] | None:
    hand = table.hands[player]
    return None if hand.hidden or hand.in_doubt else hand.cards


def focus_on(players: Collection[str], round_: Round) -> Focus:
    """The tables that advice reads: those around these players' own events, and the last.

    It asks what is open to a player in their turns, and to whoever then takes their discard.
    """
    focus: dict[tuple[int, int], tuple[str, ...]] = {}
    taker: tuple[str, ...] = ()
    is_last, following, follower = True, None, ""  # the kind of the next event, if it is theirs, and whose
    for line in reversed((round_.heading, *round_.lines)):
        player, index = line.player or "", len(line.events)
        for event in reversed(line.events):
            kind, index = type(event), index - 1
            own = kind if player in players and kind not in _UNREAD else None
            lays_more = own in _LAYING and following in _LAYING and follower == player
            if (own or following or is_last) and not lays_more:
                asked = (player, *taker) if own in _PICK_UPS or own in _LAYING else ()
                focus[line.number, index] = (*asked, follower) if following is e.Draw else asked
            if kind in _PICK_UPS:
                taker = (player,) if kind is e.Take else ()
            is_last, following, follower = False, own, player
    return focus


def turns_of(player: str, steps: Sequence[Step]) -> Iterator[PlayedTurn]:
    """A turn with penalty cards in it is left out: its choices were made with different hands."""
    start: int | None = None
    moves: list[Step] = []
    for index, step in enumerate(steps):
        draws = type(step.event) in _PICK_UPS
        if start is not None and moves and draws:  # under `keep-last` a turn just ends
            yield PlayedTurn(player, steps[start - 1].table, steps[start], tuple(moves), steps, index)
        if draws:
            start, moves = index if step.player == player else None, []
        elif start is not None and step.player == player:
            if isinstance(step.event, e.Penalty):
                start = None
            elif isinstance(step.event, _MOVES):
                moves.append(step)
                if isinstance(step.event, e.Discard) or step.table.over:
                    yield PlayedTurn(
                        player, steps[start - 1].table, steps[start], tuple(moves), steps, index + 1
                    )
                    start = None
