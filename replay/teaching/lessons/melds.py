"""Questions about which cards make a meld."""

from collections import Counter

from notation.cards import SUIT_WORDS, Card, card_of
from notation.diagnostics import UpcardError
from notation.words import listed, written
from replay.analysis.solver.hands import read_hand
from replay.referee.checks.meld_faults import invalid_meld, too_many_wilds
from replay.rules.melds import NATURAL, Reading, Set, read_meld
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import plural, sentence, with_suits
from replay.teaching.lessons.quiz import Choice, Judge, NoAnswerError, Verdict
from replay.teaching.lessons.words import LEARNER, fault_in_words

MELD_GOALS = ("meld", "no-meld", "set", "run")


def _in_words(reading: Reading, rules: RoundRules) -> str:
    if isinstance(reading, Set):
        wilds = {0: "", 1: ", with one wild"}.get(len(reading.cells), f", with {len(reading.cells)} wilds")
        return f"a {rules.game.set_word} of {plural(reading.rank)}{wilds}"
    cards = [card_of(rank, reading.suit) for rank in range(reading.low, reading.high + 1)]
    stood_for = [card for card, cell in zip(cards, reading.cells, strict=True) if cell != NATURAL]
    wilds = f", with {'a wild' if len(stood_for) == 1 else 'wilds'} for {listed(stood_for)}" * bool(stood_for)
    return f"a run in {SUIT_WORDS[reading.suit]} from {cards[0]} to {cards[-1]}{wilds}"


def as_a_meld(cards: tuple[Card, ...], rules: RoundRules, kind: str = "set") -> Verdict:
    """Whether the cards may be laid, and why. Where they can be read as either kind, `kind` is told."""
    if fault := invalid_meld(LEARNER, cards, rules) or too_many_wilds(LEARNER, cards, rules):
        message = fault.message.removeprefix(f"{LEARNER}'s ")
        # A bare list of the wilds is on the page already, or not taught yet. Another round's is news.
        help = fault.help if "; " in (fault.help or "") else None
        return Verdict(False, fault_in_words(fault._replace(message=message, help=help)), fault.code.value)
    if set(cards) <= rules.wilds:
        return Verdict(True, sentence(f"[{written(cards)}] is a meld of nothing but wilds"))
    readings = read_meld(cards, rules).readings
    plainest = max(
        readings, key=lambda reading: (reading.kind == kind, reading.cells.count(NATURAL), reading)
    )
    return Verdict(True, sentence(f"[{written(cards)}] is {_in_words(plainest, rules)}"))


class Melds(Judge):
    """The right cards are a meld, no meld, a set or a run, as the goal says."""

    def __init__(self, rules: RoundRules, goal: str) -> None:
        self.rules, self.goal = rules, goal

    def verdict(self, answer: str) -> Verdict:
        cards = tuple(read_hand(answer))
        verdict = as_a_meld(cards, self.rules, "run" if self.goal == "run" else "set")
        if self.goal == "no-meld":
            return verdict._replace(is_right=not verdict.is_right)
        kinds = {reading.kind for reading in read_meld(cards, self.rules).readings}
        return verdict._replace(is_right=verdict.is_right and self.goal in ("meld", *kinds))

    def choice(self, answer: str) -> Choice:
        cards = read_hand(answer)
        if extra := Counter(cards) - Counter(self.rules.game.pack):
            raise UpcardError(with_suits(f"the pack has too few of {listed(extra)} for that"))
        return Choice(with_suits(written(cards)), written(cards))

    def typed(self, text: str) -> Choice:
        try:
            choice = self.choice(text.strip("[]() "))
        except UpcardError:
            raise NoAnswerError from None
        if len(choice.answer.split()) < 2:
            raise NoAnswerError
        return choice
