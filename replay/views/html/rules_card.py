"""A game's rules on one page, to print."""

from collections.abc import Sequence
from math import ceil

from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.scoring import prices
from replay.teaching.rulebook.topics import Topic
from replay.views.html.pages import render
from replay.views.signs import with_signs

# In points, inside the margins: A4 is the narrower paper and Letter the shorter.
_PAGE_WIDTH, _PAGE_HEIGHT = 527, 724
# In ems, for the widest of the usual fonts. They follow rules_card.css.
_CHARACTER, _LINE, _GAP, _HEADING, _TITLE, _GUTTERS = 0.54, 1.3, 0.2, 2.6, 8, 4
_SIZES = [size / 4 for size in range(48, 23, -1)]


def rules_card(book: Rulebook, packs: str = "") -> str:
    """A whole page that needs no other file. `packs` says what other numbers of players use."""
    page = book.page(packs)
    rounds = [(row.number, row.deal, row.label, row.is_house) for row in page.rounds]
    costs, points = prices(book.rules), book.rule(Topic.POINTS)
    has_house_prices = bool(points and points.is_house)
    sections = [
        (
            section.heading,
            [
                (with_signs(rule.full), rule.is_house)
                for rule in section.rules
                if rule.topic is not Topic.POINTS
            ],
        )
        for section in page.sections
    ]
    items = [item for _, rules in sections for item in rules]
    items += [(f"{'Round Cards':14}{about}", is_house) for _, _, about, is_house in rounds]
    items += [(f"{cards}  {cost}", False) for cards, cost in [*costs, ("Card", ""), ("Round", "")]]
    return render(
        "rules_card.html",
        game=book.rules,
        players=book.players,
        sections=sections,
        label_heading=page.label_heading,
        rounds=rounds,
        prices=costs,
        has_house_prices=has_house_prices,
        has_house_rules=has_house_prices or any(is_house for _, is_house in items),
        type_size=next((size for size in _SIZES if _fits(items, len(sections) + 2, size)), _SIZES[-1]),
    )


def _fits(items: Sequence[tuple[str, bool]], headings: int, size: float) -> bool:
    """Whether two columns hold these items. House rules are bold, and carry a mark."""
    per_line = (_PAGE_WIDTH / size - _GUTTERS) / 2 / _CHARACTER
    lines = sum(
        ceil((len(text) * 1.15 + 8 if is_house else len(text)) / per_line) for text, is_house in items
    )
    height = lines * _LINE + len(items) * _GAP + headings * _HEADING
    return height / 2 + _TITLE <= _PAGE_HEIGHT / size
