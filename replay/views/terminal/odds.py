"""The odds of a draw, as text or JSON."""

import json
from fractions import Fraction

from notation.cards import by_rank
from notation.safe import printable, safe_json
from notation.words import counted, written
from replay.analysis.odds.lookup import OddsAtLine
from replay.analysis.odds.next_draw import Odds
from replay.rules import round_words
from replay.rules.rounds import RoundRules
from replay.views.outs import outs_in_words


def _fraction(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def as_json(moment: OddsAtLine) -> str:
    odds = moment.odds
    answer = {
        "player": odds.player,
        "line": moment.line,
        "round": moment.table.rules.number,
        "hand": odds.hand,
        "after_discard": odds.after_discard,
        "goal": odds.goal,
        "missing": odds.missing,
        "unseen": odds.unseen,
        "reshuffled": odds.is_reshuffled,
        "outs": odds.outs,
        "chance": _fraction(odds.chance),
        "percent": round(float(odds.chance * 100), 2),
        "draw_penalty": round(float(odds.draw_penalty), 2),
        "top": odds.top,
        "take_penalty": odds.take_penalty,
        "take_reaches_goal": odds.take_reaches_goal,
        "in_doubt": odds.in_doubt,
    }
    return safe_json(json.dumps(answer, ensure_ascii=False))


def _outs(odds: Odds, rules: RoundRules) -> str:
    if odds.chance == 1:
        return f"any card lets {odds.player} {odds.goal}"
    if not odds.outs:
        short = f"; the hand is {counted(odds.missing, 'card')} short" if odds.missing > 1 else ""
        return f"no {'known ' if odds.chance else ''}card lets {odds.player} {odds.goal}{short}"
    return f"to {odds.goal}: {outs_in_words(odds.outs, rules)}"


def _unseen(odds: Odds, rules: RoundRules) -> str:
    if odds.is_reshuffled:
        return f"{odds.unseen}: the old discards, which are the stock after a reshuffle"
    pack = rules.game.pack_size
    elsewhere = pack - len(odds.hand) - odds.unseen
    return f"{odds.unseen} = {pack} in the pack - {len(odds.hand)} in hand - {elsewhere} seen"


def _chance(odds: Odds) -> str:
    if not odds.chance:
        return "0%"
    count = sum(odds.outs.values())
    result = f"{_fraction(odds.chance)} = {float(odds.chance):.1%}"
    if Fraction(count, odds.unseen) != odds.chance:
        return f"{result}, allowing for the cards that are only partly recorded"
    return f"{counted(count, 'out')} in {odds.unseen} = {result}"


def _take(odds: Odds) -> str:
    if odds.top is None:
        return f"there is no known discard that {odds.player} could take now"
    reaches = f", and lets {odds.player} {odds.goal}" if odds.take_reaches_goal else ""
    return f"{odds.top} leaves a penalty of {odds.take_penalty}{reaches}"


def as_text(moment: OddsAtLine) -> str:
    odds, rules = moment.odds, moment.table.rules
    hand = written(by_rank(odds.hand)) or "nothing"
    rows = {
        "unseen": _unseen(odds, rules),
        "outs": _outs(odds, rules),
        "chance": _chance(odds),
        "draw": f"leaves a penalty of {float(odds.draw_penalty):.2f} on average",
        "take": _take(odds),
        "note": "a fault in the record may have put the count wrong" if odds.in_doubt else "",
    }
    discard = f", once {odds.after_discard} is discarded" if odds.after_discard else ""
    lines = [
        round_words.heading(rules),
        f"After line {moment.line}, {odds.player} holds {hand}{discard}",
        *(f"  {name:8}{value}" for name, value in rows.items() if value),
    ]
    return "\n".join(map(printable, lines))
