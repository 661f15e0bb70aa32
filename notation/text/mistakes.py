"""Why a line does not parse, in a player's words."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from notation.cards import RANK_WORDS, SUIT_WORDS
from notation.diagnostics import ReadCode, UnknownVerbError, UnreadableError
from notation.text.grammar import pattern
from notation.text.names import HEADER_WORDS, ROUND_WORDS, Names
from notation.words import listed, nearest, quoted

VERBS = (
    "draws", "takes", "discards", "melds", "lays off", "swaps", "asks", "passes", "buys", "goes out",
    "goes down", "shows", "holds", "is dealt", "takes it back", "gets", "joins", "sits out", "leaves",
)  # fmt: skip

_CARDS = "write the rank, then the suit (s h d c, or t for stars): `10h`, `Qs`; `JK` is a joker, `?` unseen"
_AFTER_A_VERB = {"ARTICLE", "PICKS"}
"""Where these may stand, a name is the least likely word: `took Ann's king`."""
_CARD_WORDS = (*RANK_WORDS, *SUIT_WORDS.values(), "aces", "jacks", "queens", "kings", "joker", "jokers")
_SCORE = re.compile(
    r"for\s+\d+|\(\d+\)|\d+(?:\s+points?|(?=\s*(?:$|[,;.])))|points?\b|score[sd]\b", re.IGNORECASE
)
_WORD = re.compile(r"[^\s,;:=\[\]()]+|\S")
# What the grammar waits for, most telling first: its terminal, its name, and an example.
_WANTED = (
    ("WILD_RANK", "the round's number", "`round 3`"),
    ("OPEN", "a card", "`melds [5h 5c 5d] [7s 8s JK]`, or `laid down three kings`"),
    ("FOR", "`for` and the wild", "`swaps 8h for JK on Ann`"),
    ("NUMBER", "a whole number", "`scores: Ann 0, Ben 12` or `Ann gets -25`"),
    ("COUNT", "the meld's number", "`on Ann's meld 2`"),
    ("NEW_NAME", "a name", "`players: Ann, Ben, Cat`"),
    ("TEXT", "a value", "`game: five-crowns` or `rule buys: 2`"),
    ("CARD", "a card", "`10h`, `Qs`, `JK`, or `?` for one that was not seen"),
    ("NAME", "a player's name", "`dealer Ann` or `lays off 8h on Ann`"),
    ("DRAWS", "an action", "`Ann draws 5d, discards 9c`"),
    ("COLON", "a colon", "`rule buys: 2` or `place: The lake house`"),
    ("KEY", "a name and a colon", "`rule buys: 2`"),
)


def explain(
    error: UnexpectedInput, text: str, names: Names, cards_from: int | None = None
) -> UnreadableError:
    """The mistake behind one of Lark's errors. With `cards_from`, only cards stand from there on."""
    position, expected = _stopped_at(error, text)
    word = _WORD.match(text, position)
    if cards_from is not None:
        found = word[0] if word else text[cards_from:]
        return _syntax(f"{quoted(found)} is not a card", position - cards_from, found, _CARDS)
    if expected & {"CLOSE", "CLOSE_ROUND"} and re.search(r"[\[(][^\[\]()]*\Z", text[:position]):
        return _in_a_meld(text, position, word[0] if word else "")
    if word is None:
        return _cut_short(text, expected)
    if "ROUND" in expected:
        return _bad_start(text, position, names)
    if "NAME" in expected and not expected & _AFTER_A_VERB and word.group()[0].isalnum():
        return _unknown_player(text, position, names)
    if "DRAWS" in expected and (other := names.match(text, position)):
        help = "each player's actions go on a line of their own; a target is written `on Ann`"
        return _syntax(
            f"{other.name}'s name does not belong here", position, text[position : other.end], help
        )
    return _bad_word(text, word, expected)


def _stopped_at(error: UnexpectedInput, text: str) -> tuple[int, set[str]]:
    if isinstance(error, UnexpectedCharacters):
        return error.pos_in_stream or 0, set(error.allowed)
    assert isinstance(error, UnexpectedToken)
    position = len(text) if error.token.type == "$END" else error.token.start_pos or 0
    return position, set(error.expected)


def _syntax(message: str, position: int, word: str, help: str | None) -> UnreadableError:
    return UnreadableError(ReadCode.SYNTAX, message, (position + 1, position + 1 + max(len(word), 1)), help)


def _wanted(expected: set[str]) -> tuple[str, str] | None:
    return next(((name, example) for terminal, name, example in _WANTED if terminal in expected), None)


def _cut_short(text: str, expected: set[str]) -> UnreadableError:
    name, example = _wanted(expected) or ("more", "`Ann draws 5d, discards 9c`")
    return _syntax(f"the line ends where {name} should be", len(text.rstrip()), "", f"for example {example}")


def _in_a_meld(text: str, position: int, word: str) -> UnreadableError:
    if word and word not in "[]()." and not nearest(word, VERBS, 0.7):
        return _not_a_card(word, position)
    opened = max(text.rfind("[", 0, position), text.rfind("(", 0, position))
    close = "]" if text[opened] == "[" else ")"
    meld = text[opened:position].rstrip(" \t,;")
    return _syntax("this meld's bracket is not closed", opened, meld, f"add `{close}` after its last card")


def _not_a_card(word: str, position: int) -> UnreadableError:
    help = _CARDS
    if re.fullmatch(pattern("CARD"), turned := word[1:] + word[0]):
        help = f"the rank comes first: did you mean `{turned}`?"
    elif re.fullmatch(pattern("RANK"), word):
        help = f"add its suit, as in `{word}h`, or write `{word}?` if the suit was not seen"
    elif word.isalpha() and len(word) > 3 and (meant := nearest(word, _CARD_WORDS, 0.81)):
        help = f"did you mean `{meant}`?"
    elif len(word) > 3 and re.fullmatch(r"(?:(?:10|\w)[shdct])+", word, re.IGNORECASE):
        help = "put a space between cards"
    return _syntax(f"{quoted(word)} is not a card", position, word, help)


def _bad_word(text: str, match: re.Match[str], expected: set[str]) -> UnreadableError:
    word, position = match[0].rstrip(".!") or match[0], match.start()
    two_words = " ".join(text[position:].replace(",", " ").split()[:2])
    verb = nearest(word, VERBS, 0.7) or nearest(two_words, [verb for verb in VERBS if " " in verb], 0.7)
    is_card = re.fullmatch(pattern("CARD"), word)
    before = re.search(r"(?<!\w)\w{1,9}\s$", text[max(position - 11, 0) : position])
    if before and (meant := nearest(both := before[0] + word, [verb for verb in VERBS if " " in verb], 0.9)):
        return _syntax(
            f"{quoted(both)} is not an action", position - len(before[0]), both, f"did you mean `{meant}`?"
        )
    if "DRAWS" in expected and (score := _SCORE.match(text, position)):
        help = "scores go on a line of their own, as in `scores: Ann 0, Ben 21`"
        return _syntax(f"{quoted(score[0])} does not belong here", position, score[0], help)
    if "DRAWS" in expected and verb and not is_card:
        return _syntax(f"{quoted(word)} is not an action", position, word, f"did you mean `{verb}`?")
    looks_like_card = len(word) <= 2 or not word.isalpha() or "DRAWS" not in expected
    looks_like_card = looks_like_card or bool(nearest(word, _CARD_WORDS, 0.81))
    if "CARD" in expected and looks_like_card and word[0].isalnum() and word.lower() != "on":
        return _not_a_card(word, position)
    if "DRAWS" in expected and word[0].isalpha() and not is_card and word.lower() != "on":
        help = f"a player {listed(VERBS[:11], 'or')}; put `#` before a remark"
        error = _syntax(f"{quoted(word)} is not an action", position, word, help)
        return UnknownVerbError(error.code, str(error), error.columns, help)
    may_end = "$END" in expected or "STOP" in expected
    if may_end or not (wanted := _wanted(expected)):
        help = "remove it, or put `#` before a remark"
        if "NEW_NAME" in expected:
            help = "a name is any text without , ; : # [ ] ( )"
        return _syntax(f"{quoted(word)} does not belong here", position, word, help)
    name, example = wanted
    return _syntax(f"{quoted(word)} stands where {name} should be", position, word, f"for example {example}")


def _bad_start(text: str, position: int, names: Names) -> UnreadableError:
    first = re.split(r"[\s:]", text[position:])[0].casefold()
    if first in HEADER_WORDS:
        help = "write `game: five-crowns`" if first == "game" else "move it above the game's first round"
        return _syntax(f"this `{first}` line cannot stand inside a round", position, first, help)
    key, colon, rest = text[position:].partition(":")
    starts_an_action = rest.split()[:1] and nearest(rest.split()[0], VERBS, 0.75)
    if not colon or starts_an_action:
        return _unknown_player(text, position, names)
    meant = nearest(key.strip(), (*ROUND_WORDS, "game"))
    help = (
        f"did you mean `{meant}:`?"
        if meant
        else "tags go above the first round; a remark starts with `note:`"
    )
    return _syntax(f"{quoted(key.strip() + ':')} is not a line of a round", position, key, help)


def _unknown_player(text: str, position: int, names: Names) -> UnreadableError:
    word = _WORD.match(text, position)
    name = (word[0].removesuffix("'s").rstrip(".!") or word[0]) if word else ""
    at_start = not text[:position].strip()
    help = f"the players are {', '.join(names.players)}"
    if at_start and name.casefold() in " ".join(VERBS).split():
        help = "each line starts with the name of the player who acts"
    elif joined := next((player for player in names.players if f" {name} " in f" {player} "), None):
        help = f"the `players:` line has `{joined}` as one name; commas separate the players"
    elif meant := nearest(name, (*names.players, *(ROUND_WORDS if at_start else ()))):
        help = f"did you mean `{meant}`?"
    span = position + 1, position + 1 + len(name)
    return UnreadableError(
        ReadCode.UNKNOWN_PLAYER, f"{quoted(name)} is not a player in this game", span, help
    )
