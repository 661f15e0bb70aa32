"""In words: what cards cost, who wins, and what happens when things go wrong at the table."""

from collections.abc import Callable
from itertools import groupby

from notation.cards import ACE
from notation.words import counted, listed, rank_plural
from replay.rules.rounds import TIEBREAK_DEAL, RoundRules
from replay.rules.ruleset import Rules
from replay.teaching.rulebook.topics import RuleWords, Scope, Topic, Wordings

FACE_VALUE = "face value"


def prices(game: Rules) -> list[tuple[str, str]]:
    """The cards of the pack in groups, each with its cost: `("2s to 9s", "5")`."""
    by_rank, wild = game.points

    def price(rank: int) -> str | None:
        if wild is not None and rank in game.wild_ranks:
            return None
        faces = [near for near in (rank - 1, rank, rank + 1) if ACE < near <= 10 and by_rank[near] == near]
        return FACE_VALUE if rank in faces and len(faces) > 1 else str(by_rank[rank])

    rows = []
    for cost, group in groupby(game.ranks, price):
        first, *rest = group
        if cost is not None:
            rows.append((" to ".join(map(rank_plural, [first, *rest[-1:]])), cost))
    wilds = ["cards of the wild rank"] if game.deal_sets_wild else []
    wilds += [f"wild {rank_plural(rank)}" for rank in game.wild_ranks]
    if wilds:
        rows.append((listed(wilds), "the same as usual" if wild is None else str(wild)))
    if game.jokers:
        rows.append(("jokers", str(by_rank[0])))
    return rows


def _points(scope: Scope) -> RuleWords:
    game = scope.game
    costs = "; ".join(
        f"{cards} cost {'their ' if cost == FACE_VALUE else ''}{cost}" for cards, cost in prices(game)
    )
    text = f"{costs[0].upper()}{costs[1:]}."
    return RuleWords(text, text)


def _score(scope: Scope) -> RuleWords:
    if scope.game.scoring == "best":
        return RuleWords(
            "When a round ends, each hand scores the cards that its best melds would leave, however it was "
            "laid. Points are bad: melded cards cost nothing, and an empty hand scores 0.",
            "Cards that the best melds leave count against a player.",
        )
    return RuleWords(
        "When a round ends, each player scores the cards left in their hand. Points are bad: melded cards "
        "cost nothing, and an empty hand scores 0.",
        "Cards left in the hand count against a player.",
    )


def _out_bonus(rules: RoundRules) -> RuleWords | None:
    text = f"The player who goes out first has {counted(rules.out_bonus, 'point')} taken off."
    return RuleWords(text, text) if rules.out_bonus else None


def _blind_bonus(scope: Scope) -> RuleWords | None:
    bonus = scope.game.blind_bonus
    text = f"Going out in the same turn as laying the contract takes {counted(bonus, 'point')} off."
    return RuleWords(text, text) if bonus else None


def _cut_bonus(scope: Scope) -> RuleWords | None:
    bonus = scope.game.cut_bonus
    text = f"A player who cuts exactly the cards that the deal needs has {counted(bonus, 'point')} taken off."
    return RuleWords(text, text) if bonus else None


def _winner(_: Scope) -> RuleWords:
    return RuleWords(
        "The scores of all rounds are added up, and the lowest total wins. A tie is shared.",
        "The lowest total wins.",
    )


def _tiebreak(scope: Scope) -> RuleWords | None:
    text = (
        f"Tied leaders may instead play one more round, of {TIEBREAK_DEAL} cards and outside the totals. "
        "Whoever goes out wins."
    )
    return RuleWords(text, "Whoever goes out in the tiebreak wins.") if scope.game.tiebreak else None


def _always(text: str) -> Callable[[Scope], RuleWords]:
    return lambda _: RuleWords(text, text)


WORDINGS: Wordings = {
    Topic.SCORE: _score,
    Topic.POINTS: _points,
    Topic.OUT_BONUS: lambda scope: scope.each_round(_out_bonus),
    Topic.BLIND_BONUS: _blind_bonus,
    Topic.CUT_BONUS: _cut_bonus,
    Topic.WINNER: _winner,
    Topic.TIEBREAK: _tiebreak,
    Topic.OWN_CARDS: _always("A player can play or show only the cards in their own hand."),
    Topic.MISDEAL: _always("After a misdeal the same dealer deals again, and earlier play does not count."),
    Topic.PENALTY_CARDS: _always("A table may give penalty cards at any time. They are no part of a turn."),
    Topic.ADJUSTMENT: _always("A bonus or a penalty that the table agrees on is added to the round's score."),
    Topic.TAKE_BACK: _always("Melds that are taken back at once return to the hand. The discard stands."),
    Topic.ABSENCE: _always(
        "Players join, sit out or leave between rounds. Turn and deal pass an absent player by, "
        "and who has left cannot win."
    ),
}
