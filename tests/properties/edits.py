"""What a writer may do to a full log: leave things out, or make one slip of the pen."""

from collections import Counter

from notation import events as e
from notation.cards import Card, Rank, physical
from notation.log import Line
from notation.text.writer import write_log
from replay.referee.live.game import LiveGame
from replay.rules.rounds import round_rules
from tests.tables import game_of

_CARD_FIELDS = ("cards", "card", "penalty", "wild", "melds")
_SCORE_LINES = (e.Scores, e.Totals, e.Winner)


def changed(event, **fields):
    return event.model_copy(update=fields)


def with_each_card(event, change):
    def walk(value):
        return tuple(map(walk, value)) if isinstance(value, tuple) else value and change(value)

    if not isinstance(event, e.Action | e.Upcard):
        return event
    return changed(
        event, **{name: walk(getattr(event, name)) for name in _CARD_FIELDS if hasattr(event, name)}
    )


def hidden(text, rng):
    """Each kind of thing is hidden never, now and then, often or always."""
    log, shares = game_of(text).log, {}

    def hides(what):
        return rng.random() < shares.setdefault(what, rng.choice([0, 0, 0.1, 0.5, 1]))

    def hide(event):
        kind = type(event)
        event = with_each_card(event, lambda card: None if hides(kind) else card)
        if kind is e.Show:
            by_rank = (half_seen(card) if hides("suit") else card for card in event.cards)
            return changed(event, cards=tuple(by_rank))
        if kind is e.Buy and hides("penalty"):
            return changed(event, penalty=None)
        if kind in (e.LayOff, e.Swap) and hides("target"):
            return changed(event, meld=None, on=rng.choice([None, event.on]))
        return event

    optional = (e.Deal, e.Dealer, e.Upcard, e.Reshuffle, e.Show, e.GoOut, e.Cut, e.Scores, e.Winner)

    def hide_in(lines):
        # Asks go all together, since their order matters. So does a round's only record.
        kinds = {type(event) for line in lines for event in line.events}
        gone = {kind for kind in (e.Ask, e.Totals) if e.Discard in kinds and hides(("all", kind))}
        needed = () if kinds & {e.Discard, e.Totals} else e.Scores
        for line in lines:
            kept = [x for x in line.events if not (isinstance(x, optional) and hides(("line", type(x))))]
            kept = [x for x in line.events if isinstance(x, needed) or (x in kept and type(x) not in gone)]
            if kept:
                yield line._replace(events=tuple(map(hide, kept)))

    log.header = list(hide_in(log.header))
    for round_ in log.rounds:
        round_.lines = list(hide_in(round_.lines))
    return write_log(log)


def half_seen(card):
    return Rank(card[:-1]) if isinstance(card, Card) and card.rank else card


def without_suits(text, rng):
    """Each kind of event loses its suits never, now and then, or always."""
    log, shares = game_of(text).log, {}

    def hide(event):
        share = shares.setdefault(type(event), rng.choice([0, 0.2, 0.6, 1]))
        return with_each_card(event, lambda card: half_seen(card) if rng.random() < share else card)

    for round_ in log.rounds:
        round_.lines = [line._replace(events=tuple(map(hide, line.events))) for line in round_.lines]
    return write_log(log)


def _held_melds_left_out(line, keeps_shows):
    kinds = {type(event) for event in line.events}
    events = [
        x
        for x in line.events
        if not isinstance(x, e.Meld | e.LayOff | e.Show) or (keeps_shows and isinstance(x, e.Show))
    ]
    is_emptied = kinds & {e.Draw, e.Take} and not kinds & {e.Discard, e.GoOut}
    return [*events, *[e.GoOut()] * bool(is_emptied)]


def _contracts_left_out(lines, rules):
    laid = Counter()
    for line in lines:
        events = []
        for event in line.events:
            is_contract = isinstance(event, e.Meld) and not laid[line.player] and not rules.one_meld_a_turn
            events.append(e.GoDown() if is_contract else event)
            laid[line.player] += isinstance(event, e.Meld)
        yield events


def without_melds(text, rng):
    """As an app that keeps no melds would write it."""
    game, keeps_shows = game_of(text), rng.random() < 0.5
    for round_ in game.log.rounds:
        if game.rules.holds_melds:
            events = [_held_melds_left_out(line, keeps_shows) for line in round_.lines]
        else:
            events = _contracts_left_out(round_.lines, round_rules(game.rules, round_.start.number))
        pairs = zip(round_.lines, events, strict=True)
        round_.lines = [line._replace(events=tuple(each)) for line, each in pairs if each]
    return write_log(game.log)


def as_the_table_saw(text):
    log = game_of(text).log

    def unseen(event):
        if isinstance(event, e.Buy):
            return changed(event, penalty=None)
        return e.Draw() if isinstance(event, e.Draw) else event

    for round_ in log.rounds:
        moves = [line for line in round_.lines if not isinstance(line.events[0], e.Deal)]
        round_.lines = [line._replace(events=tuple(map(unseen, line.events))) for line in moves]
    return write_log(log)


def _ending(text, index, rng):
    game = game_of(text)
    del game.log.rounds[index + 1 :]
    table, lines = LiveGame(game).table(), []
    for name, hand in table.hands.items():
        melds = tuple(meld.cards for meld in table.melds if meld.owner == name)
        events = [e.Meld(melds=melds)] if melds and rng.random() < 0.8 else []
        events += [e.Show(cards=hand.cards)] if hand.cards and rng.random() < 0.8 else []
        events += [e.GoOut()] if table.out == name and rng.random() < 0.8 else []
        lines += [Line(0, name, tuple(events))] if events else []
    rng.shuffle(lines)
    return lines


def reduced(text, rng):
    """Each round keeps all of its record, or only its ending, its scores or its totals."""
    log = game_of(text).log
    for index, round_ in enumerate(log.rounds):
        level = rng.choice(["all", "ending", "ending", "scores", "totals", "both"])
        dropped = {"scores": e.Totals, "totals": e.Scores}.get(level, ())
        sheet = [line for line in round_.lines if isinstance(line.events[0], (*_SCORE_LINES, e.Stalemate))]
        sheet = [line for line in sheet if not isinstance(line.events[0], dropped)]
        if level != "all":
            round_.lines = (_ending(text, index, rng) if level == "ending" else []) + sheet
    return write_log(log)


# Each slip gives the lines that replace one line, or `None` if it cannot happen there.


def _with_event(line, index, *events):
    events = (*line.events[:index], *events, *line.events[index + 1 :])
    return [line._replace(events=events)] if events else []


def _some_event(line, kinds, rng):
    return rng.choice([(n, x) for n, x in enumerate(line.events) if isinstance(x, kinds)] or [(0, None)])


def _other(choices, current, rng):
    return rng.choice([choice for choice in choices if choice != current])


def wrong_card(line, game, rng):
    index, event = _some_event(line, e.Event, rng)
    cards = []
    with_each_card(event, lambda card: cards.append(card) or card)
    if not cards:
        return None
    target, places = rng.randrange(len(cards)), iter(range(len(cards)))
    wrong = _other(game.rules.pack if rng.random() < 0.9 else Card, physical(cards[target]), rng)
    return _with_event(line, index, with_each_card(event, lambda c: wrong if next(places) == target else c))


def dropped_card(line, _game, rng):
    index, event = _some_event(line, e.Deal | e.Show, rng)
    if not (event and event.cards):
        return None
    n = rng.randrange(len(event.cards))
    return _with_event(line, index, changed(event, cards=event.cards[:n] + event.cards[n + 1 :]))


def dropped_line(line, _game, _rng):
    return None if isinstance(line.events[0], e.RoundStart) else []


def doubled_line(line, _game, _rng):
    return None if isinstance(line.events[0], e.RoundStart) else [line, line]


def dropped_draw(line, _game, rng):
    index, event = _some_event(line, e.Draw | e.Take, rng)
    return event and _with_event(line, index)


def dropped_discard(line, _game, rng):
    index, event = _some_event(line, e.Discard, rng)
    return event and _with_event(line, index)


def wrong_name(line, game, rng):
    event, players = line.events[0], game.log.players
    if line.player:
        return [line._replace(player=_other(players, line.player, rng))]
    if isinstance(event, e.Dealer):
        return _with_event(line, 0, changed(event, name=_other(players, event.name, rng)))
    if isinstance(event, e.Winner):
        return _with_event(line, 0, changed(event, names=(_other(players, event.names[0], rng),)))
    return None


def wrong_number(line, game, rng):
    """A log may start at any round, so another number there makes it the record of another game."""
    event = line.events[0]
    if isinstance(event, e.RoundStart) and event.number > 1 and game.rules.round_order == "fixed":
        return _with_event(line, 0, changed(event, number=_other(range(1, 13), event.number, rng)))
    if not isinstance(event, e.Scores | e.Totals):
        return None
    points = dict(event.points)
    points[rng.choice(list(points))] += rng.choice([-100, -10, -5, -1, 1, 5, 9, 10, 100])
    return _with_event(line, 0, changed(event, points=tuple(points.items())))


def wrong_target(line, game, rng):
    index, event = _some_event(line, e.LayOff | e.Swap, rng)
    if not (event and event.on):
        return None
    if event.meld and rng.random() < 0.5:
        return _with_event(line, index, changed(event, meld=_other(range(1, 5), event.meld, rng)))
    return _with_event(line, index, changed(event, on=_other(game.log.players, event.on, rng)))


SLIPS = [
    wrong_card,
    dropped_card,
    dropped_line,
    doubled_line,
    dropped_draw,
    dropped_discard,
    wrong_name,
    wrong_number,
    wrong_target,
]


def slipped(text, slip, rng):
    """The log with one slip, whose place is marked by a comment. `None` if it has no place for one."""
    game = game_of(text)
    places = [(round_, n) for round_ in game.log.rounds for n in range(-1, len(round_.lines))]
    for round_, n in rng.sample(places, len(places)):
        line = round_.lines[n] if n >= 0 else round_.heading
        if (lines := slip(line, game, rng)) is not None:
            mark = Line(0, None, (), comment=f" {slip.__name__}: {line.text}")
            if n >= 0:
                round_.lines[n : n + 1] = [mark, *lines]
            else:
                round_.heading, round_.lines = lines[0], [mark, *round_.lines]
            return write_log(game.log)
    return None
