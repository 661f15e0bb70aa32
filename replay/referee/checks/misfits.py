"""What is wrong with a card that does not fit the meld that it is played on."""

from notation import message as m
from notation.cards import RANK_WORDS, card_of
from notation.events import LayOff, Meld, Swap
from notation.message import Fragment, Message
from notation.words import counted
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.meld_views import meld_view
from replay.referee.state.table import Table
from replay.rules import meld_changes
from replay.rules.options import OPTIONS
from replay.rules.readings import NATURAL, Reading, Run, Set
from replay.rules.rounds import varied

_MOST_SHOWN = 4
_RULES_OF_PLACE = (
    ("wilds-touch", "yes", "in a run, wilds may not touch"),
    ("wilds-in", "any", "this kind of meld may hold no wilds"),
    ("run-ranks", "all", "a run may not cover this rank"),
    ("ace", "either", "the ace may stand only at the other end of a run"),
    ("ace", "wrap", "a run does not wrap round from the king to the 2"),
)


def does_not_fit(table: Table, event: LayOff | Swap, targets: list[int]) -> Fault:
    """A card that is laid off or swapped in must fit a meld of its target."""
    if isinstance(event, LayOff):
        verb = " does not fit " if len(event.cards) == 1 else " do not all fit "
        message, describe = Message(m.joined(map(m.card, event.cards[:20])), verb, _target(event)), _takes
    else:
        wild, card = (
            m.card(event.wild) if event.wild else "wild",
            m.card(event.card) if event.card else "a card",
        )
        message, describe = Message("no ", wild, " in ", _target(event), " stands for ", card), _gives
    layout = table.layout
    fault = Fault(Code.DOES_NOT_FIT, message, reason=_elsewhere(table, event) or _wilds_stay(table, targets))
    if isinstance(event, LayOff) and (forbidden := _forbidden(table, event, targets)):
        fault = fault._replace(reason=forbidden[0], allowed_by=forbidden[1])
    if not targets:
        owned = Message(m.player(event.on), f" has {counted(len(layout.of(event.on)), 'meld')}")
        return fault._replace(label=Message(owned if event.on else "there is no meld", " on the table"))
    states = [
        Message("[", meld_view(table, n).shown, "] ", describe(table, n)) for n in targets[:_MOST_SHOWN]
    ]
    laid = Related(layout.melds[targets[0]].line, "the meld was laid here", Meld)
    return fault._replace(
        label=m.joined([*states, "…" if len(targets) > _MOST_SHOWN else ""], "; "),
        related=[laid] if len(targets) == 1 else [],
    )


def _target(event: LayOff | Swap) -> Fragment:
    if event.on is None:
        return "any meld on the table"
    if event.meld is None:
        return Message("any of ", m.player(event.on), "'s melds")
    return Message(m.player(event.on), f"'s meld {event.meld}")


def _takes(table: Table, index: int) -> Fragment:
    readings = table.layout.readings(index) or frozenset()
    sets = [
        f"any {RANK_WORDS[rank - 1]}" for rank in sorted({r.rank for r in readings if isinstance(r, Set)})
    ]
    runs = meld_changes.naturals_that_fit(frozenset(r for r in readings if isinstance(r, Run)), table.rules)
    return Message("takes ", m.listed([*sets, *runs], "or")) if sets or runs else "takes no natural card"


def _stand_ins(reading: Reading) -> list[str]:
    if isinstance(reading, Set):
        return [f"any {RANK_WORDS[reading.rank - 1]}"] if reading.cells else []
    places = enumerate(reading.cells, reading.low)
    return [card_of(rank, reading.suit) for rank, cell in places if cell != NATURAL]


def _gives(table: Table, index: int) -> Fragment:
    cards = sorted({card for reading in table.layout.readings(index) or () for card in _stand_ins(reading)})
    return Message("gives up a wild for ", m.listed(cards, "or")) if cards else "has no wild"


def _elsewhere(table: Table, event: LayOff | Swap) -> Message | None:
    """Another meld that would do, since the likeliest slip is the target."""
    for index, placed in enumerate(table.layout.melds if event.on else ()):
        layout = table.layout.copy()
        if isinstance(event, LayOff):
            fits = layout.lay_off(event.cards, [index])
        else:
            fits = layout.swap(event.card, event.wild, [index])
        if fits and table.layout.readings(index):
            numbering = "melds count in the order they were laid"
            return Message(m.player(placed.owner), f"'s meld {placed.number} would do; {numbering}")
    return None


def _forbidden(table: Table, event: LayOff, targets: list[int]) -> tuple[str, tuple[str, str]] | None:
    """The rule that alone keeps these cards off their meld, and the house rule that would lift it."""
    for option, value, reason in _RULES_OF_PLACE:
        if values := OPTIONS[option].values(table.rules.game):
            layout = table.layout.copy()
            layout.rules = varied(table.rules, **{OPTIONS[option].field: values.read(value)})
            if layout.rules.game != table.rules.game and layout.lay_off(event.cards, targets):
                return reason, (option, value)
    return None


def _wilds_stay(table: Table, targets: list[int]) -> str | None:
    readings = (reading for index in targets for reading in table.layout.readings(index) or ())
    if any(isinstance(reading, Run) and any(reading.cells) for reading in readings):
        return "a wild on the table never moves, and the order of a written run places its wilds"
    return None
