"""In words: the pack, the deal, what a meld is, and a plain turn."""

from notation.cards import ACE, RANK_WORDS, SUIT_WORDS
from notation.words import counted, listed, rank_plural
from replay.teaching.rulebook.topics import Scope, Topic, Wordings, Words


def _has_wilds(scope: Scope) -> bool:
    return bool(scope.game.jokers or scope.game.wild_ranks or not scope.game.has_contracts)


def _players(scope: Scope) -> Words:
    least, most = scope.game.player_range
    text = (
        f"The game is for {least} to {most} players."
        if least < most
        else f"The game is for {counted(most, 'player')}."
    )
    return Words(text, text)


def _pack(scope: Scope) -> Words:
    game = scope.game
    lowest = RANK_WORDS[0] if game.lowest_rank == ACE else game.lowest_rank
    jokers = counted(game.jokers, "joker") if game.jokers else "no jokers"
    brief = f"The pack is {counted(game.decks, 'deck')} and {jokers}: {game.pack_size} cards."
    suits = listed(SUIT_WORDS[suit] for suit in game.suits)
    return Words(f"{brief} A deck has {suits}, each from {lowest} to king.", brief)


def _rounds(scope: Scope) -> Words:
    order = "in order" if scope.game.round_order == "fixed" else "once each, in any order"
    text = (
        f"A game has {counted(scope.game.rounds, 'round')}"
        + f", played {order}" * (scope.game.rounds > 1)
        + "."
    )
    return Words(text, text)


def _dealer(scope: Scope) -> Words:
    first = (
        "Everybody cuts a card, and the lowest (ace low) deals the first round."
        if scope.game.has_contracts
        else "Anybody may deal the first round."
    )
    return Words(f"{first} After each round the deal passes to the left.", "The deal passes to the left.")


def _deal(scope: Scope) -> Words:
    deals = (scope.round.deal,) if scope.round else scope.game.deal[: scope.game.rounds]
    if len(set(deals)) == 1:
        cards = counted(deals[0], "card") + " in this round" * (len(set(scope.game.deal)) > 1)
    else:
        cards = f"the round's number of cards, from {min(deals)} to {max(deals)}"
    brief = f"Everybody is dealt {cards}."
    return Words(f"{brief} The rest of the pack lies face down as the stock.", brief)


def _first_turn(scope: Scope) -> Words:
    who = "The dealer" if scope.game.first_turn == "dealer" else "The player on the dealer's left"
    text = f"{who} plays first, and play goes clockwise."
    return Words(text, text)


def _upcard(_: Scope) -> Words:
    return Words(
        "The top card of the stock is turned face up. This upcard starts the discard pile.",
        "The upcard starts the discard pile.",
    )


def _set(scope: Scope) -> Words:
    word = scope.game.set_word
    brief = f"A {word} is three or more cards of one rank"
    return Words(f"A meld is a {word} or a run. {brief}, in any suits, even the same: 8♠ 8♥ 8♦.", f"{brief}.")


_ACES = {
    "low": " The ace is low: A 2 3 is a run, Q K A is not.",
    "high": " The ace is high: Q K A is a run, A 2 3 is not.",
    "either": " The ace is low (A 2 3) or high (Q K A), but a run never wraps round (K A 2).",
}


def _run(scope: Scope) -> Words:
    brief = "A run is three or more cards of one suit in sequence"
    aces = _ACES[scope.game.ace] if scope.game.lowest_rank == ACE else ""
    sizes = [need.size for contract in scope.game.contracts for need in contract if need.kind == "run"]
    longer = f" The contracts ask for runs of at least {min(sizes)}." if min(sizes, default=0) > 3 else ""
    return Words(f"{brief}: 9♣ 10♣ J♣ Q♣.{longer}{aces}", f"{brief}.")


def _wilds(scope: Scope) -> Words:
    game = scope.game
    if not _has_wilds(scope):
        return Words("No card is wild.", "No card is wild.")
    always = listed([*["jokers"] * bool(game.jokers), *map(rank_plural, game.wild_ranks)])
    wild = f"{always} are wild".capitalize()
    if not game.has_contracts:
        examples = "3s when 3 are dealt, kings when 13 are"
        rank = "rank that matches the number of cards dealt"
        wild = f"{wild}, and so is the {rank}: {examples}" if always else f"The {rank} is wild: {examples}"
    brief = "A wild stands for any card in a meld."
    return Words(f"{wild}. {brief}", brief)


def _wild_limit(scope: Scope) -> Words | None:
    if not _has_wilds(scope):
        return None
    limit = scope.game.wild_limit
    if limit == "none":
        brief = "A meld may hold any number of wilds"
        return Words(f"{brief}, side by side, or even nothing but wilds.", f"{brief}.")
    most = {
        "half": "no more wilds than other cards",
        "minority": "fewer wilds than other cards",
        0: "no wild",
    }
    allowed = most.get(limit) or f"no more than {counted(int(limit), 'wild')}"
    text = f"When it is laid, a meld must hold {allowed}."
    return Words(text, text)


def _wild_place(scope: Scope) -> Words | None:
    if not _has_wilds(scope) or (scope.game.lay_off == "never" and scope.game.wild_swap == "never"):
        return None
    return Words(
        "A wild in a run on the table stays where it was put: it never moves to stand for another card.",
        "A wild on the table never moves.",
    )


def _draw(_: Scope) -> Words:
    return Words(
        "A turn starts with one new card: either draw the top card of the stock, or take the top discard.",
        "A turn starts with one new card.",
    )


def _take(scope: Scope) -> Words:
    brief = "Only the top discard may be taken."
    dead = " Once it is taken, the cards under it are dead: nobody may have them." * scope.game.has_contracts
    return Words(brief + dead, brief)


def _take_when_down(scope: Scope) -> Words | None:
    text = "A player who is down may not take the discard, and must draw from the stock."
    return None if scope.game.take_when_down else Words(text, text)


def _discard(_: Scope) -> Words:
    return Words(
        "A turn ends with one discard, face up on the pile. Any card will do, even the one just taken.",
        "A turn ends with one discard.",
    )


def _reshuffle(_: Scope) -> Words:
    return Words(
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
    Topic.WILD_PLACE: _wild_place,
    Topic.DRAW: _draw,
    Topic.TAKE: _take,
    Topic.TAKE_WHEN_DOWN: _take_when_down,
    Topic.DISCARD: _discard,
    Topic.RESHUFFLE: _reshuffle,
}
