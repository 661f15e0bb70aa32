"""`goes down`: a hand lays its contract, if it can as far as it is known."""

from collections.abc import Sequence
from itertools import chain, islice

from notation.cards import Held, less
from notation.events import Draw, GoDown, Meld, Take
from notation.message import Message
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.melding import begin_melding
from replay.referee.checks.out_of_turn import may_play_cards
from replay.referee.checks.unnamed import take_out
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.hand_searches import all_it_may_hold, can_give, within_steps
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import went_down_now
from replay.rules import round_words
from replay.rules.contracts import Offer, in_words, still_to_lay
from replay.rules.hand_search import HandSearch, HandWay
from replay.rules.meld_changes import spare_card
from replay.rules.melds import ways_to_lay
from replay.rules.readings import Readings
from replay.rules.ruleset import Contract, Need


def put_unwritten(table: Table, seat: Seat, laid: tuple[Held, ...], readings: Readings) -> None:
    table.layout.add(seat.name, laid, readings, table.line, is_written=False)
    seat.offers += (Offer(readings, len(laid)),)


def _of_kind(meld: tuple[Held, ...], need: Need, table: Table) -> Readings:
    return frozenset([reading for reading in ways_to_lay(meld, table.rules) if reading.kind == need.kind])


def _ways_down(table: Table, seat: Seat, needs: Contract) -> list[HandWay[Held]] | None:
    """`None` if the hand is too little known to tell."""
    size = sum(need.size for need in needs)
    if seat.size < size and not seat.doubt:
        return []
    if seat.doubt or min(seat.fresh, seat.unknown) >= size:
        return None
    with within_steps(table) as spend:
        search = HandSearch(all_it_may_hold(seat), table.rules, spend)
        return [
            way
            for way in search.contracts(search.whole, needs, seat.offers)
            if can_give(seat, chain(*way.melds))
        ]
    return None


def _keeps_a_spare_card(table: Table, seat: Seat, needs: Contract, way: HandWay[Held]) -> bool:
    rules = table.rules
    if rules.game.spare_card != "must-go" or rules.lays_off_at_once or rules.game.more_melds:
        return False
    kept = less(seat.sure, chain(*way.melds))
    return any(
        spare_card(_of_kind(meld, need, table), kept, rules)
        for meld, need in zip(way.melds, needs, strict=True)
    )


def spare_card_in_the_way(seat: Seat) -> Fault:
    message = Message(seat.who, " goes down, but would keep a card that lengthens a run")
    reason, related = "such a card must be discarded in an earlier turn", cards.with_the_hand(seat)
    return Fault(
        Code.SPARE_CARD, message, reason=reason, related=related, allowed_by=("spare-card", "may-stay")
    )


def too_few_turns(table: Table, seat: Seat, needs: Contract) -> Fault | None:
    """Under `lay-down: one-meld`, each meld that is not written has taken a turn since the last that is."""
    if not table.rules.one_meld_a_turn or seat.doubt or seat.lost_turn:
        return None
    backwards = (
        type(x) for line in reversed(table.history) if line.player == seat.name for x in reversed(line.events)
    )
    moves = list(islice((kind for kind in backwards if kind in (Draw, Take, Meld)), len(needs)))
    if len(moves) == len(needs) and Meld not in moves:
        return None
    return Fault(
        Code.WRONG_CONTRACT,
        Message(seat.who, f" cannot have laid {counted(len(needs), 'meld')} in so few turns"),
        "this table lays one meld of the contract a turn",
        allowed_by=("lay-down", "contract"),
    )


def cannot_go_down(table: Table, seat: Seat, needs: Contract) -> Fault:
    rules = table.rules
    return Fault(
        Code.WRONG_CONTRACT,
        Message(seat.who, " goes down, but does not hold the contract"),
        f"{round_words.of(rules)} needs {in_words(rules.contract)}",
        reason=f"the hand has only {counted(seat.size, 'card')}"
        if seat.size < sum(n.size for n in needs)
        else None,
        repair=Message("check the cards that ", seat.who, " was dealt and picked up"),
        related=cards.with_the_hand(seat),
    )


def no_contract(table: Table) -> Fault | None:
    """Only a contract can be laid without going out."""
    if table.rules.game.goes_down:
        return None
    message = f"{table.rules.game.title} has no contract to go down with"
    return Fault(Code.NOT_ALLOWED, message, repair="write `goes out`, or the melds")


def down_twice(table: Table, seat: Seat) -> Fault | None:
    if not seat.down or went_down_now(table, seat):
        return None
    related = [Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))]
    return Fault(Code.ALREADY_DOWN, Message(seat.who, " is already down"), related=related)


def _lay_contract(table: Table, seat: Seat, needs: Contract, ways: Sequence[HandWay[Held]] | None) -> None:
    sizes = {sum(map(len, way.melds)) for way in ways or ()}
    for place, need in enumerate(needs):  # melds for the same need may be any of them
        alike = {
            meld for way in ways or () for meld, other in zip(way.melds, needs, strict=True) if other == need
        }
        readings = frozenset().union(
            *(_of_kind(meld, need, table) for meld in alike or [(None,) * need.size])
        )
        is_certain = ways and len({way.melds[place] for way in ways}) == 1
        put_unwritten(
            table, seat, ways[0].melds[place] if ways and is_certain else (None,) * need.size, readings
        )
    if ways and len(sizes) == 1:
        take_out(table, seat, [[card for meld in way.melds for card in meld] for way in ways])
    elif table.rules.melds_may_be_longer or seat.doubt:  # it is open how many cards are left
        table.doubt(seat)
        table.layout.doubt(table.layout.of(seat.name))
        table.note_unseen()
    else:
        cards.play_all(table, seat, (None,) * sum(need.size for need in needs))


def go_down(table: Table, seat: Seat, _: GoDown) -> bool:
    """Says whether any cards were laid. Beside the written melds of a contract it adds nothing."""
    if not may_play_cards(table, seat):
        return False
    if table.report(no_contract(table) or down_twice(table, seat)) or seat.down:
        return False
    if table.is_followed_by(Meld) and not (table.rules.game.more_melds and table.recovery.choose()):
        return False  # unless those are further melds
    begin_melding(table)
    needs = still_to_lay(seat.offers, table.rules)
    table.report(too_few_turns(table, seat, needs))
    if (ways := _ways_down(table, seat, needs)) == []:
        table.report(cannot_go_down(table, seat, needs))
        table.doubt(seat)
    allowed = [way for way in ways or () if not _keeps_a_spare_card(table, seat, needs, way)]
    if ways and not allowed and not table.rules.one_meld_a_turn:
        table.report(spare_card_in_the_way(seat))
    ways = ways if table.rules.one_meld_a_turn else allowed or ways
    _lay_contract(table, seat, needs, ways)
    seat.down = table.turn.acted = table.line
    table.turn.melded, table.turn.won = Spot(table.line, table.event), ()
    return True
