"""The viewer's words. In its data a card stands between line breaks, and the page draws it."""

from collections.abc import Iterable
from functools import lru_cache

from notation import events as e
from notation import message as m
from notation.cards import Card
from notation.message import Fragment, Message
from notation.safe import printable
from notation.words import counted
from replay.analysis.odds.next_draw import Odds
from replay.referee.live.steps import Step
from replay.rules import round_words
from replay.rules.rounds import RoundRules
from replay.teaching.narration import phrases
from replay.views.html.pages import is_drawable
from replay.views.outs import outs_in_words
from replay.views.signs import with_signs


def _pips(card: str) -> str:
    return "=".join(f"\n{each}\n" if is_drawable(each) else each for each in card.split("="))


@lru_cache(maxsize=1024)
def packed(message: Message) -> str:
    return with_signs(message, _pips, printable)


def about_round(rules: RoundRules) -> list[str]:
    aim = round_words.contract(rules) if rules.game.goes_down else round_words.deal(rules)
    return [with_signs(m.capitalised(words)) for words in (aim, round_words.wilds(rules))]


def move(step: Step) -> str:
    """A step in the few words of the move list."""
    if step.event is None:
        return "end of the round" if step.round.ended else "the record stops here"
    return "start of the round" if type(step.event) is e.RoundStart else _briefly(step.event)


@lru_cache(maxsize=512)
def _briefly(event: e.Event) -> str:
    return packed(phrases.briefly(event))


def perhaps(cards: Iterable[Card]) -> str:
    return packed(Message("may hold ", m.listed(sorted(set(cards)))))


def _outs(odds: Odds, rules: RoundRules) -> Fragment:
    if odds.chance == 1:
        return "any card will do"
    if not odds.outs:
        short = f"the hand is {counted(odds.missing, 'card')} short"
        return (
            short if odds.missing > 1 else "no known card is enough" if odds.chance else "no card is enough"
        )
    cards = "cards in the stock" if odds.is_reshuffled else "unseen cards"
    outs = outs_in_words(odds.outs, rules, "\N{NO-BREAK SPACE}")
    return Message(f"{sum(odds.outs.values())} of {odds.unseen} {cards} will do: ", outs)


def odds_in_words(odds: Odds, rules: RoundRules) -> list[str]:
    """A heading, the chance, and the working."""
    take = Message("; taking ", odds.top, f" leaves {odds.take_penalty}") if odds.top else ""
    enough = f", and is enough to {odds.goal}" if odds.take_reaches_goal else ""
    lines = [
        _outs(odds, rules),
        Message(f"a draw leaves {float(odds.draw_penalty):.1f} points on average", take, enough),
    ]
    if odds.in_doubt:
        lines.append("a fault in the record may have put the count wrong")
    heading = printable(f"Before the draw: {odds.player}’s chance to {odds.goal}")
    return [
        heading,
        f"{round(float(odds.chance) * 100, 1):g}%",
        *(packed(m.sentence(line)) for line in lines),
    ]
