"""In words: laying melds, playing on them, buying, and the end of a round."""

from notation.words import counted
from replay.rules import round_words
from replay.rules.options import can_set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import GoingOut
from replay.teaching.rulebook.topics import RuleWords, Scope, Topic, Wordings


def _contract(scope: Scope) -> RuleWords | None:
    if not scope.game.goes_down:
        return None
    full = "Each round has a contract: the melds that a player must collect and lay on the table to be down."
    if not scope.round:
        return RuleWords(full, "Each round has its contract.")
    brief = f"In this round it takes {round_words.contract(scope.round)} to be down."
    return RuleWords(f"{full} {brief}", brief)


def _lay_down(scope: Scope) -> RuleWords:
    game = scope.game
    if game.holds_melds:
        brief = f"Melds stay in the hand until a player goes out{', or has a last turn' * game.last_turn}."
        return RuleWords(brief, brief)
    more = "A player who is down may lay further melds, of either kind."
    if game.lay_down == "one-meld":
        first = "After drawing, a player may lay one meld of the contract a turn, and is down with the last."
        return RuleWords(
            f"{first} {more if game.more_melds else 'No other meld may be laid.'} Nobody has to meld.",
            f"The contract is laid one meld a turn{', and more melds may follow' * game.more_melds}.",
        )
    if game.more_melds:
        return RuleWords(
            f"After drawing, a player may lay the whole contract at once. {more} Nobody has to meld.",
            "The whole contract is laid at once, and more melds may follow.",
        )
    return RuleWords(
        "After drawing, a player may lay the whole contract at once: no fewer melds and no more, and only "
        "once in a round. Nobody has to meld.",
        "The whole contract is laid at once, and no other meld.",
    )


def _meld_size(scope: Scope) -> RuleWords | None:
    if not scope.game.goes_down or (scope.round and scope.round.all_at_once):
        return None
    return scope.each_round(_meld_size_in)


def _meld_size_in(rules: RoundRules) -> RuleWords:
    if rules.meld_size == "at-least":
        text = "A meld may be longer than the contract asks."
        return RuleWords(text, text)
    brief = "Each meld is exactly as long as the contract asks"
    stays = "; a further card that would fit stays in the hand" if rules.game.spare_card == "may-stay" else ""
    return RuleWords(f"{brief}{stays}.", f"{brief}.")


def _spare_card(scope: Scope) -> RuleWords | None:
    brief = "A run may not be laid while the hand would keep a natural card that lengthens it"
    words = RuleWords(f"{brief}: that card is discarded first, in an earlier turn.", f"{brief}.")
    return words if scope.game.spare_card == "must-go" else None


def _run_gap(scope: Scope) -> RuleWords | None:
    if (gap := scope.game.run_gap) is None:
        return None
    apart = f"have a gap of at least {counted(gap, 'card')} between them" if gap else "not overlap"
    text = f"Two runs of one suit in a contract must {apart}."
    return RuleWords(text, text)


def _same_rank_sets(scope: Scope) -> RuleWords | None:
    text = "A contract may not hold two sets of one rank."
    return None if scope.game.same_rank_sets else RuleWords(text, text)


_LAY_OFF = "add any cards that fit to anybody's melds on the table"
_LAY_OFFS = {
    "never": RuleWords(
        "Nobody adds cards to a meld on the table.", "Nobody adds cards to a meld on the table."
    ),
    "last-turn": RuleWords(
        f"In the last turn, after somebody has gone out, a player may lay off: {_LAY_OFF}.",
        "Cards may be laid off in the last turn.",
    ),
    "next-turn": RuleWords(
        f"From the turn after going down, a player may lay off: {_LAY_OFF}.",
        "Laying off starts in the turn after going down.",
    ),
    "same-turn": RuleWords(
        f"Once down, even in the same turn, a player may lay off: {_LAY_OFF}.",
        "A player who is down may lay off.",
    ),
}
_SWAPPERS = {"always": "a player", "down": "a player who is down", "not-down": "a player who is not yet down"}


def _lay_off(scope: Scope) -> RuleWords:
    if scope.game.lay_off == "last-turn" and not scope.game.last_turn:
        return RuleWords(
            f"After somebody has gone out, a player may lay off: {_LAY_OFF}.",
            "Cards may be laid off at the end.",
        )
    return _LAY_OFFS[scope.game.lay_off]


def _swap(scope: Scope) -> RuleWords | None:
    game = scope.game
    if not can_set("wild-swap", game) or not (game.jokers or game.wild_ranks):
        return None
    if game.wild_swap == "never":
        text = "A wild on the table stays in its meld: nobody may swap it out."
        return RuleWords(text, text)
    who, where = _SWAPPERS[game.swap_when], "a run (not a set)" if game.wild_swap == "runs" else "any meld"
    is_kept = game.swapped_wild == "keep"
    return RuleWords(
        f"After drawing, {who} may swap a wild out of {where} on the table: put the card that it stands for "
        f"in its place, and {'keep the wild' if is_kept else 'meld the wild or lay it off in that turn'}.",
        f"{who.capitalize()} may swap a wild in {where} for the card it stands for"
        f"{'' if is_kept else ', and plays it at once'}.",
    )


def _has_buying(scope: Scope) -> bool:
    return any(buys != 0 for buys in scope.game.buys[: scope.game.rounds])


def _buy(scope: Scope) -> RuleWords | None:
    if not _has_buying(scope):
        text = "There is no buying: only the player in turn may have the top discard."
        return RuleWords(text, text) if scope.game.buying else None
    penalty = scope.game.buy_penalty
    cards = counted(penalty, "penalty card")
    price = (
        f"A card out of turn has a price: {cards} from the stock, so the hand grows by {penalty + 1}."
        if penalty
        else "It costs no penalty card."
    )
    return RuleWords(
        f'If the player in turn does not want the top discard, another may ask "May I?" and buy it, '
        f"until that player plays a card. {price} A buy is not a turn: the buyer neither melds nor discards.",
        f"A buy is out of turn, and costs {cards if penalty else 'no penalty card'}.",
    )


def _buys_in(rules: RoundRules) -> RuleWords:
    if rules.buys is None:
        where = "" if rules.game.buys_a_game is None else " in a round"
        text = f"There is no limit to the number of buys{where}."
    else:
        text = f"Each player has {counted(rules.buys, 'buy')} a round." if rules.buys else "Nobody may buy."
    return RuleWords(text, text)


def _buys_a_game(scope: Scope) -> RuleWords | None:
    if (limit := scope.game.buys_a_game) is None or not _has_buying(scope):
        return None
    text = f"Each player has {counted(limit, 'buy')} in the whole game."
    return RuleWords(text, text)


def _buy_when_down(scope: Scope) -> RuleWords | None:
    text = f"A player who is down may {'still' if scope.game.buy_when_down else 'not'} buy."
    return RuleWords(text, text) if _has_buying(scope) else None


def _buy_own_discard(scope: Scope) -> RuleWords | None:
    text = f"{'A player may' if scope.game.buy_own_discard else 'Nobody may'} buy back their own discard."
    return RuleWords(text, text) if _has_buying(scope) else None


def _buy_priority(scope: Scope) -> RuleWords | None:
    who = "the one whose turn comes soonest" if scope.game.buy_priority == "nearest" else "the first to ask"
    text = f"If several want to buy a card, {who} gets it."
    return RuleWords(text, text) if _has_buying(scope) else None


def _under_card(scope: Scope) -> RuleWords | None:
    fate = (
        "dead: nobody may have it" if scope.game.under_card == "dead" else "live: it may be taken or bought"
    )
    text = f"The card that a buy uncovers is {fate}."
    return RuleWords(text, text) if _has_buying(scope) else None


_OUT_BY_MELDING_ALL = RuleWords(
    "To go out, draw, lay every card but one in melds, and discard that one.",
    "Going out is melding all cards but the discard.",
)
_OUT_BY_MELDING_ALL_OR_DISCARDING = RuleWords(
    "To go out, draw, and lay every card in melds, or every card but one and discard that one.",
    "Going out is melding all cards, with or without a discard.",
)
_GOING_OUT: dict[GoingOut, RuleWords] = {
    "no-discard": RuleWords(
        "A player goes out by playing their last card on a meld. A discard does not win: a player "
        "who discards their last card stays in with an empty hand, and must play a card drawn later.",
        "The last card must be played on a meld; a discard does not win.",
    ),
    "discard": RuleWords(
        "A player goes out by discarding their last card, so one card must be kept for that.",
        "The last card must be discarded.",
    ),
    "either": RuleWords(
        "A player goes out by getting rid of their last card, on a meld or as the discard.",
        "The last card may be played or discarded.",
    ),
    "keep-last": RuleWords(
        "A player goes out by playing their last card on a meld. The last card is never discarded: if it "
        "fits nowhere, the turn just ends.",
        "The last card must be played on a meld, and is never discarded.",
    ),
    "all-at-once": RuleWords(
        "A player goes out by laying the whole hand at once as the contract, in melds of any greater "
        "length, with no discard. Nobody melds before that.",
        "The contract must be the whole hand, with no discard.",
    ),
}


def _going_out(rules: RoundRules) -> RuleWords:
    if rules.game.holds_melds:
        return _OUT_BY_MELDING_ALL if rules.must_discard_last else _OUT_BY_MELDING_ALL_OR_DISCARDING
    return _GOING_OUT[rules.going_out]


def _round_end(scope: Scope) -> RuleWords:
    if not scope.game.last_turn:
        text = "The round ends as soon as a player goes out."
        return RuleWords(
            f"{text} The others lay what melds they can, without a draw." if scope.game.holds_melds else text,
            text,
        )
    return RuleWords(
        "Once a player is out, everybody else has one last turn: draw, lay what melds they can, and discard.",
        "After a player goes out, the others have one last turn.",
    )


def _stalemate(scope: Scope) -> RuleWords | None:
    text = "The table may agree to give a round up. Everybody then scores the cards that they hold."
    return RuleWords(text, text) if scope.game.stalemates else None


WORDINGS: Wordings = {
    Topic.CONTRACT: _contract,
    Topic.LAY_DOWN: _lay_down,
    Topic.MELD_SIZE: _meld_size,
    Topic.SPARE_CARD: _spare_card,
    Topic.RUN_GAP: _run_gap,
    Topic.SAME_RANK_SETS: _same_rank_sets,
    Topic.LAY_OFF: _lay_off,
    Topic.SWAP: _swap,
    Topic.BUY: _buy,
    Topic.BUY_LIMIT: lambda scope: scope.each_round(_buys_in) if _has_buying(scope) else None,
    Topic.GAME_BUY_LIMIT: _buys_a_game,
    Topic.BUY_WHEN_DOWN: _buy_when_down,
    Topic.BUY_OWN_DISCARD: _buy_own_discard,
    Topic.BUY_PRIORITY: _buy_priority,
    Topic.UNDER_CARD: _under_card,
    Topic.GOING_OUT: lambda scope: scope.each_round(_going_out),
    Topic.ROUND_END: _round_end,
    Topic.STALEMATE: _stalemate,
}
