"""A game's rules on one page, to print."""

from notation.words import rank_plural
from replay.rules.contracts import in_words
from replay.teaching.rulebook import Rulebook, Topic
from replay.teaching.rulebook_scoring import prices
from replay.views.pages import render

_FILLS_A_PAGE_AT_TEN_POINTS = 4600


def rules_card(book: Rulebook, packs: str = "") -> str:
    """A whole page that needs no other file. `packs` says what other numbers of players use."""
    game = book.rules
    rounds = [
        (own.number, own.deal, in_words(own.contract) if own.contract else rank_plural(own.deal), is_house)
        for own, is_house in book.rounds()
    ]
    points = book.rule(Topic.POINTS)
    sections = [
        (section.heading, [rule for rule in section.rules if rule.topic is not Topic.POINTS])
        for section in book.sections()
    ]
    marks = [rule.is_house for section in book.sections() for rule in section.rules] + [r[-1] for r in rounds]
    length = sum(len(rule.full) + 25 for _, rules in sections for rule in rules) + 70 * len(rounds)
    return render(
        "rules_card.html",
        game=game,
        players=book.players,
        packs=packs,
        sections=sections,
        rounds=rounds,
        prices=prices(game),
        has_house_prices=bool(points and points.is_house),
        has_house_rules=any(marks),
        type_size=_type_size(length + len(packs)),
    )


def _type_size(length: int) -> float:
    """In points: as large as lets so many characters fit an A4 or a Letter page."""
    return round(min(max(10 * (_FILLS_A_PAGE_AT_TEN_POINTS / length) ** 0.5, 6), 12), 1)
