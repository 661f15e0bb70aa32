"""How a round begins, and how its scores add up."""

from collections.abc import Sequence

from notation.cards import RANK_SIGNS, Card, Rank
from notation.events import RoundStart
from notation.words import counted
from replay.referee.report import Level, RoundReport
from replay.rules.contracts import in_words
from replay.rules.points import cost
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import sign
from replay.teaching.narration.moves import Said
from replay.teaching.rulebook.book import Topic

LEVELS: dict[Level, str] = {
    "table": "Some cards of this round were not recorded.",
    "ending": "The record has only the ending of this round: what lay on the table.",
    "scores": "The record has only the scores of this round.",
    "nothing": "The record has no play and no scores for this round.",
}


def round_title(rules: RoundRules) -> str:
    """`Round 3 of 11`"""
    game = rules.game
    if rules.number <= game.rounds:
        return f"Round {rules.number} of {game.rounds}"
    return f"Round {rules.number}" if game.has_contracts else "The tiebreak"


def opening(event: RoundStart, rules: RoundRules) -> Said:
    is_misnamed = event.number not in (None, rules.number) or (event.number or 0) > rules.game.rounds
    title = f"Round {event.number}" if is_misnamed else round_title(rules)
    start = f"{title} begins, with {counted(rules.deal, 'card')} each."
    if rules.contract:
        aim = f"The contract is {in_words(rules.contract)}."
        return Said(f"{start} {aim}", Topic.CONTRACT, also=[Topic.WILDS])
    wild = f"{rules.wilds_in_words.capitalize()} are wild."
    if event.tiebreak:
        return Said(f"{start} {wild}", Topic.TIEBREAK)
    return Said(f"{start} {wild}", Topic.WILDS, also=[Topic.GOING_OUT])


def _sum(cards: Sequence[Card | Rank], rules: RoundRules) -> str:
    return " + ".join(
        f"{sign(card)} ({'wild, ' * (card.rank in rules.wild_ranks)}{rules.cost[card]})" for card in cards
    )


def _from_the_cards(name: str, score: int, report: RoundReport, rules: RoundRules) -> str:
    cards = [Rank(card) if card in RANK_SIGNS else Card(card) for card in report.left[name]]
    cards.sort(key=lambda card: (-rules.cost[card], card))
    extra = score - cost(cards, rules)
    agreed = f", {f'plus a penalty of {extra}' if extra > 0 else f'less a bonus of {-extra}'}" * bool(extra)
    return f"{name} scores {score}: {_sum(cards, rules) or 'no cards left'}{agreed}."


def _score(name: str, report: RoundReport, rules: RoundRules) -> str:
    score, recorded = report.scores[name], report.recorded[name]
    if score is None:
        if recorded is None:
            return f"{name}'s score is not known."
        return (
            f"{name} scores {recorded}, as recorded"
            + "; the cards are not all known" * (report.level != "scores")
            + "."
        )
    differs = f" The sheet says {recorded}." * (recorded not in (None, score))
    return _from_the_cards(name, score, report, rules) + differs


def closing(report: RoundReport, rules: RoundRules) -> Said:
    title = "the tiebreak" if report.tiebreak else f"round {report.round}"
    if not report.ended:
        return Said(f"The record of {title} stops here, before its end.")
    sentence = f"{title.capitalize()} is over." + f" {report.out} went out." * bool(report.out)
    if report.tiebreak:
        return Said(sentence, Topic.TIEBREAK)
    details = [_score(name, report, rules) for name in report.scores if name not in report.absent]
    totals = ", ".join(f"{name} {'?' if total is None else total}" for name, total in report.totals.items())
    also = [Topic.POINTS, Topic.OUT_BONUS, Topic.BLIND_BONUS, Topic.WINNER]
    return Said(sentence, Topic.SCORE, [*details, f"Totals: {totals}."], also)
