"""A game as a score pad draws it."""

from typing import Self

from notation import events as e
from notation import message as m
from notation.cards import JOKER, RANK_SIGNS
from notation.diagnostics import Diagnostic
from notation.log import Round
from notation.message import Message
from notation.words import counted
from replay.referee.codes import Code
from replay.referee.match.round_order import rounds_left
from replay.referee.report import RoundReport
from replay.rules import round_words
from replay.rules.games import Game
from replay.rules.presets import House, make_rules
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules
from replay.sessions.commands import Wire
from replay.sessions.draft import Draft
from replay.sessions.record.dealing import DealerAndStarter, dealing_in, left_of
from replay.sessions.record.wanted import Wanted, empty_handed, next_wanted
from replay.teaching.narration.outcome import result_sentence
from replay.teaching.rulebook.book import Rulebook


def _in_words(rule: tuple[str, str] | None, game: Game) -> Message:
    if rule is None or game.rules is None:
        return Message()
    players = len(game.log.players)
    changed = Rulebook(make_rules(game.rules.name, players, (*game.house, rule)), players)
    before = Rulebook(game.rules, players).house_rules()
    return m.joined(words for words in changed.house_rules() if words not in before)


def _buys(round_: Round) -> dict[str, int]:
    events = (event for line in round_.lines for event in line.events)
    return {name: n for event in events if isinstance(event, e.BuyCounts) for name, n in event.counts}


def _going_by_buys(fault: Diagnostic, game: Game) -> str | None:
    """A buy that nobody ticked is the likeliest cause of a score that the count rules out."""
    rounds = [round_ for round_ in game.log.rounds if round_.heading.number <= fault.line]
    count = _buys(rounds[-1]).get(fault.player or "") if rounds else None
    if fault.code != Code.IMPOSSIBLE_SCORE or count is None:
        return None
    return f"that goes by {counted(count, 'buy')}, so check that every buy is counted"


class PlainFault(Wire):
    """A fault for somebody who knows no notation."""

    message: Message
    why: Message
    is_error: bool
    rule: tuple[str, str] | None
    """The house rule that would allow it."""
    rule_in_words: Message

    @classmethod
    def of(cls, fault: Diagnostic, game: Game) -> Self:
        words = fault.words
        why = m.sentences(words.label, words.reason, _going_by_buys(fault, game))
        return cls(
            message=m.sentence(words.message),
            why=why,
            is_error=fault.severity == "error",
            rule=words.rule,
            rule_in_words=_in_words(words.rule, game),
        )


class PadCell(Wire):
    score: int | None = None
    total: int | None = None
    cards: tuple[str, ...] = ()
    """Those left in the hand, where they are known."""
    buys: int = 0
    is_absent: bool = False
    is_out: bool = False
    """With no score yet, the player has no cards and it is open who gets the bonus."""
    is_faulty: bool = False


class PadRound(Wire):
    number: int
    title: str
    label: str
    """`5s wild`, or the contract."""
    short_label: str
    deal: str
    wilds: Message
    wild_ranks: tuple[str, ...]
    buys: int | None
    """The most that a player may make."""
    dealer: str | None
    """For the round that is being played, and those to come."""
    dealing: Message
    cells: tuple[PadCell, ...]
    """In the order of the seats."""


class PadStanding(Wire):
    name: str
    place: int | None
    """Players on one total share it. `None` for one who has left, or whose total is not known."""
    total: int | None
    behind: int | None
    leads: bool


class Pad(Wire):
    game: str
    title: str
    date: str | None
    players: tuple[str, ...]
    house: House
    ranks: tuple[str, ...]
    """Those of the pack, with the joker."""
    has_buys: bool
    rounds: tuple[PadRound, ...]
    """All of the game's, also those that are still to come."""
    current: int | None
    """The number of the round that is being played."""
    standings: tuple[PadStanding, ...]
    result: Message
    faults: tuple[PlainFault, ...]
    out_first: tuple[str, ...]
    """Where it matters which of several players with no cards went out first: those players."""
    tied: tuple[str, ...]
    """Those who may play a tiebreak."""
    tiebreak_deal: str


_MOST_FAULTS = 20


def _cells(draft: Draft, index: int, round_: RoundReport) -> tuple[PadCell, ...]:
    buys, faulty = (
        _buys(draft.log.rounds[index]),
        {f.player for f in draft.report.errors if f.round == round_.round},
    )
    empty = empty_handed(draft) if round_ is draft.round else []
    return tuple(
        PadCell(
            score=(score := None if name in round_.absent else round_.counted(name)),
            total=None if score is None else round_.totals[name],
            cards=round_.left.get(name, ()),
            buys=buys.get(name, 0),
            is_absent=name in round_.absent,
            is_out=name == round_.out or (score is None and name in empty),
            is_faulty=name in faulty,
        )
        for name in draft.log.players
    )


def _round(
    number: int, game: Rules, cells: tuple[PadCell, ...], dealing: DealerAndStarter | None
) -> PadRound:
    rules = round_rules(game, number)
    return PadRound(
        number=number,
        title=round_words.title(rules),
        label=str(m.capitalised(round_words.caption(rules))),
        short_label=round_words.few_words(rules),
        deal=round_words.deal(rules),
        wilds=m.capitalised(round_words.wilds(rules)),
        wild_ranks=tuple(RANK_SIGNS[rank - 1] for rank in sorted(rules.wild_ranks)),
        buys=rules.buys,
        dealer=dealing.dealer if dealing else None,
        dealing=dealing.in_words if dealing else Message(),
        cells=cells,
    )


def _rounds(draft: Draft, is_open: bool) -> list[PadRound]:
    """`is_open`: whether the last round that is written is still being played."""
    game, players, reports = draft.rules, draft.log.players, draft.report.rounds
    dealing = dealing_in(draft) if is_open else None
    rounds = [
        _round(each.round, game, _cells(draft, index, each), dealing if each is reports[-1] else None)
        for index, each in enumerate(reports)
        if not each.tiebreak and 1 <= each.round <= game.rounds
    ]
    gone = _gone(draft)
    for number in rounds_left(game, [each.round for each in reports]) if dealing else ():
        dealing = dealing and DealerAndStarter.of(left_of(dealing.dealer, players, gone), players, gone, game)
        rounds.append(
            _round(number, game, tuple(PadCell(is_absent=name in gone) for name in players), dealing)
        )
    return rounds


def _gone(draft: Draft) -> list[str]:
    """Those who have left, and not come back."""
    moves = ((line.player, event) for line in draft.log.lines() for event in line.events)
    last = {player: event for player, event in moves if player and isinstance(event, e.Join | e.Leave)}
    return [player for player, event in last.items() if isinstance(event, e.Leave)]


def _total(name: str, draft: Draft, is_open: bool) -> int | None:
    """A score that is still to be entered leaves the total as it was."""
    report = draft.report
    if report.totals[name] is not None or not is_open:
        return report.totals[name]
    for event in (event for line in draft.round_lines if line.player == name for event in line.events):
        if isinstance(event, e.Join):
            return event.points
    return report.rounds[-2].totals[name] if len(report.rounds) > 1 else 0


def _standings(draft: Draft, is_open: bool) -> list[PadStanding]:
    report, gone = draft.report, _gone(draft)
    totals = {name: _total(name, draft, is_open) for name in report.players}
    keys = {
        name: (total, name not in report.winners)
        for name, total in totals.items()
        if total is not None and name not in gone
    }
    least, _ = min(keys.values(), default=(0, False))
    places = {name: 1 + sum(other < key for other in keys.values()) for name, key in keys.items()}
    is_half_entered = is_open and any(draft.round.counted(name) is not None for name in totals)
    has_a_leader = any(round_.ended for round_ in report.rounds) and not is_half_entered
    return [
        PadStanding(
            name=name,
            place=places.get(name),
            total=totals[name],
            behind=keys[name][0] - least if name in keys else None,
            leads=has_a_leader and places.get(name) == 1,
        )
        for name in sorted(totals, key=lambda name: places.get(name, len(totals) + 1))
    ]


def in_play(saved: Draft) -> Wanted:
    """The pad keeps no scores for a tiebreak, only who won it."""
    return Wanted("over", saved) if saved.log.rounds and saved.round.tiebreak else next_wanted(saved)


def pad_of(saved: Draft) -> Pad:
    """The log must be readable."""
    subject, draft, _ = in_play(saved)
    game, report, is_open = draft.rules, draft.report, subject != "over"
    can_play_off = not is_open and game.tiebreak and len(report.winners) > 1
    return Pad(
        game=game.name,
        title=game.title,
        date=draft.log.tags.get("date"),
        players=draft.log.players,
        house=draft.game.house,
        ranks=(*(RANK_SIGNS[rank - 1] for rank in game.ranks), *[JOKER] * bool(game.jokers)),
        has_buys=game.buying,
        rounds=tuple(_rounds(draft, is_open)),
        current=draft.round.round if is_open else None,
        standings=tuple(_standings(draft, is_open)),
        result=result_sentence(report),
        faults=tuple(PlainFault.of(fault, draft.game) for fault in report.errors[:_MOST_FAULTS]),
        out_first=tuple(empty_handed(draft)) if subject == "first" else (),
        tied=report.winners if can_play_off else (),
        tiebreak_deal=", and ".join(map(str, round_words.facts(round_rules(game, game.rounds + 1))))
        if can_play_off
        else "",
    )
