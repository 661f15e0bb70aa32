"""Which options could explain a fault."""

from notation.diagnostics import Diagnostic

_PACK = "too-many-copies not-in-pack not-in-stock early-reshuffle"
_ENDING = "not-out round-over round-not-over"
_SCORES = "wrong-score impossible-score nobody-out wrong-total"
CURES = {
    option: frozenset(codes.split())
    for option, codes in {
        "player-range": "player-count",
        "first-turn": "out-of-turn wrong-dealer",
        "wild-limit": "too-many-wilds",
        "wilds-touch": "",
        "wilds-in": "",
        "spare-card": "",
        "discard-wild": "",
        "swapped-wild": "",
        "upcard": "early-reshuffle not-in-stock",
        "last-turn": "",
        "empty-stock": "nobody-out",
        "buys-a-game": "",
        "run-ranks": "",
        "meld-size": "wrong-contract",
        "lay-off": "too-soon not-allowed",
        "going-out": f"{_ENDING} no-discard-left last-card missing-discard early-meld",
        "buy-penalty": "buy-penalty",
        "buys": "buy-limit",
        "buy-when-down": "buy-when-down",
        "buy-own-discard": "buy-own-discard",
        "buy-priority": "buy-priority",
        "take-when-down": "take-when-down",
        "under-card": "dead-discard",
        "wild-swap": "not-allowed does-not-fit",
        "swap-when": "not-down already-down",
        "round-order": "round-order",
        "same-rank-sets": "wrong-contract",
        "run-gap": "wrong-contract",
        "ace": "invalid-meld does-not-fit",
        "lay-down": "wrong-contract already-down",
        "more-melds": "already-down",
        "jokers": _PACK,
        "decks": _PACK,
        "deal": f"deal-size {_ENDING} wrong-hand card-not-held early-meld no-discard-left round-order",
        "contracts": "wrong-contract round-order wrong-winner",
        "wild-ranks": "invalid-meld does-not-fit",
        "blind-bonus": _SCORES,
        "out-bonus": _SCORES,
        "points": _SCORES,
        "scoring": "wrong-score wrong-total",
        "cut-bonus": _SCORES,
    }.items()
}
"""The faults that each option can cause, besides those that name it. Of two options that explain as much, the
earlier is the plainer."""
SCORE_FAULTS = frozenset([*_SCORES.split(), "wrong-winner"])
EXPLAIN_ANYTHING = frozenset(["wild-ranks", "decks", "jokers", "cut-bonus"])
"""A wild rank mends any meld, a larger pack any copy and a bonus any score, so these need better evidence."""


def may_cure(option: str, fault: Diagnostic) -> bool:
    return fault.code in CURES[option] or (fault.words.rule or ("",))[0] == option


def faults_needed(option: str, value: str) -> int:
    """Many tables play 2s wild. Any other wild rank takes two faults to believe, and so does a cut bonus."""
    if option == "cut-bonus":
        return 2
    return max(2 * len(set(value.split()) - {"2", "none"}), 1) if option == "wild-ranks" else 1
