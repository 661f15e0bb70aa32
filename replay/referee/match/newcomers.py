"""The total that a late joiner starts with."""

from collections.abc import Callable, Sequence

from notation.events import Join, Start
from replay.referee.scoring.ledger import Account


def _average(totals: Sequence[int]) -> int:
    """To the nearest point, and a half upward."""
    return (2 * sum(totals) + len(totals)) // (2 * len(totals))


_PICKS: dict[Start, Callable[[Sequence[int]], int]] = {"highest": max, "lowest": min, "average": _average}


def _picked(start: Start, totals: Sequence[int | None]) -> int | None:
    """`None` if one of the totals is not known."""
    known = [total for total in totals if total is not None]
    return _PICKS[start](known) if known and len(known) == len(totals) else None


def newcomers_account(join: Join, others: Sequence[Account]) -> Account | None:
    """`None` if the log names no start. The true total follows the true ones, and the sheet's the sheet."""
    if join.points is not None:
        return Account.starting_at(join.points)
    if join.start is None or not others:
        return None
    rounding = int(join.start == "average")
    return Account(
        true=_picked(join.start, [account.true for account in others]),
        sheet=_picked(join.start, [account.sheet for account in others]),
        plain=_picked(join.start, [account.plain for account in others]),
        floor=_picked(join.start, [account.floor for account in others]),
        whole=all(account.whole for account in others),
        leeway=(
            max(account.leeway[0] for account in others) + rounding,
            max(account.leeway[1] for account in others) + rounding,
        ),
    )
