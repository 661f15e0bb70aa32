"""The best melds of a hand, as text or JSON."""

from collections.abc import Iterable, Sequence

from notation import message as m
from notation.cards import JOKER, Card
from notation.words import counted, listed, rank_singular
from replay.analysis.solver.arrangement import Best
from replay.rules import round_words
from replay.rules.rounds import RoundRules


def _array(cards: Sequence[Card]) -> str:
    return '["' + '", "'.join(cards) + '"]' if cards else "[]"


def as_json(best: Best, rules: RoundRules) -> str:
    # Written out here because the json module would take a fifth of a hand's time. Cards need no escapes.
    melds = ", ".join(map(_array, best.melds))
    discard = f'"{best.discard}"' if best.discard else "null"
    more = f', "missing": {best.missing}, "wanted": {_array(best.wanted)}' if rules.game.goes_down else ""
    left = _array(best.left)
    return f'{{"penalty": {best.penalty}, "melds": [{melds}], "left": {left}, "discard": {discard}{more}}}'


def _melds(best: Best) -> str:
    return "[" + "] [".join(map(" ".join, best.melds)) + "]" if best.melds else "nothing"


def as_line(best: Best, rules: RoundRules) -> str:
    """One of many hands."""
    line = f"{best.penalty}: melds {_melds(best)}"
    if best.discard:
        line += f", discards {best.discard}"
    if best.left:
        line += f", keeps {' '.join(best.left)}"
    return f"{line}; {_short(best, rules)}" if best.missing or _is_held_back(best, rules) else line


def _card_groups(cards: Iterable[Card], rules: RoundRules) -> str:
    """`any 7, 4h or a joker`: whole ranks are named as one."""
    given, suits = list(cards), rules.game.suits
    words: list[str] = []
    for rank in rules.game.ranks:
        of_rank = [card for card in given if card.rank == rank]
        words += [f"any {rank_singular(rank)}"] if len(of_rank) == len(suits) else of_rank
    return listed([*words, *(["a joker"] if JOKER in given else [])], "or")


def _is_held_back(best: Best, rules: RoundRules) -> bool:
    return rules.game.spare_card == "must-go" and not (best.melds or best.missing)


def _short(best: Best, rules: RoundRules) -> str:
    if _is_held_back(best, rules):
        return "held, but a card that lengthens a run must be discarded first"
    short = f"{counted(best.missing, 'card')} short"
    cards = "any card" if len(best.wanted) == len(rules.game.pack) else _card_groups(best.wanted, rules)
    if not cards:
        return f"{short}, and the pack has no card that would help"
    return f"{short}: {cards} would {'do' if best.missing == 1 else 'help'}"


def as_text(best: Best, rules: RoundRules) -> str:
    """One hand, with its working."""
    working = " + ".join(str(m.priced(card, rules.cost[card])) for card in best.left)
    rows = {
        "contract": rules.game.goes_down
        and (_short(best, rules) if best.missing or _is_held_back(best, rules) else "can be laid"),
        "melds": _melds(best),
        "discard": best.discard,
        "left": " ".join(best.left) or "nothing",
        "penalty": f"{best.penalty} ({working})" if len(best.left) > 1 else str(best.penalty),
    }
    return "\n".join(
        [round_words.heading(rules), *(f"  {name:9}{value}" for name, value in rows.items() if value)]
    )
