"""The best melds of a hand, as text or JSON."""

from collections.abc import Iterable, Sequence

from notation.cards import JOKER, Card
from notation.words import counted, listed, rank_plural
from replay.analysis.solver.hands import Best
from replay.rules.contracts import in_words
from replay.rules.rounds import RoundRules


def _array(cards: Sequence[Card]) -> str:
    return '["' + '", "'.join(cards) + '"]' if cards else "[]"


def as_json(best: Best, rules: RoundRules) -> str:
    # Written out here because the json module would take a fifth of a hand's time. Cards need no escapes.
    melds = ", ".join(map(_array, best.melds))
    discard = f'"{best.discard}"' if best.discard else "null"
    more = f', "missing": {best.missing}, "wanted": {_array(best.wanted)}' if rules.contract else ""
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
    return f"{line}; {_short(best, rules)}" if best.missing else line


def _card_groups(cards: Iterable[Card], rules: RoundRules) -> str:
    """`any 7, 4h or a joker`: whole ranks are named as one."""
    given, suits = list(cards), rules.game.suits
    words: list[str] = []
    for rank in rules.game.ranks:
        of_rank = [card for card in given if card.rank == rank]
        name = rank_plural(rank).removesuffix("s")
        words += [f"any {name}"] if len(of_rank) == len(suits) else of_rank
    return listed([*words, *(["a joker"] if JOKER in given else [])], "or")


def _short(best: Best, rules: RoundRules) -> str:
    short = f"{counted(best.missing, 'card')} short"
    cards = "any card" if len(best.wanted) == len(rules.game.pack) else _card_groups(best.wanted, rules)
    if not cards:
        return f"{short}, and the pack has no card that would help"
    return f"{short}: {cards} would {'do' if best.missing == 1 else 'help'}"


def heading(rules: RoundRules) -> str:
    """`Shanghai Rummy, round 2: a set of 3 and a run of 4; jokers are wild`"""
    name = "the tiebreak" if rules.number > rules.game.rounds else f"round {rules.number}"
    wilds = f"{rules.wilds_in_words} are wild" if rules.wilds_in_words else "nothing is wild"
    return f"{rules.game.title}, {name}: " + "; ".join(filter(None, [in_words(rules.contract), wilds]))


def as_text(best: Best, rules: RoundRules) -> str:
    """One hand, with its working."""
    working = " + ".join(f"{card} {rules.cost[card]}" for card in best.left)
    rows = {
        "contract": rules.contract and (_short(best, rules) if best.missing else "can be laid"),
        "melds": _melds(best),
        "discard": best.discard,
        "left": " ".join(best.left) or "nothing",
        "penalty": f"{best.penalty} ({working})" if len(best.left) > 1 else str(best.penalty),
    }
    return "\n".join([heading(rules), *(f"  {name:9}{value}" for name, value in rows.items() if value)])
