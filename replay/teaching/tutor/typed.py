"""From what a learner typed to a move: a number from the menu, a short command, or the notation."""

import re
from collections.abc import Sequence
from contextlib import suppress

from notation import events as e
from notation.cards import Held
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.text.chunks import LONGEST_LINE
from notation.text.names import Names
from notation.text.parser import parse_cards
from notation.text.reader import read_line
from replay.referee.live.snapshot import Snapshot
from replay.rules.spoken.lines import settled
from replay.teaching.tutor.choices import MELDING, Actions, MenuMove
from replay.teaching.tutor.naming import with_cards_named

_SHORT = {"d": "draws", "t": "takes", "b": "buys", "p": "passes"}
_LETTER = re.compile(r"([dtbp])(?:$|[,;]|\s+(\S))", re.IGNORECASE)
_TO_AN_OFFER = {"y": "buys", "yes": "buys", "n": "passes", "no": "passes", "": "passes"}
_ASKS_FOR_MELDS = re.compile(r"m|melds?|(?:(?:lay|put|go) )?down|(?:go |goes )?out")
_SPEAKER = re.compile(r"i(?:['’]ll)?\s+", re.IGNORECASE)


def read_move(text: str, name: str, view: Snapshot, menu: Sequence[MenuMove]) -> Actions:
    """Raises `UpcardError`. Whether the move is legal is for the referee to say."""
    if len(text) > LONGEST_LINE:
        raise UpcardError("that is too long to be a move")
    if speaker := _SPEAKER.match(text):
        text = text[speaker.end() :]
    word = " ".join(text.casefold().split())
    if word.isdecimal():
        return _chosen(word, menu)
    if _ASKS_FOR_MELDS.fullmatch(word):
        return _offered_melds(view, name, menu)
    word = _TO_AN_OFFER.get(word, word) if view.turn != name else word
    if word in _SHORT.values():
        return _in_notation(word, name, view)
    if short := _LETTER.match(text):
        is_discard = short[1].casefold() == "d" and view.has_drawn and short[2]
        text = ("discard" if is_discard else _SHORT[short[1].casefold()]) + text[1:]
    if not word:
        raise UpcardError("type one of the numbers; `hint` suggests a move")
    return _in_notation(f"discard {text}" if _is_one_card(text) else text, name, view)


def _chosen(number: str, menu: Sequence[MenuMove]) -> Actions:
    if len(number) > 3 or not 1 <= int(number) <= len(menu):
        raise UpcardError(f"the choices go from 1 to {len(menu)}; a card needs its suit, as in `7h`")
    return menu[int(number) - 1].actions


def _offered_melds(view: Snapshot, name: str, menu: Sequence[MenuMove]) -> Actions:
    for choice in menu:
        if choice.kind in MELDING:
            return choice.actions
    if view.turn != name:
        raise UpcardError("melds wait for your own turn; buy the discard, or pass")
    if not view.has_drawn:
        raise UpcardError("a turn starts with a draw from the stock, or the top discard")
    if view.rules.game.holds_melds and not view.out:
        raise UpcardError("not yet: melds stay in your hand until all your cards but one fit into them")
    raise UpcardError("your hand has no melds that you could lay down now")


def _is_one_card(text: str) -> bool:
    """Raises `UpcardError` for several cards with no verb."""
    cards: Sequence[Held] = ()
    with suppress(UnreadableError):
        cards = parse_cards(text.removeprefix("a ") if len(text.split()) == 2 else text)  # `a 5` is one card
    if len(cards) > 1:
        raise UpcardError(f"say what to do with these cards: `meld {text}` or `lay off {text}`")
    return any(cards)


def _in_notation(text: str, name: str, view: Snapshot) -> Actions:
    names = Names(view.hands)
    named, end = names.match(text, 0) or (None, 0)
    others = UpcardError(f"you make only {name}'s moves; the dealer and the bots do the rest")
    if named == name:
        text = text[end:]
    else:
        with suppress(UnreadableError):
            read_line(text, names)
            raise others
    if (line := read_line(f"{name} {text}", names)).player is None:
        raise others
    on_the_table = [Line(0, meld.owner, (e.Meld(melds=(meld.cards,)),)) for meld in view.melds]
    events = settled(line, names, view.rules, on_the_table).events
    return with_cards_named([event for event in events if isinstance(event, e.Action)], name, view)
