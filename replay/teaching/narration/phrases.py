"""A move in words. Narration, lessons, menus, hints and the viewer's list all take them from here."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import Held, Laid
from notation.message import Fragment, Message
from notation.words import counted
from replay.rules import round_words
from replay.teaching.narration.cards import as_a_hand, as_signs
from replay.teaching.narration.outcome import totals_in_words


class Voice(NamedTuple):
    """How a move is told."""

    cards: Callable[[Sequence[Laid]], Fragment] = as_signs
    you: str | None = None
    """The player who is spoken to."""
    is_yours: bool = False
    """Whether the move is that player's."""

    def verb(self, theirs: str, yours: str) -> str:
        return yours if self.is_yours else theirs


class Saying(NamedTuple):
    """`draws 5d`, then ` from the stock`. A player's move leaves out its subject."""

    brief: Fragment
    rest: Fragment = ""


def _pick_up(verb: str, cards: Sequence[Held], voice: Voice) -> Message:
    return Message(f"{verb} ", voice.cards(cards) if any(cards) or len(cards) > 1 else "the top discard")


def _take(event: e.Take, voice: Voice) -> Saying:
    is_named = any(event.cards) or len(event.cards) > 1
    brief = _pick_up(voice.verb("takes", "take"), event.cards, voice)
    return Saying(brief, " from the discard pile" if is_named else "")


def _buy(event: e.Buy, voice: Voice) -> Saying:
    brief = _pick_up(voice.verb("buys", "buy"), [event.card], voice)
    if not event.penalty:
        return Saying(brief)
    return Saying(
        brief, Message(f", and {voice.verb('draws', 'draw')} ", voice.cards(event.penalty), " as the penalty")
    )


def _target(event: e.LayOff | e.Swap, voice: Voice) -> Fragment:
    if event.on is None:
        return ""
    owner = "your" if event.on == voice.you else Message(m.player(event.on), "'s")
    return Message(" on ", owner, " melds" if event.meld is None else f" meld {event.meld}")


def _meld(event: e.Meld, voice: Voice) -> Saying:
    return Saying(Message(voice.verb("melds ", "meld "), m.listed(map(m.meld, event.melds))))


def _lay_off(event: e.LayOff, voice: Voice) -> Saying:
    return Saying(
        Message(voice.verb("lays off ", "lay off "), voice.cards(event.cards), _target(event, voice))
    )


def _swap(event: e.Swap, voice: Voice) -> Saying:
    traded = Message(
        voice.cards([event.card]), " for ", voice.cards([event.wild]) if event.wild else "a wild"
    )
    brief = Message(voice.verb("swaps ", "swap "), traded, _target(event, voice))
    return Saying(brief, f", and {voice.verb('keeps', 'keep')} the wild")


def _penalty(event: e.Penalty, voice: Voice) -> Saying:
    return Saying(Message(voice.verb("draws ", "draw "), voice.cards(event.cards), " as a penalty"))


def _adjust(event: e.Adjust, voice: Voice) -> Saying:
    points = counted(abs(event.points), "point")
    what = f"a bonus: {points} off" if event.points < 0 else f"a penalty of {points}"
    return Saying(f"{voice.verb('gets', 'get')} {what}")


def _join(event: e.Join, voice: Voice) -> Saying:
    total = f"the {event.start} total so far" if event.start else f"a total of {event.points or 0}"
    return Saying(f"{voice.verb('joins', 'join')} the game", f", with {total}")


def _round_start(event: e.RoundStart, _: Voice) -> Saying:
    if event.wild:
        return Saying(Message("the round of ", m.rank(event.wild), " begins"))
    return Saying(f"{round_words.name(event.number or 0, event.tiebreak)} begins")


def _dealer(event: e.Dealer, voice: Voice) -> Saying:
    return Saying("you deal" if event.name == voice.you else Message(m.player(event.name), " deals"))


def _upcard(event: e.Upcard, voice: Voice) -> Saying:
    return Saying(Message("the upcard is ", voice.cards([event.card]) if event.card else "turned"))


def _winner(event: e.Winner, _: Voice) -> Saying:
    verb = " is named the winner" if len(event.names) == 1 else " are named the winners"
    return Saying(Message(m.players(event.names), verb))


_Phraser = Callable[[Any, Voice], Saying]


def _with_cards(theirs: str, yours: str, rest: str = "") -> _Phraser:
    return lambda event, voice: Saying(
        Message(f"{voice.verb(theirs, yours)} ", voice.cards(event.cards)), rest
    )


def _with_a_hand(theirs: str, yours: str) -> _Phraser:
    def phrase(event: e.Deal | e.Show | e.Hold, voice: Voice) -> Saying:
        cards = voice.cards(event.cards) if len(event.cards) == 1 else as_a_hand(event.cards)
        return Saying(Message(f"{voice.verb(theirs, yours)} ", cards))

    return phrase


def _fixed(theirs: str, yours: str = "", rest: str = "") -> _Phraser:
    return lambda _, voice: Saying(voice.verb(theirs, yours or theirs), rest)


_PHRASERS: dict[type[e.Event], _Phraser] = {
    e.Deal: _with_a_hand("is dealt", "are dealt"),
    e.Draw: _with_cards("draws", "draw", " from the stock"),
    e.Penalty: _penalty,
    e.Take: _take,
    e.Buy: _buy,
    e.Ask: _fixed('asks "May I?"', 'ask "May I?"'),
    e.Pass: _fixed("does not want to buy", "do not want to buy", " the discard"),
    e.Meld: _meld,
    e.LayOff: _lay_off,
    e.Swap: _swap,
    e.Discard: _with_cards("discards", "discard"),
    e.GoDown: _fixed("goes down", "go down", " with the contract"),
    e.GoOut: _fixed("goes out", "go out"),
    e.Show: _with_a_hand("is left with", "are left with"),
    e.Hold: _with_a_hand("holds", "hold"),
    e.TakeBack: _fixed("takes the melds back", "take the melds back"),
    e.Adjust: _adjust,
    e.Join: _join,
    e.SitOut: _fixed("sits this round out", "sit this round out"),
    e.Leave: _fixed("leaves the game", "leave the game"),
    e.RoundStart: _round_start,
    e.Dealer: _dealer,
    e.Upcard: _upcard,
    e.Reshuffle: _fixed("the discards are shuffled", rest=" into a new stock"),
    e.Stalemate: _fixed("the table agrees to give this round up"),
    e.Misdeal: _fixed("it is a misdeal", rest=": the round starts again"),
    e.Scores: lambda event, _: Saying(
        Message("the scorekeeper writes ", totals_in_words(dict(event.points)))
    ),
    e.Totals: lambda event, _: Saying(
        Message("the scorekeeper's totals are ", totals_in_words(dict(event.points)))
    ),
    e.BuyCounts: lambda event, _: Saying(
        Message("the buys are counted: ", totals_in_words(dict(event.counts)))
    ),
    e.Winner: _winner,
    e.Note: lambda event, _: Saying(f"note: {event.text}"),
}


def _phrase(event: e.Event, voice: Voice) -> Saying:
    return _PHRASERS[type(event)](event, voice)


def _in_turn(events: Iterable[e.Event], voice: Voice) -> Message:
    words = Message()
    for event in events:
        joint = ", and " if isinstance(event, e.Show) else ", then "
        words = m.joined([words, Message(*_phrase(event, voice))], joint)
    return words


def told(player: str | None, events: Iterable[e.Event], voice: Voice) -> Message:
    """`Ann draws a card from the stock, then discards 7d`, `You draw …`, `The upcard is 7d`"""
    is_yours = player is not None and player == voice.you
    subject = "you" if is_yours else m.player(player) if player else ""
    return m.capitalised(m.joined([subject, _in_turn(events, voice._replace(is_yours=is_yours))]))


def offered(actions: Iterable[e.Event], you: str | None = None) -> Message:
    """A move that is the reader's to make: `meld [5h 6h 7h], then discard 7d`."""
    return _in_turn(actions, Voice(you=you, is_yours=True))


def briefly(event: e.Event) -> Message:
    """For a list of moves, which names the player itself: `draws 5d`."""
    return Message(_phrase(event, Voice()).brief)


def to_type(action: e.Action) -> str:
    """A move as it is typed at the table: `discard 7h`. What a draw, a take or a buy gets goes unsaid."""
    alone = {e.Draw: "draw", e.Take: "take", e.Ask: "buy", e.Buy: "buy", e.Pass: "pass"}
    return alone.get(type(action)) or str(_phrase(action, Voice(is_yours=True)).brief)
