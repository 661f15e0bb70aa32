"""Drills about one hand. Each gives `None` where chance made a hand that will not do."""

from collections.abc import Sequence
from dataclasses import dataclass

from notation import message as m
from notation.cards import JOKER, Card
from notation.message import Message
from notation.text.reader import read_text
from notation.words import counted, written
from replay.referee.match.audit import judge
from replay.rules import round_words
from replay.rules.games import with_rules
from replay.rules.points import cost
from replay.rules.presets import House
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need
from replay.teaching.drills.cards import Maker
from replay.teaching.family import teacher_of
from replay.teaching.lessons.melds import as_a_meld
from replay.teaching.lessons.moves import Position
from replay.teaching.lessons.numbers import ScoreMarker
from replay.teaching.lessons.quiz import Answer, LessonPage, Marker, Marking, Quiz
from replay.teaching.lessons.words import LEARNER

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


def _about_wilds(rules: RoundRules) -> Message:
    return m.sentence(f"{round_words.name(rules.number)}: ", round_words.wilds(rules))


def about_the_round(rules: RoundRules) -> Message:
    return m.joined([_about_wilds(rules), round_words.contract_sentence(rules)])


class _YesOrNo(Marker):
    def __init__(self, truth: Marking) -> None:
        self.truth = truth

    def mark(self, answer: str) -> Marking:
        return self.truth._replace(is_right=(answer == "yes") == self.truth.is_right)


def _yes_or_no(prompt: Message, truth: Marking) -> Quiz:
    return Quiz(prompt, (Answer(Message("Yes"), "yes"), Answer(Message("No"), "no")), _YesOrNo(truth))


def is_it_a_meld(brief: Brief) -> LessonPage | None:
    maker, rules = brief.maker, brief.rules
    kind, size = maker.random.choice(maker.needs(maker.random.randint(3, 5)))
    cards = maker.meld(Need(kind, min(size, _LONGEST_MELD)))
    cards = cards if brief.is_yes else maker.near_miss(cards)
    cards = maker.random.choice((cards, maker.shuffled(cards)))
    truth = as_a_meld(cards, rules, kind)
    if truth.is_right != brief.is_yes or not maker.fits_the_pack(cards):
        return None
    return LessonPage(
        rules,
        (_about_wilds(rules),),
        _yes_or_no(Message("May ", m.meld(cards), " be laid down as a meld?"), truth),
    )


def can_you_go_out(brief: Brief) -> LessonPage | None:
    maker, rules = brief.maker, brief.rules
    melds = [maker.meld(need) for need in maker.needs(rules.deal)]
    if not brief.is_yes:
        melds.append(maker.near_miss(melds.pop(maker.random.randrange(len(melds)))))
    cards = [card for meld in melds for card in meld]
    spare = 0 if rules.all_at_once else max(rules.deal + 1 - len(cards), 1)
    hand = (*cards, *(maker.natural() for _ in range(spare)))
    if not maker.fits_the_pack(hand):
        return None
    teacher = teacher_of(rules.game)
    truth = teacher.reaches_goal(hand, rules)
    if truth.is_right != brief.is_yes:
        return None
    bought = ", and you bought cards earlier" if len(hand) > rules.deal + 1 else ""
    prompt = Message(f"You have just drawn{bought}. Can you {teacher.goal}?")
    return LessonPage(rules, (about_the_round(rules),), _yes_or_no(prompt, truth), hand=hand)


def _slips(left: list[Card], rules: RoundRules) -> list[int]:
    """What scorekeepers get, with each of their usual mistakes."""
    true = cost(left, rules)
    at_face = sum(card.rank or rules.cost[JOKER] for card in left)
    courts_as_ten = sum(
        10 if card.rank > 10 and card not in rules.wilds else rules.cost[card] for card in left
    )
    missed = [true - rules.cost[card] for card in left]
    return [at_face, courts_as_ten, *missed, *(true + step for step in (-10, -5, 5, 10, 20))]


def _left_with(cards: Sequence[Card | None], brief: Brief) -> Position:
    return brief.position((LEARNER, "Ann", "Ben"), [f"{LEARNER} shows {written(cards)}"])


def _can_be_left(size: int, brief: Brief) -> bool:
    return judge(_left_with([None] * size, brief).game).verdict != "illegal"


def score_this_hand(brief: Brief) -> LessonPage | None:
    maker, rules, random = brief.maker, brief.rules, brief.maker.random
    size = random.choice([size for size in range(2, 7) if _can_be_left(size, brief)] or [rules.deal])
    left = [random.choice((maker.wild, *[maker.natural] * 5))() for _ in range(size)]
    true = cost(left, rules)
    # A small score could not be told from the number of a choice.
    slips = [score for score in dict.fromkeys(_slips(left, rules)) if score != true and score > SCORE_CHOICES]
    lower, higher = [score for score in slips if score < true], [score for score in slips if score > true]
    below = random.randrange(SCORE_CHOICES)
    if not maker.fits_the_pack(left) or true <= SCORE_CHOICES or len(lower) < below:
        return None
    marker = ScoreMarker(_left_with(left, brief))
    scores = sorted([true, *random.sample(lower, below), *random.sample(higher, SCORE_CHOICES - 1 - below)])
    choices = tuple(marker.answer_of(counted(score, "point")) for score in scores)
    question = Quiz(
        Message("The round is over, and these cards are left. What do you score?"), choices, marker
    )
    if list(question.right_choices()) != [
        choices[scores.index(true)]
    ]:  # the best melds, or a bonus, may count
        return None
    return LessonPage(rules, (_about_wilds(rules),), question, hand=tuple(left))
