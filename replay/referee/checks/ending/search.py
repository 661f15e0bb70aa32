"""Finds a meld for every lay-off and swap of an ending, so that the pack and each player's cards add up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from notation.cards import Card, Held, Laid, LaidCards, physical
from replay.referee.checks.ending import counts
from replay.referee.checks.ending.counts import Count, Melded
from replay.referee.checks.ending.growth import Added, cores
from replay.referee.state.answers import Budget
from replay.rules.contracts import contract_among, kinds_for_contract
from replay.rules.rounds import RoundRules

MOST_MOVES = 200
MOST_STEPS = 20_000
"""In one ending. Each counts against the game's budget too."""
_STEP_IN_READINGS = 10
_PLENTY = 10_000
"""More lay-offs than any table needs."""


class TooOpenError(Exception):
    """The search has used up its steps."""


class Move(NamedTuple):
    """One card of a lay-off, or a swap."""

    card: Laid
    is_swap: bool
    wild: Held
    on: str | None
    meld: int | None


class Player(NamedTuple):
    cards: Count
    melds: tuple[LaidCards, ...]
    """Empty if none is written; the player may still have laid some."""
    must_be_down: bool = False
    is_faulted: bool = False
    """The cards of such a player are not counted, and their melds accept anything."""


class Landing(NamedTuple):
    """Where a move went: on a written meld, or else on one that is not written or accepts anything."""

    owner: str
    number: int
    added: Added | None = None
    new_card: Card | None = None
    """A copy that the pack must have besides those that the melds and hands list."""


Landings = tuple[Landing, ...]


def _canonical(landings: Sequence[Landing]) -> Landings:
    return tuple(sorted(landings, key=str))


@dataclass(slots=True)
class Search:
    rules: RoundRules
    players: dict[str, Player]
    spare: Counter[Card] | None
    """The copies that no meld or hand lists. `None` if the pack is not counted."""
    budget: Budget
    steps: int = 0
    gains: dict[tuple[Player, bool, Landings], int | None] = field(default_factory=dict)

    def step(self) -> None:
        self.steps += 1
        self.budget.readings -= _STEP_IN_READINGS
        if self.steps > MOST_STEPS or self.budget.readings < 0:
            raise TooOpenError

    def melded(self, player: Player, landings: Landings = ()) -> list[Melded]:
        """The ways in which a player can have laid melds that take these moves."""
        if not player.melds:
            least = max((landing.number for landing in landings), default=0)
            ways = list(counts.unwritten_melds(player.cards, least, self.rules))
        else:
            ways = list(self._written(player, landings))
        return [way for way in ways if way.is_down or not player.must_be_down]

    def _written(self, player: Player, landings: Landings) -> Iterator[Melded]:
        rules = self.rules
        each_meld = [
            cores(
                cards, tuple(each.added for each in landings if each.number == number and each.added), rules
            )
            for number, cards in enumerate(player.melds, 1)
        ]
        is_down = len(player.melds) >= len(rules.contract)
        for chosen in product(*each_meld):
            self.step()
            offers = [core.offer for core in chosen]
            if rules.game.more_melds and len(offers) > len(rules.contract):
                is_legal = contract_among(offers, rules) is not None
            else:
                is_part = is_down or rules.one_meld_a_turn
                is_legal = not rules.game.goes_down or bool(is_part and kinds_for_contract(offers, rules))
            if is_legal:
                yield Melded(
                    sum(offer.size for offer in offers), is_down, sum(core.unwritten for core in chosen)
                )

    def gain(self, player: Player, is_first: bool, landings: Landings = ()) -> int | None:
        """The unwritten lay-offs that a player has to spare; `None` if their cards cannot add up."""
        if player.is_faulted:
            return _PLENTY
        key = player, is_first, landings
        if key not in self.gains:
            self.gains[key] = counts.spare_lay_offs(
                player.cards, self.melded(player, landings), is_first, self.rules
            )
        return self.gains[key]

    def landings(self, move: Move) -> list[Landing]:
        """Where a move fits by itself, the likeliest first."""
        if move.wild and not self.rules.is_wild(move.wild):
            return []
        card, found = physical(move.card), []
        # Where wilds can be swapped, one that was laid off may have moved on, and be listed elsewhere.
        is_counted = card not in self.rules.wilds or (
            self.rules.game.wild_swap == "never" and not move.is_swap
        )
        new_card = card if is_counted and isinstance(card, Card) else None
        for name, player in self.players.items():
            if move.on not in (None, name):
                continue
            if player.is_faulted:
                return [Landing(name, 0)]
            if not player.melds:
                found.append(Landing(name, move.meld or 1, None, new_card))
            for (number, cards), is_listed in product(enumerate(player.melds, 1), (True, False)):
                added = Added(move.card, move.is_swap, move.wild, is_listed)
                if move.meld in (None, number) and cores(cards, (added,), self.rules):
                    is_new = not (is_listed and card in map(physical, cards))
                    found.append(Landing(name, number, added, new_card if is_new else None))
        return sorted(found, key=lambda landing: not (landing.added and landing.added.is_listed))

    def explain(self, moves: Sequence[Move], first: str | None, others: int = 0) -> Landings | None:
        """A landing for each move, where `first` was the first out. Raises `TooOpenError`.

        `others` are the written lay-offs that are left aside. They may have gone anywhere.
        """
        if len(moves) > MOST_MOVES:
            raise TooOpenError
        gains = {name: self.gain(player, name == first) for name, player in self.players.items()}
        if None in gains.values():
            return None
        ordered = sorted(moves, key=lambda move: (len(self.landings(move)), str(move)))
        return _Descent(self, first, ordered, others, {name: gain or 0 for name, gain in gains.items()}).run()


class _Descent:
    """Tries each move on every meld that it fits, and goes back when the cards cannot add up."""

    def __init__(
        self, search: Search, first: str | None, moves: Sequence[Move], others: int, gains: dict[str, int]
    ) -> None:
        self.search, self.first, self.gains = search, first, gains
        self.options = [search.landings(move) for move in moves]
        self.to_come = [
            others + sum(1 for move in moves[done:] if not move.is_swap) for done in range(len(moves) + 1)
        ]
        """After each number of moves, the lay-offs that may still stand in for unwritten ones."""
        self.chosen: list[Landing] = []
        self.failed: set[Landings] = set()

    def run(self) -> Landings | None:
        return tuple(self.chosen) if self._goes_on() else None

    def _goes_on(self) -> bool:
        done, state = len(self.chosen), _canonical(self.chosen)
        if sum(self.gains.values()) + self.to_come[done] < 0 or state in self.failed:
            return False
        if done == len(self.options) or any(self._lands(landing) for landing in self.options[done]):
            return True
        self.failed.add(state)
        return False

    def _lands(self, landing: Landing) -> bool:
        search, owner, card = self.search, landing.owner, landing.new_card
        search.step()
        used = sum(1 for each in self.chosen if each.new_card is card)
        if card and search.spare is not None and used >= search.spare[card]:
            return False
        own = _canonical([each for each in (*self.chosen, landing) if each.owner == owner])
        gain, before = search.gain(search.players[owner], owner == self.first, own), self.gains[owner]
        if gain is None:
            return False
        self.chosen.append(landing)
        self.gains[owner] = gain
        if self._goes_on():
            return True
        self.chosen.pop()
        self.gains[owner] = before
        return False
