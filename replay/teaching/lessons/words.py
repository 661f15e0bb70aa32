"""Moves and faults in words for somebody who has never seen a log."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from notation import events as e
from notation.diagnostics import Diagnostic
from notation.log import Line
from notation.text.writer import write_event
from notation.words import listed, written
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.rules.rounds import round_rules
from replay.sources.games import Game
from replay.teaching.card_signs import sentence, with_suits
from replay.teaching.rulebook.book import Rulebook, topics_of

LEARNER = "Sam"
"""The seat that the learner takes. It needs a name, since the referee speaks of every player by name."""

_ABOUT_THE_LOG = re.compile(r"`|\b(?:log|check|write|written|remove|add|recorded|left out|marked)\b")


def fault_in_words(fault: Diagnostic | Fault, game: Game | None = None) -> str:
    """What the referee says, less its advice on mending a log. If it gives no reason, the rule is added."""
    advice = [clause for clause in (fault.help or "").split("; ") if not _ABOUT_THE_LOG.search(clause)]
    reasons = [*filter(None, [sentence(fault.label or ""), sentence("; ".join(advice))])]
    message = sentence(fault.message.replace("the sheet says", "you said"))
    has_reason = reasons or ": " in message
    return " ".join([message, *(reasons if has_reason else _rules_broken(fault, game))])


def _rules_broken(fault: Diagnostic | Fault, game: Game | None) -> list[str]:
    # Whose turn it is needs no reason, and its rule is mostly about who starts.
    if game is None or game.rules is None or fault.code == Code.OUT_OF_TURN:
        return []
    book = Rulebook(game.rules, len(game.log.players))
    round_ = round_rules(game.rules, fault.round) if isinstance(fault, Diagnostic) and fault.round else None
    wordings = (book.rule(topic, round_) for topic in topics_of(fault.code))
    return [wording.full for wording in wordings if wording]


def bracketed(melds: Iterable[Sequence[str | None]]) -> str:
    """`[5h 5c 5d] [7s 8s JK]`"""
    return " ".join(f"[{written(meld)}]" for meld in melds)


def _target(event: e.LayOff | e.Swap) -> str:
    if event.on is None:
        return ""
    owner = "your" if event.on == LEARNER else f"{event.on}'s"
    return f" on {owner} meld {event.meld}" if event.meld else f" on {owner} melds"


def _named(cards: Iterable[str | None], otherwise: str = "a card") -> str:
    return listed(card or otherwise for card in cards)


_PHRASES: dict[type[e.Event], Callable[[Any], tuple[str, str]]] = {
    e.Deal: lambda x: ("get", written(x.cards)),
    e.Draw: lambda x: ("draw", f"{_named(x.cards)} from the stock"),
    e.Take: lambda x: ("take", f"{_named(x.cards, 'the top card')} from the pile"),
    e.Discard: lambda x: ("discard", _named(x.cards)),
    e.Meld: lambda x: ("lay", f"down {bracketed(x.melds)}"),
    e.LayOff: lambda x: ("lay", f"off {_named(x.cards)}{_target(x)}"),
    e.Swap: lambda x: ("swap", f"{x.card} for {x.wild}{_target(x)}"),
    e.Buy: lambda x: ("buy", f"{x.card or 'the top card'}{_penalty(x)}"),
    e.Ask: lambda _: ("call", '"May I?"'),
    e.GoOut: lambda _: ("go", "out"),
    e.Show: lambda x: ("end", f"up with {written(x.cards) or 'nothing'} in hand"),
}


def _penalty(event: e.Buy) -> str:
    return f" (penalty card: {written(event.penalty)})" if event.penalty and all(event.penalty) else ""


def _phrases(line: Line, ending: Callable[[str], str]) -> str:
    def phrase(event: e.Event) -> str:
        if type(event) not in _PHRASES:
            return write_event(event)
        verb, rest = _PHRASES[type(event)](event)
        return f"{ending(verb)} {rest}"

    return with_suits(", then ".join(map(phrase, line.events)))


def move_in_words(line: Line) -> str:
    """`Ann draws a card from the stock, then discards 7♦`, or `You draw …`."""
    if line.player is None:
        return sentence(write_event(line.events[0])).removesuffix(".")
    if line.player == LEARNER:
        return f"You {_phrases(line, str)}"
    return f"{line.player} {_phrases(line, lambda verb: verb + ('es' if verb == 'go' else 's'))}"


def move_as_offer(line: Line) -> str:
    """The learner's own move as a command: `Discard 7♦`."""
    words = move_in_words(line).removeprefix("You ")
    return words[0].upper() + words[1:]
