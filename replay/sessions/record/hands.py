"""The cards left in a hand, or its score."""

import re

from notation import events as e
from notation.cards import RANK_SIGNS, Held, Rank
from notation.diagnostics import UnreadableError
from notation.log import Line
from notation.message import Message
from notation.text.names import plain
from notation.text.parser import parse_hand
from notation.text.writer import write_line
from notation.words import quoted
from replay.rules.spoken.lines import circumstances
from replay.sessions.draft import Draft
from replay.sessions.record.understood import FollowUp, Understood
from replay.sessions.record.wanted import Wanted
from replay.sessions.record.words import hand_added_up, scored
from replay.sessions.screen import Choice, Question

_SCORE = re.compile(
    r"(?:=|scores?\b:?)?\s*(?P<points>[-+]?[0-9]{1,6}|[0-9]{1,4}(?:\s*\+\s*[0-9]{1,4}){1,50})\s*(?:p|pts?|points?)?\.?",
    re.IGNORECASE,
)
_NO_CARDS = ("", "0", "-", "out", "none", "nothing")
_CARD_OR_SCORE = ("card", "score")


def hand_of_anybody(text: str, wanted: Wanted) -> Understood | FollowUp | None:
    """`None` if the answer is neither cards nor a score."""
    draft, (answer, mark, remark) = wanted.draft, text.partition("#")
    ways = _ways(answer.strip(), wanted.player or "", draft)
    if not ways and (named := draft.names.match(answer, 0)) and (rest := answer[named.end :].strip(" :")):
        ways = _ways(rest, named.name, draft)
    ways = [way._replace(draft=way.draft.plus(mark + remark)) if mark else way for way in ways]
    return _card_or_score(text, ways) if len(ways) > 1 else next(iter(ways), None)


def _card_or_score(text: str, ways: list[Understood]) -> FollowUp:
    by_word = dict(zip(_CARD_OR_SCORE, ways, strict=True))
    choices = tuple(Choice(id=word[0], label=Message(way.echo)) for word, way in by_word.items())
    return FollowUp(
        f"{quoted(text)} may be a card or a score.",
        Question(
            topic="card-or-score", prompt="Card or score (c/s)> ", choices=choices, words=_CARD_OR_SCORE
        ),
        lambda answer: next(
            (way for word, way in by_word.items() if answer and word.startswith(answer)), None
        ),
    )


def score_in(text: str) -> int | None:
    """`37`, `4 points` or `8+8+5`"""
    score = _SCORE.fullmatch(plain(text))
    return sum(map(int, score["points"].lstrip("+").split("+"))) if score else None


def _ways(text: str, player: str, draft: Draft) -> list[Understood]:
    if text.casefold() in _NO_CARDS or (points := score_in(text)) is None:
        try:
            return [as_named_cards(text, player, draft)]
        except UnreadableError:
            return []
    as_score = as_a_score(points, player, draft)
    is_bare = text.isdigit() and not draft.did(player, e.Show)
    return _ways_of_a_number(points, player, draft, as_score) if is_bare else [as_score]


def _ways_of_a_number(number: int, player: str, draft: Draft, as_score: Understood) -> list[Understood]:
    """Where the card costs its own number, the score is true whichever was meant."""
    rules = draft.table.rules
    if number > 10 or number not in rules.game.ranks:
        return [as_score]
    card = Rank(RANK_SIGNS[number - 1])
    if rules.cost[card] == number:
        return [as_score]
    both = [as_cards((card,), player, draft), as_score]
    possible = [entry for entry in both if not _accuses(entry.draft, draft, player)]
    if len(possible) != 1:
        return both
    why = f"no hand costs {number}" if possible[0] is both[0] else f"it cannot be a lone {card}"
    return [possible[0]._replace(echo=Message(possible[0].echo, f" ({why})"))]


def _accuses(after: Draft, before: Draft, player: str) -> bool:
    return any(fault.player == player for fault in after.faults_since(before))


def as_a_score(points: int, player: str, draft: Draft) -> Understood:
    return Understood(draft.plus(f"scores: {player} {points}"), scored(player, points))


def as_named_cards(text: str, player: str, draft: Draft) -> Understood:
    """Raises `UnreadableError`."""
    if text.casefold() in _NO_CARDS:
        return as_cards((), player, draft)
    hand = parse_hand(text, circumstances(draft.table.rules))
    understood = as_cards(hand.cards, player, draft)
    if hand.doubt:
        return understood._replace(
            echo=Message(understood.echo, f" ({hand.doubt.message}; {hand.doubt.help})")
        )
    return understood


def as_cards(cards: tuple[Held, ...], player: str, draft: Draft) -> Understood:
    known = [card for card in cards if card]
    is_open = draft.round.counted(player) is None and draft.did(player, e.Show)
    shown = write_line(Line(0, player, (e.Show(cards=cards),)))
    after = draft if is_open else draft.plus(shown)
    if len(known) < len(cards):
        return Understood(after, shown)
    score = draft.table.score_of(player, known)
    if after.round.counted(player) is None and (cards or is_open):
        # The referee does not score a hand that it doubts, but the table does.
        after = after.plus(f"scores: {player} {score.points}")
    return Understood(after, hand_added_up(player, score))
