"""Melds that nobody wrote down, of a hand that goes out or shows only what they leave."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, Held, may_be
from notation.message import Message
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.going_down import put_unwritten, too_few_turns
from replay.referee.checks.unnamed import take_out
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.state.hand_searches import all_it_may_hold, possible_hands, within_steps
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import went_down_now
from replay.rules.contracts import still_to_lay
from replay.rules.hand_melds import choices
from replay.rules.hand_search import Costs, HandSearch, HandWay, Part
from replay.rules.melds import ways_to_lay

_STEPS_A_LAY_OFF = 200
_Melds = Sequence[tuple[Held, ...]]


def _show(table: Table, seat: Seat, melds: _Melds) -> None:
    """Puts down one of the ways. Where the cards could lie otherwise, the melds take any lay-off."""
    is_open = len(melds) > 1 and table.rules.game.lay_off == "last-turn"
    for meld in melds:
        put_unwritten(table, seat, meld, frozenset() if is_open else ways_to_lay(meld, table.rules))


def _fits_the_table(table: Table, seat: Seat, way: HandWay[Held], search: HandSearch[Held]) -> bool:
    """Whether the cards left by a contract can all be played as well."""
    rules, left = table.rules, way.left
    if rules.game.more_melds:
        melded = {
            card
            for part, meld in search.any_melds().items()
            if search.holds(search.part(left), part)
            for card in meld
        }
        left = tuple(card for card in left if card not in melded)
    may_lay_off = rules.lays_off_at_once or (
        rules.game.lay_off != "never" and not (way.melds or went_down_now(table, seat))
    )
    if not (left and may_lay_off):
        return not left
    search.spend(_STEPS_A_LAY_OFF * len(left))
    layout = table.layout.copy()
    for meld in way.melds:
        layout.add(seat.name, meld, ways_to_lay(meld, rules), table.line)
    return layout.lay_off(left, layout.of(None))


def _ways_to_empty(
    table: Table, seat: Seat, search: HandSearch[Held], parts: Iterator[Part]
) -> Iterator[_Melds]:
    rules = table.rules
    if rules.game.holds_melds:
        costs = Costs(search, lambda _: 1)
        yield from (costs.way(part, 0).melds for part in parts if costs.of(part) & 1)
        return
    needs = () if seat.down else still_to_lay(seat.offers, rules)
    for part in () if too_few_turns(table, seat, needs) else parts:
        ways = search.contracts(part, needs, seat.offers) if needs else [HandWay((), search.cards_of(part))]
        yield from (way.melds for way in ways if _fits_the_table(table, seat, way, search))


def way_out(table: Table, seat: Seat, discards: Sequence[int]) -> _Melds | None:
    """The melds with which a hand can play all its cards but one of these numbers of discards, if it can."""
    rules = table.rules
    lays_off = rules.game.lay_off == "last-turn" and table.finish.out not in (None, seat.name)
    if seat.doubt or lays_off:
        table.layout.merged |= lays_off
        return ()
    with within_steps(table) as spend:
        search = HandSearch(all_it_may_hold(seat), rules, spend)

        def parts() -> Iterator[Part]:
            for hand in possible_hands(seat):
                spend(len(hand))
                yield from (
                    search.part(hand) - search.part(some) for n in discards for some in choices(hand, n)
                )

        return next(_ways_to_empty(table, seat, search, parts()), None)
    return ()


def empty_the_hand(table: Table, seat: Seat, melds: _Melds) -> None:
    """Every card of a hand goes on the table."""
    _show(table, seat, melds if not (seat.maybe or seat.strayed) else [(None,) * len(meld) for meld in melds])
    if seat.unknown:
        table.note_unseen()
    seat.sure, seat.unknown, table.turn.won = [], 0, ()
    if table.rules.game.goes_down:
        seat.down = seat.down or table.line


def _may_be_shown_as(left: Sequence[Held], shown: Sequence[Held]) -> bool:
    rest = list(left)
    for card in sorted(filter(None, shown), key=lambda card: type(card) is not Card):
        alike = sorted(
            (each for each in rest if may_be(each, card)), key=lambda each: (each is None, each is not card)
        )
        if not alike:
            return False
        rest.remove(alike[0])
    return True


def lay_all_but(table: Table, seat: Seat, shown: Sequence[Held]) -> Fault | None:
    """A hand whose melds are not written shows the cards that they leave."""
    count = seat.size - len(shown)
    if table.rules.game.lay_off == "never":
        with within_steps(table) as spend:
            search = HandSearch(all_it_may_hold(seat), table.rules, spend)
            costs, rests, is_held = Costs(search, lambda _: 1), set[Part](), False
            for hand in possible_hands(seat):
                for left in choices(hand, len(shown)):
                    spend(len(hand))
                    if _may_be_shown_as(left, shown):
                        is_held, rest = True, search.part(hand) - search.part(left)
                        rests |= {rest} if costs.of(rest) & 1 else set()
            if is_held and not rests:
                return _rest_is_no_melds(seat, count)
            if len(rests) == 1 and not seat.unknown:
                _show(table, seat, costs.way(next(iter(rests)), 0).melds)
                take_out(table, seat, [search.cards_of(rest) for rest in rests])
                return None
    seat.lose(count, seat.sure)
    table.note_unseen()
    put_unwritten(table, seat, (None,) * count, frozenset())
    return None


def _rest_is_no_melds(seat: Seat, count: int) -> Fault:
    return Fault(
        Code.WRONG_HAND,
        Message(seat.who, f" leaves out {counted(count, 'card')} that cannot all be melded"),
        Message("by the log, ", seat.who, " holds ", cards.in_hand(seat)),
        repair="list every card that is in no meld",
    )
