"""All that is to be said of some cards, as `ask --format json` prints it."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from notation import message as m
from notation.cards import spelling
from notation.message import NOTHING, Message
from notation.words import counted
from replay.analysis.solver.effort import TooHardError
from replay.analysis.solver.hands import likely_round, round_named
from replay.rules import round_words
from replay.rules.points import cost
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Kind
from replay.teaching.disputes.cards import Disputed, in_hand, read_disputed
from replay.teaching.disputes.hands import TWO_MELDS, goal_ruling
from replay.teaching.disputes.melds import contract_ruling, kind_of, meld_ruling
from replay.teaching.disputes.other_rounds import round_assumed
from replay.teaching.disputes.ruling import Asked, Ruling, Unmarked
from replay.teaching.disputes.ways import cheapest
from replay.teaching.rulebook.book import Rulebook


class Settlement(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    game: str
    round: int
    cards: tuple[str, ...]
    meld: Kind | None = Field(description="What all the cards are together, if the suits not given fit.")
    cost: int = Field(description="Of all the cards, left in a hand.")
    goes_out: bool | None = Field(description="Null where it cannot be told.")
    lays_contract: bool | None = Field(description="Null where it cannot be told.")
    heading: str
    assumed: str | None = Field(
        description="Where no round was given: which was taken, and what hangs on it."
    )
    rulings: tuple[Ruling, ...]
    working: Unmarked = Field(description="How the cost comes about.")


def settle(text: str, book: Rulebook, round: int | str | None = None) -> Settlement:
    """Judges cards as a user writes them. Raises `UpcardError` for cards or a round that the game lacks."""
    game = book.rules
    cards = read_disputed(text, game)
    rules = round_rules(game, likely_round(len(cards), game) if round is None else round_named(round, game))
    rulings = tuple(_rulings(cards, rules, book))
    return Settlement(
        game=game.name,
        round=rules.number,
        cards=tuple(map(spelling, cards)),
        meld=kind_of(cards, rules),
        cost=cost(in_hand(cards), rules),
        goes_out=_yes_or_no("go-out", rulings),
        lays_contract=_yes_or_no("lay-contract", rulings),
        heading=round_words.heading(rules),
        assumed=round_assumed(cards, rules) if round is None and game.rounds > 1 else None,
        rulings=rulings,
        working=_working(cards, rules),
    )


def _yes_or_no(question: Asked, rulings: tuple[Ruling, ...]) -> bool | None:
    answer = next((ruling.answer for ruling in rulings if ruling.question == question), "unknown")
    return {"yes": True, "no": False}.get(answer)


def _rulings(cards: Disputed, rules: RoundRules, book: Rulebook) -> Iterator[Ruling]:
    """What is most likely asked comes first. Cards with a pinned wild are meant as a meld, not as a hand."""
    meld, hand = meld_ruling(cards, rules, book), in_hand(cards)
    goal = goal_ruling(hand, rules, book) if hand == cards else None
    if goal and meld.answer == "no" and len(cards) >= TWO_MELDS:
        yield goal
        yield meld.model_copy(update={"rule": NOTHING})
        return
    yield meld
    if meld.answer != "no" and rules.game.goes_down:
        yield contract_ruling(cards, rules, book)
    if goal and goal.answer != "unknown":
        yield goal


def _working(cards: Disputed, rules: RoundRules) -> Message:
    hand = in_hand(cards)
    prices = m.joined((m.priced(card, rules.cost[card]) for card in hand), " + ")
    points = f"{counted(cost(hand, rules), 'point')} if left in the hand"
    return m.sentences(m.joined([points, prices if len(hand) > 1 else None], ": "), _melded(cards, rules))


def _melded(cards: Disputed, rules: RoundRules) -> Message | None:
    """The least that they can cost, where any melds will do."""
    if rules.game.goes_down or (hand := in_hand(cards)) != cards:
        return None
    with suppress(TooHardError):
        if (way := cheapest(hand, rules, 0)).melds:
            melded = Message("with ", m.melds(way.melds), " melded") if way.left else "all melded"
            suits = "" if way.is_sure else ", if the suits fit"
            return Message(melded, f", they cost {cost(way.left, rules)}{suits}")
    return None
