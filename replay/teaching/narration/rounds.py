"""How a round begins, and how its scores add up."""

from notation import message as m
from notation.events import RoundStart
from notation.message import Message
from replay.referee.report import Level, RoundReport
from replay.referee.scoring.hand_score import HandScore
from replay.rules import round_words
from replay.rules.rounds import RoundRules
from replay.teaching.narration.cards import added_up
from replay.teaching.narration.moves import Said
from replay.teaching.narration.outcome import totals_in_words
from replay.teaching.rulebook.topics import Topic

LEVELS: dict[Level, str] = {
    "table": "Some cards of this round were not recorded.",
    "ending": "The record has only the ending of this round: what lay on the table.",
    "scores": "The record has only the scores of this round.",
    "nothing": "The record has no play and no scores for this round.",
}


def opening(event: RoundStart, rules: RoundRules) -> Said:
    is_misnamed = event.number not in (None, rules.number) or (event.number or 0) > rules.game.rounds
    title = round_words.short_name(event.number or 0) if is_misnamed else round_words.title(rules)
    start = f"{title} begins, with {round_words.deal(rules)}"
    if not rules.game.deal_sets_wild:
        return Said(
            m.sentences(start, round_words.contract_sentence(rules)), Topic.CONTRACT, also=[Topic.WILDS]
        )
    sentence = m.sentences(start, round_words.wilds(rules))
    return (
        Said(sentence, Topic.TIEBREAK)
        if event.tiebreak
        else Said(sentence, Topic.WILDS, also=[Topic.GOING_OUT])
    )


def _score(name: str, report: RoundReport, rules: RoundRules) -> Message:
    who, recorded = m.player(name), report.recorded[name]
    if score := HandScore.reported(report, name, rules):
        dearest_first = sorted(score.cards, key=lambda card: (-rules.cost[card], card))
        working = Message(who, f" scores {score.points}: ", added_up(score._replace(cards=dearest_first)))
        return m.sentences(
            working, None if recorded in (None, score.points) else f"the sheet says {recorded}"
        )
    if recorded is None:
        return Message(who, "'s score is not known.")
    why = "" if report.level == "scores" else "; the cards are not all known"
    return Message(who, f" scores {recorded}, as recorded{why}.")


def closing(report: RoundReport, rules: RoundRules) -> Said:
    name = round_words.name(report.round, report.tiebreak)
    if not report.ended:
        return Said(f"The record of {name} stops here, before its end.")
    sentence = m.sentences(f"{name} is over", report.out and Message(m.player(report.out), " went out"))
    if report.tiebreak:
        return Said(sentence, Topic.TIEBREAK)
    scores = [_score(player, report, rules) for player in report.scores if player not in report.absent]
    totals = Message("Totals: ", totals_in_words(report.totals), ".")
    also = [Topic.POINTS, Topic.OUT_BONUS, Topic.BLIND_BONUS, Topic.WINNER]
    return Said(sentence, Topic.SCORE, [*scores, totals], also)
