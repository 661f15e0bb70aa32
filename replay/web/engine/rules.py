"""A table's rules, and disputes about cards."""

from contextlib import suppress

from notation.cards import JOKER, RANK_SIGNS
from notation.diagnostics import UpcardError
from notation.message import Message
from replay.rules import round_words
from replay.rules.presets import House
from replay.rules.rounds import round_rules
from replay.sessions.commands import Wire
from replay.teaching.disputes.ruling import ANSWERS, QUESTIONS, Outcome
from replay.teaching.disputes.settlement import settle
from replay.teaching.rulebook.book import Rulebook, Wording
from replay.teaching.rulebook.questions import HouseQuestion, house_questions
from replay.teaching.rulebook.subjects import subject_page, subjects
from replay.teaching.rulebook.tables import rulebook_for


class TableRules(Wire):
    """Whose rules are meant."""

    game: str
    players: int | None = None
    house: House = ()

    def book(self) -> Rulebook:
        """For the usual table, where so many cannot play."""
        with suppress(UpcardError):
            return rulebook_for(self.game, self.house, self.players)
        return rulebook_for(self.game, self.house)


class RoundOnOffer(Wire):
    number: int
    label: str
    short_label: str
    wild_ranks: tuple[str, ...]


class RuleSubject(Wire):
    name: str
    rules: tuple[Wording, ...]
    lists_rounds: bool


class AboutTheGame(Wire):
    title: str
    ranks: tuple[str, ...]
    suits: tuple[str, ...]
    rounds: tuple[RoundOnOffer, ...]
    subjects: tuple[RuleSubject, ...]
    house_rules: tuple[Message, ...]


class HouseRules(Wire):
    house: House
    questions: tuple[HouseQuestion, ...]
    in_words: tuple[Message, ...]


class Answered(Wire):
    question: str
    outcome: Outcome
    answer: str
    why: Message
    rule: Message
    is_a_matter_of_house_rules: bool


class Settled(Wire):
    answers: tuple[Answered, ...]
    cost: int
    working: Message


def about(table: TableRules) -> AboutTheGame:
    book = table.book()
    game, pages = book.rules, ((each, subject_page(book, each.name)) for each in subjects())
    rounds = (
        RoundOnOffer(
            number=rules.number,
            label=round_words.caption(rules),
            short_label=round_words.few_words(rules),
            wild_ranks=tuple(RANK_SIGNS[rank - 1] for rank in rules.wild_ranks),
        )
        for rules in (round_rules(game, number) for number in range(1, game.rounds + 1))
    )
    return AboutTheGame(
        title=game.title,
        ranks=(*(RANK_SIGNS[rank - 1] for rank in game.ranks), *[JOKER] * bool(game.jokers)),
        suits=tuple(game.suits),
        rounds=tuple(rounds),
        subjects=tuple(
            RuleSubject(
                name=subject.name.capitalize(), rules=tuple(page.rules), lists_rounds=bool(page.rounds)
            )
            for subject, page in pages
            if not page.lack or subject.name == "wilds"
        ),
        house_rules=tuple(book.house_rules()),
    )


def house_rules(table: TableRules) -> HouseRules:
    book = table.book()
    questions = house_questions(table.game, book.players, table.house)
    return HouseRules(house=table.house, questions=tuple(questions), in_words=tuple(book.house_rules()))


def ask(table: TableRules, round: int, cards: list[str]) -> Settled:
    settlement = settle(" ".join(cards), table.book(), round)
    answers = (
        Answered(
            question=QUESTIONS[ruling.question],
            outcome=ruling.answer,
            answer=ANSWERS[ruling.answer],
            why=ruling.why,
            rule=ruling.rule,
            is_a_matter_of_house_rules=ruling.allowed_by is not None,
        )
        for ruling in settlement.rulings
    )
    return Settled(answers=tuple(answers), cost=settlement.cost, working=settlement.working)
