"""Drills about one hand. Each gives `None` where chance made a hand that will not do."""

from collections.abc import Sequence
from dataclasses import dataclass

from notation.cards import ACE, JOKER, Card
from notation.text.reader import read_text
from notation.words import counted, listed, written
from replay.analysis.solver.best import best_turn
from replay.families.contract.solver.gap import gap
from replay.families.contract.solver.lay import lay_contract
from replay.rules.contracts import in_words
from replay.rules.points import cost, sizes_left
from replay.rules.presets import House
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need
from replay.sources.games import with_rules
from replay.teaching.card_signs import sentence, with_suits
from replay.teaching.drills.cards import Cards, Maker
from replay.teaching.lessons.melds import as_a_meld
from replay.teaching.lessons.moves import Position
from replay.teaching.lessons.numbers import Score
from replay.teaching.lessons.quiz import Choice, Judge, Page, Question, Verdict
from replay.teaching.lessons.words import LEARNER, bracketed

SCORE_CHOICES = 4
_LONGEST_MELD = 6


@dataclass(frozen=True, slots=True)
class Brief:
    """What a drill is to make."""

    maker: Maker
    house: House
    is_yes: bool
    """The answer, if the question is one of yes or no."""

    @property
    def rules(self) -> RoundRules:
        return self.maker.rules

    def position(self, players: Sequence[str], lines: list[str]) -> Position:
        header = [
            f"game: {self.rules.game.name}",
            f"players: {', '.join(players)}",
            f"round {self.rules.number}",
        ]
        (log,) = read_text("\n".join(header + lines), "<drill>")
        return Position(with_rules(log, self.house), len(lines))


def _about_wilds(rules: RoundRules) -> str:
    wilds = f"{rules.wilds_in_words} are wild" if rules.wilds_in_words else "nothing is wild"
    return sentence(f"round {rules.number}: {wilds}")


def about_the_round(rules: RoundRules) -> str:
    return _about_wilds(rules) + (f" The contract is {in_words(rules.contract)}." if rules.contract else "")


class _YesOrNo(Judge):
    def __init__(self, truth: Verdict) -> None:
        self.truth = truth

    def verdict(self, answer: str) -> Verdict:
        return self.truth._replace(is_right=(answer == "yes") == self.truth.is_right)


def _yes_or_no(prompt: str, truth: Verdict) -> Question:
    return Question(with_suits(prompt), (Choice("Yes", "yes"), Choice("No", "no")), _YesOrNo(truth))


def is_it_a_meld(brief: Brief) -> Page | None:
    maker, rules = brief.maker, brief.rules
    kind, size = maker.random.choice(maker.needs(maker.random.randint(3, 5)))
    cards = maker.meld(Need(kind, min(size, _LONGEST_MELD)))
    cards = cards if brief.is_yes else maker.near_miss(cards)
    cards = maker.random.choice((cards, maker.shuffled(cards)))
    truth = as_a_meld(cards, rules, kind)
    if truth.is_right != brief.is_yes or not maker.fits_the_pack(cards):
        return None
    return Page(
        rules, (_about_wilds(rules),), _yes_or_no(f"May [{written(cards)}] be laid down as a meld?", truth)
    )


def _goes_out(hand: Cards, rules: RoundRules) -> Verdict:
    way = best_turn(hand, rules)
    melds = f"lay down {bracketed(way.melds)} and discard {way.discard}"
    if not way.left:
        return Verdict(True, sentence(melds))
    if not way.melds:
        return Verdict(False, "These cards make no meld at all.")
    return Verdict(False, sentence(f"at best you could {melds}, but that leaves {listed(way.left)}"))


def _ace_last(part: Cards) -> Cards:
    """A high ace goes after the king."""
    return (*part[1:], part[0]) if part[0].rank == ACE and len(part) > 1 and part[1].rank > 4 else part


def _lays_the_contract(hand: Cards, rules: RoundRules) -> Verdict:
    if way := lay_contract(hand, rules):
        return Verdict(True, sentence(f"lay down {bracketed(way.melds)}"))
    short = gap(hand, rules)
    wilds = [card for card in hand if card in rules.wilds]
    nearest = bracketed(_ace_last(part) for part in short.parts if part) + (
        f" with {listed(wilds)}" if wilds else ""
    )
    return Verdict(
        False, sentence(f"the nearest you get is {nearest}, which is {counted(short.missing, 'card')} short")
    )


def can_you_go_out(brief: Brief) -> Page | None:
    maker, rules = brief.maker, brief.rules
    melds = [maker.meld(need) for need in maker.needs(rules.deal)]
    if not brief.is_yes:
        melds.append(maker.near_miss(melds.pop(maker.random.randrange(len(melds)))))
    cards = [card for meld in melds for card in meld]
    spare = 0 if rules.going_out == "all-at-once" else max(rules.deal + 1 - len(cards), 1)
    hand = (*cards, *(maker.natural() for _ in range(spare)))
    if not maker.fits_the_pack(hand):
        return None
    truth = (_lays_the_contract if rules.contract else _goes_out)(hand, rules)
    if truth.is_right != brief.is_yes:
        return None
    bought = ", and you bought cards earlier" * (len(hand) > rules.deal + 1)
    prompt = f"You have just drawn{bought}. Can you {'lay the contract' if rules.contract else 'go out'}?"
    return Page(rules, (about_the_round(rules),), _yes_or_no(prompt, truth), hand=hand)


def _slips(left: list[Card], rules: RoundRules) -> list[int]:
    """What scorekeepers get, with each of their usual mistakes."""
    true = cost(left, rules)
    at_face = sum(card.rank or rules.cost[JOKER] for card in left)
    courts_as_ten = sum(
        10 if card.rank > 10 and card not in rules.wilds else rules.cost[card] for card in left
    )
    missed = [true - rules.cost[card] for card in left]
    return [at_face, courts_as_ten, *missed, *(true + step for step in (-10, -5, 5, 10, 20))]


def score_this_hand(brief: Brief) -> Page | None:
    maker, rules, random = brief.maker, brief.rules, brief.maker.random
    size = random.choice([size for size in sizes_left(rules) if 2 <= size <= 6])
    left = [random.choice((maker.wild, *[maker.natural] * 5))() for _ in range(size)]
    true = cost(left, rules)
    # A small score could not be told from the number of a choice.
    slips = [score for score in dict.fromkeys(_slips(left, rules)) if score != true and score > SCORE_CHOICES]
    lower, higher = [score for score in slips if score < true], [score for score in slips if score > true]
    below = random.randrange(SCORE_CHOICES)
    if not maker.fits_the_pack(left) or true <= SCORE_CHOICES or len(lower) < below:
        return None
    judge = Score(
        brief.position((LEARNER, "Ann", "Ben"), ["Ann goes out", f"{LEARNER} shows {written(left)}"])
    )
    scores = sorted([true, *random.sample(lower, below), *random.sample(higher, SCORE_CHOICES - 1 - below)])
    choices = tuple(judge.choice(counted(score, "point")) for score in scores)
    question = Question("The round is over, and these cards are left. What do you score?", choices, judge)
    return Page(rules, (_about_wilds(rules),), question, hand=tuple(left))
