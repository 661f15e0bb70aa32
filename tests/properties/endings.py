"""A bot game's rounds, cut down to their endings in each way that a person may write them."""

from collections import Counter

from notation import events as e
from notation.log import Line
from notation.text.writer import write_log
from replay.referee.live.game import LiveGame
from tests.properties.edits import half_seen, with_each_card
from tests.tables import game_of

_KEPT = (e.Scores, e.Totals, e.Winner, e.Stalemate)


def _last_table(text, index):
    game = game_of(text)
    del game.log.rounds[index + 1 :]
    return LiveGame(game).table()


def _lines(round_, table, rng):
    shares = {}

    def writes(what):
        return rng.random() < shares.setdefault(what, rng.choice([0, 0.5, 1, 1, 1]))

    said = [(line.player, event) for line in round_.lines for event in line.events]
    buys = Counter(name for name, event in said if isinstance(event, e.Buy))
    for name, hand in table.hands.items():
        first = [
            meld for who, event in said if who == name and isinstance(event, e.Meld) for meld in event.melds
        ]
        last = [meld.cards for meld in table.melds if meld.owner == name]
        if first and (writes("melds") or writes("melds")):
            melds = (one if writes("as laid") else other for one, other in zip(first, last, strict=True))
            yield name, e.Meld(melds=tuple(melds))
        if writes("hands"):
            by_rank = (card if writes("suits") else half_seen(card) for card in hand.cards)
            yield name, e.Show(cards=tuple(by_rank))
        if buys[name] and writes("each buy"):
            yield from [(name, e.Buy())] * buys[name]
        elif table.rules.game.buying and writes("buy counts"):
            yield None, e.BuyCounts(counts=((name, buys[name]),))
    for name, event in said:
        if isinstance(event, e.LayOff | e.Swap) and writes(type(event)):
            target = {} if writes("targets") else {"meld": None, "on": rng.choice([None, event.on])}
            yield name, event.model_copy(update=target)
        elif isinstance(event, _KEPT) or (
            isinstance(event, e.GoOut | e.Dealer | e.Upcard) and writes("rest")
        ):
            yield name, event


def as_endings(text, rng, unseen=0.0):
    """`unseen` is the share of cards that are written as `?`."""
    log = game_of(text).log
    for index, round_ in enumerate(log.rounds):
        lines = _lines(round_, _last_table(text, index), rng)
        round_.lines = [
            Line(0, name, (with_each_card(event, lambda card: None if rng.random() < unseen else card),))
            for name, event in lines
        ]
    return shuffled(write_log(log), rng)


def shuffled(text, rng):
    """Each player's melds must stand on one line, since they are numbered in order."""
    log = game_of(text).log
    for round_ in log.rounds:
        rng.shuffle(round_.lines)
    return write_log(log)
