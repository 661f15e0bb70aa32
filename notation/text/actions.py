"""Builds what a player does, from Lark's trees."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from lark import Token

from notation import events as e
from notation.cards import Held, Rank
from notation.text import laying
from notation.text.card_lists import CardList, card_list, hand_list
from notation.text.context import LineContext, number, numbers_in, refusal
from notation.text.grammar import Node, columns, tokens
from notation.text.wording import Doubt, EventWording
from notation.words import quoted

# After `buys`, a bare `draws` means however many cards the penalty is, and `draws ?` means one.
_BARE_DRAW = e.Draw.model_construct()
_BARE_PENALTY = e.Penalty.model_construct()
_MOST_DRAWN = 4
_OF_THE_DISCARDS = {"IT", "THE_DISCARD", "FROM_DISCARDS", "NAME"}
_STARTS: dict[str, e.Start] = {
    "high": "highest", "top": "highest", "worst": "highest", "low": "lowest",
    "best": "lowest", "average": "average",
}  # fmt: skip
_MEANINGS: dict[type[e.Event], str] = {
    e.Draw: "draws", e.Take: "takes", e.Discard: "discards", e.Meld: "melds", e.LayOff: "lays off",
}  # fmt: skip

Builder = Callable[[Node, LineContext], Iterable[EventWording]]


def _picked_up(whole: Sequence[Token], context: LineContext) -> CardList:
    """Raises `UnreadableError` for `draws 2`, which may count the cards."""
    found = card_list(whole, context)
    match found.said:
        case [(Rank() as rank, span)] if (
            0 < next(iter(numbers_in(context.words(span).split()[0])), 0) <= _MOST_DRAWN
        ):
            if "?" not in (words := context.words(span)):
                help = f"write `a {rank}` for the card, or else `{words} cards` or `{words} times`"
                raise refusal(f"{quoted(words)} may be a card, or how many", span, help)
    return found


def _is_from_the_discards(whole: Sequence[Token], found: CardList) -> bool:
    """A source that is named decides. `The pile` and `the top` may be either, so there the verb does."""
    types = {token.type for token in whole}
    if "FROM_STOCK" in types or types & _OF_THE_DISCARDS:
        return "FROM_STOCK" not in types
    if whole[0].type == "PICKS":
        return any(found.cards) and "FROM_PILE" not in types
    return whole[0].type == "TAKES" and "A_CARD" not in types


def _source_doubt(whole: Sequence[Token], found: CardList, context: LineContext) -> Doubt | None:
    types = {token.type for token in whole}
    if not types & {"FROM_PILE", "TOP_CARD"} or types & _OF_THE_DISCARDS or any(found.cards):
        return None
    span = columns(whole[0], whole[-1])
    message = f"{quoted(context.words(span))} is read as taking the top discard"
    return Doubt(message, "write `took the discard`, or `drew from the deck`", span)


def _pick_up(node: Node, context: LineContext) -> Iterator[EventWording]:
    whole = tokens(node)
    found = _picked_up(whole, context)
    if whole[-1].type == "AS_A_PENALTY":
        yield EventWording(e.Penalty(cards=found.cards) if found.said else _BARE_PENALTY, whole, found.said)
    elif _is_from_the_discards(whole, found):
        doubt = _source_doubt(whole, found, context)
        yield EventWording(e.Take(cards=found.cards or (None,)), whole, found.said, doubt=doubt)
    else:
        yield EventWording(e.Draw(cards=found.cards) if found.said else _BARE_DRAW, whole, found.said)


def _penalty(node: Node, context: LineContext) -> Iterator[EventWording]:
    """`a penalty card` is one card, and `the penalty` however many it is."""
    if not (said := tokens(node, "PENALTY_CARDS")):
        return _pick_up(node, context)
    count = next(iter(numbers_in(said[0])), 1 if re.search(r"\ban?\s.*card", said[0], re.IGNORECASE) else 0)
    return iter([EventWording(e.Penalty(cards=(None,) * count) if count else _BARE_PENALTY, said)])


def _buy(node: Node, context: LineContext) -> Iterator[EventWording]:
    whole = tokens(node)
    if whole[-1].type == "TIMES":
        yield from [EventWording(e.Buy(), whole)] * number(whole[-1])
        return
    has_penalty = whole[-1].type == "AS_A_PENALTY"
    found = _picked_up(whole, context)
    cards = (None, *found.cards) if has_penalty and tokens(node, "IT", "THE_DISCARD") else found.cards
    if len(cards) > 1 and not has_penalty:
        help = "list a penalty card with `draws`: `buys 9d, draws 4s`; count buys with `bought twice`"
        raise refusal("a buy takes one card", columns(whole[0], whole[-1]), help)
    yield EventWording(e.Buy(card=next(iter(cards), None), penalty=cards[1:] or None), whole, found.said)


def _hand(node: Node, context: LineContext) -> Iterator[EventWording]:
    whole = tokens(node)
    found = hand_list(whole, context)
    event = (e.Hold if node.data == "hold" else e.Show)(cards=found.cards)
    may_hold = (
        context.is_spoken and whole[0].type != "LEFT_WITH" and not whole[0].casefold().startswith("show")
    )
    otherwise = e.Hold(cards=found.cards) if may_hold else None
    yield EventWording(event, whole, found.said, otherwise=otherwise, doubt=found.doubt)


def _listing(kind: type[e.Deal | e.Discard]) -> Builder:
    def build(node: Node, context: LineContext) -> Iterator[EventWording]:
        found = card_list(whole := tokens(node), context)
        yield EventWording(kind(cards=found.cards or (None,)), whole, found.said)

    return build


def _join(node: Node, _: LineContext) -> Iterator[EventWording]:
    standing = "".join(tokens(node, "STANDING")).casefold()
    start = next((start for word, start in _STARTS.items() if word in standing), None)
    points = 0 if tokens(node, "NO_POINTS") else next(map(number, tokens(node, "NUMBER")), None)
    yield EventWording(e.Join(points=points, start=start), tokens(node))


def _go_down(node: Node, _: LineContext) -> Iterator[EventWording]:
    """In a game without contracts, who `laid everything down` is out."""
    yield EventWording(e.GoDown(), tokens(node), otherwise=e.GoOut() if tokens(node, "LAYS_ALL") else None)


def _plain(kind: type[e.Action]) -> Builder:
    return lambda node, _: [EventWording(kind(), tokens(node))]


_BUILDERS: dict[str, Builder] = {
    "deal": _listing(e.Deal),
    **dict.fromkeys(("draw", "take", "pick_up"), _pick_up),
    "penalty": _penalty,
    "discard": _listing(e.Discard),
    **dict.fromkeys(("meld", "melds_down"), laying.meld),
    **dict.fromkeys(("lay_off", "more", "extension"), laying.lay_off),
    "swap": laying.swap,
    "win_wild": laying.win_wild,
    "ask": _plain(e.Ask),
    "decline": _plain(e.Pass),
    "buy": _buy,
    "go_down": _go_down,
    "go_out": _plain(e.GoOut),
    **dict.fromkeys(("show", "hold", "rest"), _hand),
    "take_back": _plain(e.TakeBack),
    "adjust": lambda node, _: [EventWording(e.Adjust(points=number(tokens(node)[-1])), tokens(node))],
    "join": _join,
    "sit_out": _plain(e.SitOut),
    "leave": _plain(e.Leave),
}


def _last_gained(event: e.Event, before: Held) -> Held:
    if isinstance(event, e.Draw | e.Take):
        return event.cards[-1]
    return event.wild if isinstance(event, e.Swap) else before


def _with_it(wording: EventWording, card: Held) -> EventWording:
    """In `drew a jack and threw it back`, `it` is the jack."""
    event = wording.event
    if not any(token.type == "IT" for token in wording.tokens) or isinstance(
        event, e.Take | e.Buy | e.Draw | e.Ask | e.Pass
    ):
        return wording
    if isinstance(event, e.Swap):
        return wording._replace(event=event.model_copy(update={"card": card}))
    if isinstance(event, e.Meld) or wording.said:
        raise refusal("it is not clear which card `it` is", wording.columns, "name it")
    return wording._replace(event=event.model_copy(update={"cards": (card,)}))


def _with_verb_doubted(wording: EventWording) -> EventWording:
    if (verb := wording.tokens[0]).type != "OTHER_VERB":
        return wording
    meaning = _MEANINGS[type(wording.event)]
    message = f"{quoted(verb)} is not a known action, and is read as `{meaning}`"
    return wording._replace(doubt=Doubt(message, "if that is wrong, use another verb", columns(verb, verb)))


def _kept_after_the_discard(built: list[EventWording]) -> list[EventWording]:
    """`kept a 3 and threw a 9` leaves the 3 once the 9 is gone."""
    ordered = list(built)
    for at, (first, second) in enumerate(pairwise(built)):
        is_kept = first.tokens[0].type == "LEFT_WITH" or first.tokens[0].casefold().startswith("ke")
        if is_kept and isinstance(second.event, e.Discard):
            ordered[at : at + 2] = second, first
    return ordered


def _shows_melds(node: Node, after: Node | None, context: LineContext) -> bool:
    """Cards that are shown before the discard are not the cards left."""
    is_early = after is not None and after.data == "discard" and tokens(node)[0].casefold().startswith("show")
    return is_early and len(card_list(tokens(node), context).said) >= laying.FEWEST_IN_A_MELD


def build_actions(nodes: Sequence[Node], context: LineContext) -> list[EventWording]:
    if not context.is_spoken:
        return [wording for node in nodes for wording in _BUILDERS[node.data](node, context)]
    built: list[EventWording] = []
    for node, after in zip(nodes, [*nodes[1:], None], strict=True):
        built += (laying.meld if _shows_melds(node, after, context) else _BUILDERS[node.data])(node, context)
    gained: Held = None
    for at, wording in enumerate(built):
        built[at] = _with_it(_with_verb_doubted(wording), gained)
        gained = _last_gained(wording.event, gained)
    return _kept_after_the_discard(built)


def lists_penalty(before: e.Event, event: e.Event) -> bool:
    """Whether an event is the `draws` that lists the penalty cards of the `buys` before it."""
    return type(before) is e.Buy and type(event) in (e.Draw, e.Penalty)


def join_buys(events: Iterable[e.Event]) -> tuple[e.Event, ...]:
    """The events, with each buy and its penalty cards as one."""
    joined: list[e.Event] = []
    before: e.Event = _BARE_DRAW
    for event in events:
        if not lists_penalty(before, event):
            joined.append(event)
        elif event is not _BARE_DRAW and event is not _BARE_PENALTY:
            assert isinstance(before, e.Buy) and isinstance(event, e.Draw | e.Penalty)
            joined[-1] = e.Buy(card=before.card, penalty=event.cards)
        before = event
    return tuple(joined)


def with_buys_joined(built: Sequence[EventWording]) -> list[EventWording]:
    """As `join_buys`."""
    joined: list[EventWording] = []
    for before, wording in zip([None, *built], built, strict=False):
        if before and lists_penalty(before.event, wording.event):
            (event,) = join_buys([before.event, wording.event])
            joined[-1] = EventWording(event, [*before.tokens, *wording.tokens], [*before.said, *wording.said])
        else:
            joined.append(wording)
    return joined
