"""What each event of a round is called, and which rules bear on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from notation import events as e
from notation.cards import Card, Held, Laid, Pinned
from notation.words import counted, listed
from replay.referee.live.snapshot import MeldView, Snapshot
from replay.teaching.card_signs import signs
from replay.teaching.narration.cards import described, named, stand_ins, told, why_wild
from replay.teaching.rulebook.book import Topic


class Move(NamedTuple):
    """What surrounds an event."""

    player: str
    """Empty for an event that is nobody's."""
    before: Snapshot
    after: Snapshot
    is_faulty: bool


@dataclass(slots=True)
class Said:
    sentence: str
    topic: Topic | None = None
    """The rule that allows the move, cited every time."""
    details: list[str] = field(default_factory=list)
    also: list[Topic] = field(default_factory=list)
    """Rules that are cited only the first time they matter."""
    cards: Sequence[Laid | Held] = ()

    @property
    def known_cards(self) -> tuple[Card, ...]:
        cards = (card.card if isinstance(card, Pinned) else card for card in self.cards)
        return tuple(card for card in cards if isinstance(card, Card))


def _noting_wilds(said: Said, move: Move) -> Said:
    rules = move.after.rules
    wilds = [why_wild(card, rules) for card in said.known_cards if card in rules.wilds]
    said.details += dict.fromkeys(wilds)
    said.also += [Topic.WILDS] * bool(wilds)
    return said


def _noting_a_new_stock(said: Said, move: Move) -> Said:
    if move.before.stock is not None and (move.after.stock or 0) > move.before.stock:
        said.details.append("The stock ran out, so the discards were shuffled into a new one.")
        said.also.append(Topic.RESHUFFLE)
    return said


def _noting_the_end(said: Said, move: Move) -> Said:
    name, before, after = move.player, move.before, move.after
    hand = after.hands.get(name)
    if after.out and not before.out:
        then = "The round is over." if after.over else "Everybody else has one last turn."
        said.details.append(f"{after.out} is out. {then}")
        said.topic, said.also = Topic.GOING_OUT, [*filter(None, [said.topic]), *said.also, Topic.ROUND_END]
    elif before.out and hand and hand.done and not before.over and not move.is_faulty:
        said.details.append(f"That was {name}'s last turn." + " The round is over." * after.over)
    elif hand and not (hand.cards or hand.hidden or hand.in_doubt or after.over or move.is_faulty):
        said.details.append(f"{name} has no cards left, but is not out.")
        said.topic = Topic.GOING_OUT
    return said


def _dealer(move: Move, event: e.Dealer) -> Said:
    plays = [f"{move.after.turn} plays first."] if move.after.turn and not move.is_faulty else []
    return Said(f"{event.name} deals.", Topic.DEALER, plays, [Topic.FIRST_TURN])


def _deal(move: Move, event: e.Deal) -> Said:
    return Said(f"{move.player} is dealt {told(event.cards)}.", Topic.DEAL, cards=event.cards)


def _upcard(move: Move, event: e.Upcard) -> Said:
    sentence = f"The upcard is {named(event.card)}." if event.card else "The upcard is turned."
    return _noting_wilds(Said(sentence, Topic.UPCARD, cards=[event.card]), move)


def _draw(move: Move, event: e.Draw) -> Said:
    sentence = f"{move.player} draws {told(event.cards)} from the stock."
    said = Said(sentence, Topic.DRAW, also=[Topic.FIRST_TURN], cards=event.cards)
    return _noting_wilds(_noting_a_new_stock(said, move), move)


def _top(move: Move) -> Card | None:
    return move.before.pile[-1] if move.before.pile and move.after.pile != move.before.pile else None


def _take(move: Move, event: e.Take) -> Said:
    cards = event.cards if any(event.cards) or len(event.cards) > 1 else (_top(move),)
    what = f"{told(cards)} from the discard pile" if any(cards) or len(cards) > 1 else "the top discard"
    said = Said(f"{move.player} takes {what}.", Topic.TAKE, also=[Topic.FIRST_TURN, Topic.DRAW], cards=cards)
    return _noting_wilds(said, move)


def _discard(move: Move, event: e.Discard) -> Said:
    said = Said(f"{move.player} discards {told(event.cards)}.", Topic.DISCARD, cards=event.cards)
    return _noting_the_end(_noting_wilds(said, move), move)


def _buy(move: Move, event: e.Buy) -> Said:
    rules, card = move.after.rules, event.card or _top(move)
    penalty = event.penalty or (None,) * rules.game.buy_penalty
    price = f", and draws {told(penalty)} as the penalty" * bool(penalty)
    said = Said(
        f"{move.player} buys {named(card) if card else 'the top discard'}{price}.",
        Topic.BUY if rules.contract else Topic.DRAW,
        also=[Topic.BUY_LIMIT, Topic.BUY_WHEN_DOWN, Topic.BUY_OWN_DISCARD, Topic.UNDER_CARD],
        cards=[card, *penalty],
    )
    if (hand := move.after.hands.get(move.player)) and hand.buys and rules.buys and not move.is_faulty:
        said.details.append(
            f"That is buy {hand.buys} of the {rules.buys} that {move.player} has in this round."
        )
    return _noting_wilds(_noting_a_new_stock(said, move), move)


def _meld_topics(melds: Sequence[MeldView]) -> list[Topic]:
    kinds = [Topic.SET if meld.kind == "set" else Topic.RUN for meld in melds]
    return kinds + [Topic.WILDS, Topic.WILD_LIMIT] * any(map(stand_ins, melds))


def _wild_ranks_used(melds: Iterable[MeldView], move: Move) -> list[str]:
    cards = (card for meld in melds for card, _ in stand_ins(meld) if card.rank)
    return list(dict.fromkeys(why_wild(card, move.after.rules) for card in cards))


def _meld(move: Move, event: e.Meld) -> Said:
    name, before, after = move.player, move.before, move.after
    rules, new = after.rules, after.melds[len(before.melds) :]
    valid = [(cards, meld) for cards, meld in zip(event.melds, new, strict=False) if meld.kind]
    melds = [meld for _, meld in valid]
    said = Said(
        f"{name} melds {listed(f'[{signs(cards)}]' for cards in event.melds)}.",
        Topic.LAY_DOWN if rules.contract else Topic.ROUND_END if before.out else Topic.GOING_OUT,
        [f"[{signs(cards)}] is {described(meld, rules)}." for cards, meld in valid]
        + _wild_ranks_used(melds, move),
        [*_meld_topics(melds), Topic.MELD_SIZE, Topic.RUN_GAP, Topic.SAME_RANK_SETS],
        [card for cards in event.melds for card in cards],
    )
    if new and after.over and (before.over or not after.out):  # only the ending is recorded
        said.also = _meld_topics(melds)
        said.topic = Topic.CONTRACT if rules.contract else next(iter(said.also), None)
        return said
    if rules.contract and new and after.hands[name].down and not move.is_faulty:
        said.details.append(f"That makes the contract: {name} is down.")
        said.also.append(Topic.TAKE_WHEN_DOWN)
    return _noting_the_end(said, move)


def _grown(move: Move, cards: Iterable[Card | None]) -> list[MeldView]:
    """The melds that gained one of these cards."""
    wanted, pairs = set(cards), zip(move.before.melds, move.after.melds, strict=False)
    return [new for old, new in pairs if new.kind and wanted & set(Counter(new.cards) - Counter(old.cards))]


def _target(event: e.LayOff | e.Swap) -> str:
    if event.on is None:
        return ""
    return f" on {event.on}'s meld {event.meld}" if event.meld is not None else f" on {event.on}'s melds"


def _with_the_melds(said: Said, move: Move, melds: Sequence[MeldView]) -> Said:
    for meld in melds:
        about = described(meld, move.after.rules)
        said.details.append(f"{meld.owner}'s meld {meld.number} is now [{signs(meld.cards)}]: {about}.")
    said.also += [Topic.WILD_PLACE] * any(meld.kind == "run" and stand_ins(meld) for meld in melds)
    return said


def _lay_off(move: Move, event: e.LayOff) -> Said:
    said = Said(
        f"{move.player} lays off {told(event.cards)}{_target(event)}.", Topic.LAY_OFF, cards=event.cards
    )
    said = _with_the_melds(said, move, _grown(move, said.known_cards or [None]))
    return said if move.before.over else _noting_the_end(said, move)


def _swap(move: Move, event: e.Swap) -> Said:
    wild = named(event.wild) if event.wild else "a wild"
    said = Said(
        f"{move.player} swaps {named(event.card)} for {wild}{_target(event)}, and keeps the wild.",
        Topic.SWAP if move.after.rules.contract else Topic.LAY_OFF,
        cards=[event.card, event.wild],
    )
    return _with_the_melds(said, move, _grown(move, [event.card]))


def _go_out(move: Move, _: e.GoOut) -> Said:
    first = move.after.out
    if move.is_faulty:
        return Said(f"{move.player} claims to be out.", Topic.GOING_OUT)
    if first and first != move.player:
        return Said(f"{move.player} goes out too, after {first}.", Topic.SCORE)
    return Said(f"{move.player} goes out.", Topic.GOING_OUT)


def _show(move: Move, event: e.Show) -> Said:
    return Said(f"{move.player} is left with {told(event.cards)}.", Topic.SCORE, cards=event.cards)


def _ask(move: Move, _: e.Ask) -> Said:
    topic = Topic.BUY_PRIORITY if len(move.after.asks) > 1 else Topic.BUY
    top = move.after.pile[-1] if move.after.pile and move.after.live else None
    sentence = f'{move.player} asks "May I?", wanting to buy {named(top) if top else "the top discard"}.'
    return Said(sentence, topic if move.after.rules.contract else Topic.DRAW)


def _penalty(move: Move, event: e.Penalty) -> Said:
    said = Said(
        f"{move.player} draws {told(event.cards)} as a penalty.", Topic.PENALTY_CARDS, cards=event.cards
    )
    return _noting_a_new_stock(said, move)


def _adjust(move: Move, event: e.Adjust) -> Said:
    points = counted(abs(event.points), "point")
    what = f"a bonus: {points} off" if event.points < 0 else f"a penalty of {points}"
    return Said(f"{move.player} gets {what}.", Topic.ADJUSTMENT)


def _join(move: Move, event: e.Join) -> Said:
    return Said(f"{move.player} joins the game, with a total of {event.points or 0}.", Topic.ABSENCE)


def _numbers(points: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {number}" for name, number in points)


def _winner(_: Move, event: e.Winner) -> Said:
    verb = "is named the winner" if len(event.names) == 1 else "are named the winners"
    return Said(f"{listed(event.names)} {verb}.", Topic.WINNER)


def _plainly(sentence: str, topic: Topic) -> Callable[[Move, e.Event], Said]:
    return lambda move, _: Said(sentence.format(move.player), topic)


TELLERS: dict[type[e.Event], Callable[[Move, Any], Said]] = {
    e.Dealer: _dealer,
    e.Deal: _deal,
    e.Upcard: _upcard,
    e.Draw: _draw,
    e.Take: _take,
    e.Discard: _discard,
    e.Buy: _buy,
    e.Meld: _meld,
    e.LayOff: _lay_off,
    e.Swap: _swap,
    e.GoOut: _go_out,
    e.Show: _show,
    e.Ask: _ask,
    e.Penalty: _penalty,
    e.Adjust: _adjust,
    e.Join: _join,
    e.Winner: _winner,
    e.Hold: lambda move, event: Said(f"{move.player} holds {told(event.cards)}.", cards=event.cards),
    e.Note: lambda _, event: Said(f"Note: {event.text}"),
    e.Scores: lambda _, event: Said(f"The scorekeeper writes {_numbers(event.points)}.", Topic.SCORE),
    e.Totals: lambda _, event: Said(f"The scorekeeper's totals are {_numbers(event.points)}.", Topic.WINNER),
    e.Pass: _plainly("{} does not want to buy the discard.", Topic.BUY),
    e.TakeBack: _plainly("{} takes the melds back.", Topic.TAKE_BACK),
    e.SitOut: _plainly("{} sits this round out.", Topic.ABSENCE),
    e.Leave: _plainly("{} leaves the game.", Topic.ABSENCE),
    e.Reshuffle: _plainly("The discards are shuffled into a new stock.", Topic.RESHUFFLE),
    e.Stalemate: _plainly("The table agrees to give this round up.", Topic.STALEMATE),
    e.Misdeal: _plainly("It is a misdeal: the round starts again.", Topic.MISDEAL),
}
