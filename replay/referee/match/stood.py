"""Cards that were laid against a rule and never taken back, so that they cost nothing."""

from collections.abc import Iterator
from dataclasses import replace

from notation.cards import Held, Known, physical
from notation.events import LayOff, Meld, Show
from replay.referee.codes import Code
from replay.referee.fault import Finding
from replay.referee.match.rounds import Played
from replay.referee.match.standing import Match
from replay.referee.report import Stood, StoodCards
from replay.referee.state.table import Table
from replay.rules.points import cost

_REFUSED = (
    Code.INVALID_MELD,
    Code.TOO_MANY_WILDS,
    Code.WRONG_CONTRACT,
    Code.DOES_NOT_FIT,
    Code.NOT_DOWN,
    Code.ALREADY_DOWN,
    Code.NOT_ALLOWED,
)


def _laid(finding: Finding) -> dict[tuple[int, int, int], tuple[Held, ...]]:
    """The cards that a fault is about, under a key that a second fault about them has too."""
    event, part, spot = (
        finding.line.events[finding.event],
        finding.fault.part,
        (finding.line.number, finding.event),
    )
    if isinstance(event, Meld):
        melds = (each for each in enumerate(event.melds) if not isinstance(part, int) or each[0] == part)
        return {(*spot, index): tuple(map(physical, meld)) for index, meld in melds}
    return {(*spot, 0): tuple(map(physical, event.cards))} if isinstance(event, LayOff) else {}


def _left(table: Table, name: str) -> list[Known]:
    """The cards that a player is known to be left with, also where the hand is in doubt."""
    lines = (line for line in table.history if line.player == name)
    shown = [card for line in lines for x in line.events if isinstance(x, Show) for card in x.cards if card]
    return shown or table.seats[name].sure


def stood_in(played: Played) -> Iterator[StoodCards]:
    """None where a card was not seen, or where the scorekeeper seems to have counted them."""
    table, report = played.opening.table, played.report
    laid: dict[str, dict[tuple[int, int, int], tuple[Held, ...]]] = {}
    for finding in table.findings.values() if report.ended and not report.tiebreak else ():
        name = finding.line.player
        if (
            finding.fault.code in _REFUSED
            and finding.fault.severity == "error"
            and name
            and name in table.seats
        ):
            laid.setdefault(name, {}).update(_laid(finding))
    for name, groups in laid.items():
        held = [card for group in groups.values() for card in group]
        cards, score = tuple(card for card in held if card in table.rules.cost and card), report.counted(name)
        points = cost(cards, table.rules)
        left = [card for card in _left(table, name) if card in table.rules.cost]
        if points and len(cards) == len(held) and score not in (None, cost(left, table.rules) + points):
            yield StoodCards(report.round, name, cards, points)


def had_they_counted(laid: list[StoodCards], match: Match) -> Stood | None:
    if not laid:
        return None
    accounts = dict(match.accounts)
    for each in laid:
        accounts[each.player] = accounts[each.player].plus(each.points, None, 0)
    totals = {name: account.true for name, account in accounts.items()}
    return Stood(tuple(laid), totals, replace(match, accounts=accounts).leaders())
