"""Plays one recorded round from its heading to its scores."""

from collections.abc import Sequence
from functools import cache
from itertools import filterfalse
from operator import attrgetter
from typing import Any, NamedTuple

from notation import events as e
from notation.cards import Card, Rank
from notation.copies import changed
from notation.log import Line, Round
from notation.message import Message
from replay.referee.checks.buy_counts import compare_buy_counts
from replay.referee.checks.ending.verdict import judge_ending
from replay.referee.checks.handlers import ENDING, TURN_EVENTS, TURNS, Watch, play_line, round_not_over
from replay.referee.checks.stock import settle_the_announcement
from replay.referee.match.seating import SEAT_EVENTS, Seating, seat_players
from replay.referee.match.standing import Match, Opening
from replay.referee.report import Level, RoundReport
from replay.referee.scoring.ledger import Account
from replay.referee.scoring.scorer import Scorer, score_round
from replay.referee.state.answers import Recovery
from replay.referee.state.progress import Spot
from replay.referee.state.table import Table
from replay.referee.state.turns import may_be_over, may_have_run_out

Kinds = set[type[e.Event]]
_SPELLINGS = {card: str(card) for card in (*Card, *Rank)}
_DEALT = attrgetter("dealt")
_ENDING_EVENTS = frozenset({e.Meld, e.LayOff, e.Show, e.GoDown, e.GoOut})
_SCORE_EVENTS = frozenset({e.Scores, e.Totals, e.Stalemate})
RECORDS_PLAY = TURN_EVENTS | _ENDING_EVENTS | _SCORE_EVENTS


class Played(NamedTuple):
    opening: Opening
    report: RoundReport
    accounts: dict[str, Account]
    """After the round."""
    first_gap: Line | None
    """The first line that leaves a card unrecorded."""


def kinds_in(lines: Sequence[Line]) -> Kinds:
    return {type(event) for line in lines for event in line.events}


def play_round(
    match: Match,
    round_: Round,
    kinds: Kinds,
    following: Line | None,
    recovery: Recovery,
    watch: Watch | None = None,
) -> Played:
    """`following` is the heading of the next round, unless nothing is recorded from there on."""
    opening, lines = set_table(match, round_, kinds, recovery, watch)
    kinds = with_counted_buys(kinds_in(lines) if e.Misdeal in kinds else kinds)
    table, handlers = opening.table, ENDING if _is_an_ending(kinds) else TURNS
    for line in sorted(lines, key=_follows_the_deal) if handlers is ENDING else lines:
        play_line(table, line, handlers, watch)
        if recovery.cost > recovery.most:
            table.doubt(*table.seats.values())
            table.doubts.cut_short = True
            break
    return _close_round(match, opening, kinds, following)


def with_counted_buys(kinds: Kinds) -> Kinds:
    """Beside an ending or scores, and with no draw, take or discard, a buy is no move but a count."""
    is_counted = kinds & TURN_EVENTS == {e.Buy} and kinds & (_ENDING_EVENTS | _SCORE_EVENTS)
    return kinds - {e.Buy} | {e.BuyCounts} if is_counted else kinds


def _follows_the_deal(line: Line) -> bool:
    """An ending's lines come in any order, but its deal is judged first."""
    return not kinds_in([line]) <= {e.Dealer, e.Deal, e.Upcard, *SEAT_EVENTS} or not line.events


def _is_an_ending(kinds: Kinds) -> bool:
    return not kinds & TURN_EVENTS and bool(kinds & RECORDS_PLAY)


def set_table(
    match: Match, round_: Round, kinds: Kinds, recovery: Recovery, watch: Watch | None = None
) -> tuple[Opening, Sequence[Line]]:
    """Seats the players and passes over any misdeal. Gives the lines that are left to play."""
    void, lines = _split_at_misdeal(round_.lines) if e.Misdeal in kinds else ([], round_.lines)
    seats = seat_players(match.away, round_.lines) if kinds & SEAT_EVENTS else Seating(match.away)
    opening = match.open_round(round_.heading, round_.start, seats, lines, recovery)
    table = opening.table
    table.may_take_back = e.TakeBack in kinds
    if watch:
        watch(table, round_.heading, 0)
    for line in void:
        _pass_over(table, line, watch)
    if table.finish.adjustments and recovery.choose():  # the table may have struck them out with the deal
        table.finish.adjustments.clear()
    if len(table.seats) < len(match.players):
        _adjust_the_absent(table, lines)
    return opening, lines


def _split_at_misdeal(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    last = max(n for n, line in enumerate(lines) if line.events and type(line.events[0]) is e.Misdeal)
    return lines[: last + 1], lines[last + 1 :]


def _pass_over(table: Table, line: Line, watch: Watch | None = None) -> None:
    """Nothing before a misdeal is judged. Its dealer deals again, and its penalties stand."""
    for index, event in enumerate(line.events):
        if isinstance(event, e.Dealer) and event.name in table.seats:
            is_expected = event.name in table.dealing.dealers
            table.dealing.dealers = (event.name,) if is_expected else (*table.dealing.dealers, event.name)
            table.dealing.reason = Message("after a misdeal the same player deals again")
        if isinstance(event, e.Adjust) and line.player:
            table.finish.adjust(line.player, event.points)
        if watch:
            watch(table, line, index)


def _adjust_the_absent(table: Table, lines: Sequence[Line]) -> None:
    for line in lines:
        if line.player and line.player not in table.seats:
            _pass_over(table, line)


def closes_cleanly(match: Match, opening: Opening) -> bool:
    """Whether a round of everybody's turns is without a finding if it ends here. Its table is used up."""
    table = opening.table
    kinds = with_counted_buys(kinds_in(table.history))
    if opening.start.tiebreak or len(table.seats) < len(match.players) or _is_an_ending(kinds):
        return False
    _close_round(match, opening, kinds, None)
    return not table.findings


def _close_round(match: Match, opening: Opening, kinds: Kinds, following: Line | None) -> Played:
    table, is_tiebreak = opening.table, opening.start.tiebreak
    ended = following is not None or bool(kinds & _SCORE_EVENTS)
    if kinds & TURN_EVENTS:
        settle_the_announcement(table, None)
        if following and not table.doubts.cut_short:
            table.report(round_not_over(table, "the next round starts"), Spot(following, 0))
        ended = (
            ended
            or table.doubts.cut_short
            or (
                may_be_over(table)
                and not table.doubts.perhaps_out
                and (bool(table.finish.over) or not may_have_run_out(table))
            )
        )
        unknown = _unknown_cards(table, ended)
    else:
        ended = ended or bool(kinds & _ENDING_EVENTS)
        unknown = _unknown_in_an_ending(table)
    if ended and e.BuyCounts in kinds:
        compare_buy_counts(table, has_turns=bool(kinds & TURN_EVENTS))
    scorer = score_round(table, unknown, opening.accounts, has_totals=not is_tiebreak)
    accounts = scorer.accounts if ended and not is_tiebreak else opening.accounts
    gap = _first_gap(table)
    level = _level(kinds, gap, ended)
    return Played(opening, _report(match, opening, scorer, level, ended, accounts), accounts, gap)


def _unknown_cards(table: Table, ended: bool) -> dict[str, tuple[int, ...] | None]:
    is_over = may_be_over(table) and (ended or not may_have_run_out(table))
    return {
        name: (seat.unknown,) if (seat.done or is_over) and not seat.doubt else None
        for name, seat in table.seats.items()
    }


def _unknown_in_an_ending(table: Table) -> dict[str, tuple[int, ...] | None]:
    counts = judge_ending(table)
    return {name: None if seat.doubt else counts[name] for name, seat in table.seats.items()}


def _first_gap(table: Table) -> Line | None:
    pile, unseen = table.pile.cards, table.doubts.unseen
    upcard_is_unknown = pile and pile[0].card is None and pile[0].by is None
    if not all(map(_DEALT, table.seats.values())) or upcard_is_unknown or table.stock.unknown:
        return table.began or (table.history[0] if table.history else table.line)
    return unseen[0] if unseen else None


def _level(kinds: Kinds, gap: Line | None, ended: bool) -> Level:
    if kinds & TURN_EVENTS or (e.Deal in kinds and not ended):
        return "table" if gap else "cards"
    return "ending" if kinds & _ENDING_EVENTS else "scores" if kinds & _SCORE_EVENTS else "nothing"


@cache
def _any_report() -> RoundReport:
    """To copy from, since the referee's own values need no validation."""
    fields: dict[str, Any] = dict.fromkeys(RoundReport.model_fields)
    return RoundReport.model_construct(**fields)


def _report(
    match: Match, opening: Opening, scorer: Scorer, level: Level, ended: bool, accounts: dict[str, Account]
) -> RoundReport:
    results, nobody = scorer.results, dict.fromkeys(match.players)
    recorded, left = nobody.copy(), {}
    for name, result in results.items():
        recorded[name] = result.recorded
        if result.is_known:
            left[name] = tuple(map(_SPELLINGS.__getitem__, result.known))
    named = match.order.number(opening.start)
    return changed(
        _any_report(),
        round=named if named is not None and not match.order.exists(named) else opening.table.rules.number,
        line=opening.heading.number,
        level=level,
        ended=ended,
        tiebreak=opening.start.tiebreak,
        out=scorer.out,
        absent=tuple(filterfalse(results.__contains__, match.players)),
        scores=nobody | scorer.scores,
        recorded=recorded,
        left=left,
        totals={name: account.true for name, account in accounts.items()},
    )
