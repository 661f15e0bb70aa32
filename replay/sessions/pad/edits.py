"""What a scorekeeper can do to a game by touch, and the log that each edit gives."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from notation import events as e
from notation.cards import Known
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.text.writer import write_event, write_line
from replay.referee.checks.handlers import TURN_EVENTS
from replay.referee.match.rounds import kinds_in
from replay.rules.presets import House
from replay.sessions.commands import ChangeScore, CountBuys, GivenPoints, PlayerName, Rename, Reseat, Wire
from replay.sessions.draft import Draft
from replay.sessions.pad.pad import in_play
from replay.sessions.record import buys, hands, header, scores, seats
from replay.sessions.record.dealing import dealing_in


class BuysInRound(CountBuys):
    """With its round, so that a count that has waited never lands in the next."""

    round: int


class JoinLate(Wire):
    """A newcomer, or a player who left and is back."""

    do: Literal["join"] = "join"
    player: PlayerName
    start: GivenPoints | e.Start


class Declare(Wire):
    """Something about one player in the round that is being played. `wins-tiebreak` adds that round."""

    do: Literal["deals", "sits-out", "leaves", "went-out-first", "wins-tiebreak"]
    player: PlayerName


class SetHouse(Wire):
    """All the game's house rules, in place of those that it has."""

    do: Literal["house"] = "house"
    house: House


Edit = Annotated[
    ChangeScore | BuysInRound | Rename | Reseat | JoinLate | Declare | SetHouse, Field(discriminator="do")
]


def new_log(name: str, game: str, players: list[str], house: House) -> Draft:
    """Raises `UpcardError`."""
    draft = _with_house(header.new_game(Draft(name, ()), game).draft, house)
    return header.with_players(draft, [" ".join(player.split()) for player in players]).draft


def edited(saved: Draft, edit: Edit) -> Draft:
    """Raises `UpcardError`. Whether the edit breaks a rule is for the referee to say."""
    match edit:
        case ChangeScore(round=number, player=player, to=to):
            return _scored(saved, number, seats.player_named(player, saved), to)
        case BuysInRound(player=player, count=count, round=number):
            if _open_round(saved).round.round != number:
                raise UpcardError(f"round {number} is not being played, so that buy is not counted")
            return buys.with_buys(_open_round(saved), {seats.player_named(player, saved): count}).draft
        case Rename(player=player, name=name):
            return seats.renamed(saved, seats.player_named(player, saved), name).draft
        case Reseat(players=players):
            return _reseated(saved, players)
        case JoinLate(player=player, start=start):
            return _joined(saved, " ".join(player.split()), start)
        case SetHouse(house=house):
            return _with_house(saved, house)
        case Declare():
            return _declared(saved, edit.do, seats.player_named(edit.player, saved))


def _open_round(saved: Draft) -> Draft:
    if (wanted := in_play(saved)).subject == "over":
        raise UpcardError("the game is over")
    return wanted.draft


def _with_house(draft: Draft, house: House) -> Draft:
    for line, _ in reversed(draft.log.find(e.HouseRule)):
        draft = draft.replaced(line.number, [] if line.comment is None else [f"#{line.comment}"])
    for name, value in house:
        draft = header.with_rule(draft, name, value).draft
    return draft


def _joined(saved: Draft, name: str, start: int | e.Start) -> Draft:
    """The starting total is written as a number, so that a later correction leaves it as it was agreed."""
    known, draft = saved.names.find(name) if name else None, _open_round(saved)
    if known and known not in draft.round.absent:
        raise UpcardError(f"{known} is playing already")
    if not known:
        draft = header.with_players(draft, [*saved.log.players, name]).draft
    if not known and len(draft.log.rounds) == 1:
        return draft
    name = known or name
    if not isinstance(start, int):
        trial = _at_the_start(draft.up_to(draft.log.rounds[-1].heading.number), name, e.Join(start=start))
        start = 0 if trial.unreadable else trial.report.totals[name] or 0
    return _at_the_start(draft, name, e.Join(points=start))


def _at_the_start(draft: Draft, player: str | None, event: e.Event) -> Draft:
    """With a line at the top of the last round, where seats change."""
    heading = draft.log.rounds[-1].heading.number
    return draft.replaced(heading, [draft.lines[heading - 1], write_line(Line(0, player, (event,)))])


def _declared(saved: Draft, what: str, player: str) -> Draft:
    out = write_line(Line(0, player, (e.GoOut(),)))
    if what == "wins-tiebreak":
        return saved.plus_block(write_event(e.RoundStart(tiebreak=True))).plus(out)
    draft = _open_round(saved)
    if what == "went-out-first":
        return draft.plus(out)
    if what == "deals":
        return _dealt_by(draft, player)
    if draft.round.counted(player) is not None:
        raise UpcardError(f"{player} has a score in this round already; finish the round first")
    return _at_the_start(draft, player, e.Leave() if what == "leaves" else e.SitOut())


def _dealt_by(draft: Draft, player: str) -> Draft:
    """The deal need not have passed to this player, so who dealt earlier stays only as a comment."""
    for round_ in draft.log.rounds:
        for line in () if kinds_in(round_.lines) & TURN_EVENTS else round_.lines:
            if e.Dealer in map(type, line.events):
                draft = draft.replaced(line.number, [f"# {line.text.strip()}"])
    return _at_the_start(draft, None, e.Dealer(name=player))


def _reseated(saved: Draft, players: tuple[str, ...]) -> Draft:
    """Once the game has begun, new seats leave the deal where it is."""
    subject, draft, _ = in_play(saved)
    if subject in ("over", "turn") or not saved.log.rounds:
        return seats.reseated(saved, players).draft
    dealer = dealing_in(draft).dealer
    draft = seats.reseated(draft, players).draft
    return draft if dealing_in(draft).dealer == dealer else _dealt_by(draft, dealer)


def _scored(saved: Draft, number: int, player: str, to: int | tuple[Known, ...]) -> Draft:
    """Where going out earns a bonus, 0 points are no cards, and the referee works the bonus out."""
    is_written = any(round_.round == number for round_ in saved.report.rounds)
    draft = saved if is_written else in_play(saved).draft
    to = () if to == 0 and any(saved.rules.out_bonus) else to
    return scores.changed(
        draft, number, {player: to if isinstance(to, int) else partial(hands.as_cards, to)}
    ).draft
