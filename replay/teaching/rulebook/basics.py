"""In words: the pack, the deal, what a meld is, and a plain turn."""

from notation import message as m
from notation.cards import ACE, RANK_WORDS, SUIT_WORDS, Card
from notation.message import Message
from notation.words import counted, listed, rank_plural, rank_singular
from replay.rules.rounds import round_rules
from replay.teaching.rulebook.topics import RuleWords, Scope, Topic, Wordings


def _has_wilds(scope: Scope) -> bool:
    return bool(scope.game.jokers or scope.game.wild_ranks or scope.game.deal_sets_wild)


def _players(scope: Scope) -> RuleWords:
    least, most = scope.game.player_range
    text = (
        f"The game is for {least} to {most} players."
        if least < most
        else f"The game is for {counted(most, 'player')}."
    )
    return RuleWords(text, text)


def _pack(scope: Scope) -> RuleWords:
    game = scope.game
    lowest = RANK_WORDS[0] if game.lowest_rank == ACE else game.lowest_rank
    jokers = counted(game.jokers, "joker") if game.jokers else "no jokers"
    brief = f"The pack is {counted(game.decks, 'deck')} and {jokers}: {game.pack_size} cards."
    suits = listed(SUIT_WORDS[suit] for suit in game.suits)
    return RuleWords(f"{brief} A deck has {suits}, each from {lowest} to king.", brief)


def _rounds(scope: Scope) -> RuleWords:
    order = "in order" if scope.game.round_order == "fixed" else "once each, in any order"
    rounds = scope.game.rounds
    text = f"A game has {rounds} rounds, played {order}." if rounds > 1 else "A game has 1 round."
    return RuleWords(text, text)


def _dealer(scope: Scope) -> RuleWords:
    first = (
        "Everybody cuts a card, and the lowest (ace low) deals the first round."
        if scope.game.cut_for_deal
        else "Anybody may deal the first round."
    )
    return RuleWords(f"{first} After each round the deal passes to the left.", "The deal passes to the left.")


def _deal(scope: Scope) -> RuleWords:
    deals = (scope.round.deal,) if scope.round else scope.game.deal[: scope.game.rounds]
    if len(set(deals)) == 1:
        cards = counted(deals[0], "card") + (" in this round" if len(set(scope.game.deal)) > 1 else "")
    else:
        cards = f"the round's number of cards, from {min(deals)} to {max(deals)}"
    brief = f"Everybody is dealt {cards}."
    return RuleWords(f"{brief} The rest of the pack lies face down as the stock.", brief)


def _first_turn(scope: Scope) -> RuleWords:
    who = {
        "dealer": "The dealer plays",
        "left": "The player on the dealer's left plays",
        "any": "Anybody may play",
    }
    text = f"{who[scope.game.first_turn]} first, and play goes clockwise."
    return RuleWords(text, text)


def _upcard(scope: Scope) -> RuleWords:
    if not scope.game.upcard:
        text = "No card is turned up: the first discard starts the pile."
        return RuleWords(text, text)
    return RuleWords(
        "The top card of the stock is turned face up. This upcard starts the discard pile.",
        "The upcard starts the discard pile.",
    )


def _set(scope: Scope) -> RuleWords:
    word = scope.game.set_word
    brief = f"A {word} is three or more cards of one rank"
    example = m.cards([Card.S8, Card.H8, Card.D8])
    return RuleWords(
        Message(f"A meld is a {word} or a run. {brief}, in any suits, even the same: ", example, "."),
        f"{brief}.",
    )


_ACES = {
    "low": " The ace is low: A 2 3 is a run, Q K A is not.",
    "high": " The ace is high: Q K A is a run, A 2 3 is not.",
    "either": " The ace is low (A 2 3) or high (Q K A), but a run never wraps round (K A 2).",
    "wrap": " The ace is low (A 2 3) or high (Q K A), and a run may wrap round (K A 2).",
}


def _run(scope: Scope) -> RuleWords:
    brief = "A run is three or more cards of one suit in sequence"
    aces = _ACES[scope.game.ace] if scope.game.lowest_rank == ACE else ""
    if scope.game.run_ranks:
        first = round_rules(scope.game, 1)
        low, high = rank_singular(first.lowest), rank_singular(first.highest)
        aces = f" A run starts no lower than the {low}, and ends no higher than the {high}."
    sizes = [need.size for contract in scope.game.contracts for need in contract if need.kind == "run"]
    longer = f" The contracts ask for runs of at least {min(sizes)}." if min(sizes, default=0) > 3 else ""
    example = m.cards([Card.C9, Card.C10, Card.CJ, Card.CQ])
    return RuleWords(Message(f"{brief}: ", example, f".{longer}{aces}"), f"{brief}.")


def _wilds(scope: Scope) -> RuleWords:
    game = scope.game
    if not _has_wilds(scope):
        return RuleWords("No card is wild.", "No card is wild.")
    always = listed([*(["jokers"] if game.jokers else []), *map(rank_plural, game.wild_ranks)])
    wild = f"{always} are wild".capitalize()
    if game.deal_sets_wild:
        examples = "threes when 3 are dealt, kings when 13 are"
        rank = "rank that matches the number of cards dealt"
        wild = f"{wild}, and so is the {rank}: {examples}" if always else f"The {rank} is wild: {examples}"
    brief = "A wild stands for any card in a meld."
    return RuleWords(f"{wild}. {brief}", brief)


def _wild_limit(scope: Scope) -> RuleWords | None:
    if not _has_wilds(scope):
        return None
    limit = scope.game.wild_limit
    if limit == "none":
        brief = "A meld may hold any number of wilds"
        if not scope.game.wilds_touch or scope.game.wilds_in != "any":
            return None
        return RuleWords(f"{brief}, side by side, or even nothing but wilds.", f"{brief}.")
    most = {
        "half": "no more wilds than other cards",
        "minority": "fewer wilds than other cards",
        0: "no wild",
    }
    allowed = most.get(limit) or f"no more than {counted(int(limit), 'wild')}"
    text = f"When it is laid, a meld must hold {allowed}."
    return RuleWords(text, text)


def _wilds_in(scope: Scope) -> RuleWords | None:
    kinds = "runs" if scope.game.wilds_in == "runs" else f"{scope.game.set_word}s"
    text = f"Only {kinds} may hold wilds."
    return RuleWords(text, text) if scope.game.wilds_in != "any" and _has_wilds(scope) else None


def _wilds_touch(scope: Scope) -> RuleWords | None:
    text = "In a run, no two wilds may lie side by side."
    return RuleWords(text, text) if not scope.game.wilds_touch and _has_wilds(scope) else None


def _wild_place(scope: Scope) -> RuleWords | None:
    if not _has_wilds(scope) or (scope.game.lay_off == "never" and scope.game.wild_swap == "never"):
        return None
    return RuleWords(
        "A wild in a run on the table stays where it was put: it never moves to stand for another card.",
        "A wild on the table never moves.",
    )


def _draw(_: Scope) -> RuleWords:
    return RuleWords(
        "A turn starts with one new card: either draw the top card of the stock, or take the top discard.",
        "A turn starts with one new card.",
    )


def _take(scope: Scope) -> RuleWords:
    brief = "Only the top discard may be taken."
    dead = " Once it is taken, the cards under it are dead: nobody may have them."
    return RuleWords(brief + dead if scope.game.buying else brief, brief)


def _take_when_down(scope: Scope) -> RuleWords | None:
    text = "A player who is down may not take the discard, and must draw from the stock."
    return None if scope.game.take_when_down else RuleWords(text, text)


def _discard(scope: Scope) -> RuleWords:
    if not scope.game.discard_wild and _has_wilds(scope):
        text = "A turn ends with one discard. It may not be a wild, unless the hand holds nothing else."
        return RuleWords(text, text)
    return RuleWords(
        "A turn ends with one discard, face up on the pile. Any card will do, even the one just taken.",
        "A turn ends with one discard.",
    )


def _reshuffle(scope: Scope) -> RuleWords:
    if scope.game.empty_stock == "ends":
        then = (
            "lays what melds they can, and scores the rest"
            if scope.game.holds_melds
            else "scores the cards that they hold"
        )
        return RuleWords(
            f"When the stock is empty, the round ends with the turn under way. Everybody then {then}.",
            "An empty stock ends the round.",
        )
    return RuleWords(
        "When the stock is empty, all the discards but the top one are shuffled to make a new stock.",
        "An empty stock is made anew from the discards.",
    )


WORDINGS: Wordings = {
    Topic.PLAYERS: _players,
    Topic.PACK: _pack,
    Topic.ROUNDS: _rounds,
    Topic.DEALER: _dealer,
    Topic.DEAL: _deal,
    Topic.FIRST_TURN: _first_turn,
    Topic.UPCARD: _upcard,
    Topic.SET: _set,
    Topic.RUN: _run,
    Topic.WILDS: _wilds,
    Topic.WILD_LIMIT: _wild_limit,
    Topic.WILDS_IN: _wilds_in,
    Topic.WILDS_TOUCH: _wilds_touch,
    Topic.WILD_PLACE: _wild_place,
    Topic.DRAW: _draw,
    Topic.TAKE: _take,
    Topic.TAKE_WHEN_DOWN: _take_when_down,
    Topic.DISCARD: _discard,
    Topic.RESHUFFLE: _reshuffle,
}
