"""What is wrong with a score or a total, and the slip that likely caused it."""

from collections.abc import Sequence

from notation.cards import JOKER, Card, Rank
from notation.events import Totals
from notation.words import counted, listed, rank_plural
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.scoring.ledger import Account
from replay.rules.points import cost, possible_costs, sizes_left
from replay.rules.rounds import RoundRules, varied

Left = Sequence[Card | Rank]


def can_cost(possible: int, points: int) -> bool:
    return points >= 0 and bool(possible >> points & 1)


def _digit_swaps(number: int) -> list[int]:
    digits = str(abs(number))
    swapped = (digits[:n] + digits[n + 1] + digits[n] + digits[n + 2 :] for n in range(len(digits) - 1))
    return [int(text) for text in swapped if int(text) != number]


def _term(card: Card | Rank, rules: RoundRules) -> str:
    price = str(rules.cost[card])
    return f"{card} {price}" if isinstance(card, Card) else price if price == card else f"{card} ({price})"


def working(cards: Left, extra: int, rules: RoundRules) -> str:
    """`Qh 12 + Qd 12 + Kt 13 = 37`"""
    terms = " + ".join(_term(card, rules) for card in cards) or "no cards left"
    if len(cards) == 1 and not extra:
        return f"{cards[0]} costs {rules.cost[cards[0]]}"
    if extra:
        terms += f" {'+' if extra > 0 else '-'} {abs(extra)} {'penalty' if extra > 0 else 'bonus'}"
    return f"{terms} = {cost(cards, rules) + extra}"


def _miscount(cards: Left, extra: int, recorded: int, rules: RoundRules) -> tuple[str | None, str | None]:
    """The likely slip, and the `points` rule under which it is none."""
    true, by_rank = cost(cards, rules) + extra, rules.game.points.by_rank
    wilds = [card for card in cards if card.rank in rules.wild_ranks]
    courts = [card for card in cards if card.rank > 10 and card not in wilds]
    if wilds and recorded == true + sum(by_rank[card.rank] - rules.cost[card] for card in wilds):
        slip = f"{rank_plural(wilds[0].rank)} are wild in this round and cost {rules.cost[wilds[0]]}"
        return f"{slip}: it looks as if {listed(wilds)} was counted at face value", "wild=face"
    if courts and recorded == true + sum(10 - rules.cost[card] for card in courts):
        return "it looks as if picture cards were counted as 10", "J-K=10"
    if extra and recorded == true - extra:
        return f"it looks as if the {'penalty' if extra > 0 else 'bonus'} was left out", None
    if true in _digit_swaps(recorded):
        return f"it looks as if the digits of {true} were swapped", None
    if missed := [card for card in cards if recorded == true - rules.cost[card] and len(cards) > 1]:
        return f"it looks as if {missed[0]} was not counted", None
    for price in (20, 25, 50) if JOKER in cards else ():
        if recorded == true + cards.count(JOKER) * (price - by_rank[0]):
            return f"a joker costs {by_rank[0]}, and was likely counted as {price}", f"JK={price}"
    if recorded < true and not rules.contract and len(cards) >= 3:
        return "the score is for the cards as they were left, even if they could have been melded", None
    return None, None


def wrong_score(name: str, cards: Left, extra: int, recorded: int, rules: RoundRules) -> Fault:
    """A score is what the cards left cost."""
    true = cost(cards, rules) + extra
    what = "score is" if extra or not cards else "cards cost"
    slip, points = _miscount(cards, extra, recorded, rules)
    return Fault(
        Code.WRONG_SCORE,
        f"{name}'s {what} {true}, but the sheet says {recorded}",
        working(cards, extra, rules),
        slip or f"write {true}, or check the cards that were left",
        name,
        allowed_by=("points", points) if points else None,
        player=name,
    )


def impossible_score(
    name: str, recorded: int, points: int, possible: int, about: str, rules: RoundRules
) -> Fault:
    """A score must be one that some hand could cost. `points` is the score without bonuses and penalties."""
    shift = recorded - points
    below = (possible & (1 << min(max(points, 0), possible.bit_length())) - 1).bit_length() - 1
    higher = possible >> max(points, 0)
    above = max(points, 0) + (higher & -higher).bit_length() - 1 if higher else -1
    near = [score + shift for score in (below, above) if score >= 0]
    label = (
        f"the nearest possible {'scores are' if len(near) > 1 else 'score is'} {listed(near)}"
        if near
        else None
    )
    help, cure = _why_impossible(points, possible, rules) if not about else (about, None)
    message = f"no hand can cost {name} {recorded} in round {rules.number}"
    return Fault(Code.IMPOSSIBLE_SCORE, message, label, help, name, allowed_by=cure, player=name)


def _why_impossible(points: int, possible: int, rules: RoundRules) -> tuple[str, tuple[str, str] | None]:
    game = rules.game
    if points < 0:
        return "only a bonus makes a score negative: the house rule `out-bonus`, or `gets -25` in a log", None

    def could_be(**options: object) -> bool:
        other = varied(rules, **options)
        return can_cost(possible_costs(game.pack, sizes_left(other), other), points)

    if rules.wild_ranks and could_be(points=game.points._replace(wild=None)):
        wilds = listed(map(rank_plural, sorted(rules.wild_ranks)))
        slip = f"{wilds} are wild in this round and cost {game.points.wild}"
        return f"{slip}: one may have been counted at face value", ("points", "wild=face")
    if swapped := [score for score in _digit_swaps(points) if can_cost(possible, score)]:
        return f"the digits of {swapped[0]} may have been swapped", None
    if not rules.contract and game.lay_off == "never" and could_be(lay_off="last-turn"):
        kept = f"a player is left with all {rules.deal} cards, or has melded at least three"
        return kept, ("lay-off", "last-turn")
    costs = sorted({rules.cost[card] for card in game.pack})
    if points < costs[0]:
        return f"the cheapest card costs {costs[0]}", None
    if len(costs) <= 5:
        return f"cards cost {listed(costs, 'or')}; the house rule `points` sets other values", None
    return f"{counted(rules.deal, 'card')} are dealt in this round; check the score, and the round", None


def impossible_difference(fault: Fault, total: int, before: Account, possible: int) -> Fault:
    """An impossible score, where that is the difference of two totals."""
    name, last = fault.player, before.sheet or 0
    fault = fault._replace(
        message=f"{name}'s total goes from {last} to {total}, and "
        + fault.message.replace(f"cost {name} ", "cost ", 1),
        related=[Related(before.total_line, f"{name}'s last total", Totals, name)],
    )
    if total >= last:
        return fault
    help = "check this total and the last one; only a bonus lowers a total"
    if swapped := [other for other in _digit_swaps(total) if can_cost(possible, other - last)]:
        help = f"it looks as if the digits of {swapped[0]} were swapped"
    elif swapped := [other for other in _digit_swaps(last) if can_cost(possible, total - other)]:
        help = f"the last total may be {swapped[0]} with its digits swapped"
    return fault._replace(label="a total cannot fall", help=help)


def wrong_total(name: str, total: int, before: Account, after: Account) -> Fault:
    """A total is the last one plus the round's score."""
    right = after.sheet
    if right is None or before.sheet is None:
        message = f"{name}'s total is at least {after.floor}, but the sheet says {total}"
        return Fault(
            Code.WRONG_TOTAL, message, "the scores that are recorded add up to more", part=name, player=name
        )
    score, help = right - before.sheet, f"write {right}, or check {name}'s scores"
    if right in _digit_swaps(total):
        help = f"it looks as if the digits of {right} were swapped"
    elif total == before.sheet:
        help = f"it looks as if this round's {score} was not added"
    elif abs(total - right) in (10, 100):
        help = f"it is out by {abs(total - right)}, which looks like a slip in carrying"
    return Fault(
        Code.WRONG_TOTAL,
        f"{name}'s total is {right}, but the sheet says {total}",
        f"{before.sheet} so far {'-' if score < 0 else '+'} {abs(score)} in this round = {right}",
        help,
        name,
        [Related(before.total_line, f"{name}'s last total", Totals, name)],
        player=name,
    )
