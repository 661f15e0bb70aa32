"""Questions about which cards make a meld."""

from collections import Counter

from notation import message as m
from notation.cards import Cards
from notation.diagnostics import UpcardError
from notation.words import listed, written
from replay.analysis.solver.hands import read_hand
from replay.referee.checks.meld_faults import invalid_meld, too_many_wilds, wild_in_another_round
from replay.rules.melds import read_meld
from replay.rules.rounds import RoundRules
from replay.teaching.lessons.quiz import Answer, Marker, Marking, NoAnswerError
from replay.teaching.lessons.words import with_reasons
from replay.teaching.narration.melds import meld_in_words

MELD_GOALS = ("meld", "no-meld", "set", "run")


def as_a_meld(cards: Cards, rules: RoundRules, kind: str = "set") -> Marking:
    """Whether the cards may be laid, and why. Where they can be read as either kind, `kind` is told."""
    if fault := invalid_meld(None, cards, rules) or too_many_wilds(None, cards, rules):
        # A bare list of the wilds is on the page already, or not taught yet. Another round's is news.
        if not wild_in_another_round(cards, rules):
            fault = fault._replace(reason=None)
        return Marking(False, with_reasons(fault.words()), fault.code.value)
    return Marking(True, m.sentence(meld_in_words(cards, rules, kind)))


class MeldMarker(Marker):
    """The right cards are a meld, no meld, a set or a run, as the goal says."""

    def __init__(self, rules: RoundRules, goal: str) -> None:
        self.rules, self.goal = rules, goal

    def mark(self, answer: str) -> Marking:
        cards = tuple(read_hand(answer))
        verdict = as_a_meld(cards, self.rules, "run" if self.goal == "run" else "set")
        if self.goal == "no-meld":
            return verdict._replace(is_right=not verdict.is_right)
        kinds = {reading.kind for reading in read_meld(cards, self.rules).readings}
        return verdict._replace(is_right=verdict.is_right and self.goal in ("meld", *kinds))

    def answer_of(self, answer: str) -> Answer:
        cards = read_hand(answer)
        if extra := Counter(cards) - Counter(self.rules.game.pack):
            raise UpcardError(f"the pack has too few of {listed(extra)} for that")
        return Answer(m.cards(cards), written(cards))

    def typed(self, text: str) -> Answer:
        try:
            choice = self.answer_of(text.strip("[]() "))
        except UpcardError:
            raise NoAnswerError from None
        if len(choice.answer.split()) < 2:
            raise NoAnswerError
        return choice
