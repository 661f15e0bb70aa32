"""What is wrong with a score or a total, and the slip that likely caused it."""

from notation import message as m
from notation.cards import JOKER
from notation.events import Scores, Totals
from notation.log import Line
from notation.message import Fragment, Message
from notation.words import counted, listed
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.scoring.hand_score import HandScore
from replay.referee.scoring.ledger import Account
from replay.rules import round_words
from replay.rules.melds import SHORTEST
from replay.rules.points import possible_costs, sizes_left
from replay.rules.rounds import RoundRules, varied


def can_cost(possible: int, points: int) -> bool:
    return points >= 0 and bool(possible >> points & 1)


def _digit_swaps(number: int) -> list[int]:
    digits = str(abs(number))
    swapped = (digits[:n] + digits[n + 1] + digits[n] + digits[n + 2 :] for n in range(len(digits) - 1))
    return [int(text) for text in swapped if int(text) != number]


def _miscount(score: HandScore, recorded: int) -> tuple[Fragment | None, str | None]:
    """The likely slip, and the `points` rule under which it is none."""
    cards, extra, rules = score
    true, by_rank = score.points, rules.game.points.by_rank
    wilds = [card for card in cards if card.rank in rules.wild_ranks]
    courts = [card for card in cards if card.rank > 10 and card not in wilds]
    if wilds and recorded == true + sum(by_rank[card.rank] - rules.cost[card] for card in wilds):
        rule = Message(m.rank(wilds[0].rank), f" are wild in this round and cost {rules.cost[wilds[0]]}")
        return Message(rule, ": it looks as if ", m.listed(wilds), " was counted at face value"), "wild=face"
    if courts and recorded == true + sum(10 - rules.cost[card] for card in courts):
        return "it looks as if picture cards were counted as 10", "J-K=10"
    if extra and recorded == true - extra:
        return f"it looks as if the {'penalty' if extra > 0 else 'bonus'} was left out", None
    if true in _digit_swaps(recorded):
        return f"it looks as if the digits of {true} were swapped", None
    if missed := [card for card in cards if recorded == true - rules.cost[card] and len(cards) > 1]:
        return Message("it looks as if ", missed[0], " was not counted"), None
    for price in (20, 25, 50) if JOKER in cards else ():
        if recorded == true + cards.count(JOKER) * (price - by_rank[0]):
            return f"a joker costs {by_rank[0]}, and was likely counted as {price}", f"JK={price}"
    if recorded < true and rules.game.holds_melds and len(cards) >= SHORTEST and rules.game.scoring != "best":
        return "the score is for the cards as they were left, even if they could have been melded", None
    return None, None


def _if_best_melds_counted(score: HandScore, recorded: int) -> tuple[str, object] | None:
    game = score.rules.game
    could_meld = game.holds_melds and game.scoring != "best" and score.cards and 0 <= recorded < score.points
    return ("scoring", "best") if could_meld else None


def wrong_score(name: str, score: HandScore, recorded: int) -> Fault:
    """A score is what the cards left cost."""
    what = "score is" if score.extra or not score.cards else "cards cost"
    slip, points = _miscount(score, recorded)
    return Fault(
        Code.WRONG_SCORE,
        Message(m.player(name), f"'s {what} {score.points}, but the sheet says {recorded}"),
        score.working,
        reason=slip,
        repair=None if slip else f"write {score.points}, or check the cards that were left",
        part=name,
        allowed_by=("points", points) if points else _if_best_melds_counted(score, recorded),
        player=name,
    )


def wrong_score_of_any_melds(name: str, score: HandScore, recorded: int) -> Fault:
    """Where the melds are not written, or the best ones count. `score` is the hand's least."""
    fault, who = wrong_score(name, score, recorded), m.player(name)
    if score.rules.game.scoring == "best":
        message = Message(
            "melded at its best, ", who, f"'s hand costs {score.points}, but the sheet says {recorded}"
        )
    else:
        message = Message(
            "no way of melding ", who, f"'s hand gives {recorded}; the cheapest costs {score.points}"
        )
    is_dearer = score.rules.game.scoring == "best" and recorded > score.points
    return fault._replace(
        message=message, allowed_by=fault.allowed_by or (("scoring", "as-laid") if is_dearer else None)
    )


def impossible_score(name: str, recorded: int, extra: int, possible: int, rules: RoundRules) -> Fault:
    """A score must be one that some hand could cost, with the `extra` of bonuses and penalties."""
    points = recorded - extra
    below = (possible & (1 << min(max(points, 0), possible.bit_length())) - 1).bit_length() - 1
    higher = possible >> max(points, 0)
    above = max(points, 0) + (higher & -higher).bit_length() - 1 if higher else -1
    near = [score + extra for score in (below, above) if score >= 0]
    nearest = f"the nearest possible {'scores are' if len(near) > 1 else 'score is'} {listed(near)}"
    message = Message("no hand can cost ", m.player(name), f" {recorded} in {round_words.of(rules)}")
    return Fault(Code.IMPOSSIBLE_SCORE, message, nearest if near else None, part=name, player=name)


def with_the_likely_slip(fault: Fault, points: int, possible: int, rules: RoundRules) -> Fault:
    """An impossible score of a hand of which nothing is known, with what may explain it."""
    game = rules.game
    if points < 0:
        if -points <= game.cut_bonus:
            return fault._replace(reason="only one player in a round has the bonus for the cut")
        bonus = "the house rule `out-bonus` or `cut-bonus`, or `gets -25` in a log"
        return fault._replace(repair=f"only a bonus makes a score negative: {bonus}")

    def could_be(**options: object) -> bool:
        other = varied(rules, **options)
        return can_cost(possible_costs(game.pack, sizes_left(other), other), points)

    if rules.wild_ranks and could_be(points=game.points._replace(wild=None)):
        wilds = m.listed(map(m.rank, sorted(rules.wild_ranks)))
        slip = f" are wild in this round and cost {game.points.wild}: one may have been counted at face value"
        return fault._replace(reason=Message(wilds, slip), allowed_by=("points", "wild=face"))
    if swapped := [score for score in _digit_swaps(points) if can_cost(possible, score)]:
        return fault._replace(reason=f"the digits of {swapped[0]} may have been swapped")
    if game.holds_melds and game.lay_off == "never" and could_be(lay_off="last-turn"):
        kept = f"a player is left with all {rules.deal} cards, or has melded at least three"
        return fault._replace(reason=kept, allowed_by=("lay-off", "last-turn"))
    costs = sorted({rules.cost[card] for card in game.pack})
    if points < costs[0]:
        return fault._replace(reason=f"the cheapest card costs {costs[0]}")
    if len(costs) <= 5:
        reason, repair = f"cards cost {listed(costs, 'or')}", "the house rule `points` sets other values"
        return fault._replace(reason=reason, repair=repair)
    reason = f"{counted(rules.deal, 'card')} are dealt in this round"
    return fault._replace(reason=reason, repair="check the score, and the round")


def as_a_difference(fault: Fault, total: int, before: Account, possible: int, what: str) -> Fault:
    """An impossible score that is the difference of two totals. `what` is that score, and its round."""
    name, last = fault.player, before.sheet or 0
    fault = fault._replace(
        message=Message(m.player(name), f"'s total goes from {last} to {total}, and no hand can cost {what}"),
        related=[Related(before.total_line, f"{name}'s last total", Totals, name)],
    )
    if total >= last:
        return fault
    fault = fault._replace(label="a total cannot fall", reason=None, repair=None)
    if swapped := [other for other in _digit_swaps(total) if can_cost(possible, other - last)]:
        return fault._replace(reason=f"it looks as if the digits of {swapped[0]} were swapped")
    if swapped := [other for other in _digit_swaps(last) if can_cost(possible, total - other)]:
        return fault._replace(reason=f"the last total may be {swapped[0]} with its digits swapped")
    return fault._replace(repair="check this total and the last one; only a bonus lowers a total")


def wrong_total(name: str, total: int, before: Account, after: Account) -> Fault:
    """A total is the last one plus the round's score."""
    right, who = after.sheet, m.player(name)
    if right is None or before.sheet is None:
        message = Message(who, f"'s total is at least {after.floor}, but the sheet says {total}")
        label = "the scores that are recorded add up to more"
        return Fault(Code.WRONG_TOTAL, message, label, part=name, player=name)
    score, slip = right - before.sheet, None
    if right in _digit_swaps(total):
        slip = f"it looks as if the digits of {right} were swapped"
    elif total == before.sheet:
        slip = f"it looks as if this round's {score} was not added"
    elif abs(total - right) in (10, 100):
        slip = f"it is out by {abs(total - right)}, which looks like a slip in carrying"
    return Fault(
        Code.WRONG_TOTAL,
        Message(who, f"'s total is {right}, but the sheet says {total}"),
        f"{before.sheet} so far {'-' if score < 0 else '+'} {abs(score)} in this round = {right}",
        reason=slip,
        repair=None if slip else Message(f"write {right}, or check ", who, "'s scores"),
        part=name,
        related=[Related(before.total_line, f"{name}'s last total", Totals, name)],
        player=name,
    )


def given_twice(name: str, kind: type[Scores | Totals], first: int, line: Line) -> Fault:
    """A round has one score and one total for each player."""
    return Fault(
        Code.MISPLACED,
        Message(m.player(name), f"'s {'score' if kind is Scores else 'total'} for this round is given twice"),
        repair="remove one of them, or add the `round` line that is missing",
        part=name,
        related=[Related(line, f"it was given as {first} here", kind, name)],
        player=name,
    )


def scored_while_absent(name: str, points: int) -> Fault:
    """A player who takes no part in a round scores nothing in it."""
    who = m.player(name)
    return Fault(
        Code.WRONG_SCORE,
        Message(who, " takes no part in this round, but the sheet gives ", who, f" {points}"),
        reason="a total stands still while its player is away",
        repair=f"a penalty is written `{name} gets +10`",
        part=name,
        player=name,
    )


def nobody_out(rules: RoundRules) -> Fault:
    """Unless a round was given up, somebody went out."""
    return Fault(
        Code.NOBODY_OUT,
        f"by these scores nobody went out in {round_words.of(rules)}",
        reason=f"the player who went out scores {-rules.out_bonus}",
        repair="a round that was given up needs `stalemate`, in a log" if rules.game.stalemates else None,
    )


def two_players_out(first: str, second: str) -> Fault:
    """Without last turns, the round ends when one player is out."""
    message = Message(m.players([first, second]), " both score 0, but only one player can go out")
    return Fault(Code.IMPOSSIBLE_SCORE, message, part=second, severity="warning", player=second)
