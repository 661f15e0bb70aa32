"""Judges an ending as a whole. The order of its lines decides only where a fault stands."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from notation import events as e
from notation import message as m
from notation.message import Message
from notation.words import counted
from replay.referee.checks.buy_counts import buys_of
from replay.referee.checks.ending import counts, faults, wilds
from replay.referee.checks.ending.counts import Count
from replay.referee.checks.ending.growth import cores, may_grow
from replay.referee.checks.ending.lines import begin
from replay.referee.checks.ending.placing import Placing, Written, laid_off_in, moves_of
from replay.referee.checks.ending.search import Player, Search, TooOpenError
from replay.referee.checks.laying_off import not_down
from replay.referee.checks.melding import all_at_once
from replay.referee.checks.unwritten import empty_the_hand, way_out
from replay.referee.fault import Fault
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules.contracts import fillings
from replay.rules.points import sizes_left

_PLAYS = (e.Meld, e.Show, e.LayOff, e.Swap, e.GoDown, e.GoOut)


def _take_as_melded(table: Table, seat: Seat) -> None:
    """One who is out, wrote no melds and shows a whole hand that melds, is showing what they melded."""
    is_whole = (
        table.rules.game.holds_melds and seat.size >= table.rules.deal and not (seat.offers or seat.doubt)
    )
    if is_whole and (melds := way_out(table, seat, [0])):
        empty_the_hand(table, seat, melds)


def _emptied(player: Player) -> Player:
    return player._replace(cards=player.cards._replace(left=0))


def judge_ending(table: Table) -> dict[str, tuple[int, ...]]:
    """Gives, for each player, how many cards of unknown cost they may hold."""
    begin(table)
    ending = _Ending(table)
    try:
        ending.judge()
        for seat in table.seats.values():
            ending.count_proven_buys(seat)
    except TooOpenError:
        table.layout.merged = True
    ending.name_the_first_out()
    return {name: ending.unknown_cards(seat) for name, seat in table.seats.items()}


class _Ending:
    def __init__(self, table: Table) -> None:
        self.table, self.rules = table, table.rules
        self.said: dict[str, list[Written]] = {name: [] for name in table.seats}
        for line in table.history:
            if line.player in table.seats:
                plays = (
                    (index, event) for index, event in enumerate(line.events) if isinstance(event, _PLAYS)
                )
                self.said[line.player] += [Written(Spot(line, index), event) for index, event in plays]
        wilds.count_swappable_wilds(table)
        self.claims = self._claims()
        self.faulted = {(key.line, key.event) for key in table.findings}
        """The events that have had their fault."""
        players = {name: self._player(seat) for name, seat in table.seats.items()}
        spare = table.pack.spare() if table.pack.counted else None
        self.search = Search(self.rules, players, spare, table.recovery.budget)
        self.firsts: list[str | None] = [*table.seats]
        """Who may have been the first out. `None` is nobody."""

    def _last(self, name: str, *kinds: type[e.Event]) -> Spot | None:
        return next((spot for spot, event in reversed(self.said[name]) if isinstance(event, kinds)), None)

    def _claims(self) -> dict[str, Spot]:
        """Each `goes out` that no other line plainly denies. That of a player with cards is judged later."""
        table, accepted = self.table, dict[str, Spot]()
        spots = {name: spot for name in table.seats if (spot := self._last(name, e.GoOut))}
        for name in sorted(spots, key=lambda name: spots[name].line.number):
            seat = table.seats[name]
            _take_as_melded(table, seat)
            if seat.size and not seat.doubt:
                continue
            if table.finish.stalemate:
                label = Message("the table gave this round up")
            elif accepted and not self.rules.game.holds_melds and not seat.doubt:
                label = Message(m.players(accepted), " went out, and that ends the round")
            else:
                accepted[name] = spots[name]
                continue
            table.report(faults.not_out(seat, label), spots[name])
            seat.doubt = seat.doubt or not seat.shown
        return accepted

    def _cards_had(self, seat: Seat, buys: int | None) -> tuple[int, ...]:
        had = counts.cards_had(self.rules, seat.penalty_cards, buys, seat.earlier_buys)
        if self.table.finish.stalemate:  # it may have been agreed between a draw and its discard
            return tuple(sorted({*had, *(cards + 1 for cards in had)}))
        return had

    def _player(self, seat: Seat) -> Player:
        said, table = self.said[seat.name], self.table
        left = 0 if seat.name in self.claims else seat.size if seat.shown else None
        had = self._cards_had(seat, buys_of(seat))
        melds = tuple(
            meld.cards for meld in table.layout.melds if meld.owner == seat.name and meld.is_written
        )
        has_swapped = any(isinstance(event, e.Swap) for _, event in said)
        says_so = any(isinstance(event, e.GoDown) for _, event in said)
        game = self.rules.game
        must_play = game.swap_when == "down" or (
            game.swapped_wild == "at-once" and not self.rules.one_meld_a_turn
        )
        has_fault = any((line.number, index) in self.faulted for (line, index), _ in said)
        return Player(
            Count(had, left, laid_off_in(said)),
            melds,
            must_be_down=says_so or (has_swapped and must_play),
            is_faulted=seat.doubt or has_fault or (buys_of(seat) or 0) > self.rules.game.pack_size,
        )

    def judge(self) -> None:
        """Raises `TooOpenError`."""
        for seat in self.table.seats.values():
            self._judge_player(seat)
        said = [each for own in self.said.values() for each in own if moves_of(each.event)]
        said = [each for each in said if (each.spot.line.number, each.spot.event) not in self.faulted]
        said.sort(key=lambda each: (each.spot.line.number, each.spot.event))
        self._judge_table(laid_off_in(said))
        self.firsts = Placing(self.table, self.search, self.firsts).judge(said)

    # ---- Each player alone

    def _roles(self, name: str) -> tuple[bool, ...]:
        """Whether this player may be taken for the first out, for one of the others, or for either."""
        if self.table.finish.stalemate or (
            self.claims and name not in self.claims and not self.rules.game.holds_melds
        ):
            return (False,)
        return (True,) if name in self.claims and not self.rules.game.holds_melds else (False, True)

    def _adds_up(self, player: Player, roles: Sequence[bool]) -> bool:
        return any(self.search.gain(player, is_first) is not None for is_first in roles)

    def _give_up_on(self, name: str) -> Player:
        self.search.players[name] = self.search.players[name]._replace(is_faulted=True)
        return self.search.players[name]

    def _judge_player(self, seat: Seat) -> None:
        name, table, rules, player = seat.name, self.table, self.rules, self.search.players[seat.name]
        if rules.game.goes_down and player.melds and not self._has_the_contract(seat, player):
            table.report(faults.not_the_contract(seat, may_grow(rules), rules), self._last(name, e.Meld))
            player = self._give_up_on(name)
        adds_up = self._adds_up(player, self._roles(name))
        if (
            (claim := self._last(name, e.GoOut))
            and seat.size
            and not seat.doubt
            and (adds_up or may_grow(rules))
        ):
            table.report(
                faults.not_out(seat, Message(seat.who, f" shows {counted(seat.size, 'card')}")), claim
            )
            self._give_up_on(name)
        elif not adds_up:
            self._report_count(seat, player)
            self._give_up_on(name)

    def _has_the_contract(self, seat: Seat, player: Player) -> bool:
        """Of melds that have had a fault of their own, only the number and the kinds are judged."""
        if all(offer.readings for offer in seat.offers) and all(
            cores(meld, (), self.rules) for meld in player.melds
        ):
            return bool(self.search.melded(player._replace(must_be_down=False)))
        is_whole = len(seat.offers) >= len(self.rules.contract) or self.rules.one_meld_a_turn
        has_more = self.rules.game.more_melds and len(seat.offers) > len(self.rules.contract)
        return has_more or (is_whole and bool(fillings(seat.offers, self.rules.contract, longer=True)))

    def _report_count(self, seat: Seat, player: Player) -> None:
        name, table, rules, count = seat.name, self.table, self.rules, player.cards
        melded = sum(map(len, player.melds))
        unclaimed = player._replace(cards=count._replace(left=None))
        is_part = rules.game.goes_down and 0 < len(player.melds) < len(rules.contract)
        if name in self.claims and not seat.shown and self._adds_up(unclaimed, [False]):
            table.report(faults.cards_unplayed(seat, count, melded, rules), self.claims.pop(name))
        elif player.must_be_down and self._adds_up(player._replace(must_be_down=False), self._roles(name)):
            table.report(faults.cannot_be_down(seat, self.rules), self._last(name, e.Swap, e.GoDown))
        elif is_part and (spot := self._last(name, e.LayOff, e.Swap)):
            table.report(not_down(table, replace(seat, down=None)), spot)
            return
        elif melded and not is_part and (fault := all_at_once(table, seat, seat.size)):
            table.report(fault, self._last(name, e.Meld))
            return
        elif rules.game.holds_melds:
            spot = self._last(name, e.Meld, e.Show) or self._last(name, *_PLAYS)
            table.report(faults.held_hand_is_wrong(seat, count, melded, rules), spot)
        else:
            table.report(faults.hand_is_wrong(seat, count, melded, rules), self._last(name, *_PLAYS))
        table.doubt(seat)

    # ---- All the players together

    def _judge_table(self, laid_off: int) -> None:
        """Whether anybody can have been out first, wherever the written lay-offs went."""
        search, table = self.search, self.table
        names = [
            name
            for name in table.seats
            if True in self._roles(name) and (name in self.claims or not table.seats[name].size)
        ]
        # That nobody went out rests on what is not written, so it is left to the scores.
        everybody: list[str | None] = [*names] if self.claims else [*names, None]
        self.firsts = [first for first in everybody if search.explain([], first, laid_off) is not None]
        if self.firsts:
            return
        self.firsts = everybody
        if self.claims and not any(self._adds_up(search.players[name], [True]) for name in names):
            name, spot = next(iter(self.claims.items()))
            table.report(faults.not_out(table.seats[name], faults.nobody_first([*self.claims])), spot)
        else:
            name = min(table.seats, key=lambda name: (min(self._gains(name), default=0), name in self.claims))
            spot_ = self._last(name, e.Meld) or self._last(name, *_PLAYS)
            table.report(self._crowded(table.seats[name]), spot_)
        for name in table.seats:
            self._give_up_on(name)

    def _gains(self, name: str) -> list[int]:
        """One who can only be the first out counts as short of cards, since only one can be."""
        gain = self.search.gain(
            self.search.players[name], name in self.claims and not self.rules.game.holds_melds
        )
        return [-self.rules.game.pack_size if gain is None else gain]

    def _crowded(self, seat: Seat) -> Fault:
        player = self.search.players[seat.name]
        if self.search.gain(player, False) is None and seat.name not in self.claims:
            if self.rules.game.holds_melds:
                return faults.held_hand_is_wrong(seat, player.cards, sum(map(len, player.melds)), self.rules)
            return faults.not_out(seat, "another hand is empty too, and the first that is ends the round")
        return faults.too_many_on_the_table(seat)

    # ---- What the scorer is told

    def name_the_first_out(self) -> None:
        finish, possible = self.table.finish, [first for first in self.firsts if first]
        claimed = [name for name in possible if name in self.claims]
        finish.may_be_first, finish.claimants = tuple(possible), tuple(claimed)
        if len(claimed) == 1:
            finish.out = claimed[0]
        elif self.claims and len(possible) == 1:
            finish.out = possible[0]

    def unknown_cards(self, seat: Seat) -> tuple[int, ...]:
        player, any_size = self.search.players[seat.name], sizes_left(self.rules, seat.penalty_cards)
        if seat.name in self.claims:
            return (0,)
        if seat.shown:
            return (seat.unknown,)
        if player.is_faulted:
            return any_size
        with suppress(TooOpenError):
            if self.said[seat.name] or buys_of(seat) is not None:
                return counts.may_be_left(player.cards, self.search.melded(player), self.rules)
            if seat.name not in self.firsts and not self._adds_up(_emptied(player), (False, True)):
                return any_size[1:]
        return any_size

    def count_proven_buys(self, seat: Seat) -> None:
        """The fewest buys that a player's cards take, which count against the limit for the game."""
        player = self.search.players[seat.name]
        if self.rules.game.buys_a_game is None or buys_of(seat) is not None or player.is_faulted:
            return
        for buys in range(len(player.cards.had)):
            had = self._cards_had(seat, buys)
            if self._adds_up(player._replace(cards=player.cards._replace(had=had)), (False, True)):
                seat.proven_buys = buys
                return
