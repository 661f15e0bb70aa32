"""The table at one moment, as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from notation.cards import Card, Held
from notation.words import counted
from replay.referee.live.snapshot import HandView, MeldView, Snapshot
from replay.rules.contracts import in_words
from replay.rules.rounds import RoundRules
from replay.teaching.narration.rounds import round_title
from replay.views.terminal.cards import CardInk, in_order
from replay.views.terminal.faults import width
from replay.views.terminal.paragraphs import flowed, shortened

Moved = tuple[str | None, Sequence[Card]]
"""A player, and the cards that they have just moved."""

_WIDEST_NAME = 12


def heading_lines(rules: RoundRules, ink: CardInk) -> list[str]:
    title = [ink(f"{round_title(rules)}.", "bold")]
    aim = f"Contract: {in_words(rules.contract)}." if rules.contract else f"{rules.deal} cards each."
    wild = f"(Wild): {rules.wilds_in_words}." if rules.wilds_in_words else ""
    return flowed([title, aim.split(), wild.split()], ink.columns)


class _Marker:
    """Draws cards, and marks each card that moved once: in reverse video, or else as `<7♥>`."""

    def __init__(self, ink: CardInk, rules: RoundRules, moved: Sequence[Card] = ()) -> None:
        self.ink, self.rules, self.moved = ink, rules, Counter[Held](moved)

    def __call__(self, card: Held, stands_for: Held = None) -> str:
        drawn = self.ink.card(card, self.rules, stands_for)
        if self.moved[card] <= 0:
            return drawn
        self.moved[card] -= 1
        return self.ink(drawn, "reverse") if self.ink.colour else f"<{drawn}>"


def _hand(hand: HandView, draw: _Marker) -> list[str]:
    cards = [*map(draw, in_order(hand.cards, draw.rules)), *map(draw, hand.ranks)]
    return cards + ["?"] * max(hand.hidden - len(hand.ranks), 0)


def _meld(meld: MeldView, draw: _Marker) -> list[str]:
    cards = [draw(card, to) for card, to in zip(meld.cards, meld.stands_for, strict=True)] or [""]
    game = draw.rules.game
    is_target = game.lay_off != "never" or game.wild_swap != "never"
    cards[0] = f"{meld.number if is_target else ''}[{cards[0]}"
    cards[-1] += "]"
    return cards


def _remarks(name: str, table: Snapshot) -> list[str]:
    hand, has_contracts = table.hands[name], table.rules.game.has_contracts
    is_empty = not (hand.cards or hand.hidden or hand.in_doubt or table.over)
    remarks = {
        "dealer": name == table.dealer,
        "out": name == table.out,
        "down": hand.down and has_contracts and name != table.out,
        "no cards": is_empty and name != table.out,
        "done": hand.done and not table.over and name != table.out,
        counted(hand.buys, "buy"): hand.buys > 0,
        "asks to buy": name in table.asks,
        "hand in doubt": hand.in_doubt,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _seat(name: str, table: Snapshot, own: _Marker, laid: _Marker) -> Iterator[list[str]]:
    yield _hand(table.hands[name], own)
    yield from (_meld(meld, laid) for meld in table.melds if meld.owner == name)
    if remarks := _remarks(name, table):
        yield [own.ink(word, "dim") for word in f"- {', '.join(remarks)}".split()]


def _piles(table: Snapshot, draw: _Marker) -> list[str]:
    if table.over:
        return ["Play is over."]
    stock = "not counted" if table.stock is None else counted(table.stock, "card")
    is_dead = not table.live and table.rules.game.has_contracts
    top = draw(table.pile[-1]) + ", dead" * is_dead if table.pile else "none"
    facts = [f"Stock: {stock}.", f"Top discard: {top}."]
    if table.turn:
        name = shortened(table.turn, 2 * _WIDEST_NAME, draw.ink)
        facts.append(f"{'Last turn' if table.out else 'Turn'}: {name}.")
    return flowed(([fact] for fact in facts), draw.ink.columns)


def _margins(table: Snapshot, ink: CardInk, totals: Mapping[str, int | None] | None) -> dict[str | None, str]:
    """What stands to the left of each player's cards, and under `None` its heading."""
    cells: dict[str | None, tuple[str, str]] = {None: ("Player", "Total")}
    for name in table.hands:
        total = (totals or {}).get(name)
        cells[name] = shortened(name, _WIDEST_NAME, ink), "?" if total is None else str(total)
    names, numbers = (max(map(width, column)) for column in zip(*cells.values(), strict=True))
    return {
        key: f"{'>' if key and key == table.turn else ' '} {name}{' ' * (names - width(name))}  "
        + f"{total:>{numbers}}  " * (totals is not None)
        for key, (name, total) in cells.items()
    }


def table_lines(
    table: Snapshot, ink: CardInk, totals: Mapping[str, int | None] | None = None, moved: Moved | None = None
) -> list[str]:
    """The round, each player's hand and melds, and the piles. `>` marks the player in turn."""
    mover, cards = moved or (None, ())
    held = table.hands[mover].cards if mover in table.hands else ()
    is_discard = (
        len(cards) == 1 and table.pile[-1:] == (cards[0],) and table.live and table.discarder == mover
    )
    gone = [] if is_discard else list((Counter(cards) - Counter(held)).elements())
    margins = _margins(table, ink, totals)
    indent = width(margins[None])
    lines = [*heading_lines(table.rules, ink), ink(f"{margins[None]}Hand and [melds]", "dim")]
    laid = _Marker(ink, table.rules, gone)
    for name in table.hands:
        own = _Marker(ink, table.rules, cards if name == mover and not is_discard else ())
        first, *rest = flowed(_seat(name, table, own, laid), max(ink.columns - indent, 12))
        margin = ink(margins[name], "bold") if name == table.turn else margins[name]
        lines += [(margin + first).rstrip(), *(" " * indent + line for line in rest)]
    return lines + _piles(table, _Marker(ink, table.rules, cards if is_discard else ()))
