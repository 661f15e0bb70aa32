"""Whatever the preset and the house rules, bots and referee agree."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from notation import events as e
from notation.cards import physical
from replay.engine.bots import BOTS
from replay.engine.dealer import GameDealer
from replay.rules import table_moves
from replay.rules.options import OPTIONS
from replay.rules.presets import preset_names
from tests.properties.bot_games import bot_game, seeds, simulation
from tests.tables import game_of, report_of


@pytest.mark.parametrize("seed", seeds(60))
def test_every_bot_game_is_legal_and_scored_as_the_dealer_scored_it(seed):
    report = report_of(bot_game(seed))
    assert (report.verdict, report.finished, list(report.diagnostics)) == ("legal", True, [])
    assert all(round_.scores == round_.recorded for round_ in report.rounds)
    assert bot_game(seed).endswith(f"winner: {', '.join(report.winners)}\n")


def test_the_games_cover_every_preset_and_option():
    tables = [simulation(seed) for seed in range(60)]
    assert {table.game for table in tables} == set(preset_names())
    assert {name for table in tables for name, _ in table.house} == set(OPTIONS)


def moments(seed):
    """The dealer before each move of a game's first round, and the move that a bot then makes."""
    table, rng = simulation(seed), Random(seed)
    names = [f"Player {n}" for n in range(table.seats)]
    dealer = GameDealer.start(table.game, names, rng, table.house)
    while question := dealer.waiting:
        bot = BOTS[table.bots[names.index(question.player) % len(table.bots)]]
        move = bot(dealer.view(question.player), question.player, rng)
        yield dealer, question, move
        dealer.play(move.action)


def cards_of(meld):
    return sorted(map(physical, meld))


def is_listed(action, listed):
    """Moves are listed one meld at a time, and with each meld in one of its orders."""
    if not isinstance(action, e.Meld):
        return action in listed
    return cards_of(action.melds[0]) in [cards_of(x.melds[0]) for x in listed if isinstance(x, e.Meld)]


@pytest.mark.parametrize("seed", seeds(25))
def test_the_listed_moves_are_legal_and_hold_each_bot_move(seed):
    rng = Random(seed)
    for dealer, (name, kind), move in moments(seed):
        if isinstance(move.action, e.Draw | e.Discard | e.Pass) and rng.random() < 0.9:
            continue
        assert move.reason
        assert dealer.faults(move.action) == []
        lines = dealer.live.legal_moves(name)
        assert all(dealer.live.faults(line) == [] for line in rng.sample(lines, min(len(lines), 8)))
        listed = [line.events[0] for line in lines]
        if kind == "buy":
            assert any(isinstance(action, e.Buy) for action in listed)
        elif not isinstance(move.action, e.Pass):
            assert is_listed(move.action, listed)


def allows(dealer, name, *actions):
    return not dealer.live.faults(dealer.live.line(name, *actions))


@pytest.mark.parametrize("seed", seeds(25))
def test_a_snapshot_permits_exactly_what_the_referee_then_allows(seed):
    for dealer, (name, kind), _ in islice(moments(seed), 150):
        view = dealer.view(name)
        for player, may in view.may.items():
            assert may.buy == allows(dealer, player, e.Buy())
            assert may.take == allows(dealer, player, e.Take())
        hand, may = view.hands[name].cards, view.may[name]
        if kind == "play" and len(hand) > 1:
            for fit in islice(table_moves.swaps(hand, view.targets, view.rules), 1):
                assert may.swap == allows(dealer, name, fit.action)
            for fit in islice(table_moves.lay_offs(hand, view.targets, view.rules), 1):
                assert may.lay_off == allows(dealer, name, fit.action)
            assert bool(may.to_lay) == (view.rules.game.goes_down and not view.hands[name].down)


@pytest.mark.parametrize("seed", seeds(25))
def test_a_bot_is_shown_its_own_hand_and_of_the_others_only_what_was_picked_up(seed):
    picked_up = Counter()
    for dealer, (name, _), move in moments(seed):
        view, whole = dealer.view(name), dealer.live.table()
        assert Counter(view.hands[name].cards) == Counter(whole.hands[name].cards)
        for other in view.hands.keys() - {name}:
            assert all(picked_up[other, card] for card in view.hands[other].cards)
        if isinstance(move.action, e.Take | e.Ask):
            picked_up[name, view.pile[-1]] += 1
        elif isinstance(move.action, e.Swap):
            picked_up[name, move.action.wild] += 1


@pytest.mark.parametrize("seed", seeds(25))
def test_a_game_that_is_cut_off_after_any_line_can_be_played_to_a_legal_end(seed):
    rng, lines = Random(seed), bot_game(seed).splitlines()
    ends = [
        n for n, line in enumerate(lines, 1) if line.startswith(("round", "upcard", "totals")) or "," in line
    ]
    ends = [n for n in ends if n > lines.index("round 1") and not lines[n - 1].startswith("winner")]
    dealer = GameDealer.resume(game_of("\n".join(lines[: rng.choice(ends)])), rng)
    while not dealer.finished:
        if question := dealer.waiting:
            dealer.play(BOTS["careful"](dealer.view(question.player), question.player, rng).action)
        else:
            dealer.deal()
    report = report_of(dealer.text())
    assert (report.verdict, report.finished, report.totals) == ("legal", True, dealer.totals)
