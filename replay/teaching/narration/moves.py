"""What follows from each event of a round, and which rules bear on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import Cards, Held, Laid, wholly_seen
from notation.message import Fragment, Message, Part
from replay.referee.live.snapshot import HandView, Snapshot
from replay.referee.state.meld_views import MeldView
from replay.rules.options import can_set
from replay.teaching.narration import phrases
from replay.teaching.narration.cards import described, named, spelt_out, stand_ins, why_wild
from replay.teaching.narration.phrases import Voice
from replay.teaching.rulebook.topics import Topic


class Context(NamedTuple):
    """What surrounds an event."""

    player: str | None
    before: Snapshot
    after: Snapshot
    is_faulty: bool

    @property
    def who(self) -> Part:
        return m.player(self.player)

    @property
    def hand(self) -> HandView | None:
        """The player's, after the event."""
        return self.after.hands.get(self.player or "")

    def words(self, event: e.Event) -> Message:
        return phrases.told(self.player, [event], Voice(spelt_out))


@dataclass(slots=True)
class Said:
    sentence: Fragment
    topic: Topic | None = None
    """The rule that allows the move, cited every time."""
    details: list[Fragment] = field(default_factory=list)
    also: list[Topic] = field(default_factory=list)
    """Rules that are cited only the first time they matter."""
    cards: Sequence[Laid] = ()

    @property
    def known_cards(self) -> Cards:
        return wholly_seen(self.cards)


def _noting_wilds(said: Said, move: Context) -> Said:
    rules = move.after.rules
    if wilds := [why_wild(card, rules) for card in said.known_cards if card in rules.wilds]:
        said.details += dict.fromkeys(wilds)
        said.also.append(Topic.WILDS)
    return said


def _noting_a_new_stock(said: Said, move: Context) -> Said:
    if move.before.stock is not None and (move.after.stock or 0) > move.before.stock:
        said.details.append("The stock ran out, so the discards were shuffled into a new one.")
        said.also.append(Topic.RESHUFFLE)
    return said


def _noting_the_end(said: Said, move: Context) -> Said:
    before, after, hand = move.before, move.after, move.hand
    if after.out and not before.out:
        then = "The round is over." if after.over else "Everybody else has one last turn."
        said.details.append(Message(m.player(after.out), f" is out. {then}"))
        said.topic, said.also = Topic.GOING_OUT, [*filter(None, [said.topic]), *said.also, Topic.ROUND_END]
    elif before.out and hand and hand.done and not before.over and not move.is_faulty:
        then = " The round is over." if after.over else ""
        said.details.append(Message("That was ", move.who, f"'s last turn.{then}"))
    elif hand and not (hand.cards or hand.hidden or hand.in_doubt or after.over or move.is_faulty):
        said.details.append(Message(move.who, " has no cards left, but is not out."))
        said.topic = Topic.GOING_OUT
    elif after.over and not before.over and after.stock == 0:
        said.details.append("The stock is empty, so the round is over.")
        said.also.append(Topic.RESHUFFLE)
    return said


def _dealer(move: Context, event: e.Dealer) -> Said:
    said = Said(move.words(event), Topic.DEALER, also=[Topic.FIRST_TURN])
    if move.after.turn and not move.is_faulty:
        said.details.append(Message(m.player(move.after.turn), " plays first."))
    return said


def _upcard(move: Context, event: e.Upcard) -> Said:
    return _noting_wilds(Said(move.words(event), Topic.UPCARD, cards=[event.card]), move)


def _draw(move: Context, event: e.Draw) -> Said:
    said = Said(move.words(event), Topic.DRAW, also=[Topic.FIRST_TURN], cards=event.cards)
    return _noting_wilds(_noting_a_new_stock(said, move), move)


def _top(move: Context) -> Held:
    return move.before.pile[-1] if move.before.pile and move.after.pile != move.before.pile else None


def _take(move: Context, event: e.Take) -> Said:
    if event.cards == (None,):
        event = e.Take(cards=(_top(move),))
    said = Said(move.words(event), Topic.TAKE, also=[Topic.FIRST_TURN, Topic.DRAW], cards=event.cards)
    return _noting_wilds(said, move)


def _discard(move: Context, event: e.Discard) -> Said:
    said = Said(move.words(event), Topic.DISCARD, cards=event.cards)
    return _noting_the_end(_noting_wilds(said, move), move)


def _buy(move: Context, event: e.Buy) -> Said:
    rules, card = move.after.rules, event.card or _top(move)
    penalty = event.penalty or (None,) * rules.game.buy_penalty
    said = Said(
        move.words(e.Buy(card=card, penalty=penalty or None)),
        Topic.BUY if rules.game.buying else Topic.DRAW,
        also=[
            Topic.BUY_LIMIT,
            Topic.GAME_BUY_LIMIT,
            Topic.BUY_WHEN_DOWN,
            Topic.BUY_OWN_DISCARD,
            Topic.UNDER_CARD,
        ],
        cards=[card, *penalty],
    )
    if (hand := move.hand) and hand.buys and rules.buys and not move.is_faulty:
        count = f"That is buy {hand.buys} of the {rules.buys} that "
        said.details.append(Message(count, move.who, " has in this round."))
    return _noting_wilds(_noting_a_new_stock(said, move), move)


def _meld_topics(melds: Sequence[MeldView]) -> list[Topic]:
    kinds = [Topic.SET if meld.kind == "set" else Topic.RUN for meld in melds]
    return (
        [*kinds, Topic.WILDS, Topic.WILD_LIMIT, Topic.WILDS_IN, Topic.WILDS_TOUCH]
        if any(map(stand_ins, melds))
        else kinds
    )


def _meld(move: Context, event: e.Meld) -> Said:
    before, after = move.before, move.after
    rules, new = after.rules, after.melds[len(before.melds) :]
    valid = [(cards, meld) for cards, meld in zip(event.melds, new, strict=False) if meld.kind]
    melds = [meld for _, meld in valid]
    wild_ranks = [why_wild(card, rules) for meld in melds for card, _ in stand_ins(meld) if card.rank]
    readings = [Message(m.meld(cards), " is ", described(meld, rules), ".") for cards, meld in valid]
    said = Said(
        move.words(event),
        Topic.LAY_DOWN if rules.game.goes_down else Topic.ROUND_END if before.out else Topic.GOING_OUT,
        [*readings, *dict.fromkeys(wild_ranks)],
        [*_meld_topics(melds), Topic.MELD_SIZE, Topic.SPARE_CARD, Topic.RUN_GAP, Topic.SAME_RANK_SETS],
        [card for cards in event.melds for card in cards],
    )
    if new and after.over and (before.over or not after.out):  # only the ending is recorded
        said.also = _meld_topics(melds)
        said.topic = Topic.CONTRACT if rules.game.goes_down else next(iter(said.also), None)
        return said
    was_down = move.player in before.hands and before.hands[move.player or ""].down
    if new and move.hand and move.hand.down and not (was_down or move.is_faulty):
        said.details.append(Message("That makes the contract: ", move.who, " is down."))
        said.also.append(Topic.TAKE_WHEN_DOWN)
    return _noting_the_end(said, move)


def _with_the_melds(said: Said, move: Context, cards: Iterable[Held]) -> Said:
    """Tells what each meld is that gained one of these cards."""
    played = set(cards)
    for old, meld in zip(move.before.melds, move.after.melds, strict=False):
        if meld.kind and meld.cards != old.cards and played & set(Counter(meld.cards) - Counter(old.cards)):
            now = Message(m.meld(meld.cards), ": ", described(meld, move.after.rules))
            said.details.append(Message(m.player(meld.owner), f"'s meld {meld.number} is now ", now, "."))
            if meld.kind == "run" and stand_ins(meld):
                said.also.append(Topic.WILD_PLACE)
    return said


def _lay_off(move: Context, event: e.LayOff) -> Said:
    said = Said(move.words(event), Topic.LAY_OFF, cards=event.cards)
    said = _with_the_melds(said, move, said.known_cards or [None])
    return said if move.before.over else _noting_the_end(said, move)


def _swap(move: Context, event: e.Swap) -> Said:
    topic = Topic.SWAP if can_set("wild-swap", move.after.rules.game) else Topic.LAY_OFF
    return _with_the_melds(Said(move.words(event), topic, cards=[event.card, event.wild]), move, [event.card])


def _go_out(move: Context, event: e.GoOut) -> Said:
    first = move.after.out
    if move.is_faulty:
        return Said(Message(move.who, " claims to be out"), Topic.GOING_OUT)
    if first and first != move.player:
        return Said(Message(move.words(event), " too, after ", m.player(first)), Topic.SCORE)
    said = Said(move.words(event), Topic.GOING_OUT)
    if melds := [meld.cards for meld in move.after.melds[len(move.before.melds) :] if all(meld.cards)]:
        said.details.append(Message("The melds are not written, but ", m.melds(melds), " will do."))
    if not move.before.out and move.after.out and not (move.before.over or move.after.over):
        said.details.append("Everybody else has one last turn.")
        said.also.append(Topic.ROUND_END)
    return said


def _ask(move: Context, event: e.Ask) -> Said:
    topic = Topic.BUY_PRIORITY if len(move.after.asks) > 1 else Topic.BUY
    top = move.after.pile[-1] if move.after.pile and move.after.live else None
    sentence = Message(move.words(event), f", wanting to buy {named(top) if top else 'the top discard'}")
    return Said(sentence, topic if move.after.rules.game.buying else Topic.DRAW)


def _penalty(move: Context, event: e.Penalty) -> Said:
    return _noting_a_new_stock(Said(move.words(event), Topic.PENALTY_CARDS, cards=event.cards), move)


_TELLERS: dict[type[e.Event], Callable[[Context, Any], Said]] = {
    e.Dealer: _dealer,
    e.Upcard: _upcard,
    e.Draw: _draw,
    e.Take: _take,
    e.Discard: _discard,
    e.Buy: _buy,
    e.Meld: _meld,
    e.LayOff: _lay_off,
    e.Swap: _swap,
    e.GoOut: _go_out,
    e.Ask: _ask,
    e.Penalty: _penalty,
}
_TOPICS: dict[type[e.Event], Topic] = {
    e.Deal: Topic.DEAL,
    e.GoDown: Topic.CONTRACT,
    e.Show: Topic.SCORE,
    e.Adjust: Topic.ADJUSTMENT,
    e.Scores: Topic.SCORE,
    **dict.fromkeys((e.Pass, e.BuyCounts), Topic.BUY),
    e.TakeBack: Topic.TAKE_BACK,
    e.Reshuffle: Topic.RESHUFFLE,
    e.Stalemate: Topic.STALEMATE,
    e.Misdeal: Topic.MISDEAL,
    **dict.fromkeys((e.Totals, e.Winner), Topic.WINNER),
    **dict.fromkeys((e.Join, e.SitOut, e.Leave), Topic.ABSENCE),
}
"""The rule behind each event from which nothing more follows."""


def said_of(event: e.Event, move: Context) -> Said:
    if isinstance(event, e.Note):  # it ends as its writer ended it
        return Said(move.words(event))
    if teller := _TELLERS.get(type(event)):
        said = teller(move, event)
    else:
        cards = event.cards if isinstance(event, e.Deal | e.Show | e.Hold) else ()
        said = Said(move.words(event), _TOPICS.get(type(event)), cards=cards)
    said.sentence = m.full_stopped(Message(said.sentence))
    return said
