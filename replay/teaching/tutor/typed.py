"""From what a learner typed to a move: a number from the menu, a short command, or the notation."""

import re
from collections.abc import Sequence
from contextlib import suppress

from notation import events as e
from notation.cards import Card, Rank
from notation.diagnostics import UnreadableError, UpcardError
from notation.text.chunks import LONGEST_LINE
from notation.text.names import Names
from notation.text.parser import parse_cards
from notation.text.reader import read_line
from notation.words import listed, quoted, rank_plural
from replay.referee.live.snapshot import Snapshot
from replay.teaching.tutor.choices import Actions, Choice

_SHORT = {"d": "draws", "t": "takes", "b": "buys", "p": "passes"}
_LETTER = re.compile(r"([dtbp])(?:$|[,;]|\s+(\S))", re.IGNORECASE)
_TO_AN_OFFER = {"y": "buys", "yes": "buys", "n": "passes", "no": "passes", "": "passes"}
_ASKS_FOR_MELDS = re.compile(r"m|melds?|(?:lay |go )?down|(?:go |goes )?out")
_LOOSE_MELDS = re.compile(
    r"\b(?:melds?|lays? down)\s+([^\[\]()]+?)(?=[\s,;]*(?:\b(?:disc|lay|swap|go)|$))", re.I
)
_LAY = re.compile(r"\blay\s+(?!off|down)", re.IGNORECASE)
_MELD_NUMBER = re.compile(r"(\bon\s+(?:(?!\bmeld\b)[^,;])+?)\s+([0-9]+)\s*(?=[,;]|$)", re.IGNORECASE)
_DISCARD = re.compile(r"(?:discards?\s+)?(.+)", re.IGNORECASE)


def read_move(text: str, name: str, view: Snapshot, menu: Sequence[Choice]) -> Actions:
    """Raises `UpcardError`. Whether the move is legal is for the referee to say."""
    word = " ".join(text.casefold().split())
    if len(text) > LONGEST_LINE:
        raise UpcardError("that is too long to be a move")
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
    if card := _lone_card(text, view.hands[name].cards):
        return (e.Discard(cards=(card,)),)
    return _in_notation(text, name, view)


def _chosen(number: str, menu: Sequence[Choice]) -> Actions:
    if len(number) > 3 or not 1 <= int(number) <= len(menu):
        raise UpcardError(f"the choices go from 1 to {len(menu)}; a card needs its suit, as in `7h`")
    return menu[int(number) - 1].actions


def _offered_melds(view: Snapshot, name: str, menu: Sequence[Choice]) -> Actions:
    for choice in menu:
        if choice.kind in ("out", "finish", "meld"):
            return choice.actions
    if view.turn != name:
        raise UpcardError("melds wait for your own turn; buy the discard, or pass")
    if not view.has_drawn:
        raise UpcardError("a turn starts with a draw from the stock, or the top discard")
    if not view.rules.contract and not view.out:
        raise UpcardError("not yet: melds stay in your hand until all your cards but one fit into them")
    raise UpcardError("your hand has no melds that you could lay down now")


def _lone_card(text: str, hand: Sequence[Card]) -> Card | None:
    """The card in `7h` or `discard 7h`. A rank will do where the hand has only one such card."""
    cards: Sequence[Card | Rank | None] = ()
    with suppress(UnreadableError):
        cards = parse_cards(_DISCARD.sub(r"\1", text, 1))
    if len(cards) > 1 and not text.casefold().startswith("discard"):
        raise UpcardError(f"say what to do with these cards: `meld {text}` or `lay off {text}`")
    if len(cards) != 1 or not isinstance(rank := cards[0], Rank):
        return cards[0] if len(cards) == 1 and isinstance(cards[0], Card) else None
    held = sorted({card for card in hand if card.rank == rank.rank})
    if len(held) == 1:
        return held[0]
    which = f"which one: {listed(map(quoted, held), 'or')}?"
    raise UpcardError(which if held else f"you hold no {rank_plural(rank.rank)}")


def _in_notation(text: str, name: str, view: Snapshot) -> Actions:
    names = Names(view.hands)
    if (found := names.match(text, 0)) and found[0] == name:
        text = text[found[1] :]
    else:
        with suppress(UnreadableError):
            read_line(text, names)
            raise UpcardError(f"you make only {name}'s moves; the dealer and the bots do the rest")
    events = read_line(f"{name} {_spelt_out(text)}", names).events
    return tuple(event for event in events if isinstance(event, e.Action))


def _spelt_out(text: str) -> str:
    """`meld 5h 5c 5d, 7s 8s 9s` gets its brackets, and `lay 8h on Ann 2` its missing words."""
    text = _LAY.sub("lay off ", text)
    if not re.search(r"\bon\s", text, re.IGNORECASE):
        return _LOOSE_MELDS.sub(_bracketed, text)
    return _MELD_NUMBER.sub(_numbered, text)


def _bracketed(melds: re.Match[str]) -> str:
    groups = re.split(r"[,;/|]|\band\b", melds[1])
    is_one_list = all(len(group.split()) <= 1 for group in groups)
    return "melds " + " ".join(
        f"[{group}]" for group in ([melds[1]] if is_one_list else groups) if group.strip()
    )


def _numbered(target: re.Match[str]) -> str:
    owner = target[1].removesuffix("'s")
    return f"{owner}'s meld {target[2]}"
