"""The viewer's words. A card in them stands between line breaks, and the page draws it."""

from collections.abc import Iterable

from notation import events as e
from notation.cards import Card
from notation.text.writer import write_event
from notation.words import counted, listed
from replay.analysis.odds.next_draw import Odds
from replay.referee.live.steps import Step
from replay.referee.report import RoundReport
from replay.rules.contracts import in_words
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import SUIT_SYMBOLS, card_finder, with_suits
from replay.views.safe import printable
from replay.views.terminal.odds import outs_in_words

_SUIT_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})
_SIGN = rf"\bJK\b|\b(?:10|[2-9AJQK])[{''.join(SUIT_SYMBOLS.values())}]"


def prose(text: str, players: tuple[str, ...]) -> str:
    """Text whose cards have suit symbols."""
    return card_finder(_SIGN, players).sub(
        lambda found: f"\n{found[1].translate(_SUIT_LETTERS)}\n" if found[1] else found[0], printable(text)
    )


def with_cards(text: str, players: tuple[str, ...] = ()) -> str:
    """Text with cards in the written spelling, and without `7s` for sevens."""
    return prose(with_suits(text, players), players)


def round_name(round_: RoundReport) -> str:
    return "Tiebreak" if round_.tiebreak else f"Round {round_.round}"


def about_round(rules: RoundRules) -> list[str]:
    aim = in_words(rules.contract) if rules.contract else counted(rules.deal, "card") + " each"
    wilds = f"{rules.wilds_in_words} are wild" if rules.wilds_in_words else "nothing is wild"
    return [words[0].upper() + words[1:] for words in (aim, wilds)]


def move(step: Step) -> str:
    """A step in the few words of the move list."""
    event = step.event
    if event is None:
        return "end of the round" if step.round.ended else "the record stops here"
    if isinstance(event, e.RoundStart):
        return "start of the round"
    if isinstance(event, e.Deal | e.Hold | e.Show) and event.cards and not any(event.cards):
        return f"{write_event(event).partition(' ?')[0]} {counted(len(event.cards), 'card')}"
    text = printable(write_event(event))
    if not isinstance(event, e.Action | e.Upcard):
        return text
    cards, on, target = text.partition(" on ")
    return with_cards(cards) + on + target


def perhaps(cards: Iterable[Card]) -> str | None:
    return with_cards(f"may hold {words}") if (words := listed(sorted(set(cards)))) else None


def _outs(odds: Odds, rules: RoundRules) -> str:
    if odds.chance == 1:
        return "Any card will do."
    if not odds.outs:
        short = f"The hand is {counted(odds.missing, 'card')} short."
        return short if odds.missing > 1 else f"No {'known ' * bool(odds.chance)}card is enough."
    outs = outs_in_words(odds.outs, rules).replace(" (", "\N{NO-BREAK SPACE}(")
    cards = "cards in the stock" if odds.is_reshuffled else "unseen cards"
    return f"{sum(odds.outs.values())} of {odds.unseen} {cards} will do: {outs}."


def odds_in_words(odds: Odds, rules: RoundRules) -> list[str]:
    """A heading, the chance, and the working."""
    take = f"; taking {odds.top} leaves {odds.take_penalty}" if odds.top else ""
    enough = f", and is enough to {odds.goal}" * odds.take_reaches_goal
    lines = [
        _outs(odds, rules),
        f"A draw leaves {float(odds.draw_penalty):.1f} points on average{take}{enough}.",
        "A fault in the record may have put the count wrong." * odds.in_doubt,
    ]
    heading = printable(f"Before the draw: {odds.player}’s chance to {odds.goal}")
    return [heading, f"{float(odds.chance):.1%}".replace(".0%", "%"), *map(with_cards, filter(None, lines))]
