"""What is wrong with an ending whose cards cannot add up."""

from collections.abc import Sequence

from notation import message as m
from notation.message import Fragment, Message
from notation.words import counted, listed
from replay.referee.checks.ending.counts import Count
from replay.referee.checks.meld_faults import wrong_contract
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.state.seat import Seat
from replay.rules import round_words
from replay.rules.contracts import fillings
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

_LIST_EVERY_CARD = "list every card but the last discard; write `?` for one that was not seen"


def not_the_contract(seat: Seat, may_have_grown: bool, rules: RoundRules) -> Fault:
    """Melds may have grown, but their number and kinds are the contract's."""
    fault = wrong_contract(seat.name, seat.offers, rules)
    if may_have_grown and not fillings(seat.offers, rules.contract, longer=rules.melds_may_be_longer):
        has_more = len(seat.offers) > len(rules.contract)
        return fault._replace(reason=None, allowed_by=("more-melds", "yes") if has_more else None)
    return fault


def not_out(seat: Seat, label: Fragment) -> Fault:
    return Fault(Code.NOT_OUT, Message(seat.who, " is not out"), label)


def cards_unplayed(seat: Seat, count: Count, melded: int, rules: RoundRules) -> Fault:
    """Whoever is out has played every card."""
    if rules.game.goes_down and 0 < len(seat.offers) < len(rules.contract):
        return not_out(seat, "the contract is not complete")
    if not melded:
        contract = sum(need.size for need in rules.contract)
        return not_out(
            seat, f"the contract takes {contract} of {_some(count.had)} cards, and no more can be played"
        )
    return not_out(seat, Message(f"the melds hold {melded} of ", seat.who, f"'s {_some(count.had)} cards"))


def _some(numbers: Sequence[int]) -> str:
    return (
        listed(numbers, "or") if len(numbers) <= 5 else f"{numbers[0]}, {numbers[1]} or up to {numbers[-1]}"
    )


def held_hand_is_wrong(seat: Seat, count: Count, melded: int, rules: RoundRules) -> Fault:
    """Where melds are held, a hand ends with as many cards as were dealt."""
    dealt, total = count.had[0], melded + seat.size + count.laid_off
    label: str | None
    if total < dealt and not melded:
        message = Message(seat.who, f" cannot be left with {seat.size} of {dealt} cards")
        label = f"a meld takes at least {SHORTEST} cards out of the hand"
    else:
        message = Message(
            seat.who, f" ends with {counted(total, 'card')}, but {round_words.of(rules)} deals {dealt}"
        )
        label = _parts(seat, count, melded) if (melded or count.laid_off) and seat.shown else None
    could_lay_off = rules.game.lay_off == "never" and total < dealt
    cure = ("lay-off", "last-turn") if could_lay_off else None
    if total == dealt + 1 and rules.must_discard_last:
        cure = "going-out", "either"
    return Fault(Code.WRONG_HAND, message, label, repair=_LIST_EVERY_CARD, allowed_by=cure)


def _parts(seat: Seat, count: Count, melded: int) -> str:
    parts = {"melded": melded, "laid off": count.laid_off, "left": seat.size}
    return listed(f"{number} {what}" for what, number in parts.items() if number)


def hand_is_wrong(seat: Seat, count: Count, melded: int, rules: RoundRules) -> Fault:
    """A player's melds, lay-offs and cards left are the cards that they were dealt and bought."""
    contract = sum(need.size for need in rules.contract)
    had = Message(seat.who, f" can have had {_some(count.had)} cards")
    if count.left == 0 and not count.laid_off and max(count.had) + 1 >= contract:
        return Fault(
            Code.WRONG_HAND,
            Message(seat.who, " has no cards left, but cannot have played them all"),
            Message(had, f", and the melds hold {melded}" if melded else ""),
            repair=_LIST_EVERY_CARD,
        )
    reason = None if melded else f"a player holds them all until melding the contract, which takes {contract}"
    return Fault(
        Code.WRONG_HAND,
        Message(seat.who, "'s cards do not add up: ", _parts(seat, count, melded) or "none is left"),
        had,
        reason,
        repair=f"count the cards again; a penalty card is written `{seat.name} draws ? as a penalty`",
    )


def cannot_be_down(seat: Seat, rules: RoundRules) -> Fault:
    """For a player who says `goes down`, or swaps where only one who melds may."""
    return Fault(
        Code.WRONG_HAND,
        Message(seat.who, " must have gone down, but has too many cards for that"),
        f"the contract is {round_words.contract(rules)}, and {counted(seat.size, 'card')} are left",
        repair="check this line, and the cards that are shown",
    )


def too_many_on_the_table(seat: Seat) -> Fault:
    """A meld grows only by cards that leave somebody's hand."""
    return Fault(
        Code.WRONG_HAND,
        Message(seat.who, "'s melds hold more cards than the players can have laid"),
        "the hands that are left leave too few for lay-offs",
        repair="check these melds, and the cards that each player shows",
    )


def nobody_first(names: Sequence[str]) -> Message:
    return Message("whoever is out first melds the whole hand, and ", m.players(names), " did not")
