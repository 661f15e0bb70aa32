"""Counting an ending's wilds. One that was swapped may be listed in its meld, and again where it went."""

from collections import Counter

from notation import events as e
from notation.cards import Card, Held, LaidCards, may_be, physical
from replay.referee.checks import cards
from replay.referee.checks.ending.growth import core_sizes, gives_up_wilds
from replay.referee.state.progress import Spot
from replay.referee.state.table import Table
from replay.rules.melds import read_meld
from replay.rules.rounds import RoundRules


def _may_have_lost_them(meld: LaidCards, rules: RoundRules) -> bool:
    """Whether a meld may be written as first laid, and have lost its wilds to unwritten swaps."""
    kinds = {reading.kind for reading in read_meld(meld, rules).readings}
    return any(
        gives_up_wilds(kind, rules) and len(meld) in core_sizes(len(meld), kind, rules) for kind in kinds
    )


def count_swappable_wilds(table: Table) -> None:
    """Holds against the pack those that are certainly where they are listed."""
    rules = table.rules
    if rules.game.wild_swap == "never":
        return
    counted = rules.wilds & table.pack.copies.keys()
    lines = [line for line in table.history if line.player in table.seats]
    swapped = Counter(event.wild for line in lines for event in line.events if isinstance(event, e.Swap))
    for line in lines:
        seat = table.seats[line.player or ""]
        for table.event, event in enumerate(line.events):
            table.line = line
            if isinstance(event, e.Meld):
                listed = _staying(table, event, counted, swapped)
            elif isinstance(event, e.Show) and seat.shown is line:
                listed = [card for card in event.cards if isinstance(card, Card) and card in counted]
            else:
                continue
            for card in listed:
                table.report(cards.see(table, card, seat))


def _staying(table: Table, event: e.Meld, counted: frozenset[Card], swapped: Counter[Held]) -> list[Card]:
    """The wilds of these melds that no swap can have taken. Each written swap in `swapped` takes one."""
    staying, together = [], Counter[Card]()
    for meld in event.melds:
        wilds = [card for card in map(physical, meld) if isinstance(card, Card) and card in counted]
        if _may_have_lost_them(meld, table.rules):
            together |= Counter(wilds)
            continue
        for card in wilds:
            swap = next((wild for wild in swapped if wild and swapped[wild] and may_be(wild, card)), None)
            if swapped[swap]:
                swapped[swap] -= 1
            else:
                staying.append(card)
    for card in together - Counter(table.pack.copies):  # those of one meld were on the table at one time
        table.report(
            cards.too_many_copies(table, card, (table.line,) * table.pack.copies[card]),
            Spot(table.line, table.event),
        )
    return staying
