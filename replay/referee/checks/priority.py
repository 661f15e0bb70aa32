"""Who has the right to a discard that several ask for."""

from collections.abc import Sequence

from notation import message as m
from notation.events import Ask, Buy
from notation.message import Message
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.progress import Contest
from replay.referee.state.table import Table


def wrong_buyer(table: Table, contest: Contest, in_turn: Sequence[str]) -> Fault | None:
    """The nearest in turn order has the right, or the first to call. It is the turn of one of `in_turn`."""
    buyer, rivals = contest.buyer, dict(contest.asks)
    nearest, first = [], []
    for player in in_turn if rivals.keys() - {buyer} else ():
        callers = [name for name in (*rivals, buyer) if name != player]
        others = (other.name for other in table.clockwise(table.seats[player].left))
        if player != buyer:
            nearest.append(next(name for name in others if name in callers))
            first.append(callers[0])
    by_call = table.rules.game.buy_priority == "first-call"
    entitled, otherwise = (first, nearest) if by_call else (nearest, first)
    if not entitled or buyer in entitled or any(other.excused for other in table.seats.values()):
        return None
    rival = m.player(entitled[0])
    related = [Related(rivals[entitled[0]], f"{entitled[0]} asked here", Ask)]
    return Fault(
        Code.BUY_PRIORITY,
        Message(rival, " asked too, and has the right to this card before ", m.player(buyer)),
        Message(rival, " asked first" if by_call else " is nearer in turn order"),
        repair=Message("if ", rival, f" gave way, add `{entitled[0]} passes`"),
        related=related,
        allowed_by=("buy-priority", "nearest" if by_call else "first-call") if buyer in otherwise else None,
        player=buyer,
    )


def wrong_buyer_of_the_upcard(table: Table, starter: str) -> Fault | None:
    """Only the first turn may tell who had the right to a card that was bought before it."""
    for contest in table.dealing.contests:
        if fault := wrong_buyer(table, contest, [starter]):
            rival, buyer = (
                m.player(asked.player if (asked := fault.related[0].line) else None),
                m.player(contest.buyer),
            )
            return fault._replace(
                message=Message(
                    m.player(starter), " plays first, so ", rival, " had the right to buy before ", buyer
                ),
                related=[*fault.related, Related(contest.line, f"{contest.buyer} bought here", Buy)],
            )
    return None
