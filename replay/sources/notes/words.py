"""The small words of a note, which are never a player."""

from replay.sources.notes.phrases import Kind, Phrase
from replay.sources.sheets.words import meaning_of


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SELF = words("me i i'm i've myself mine my moi")
SELF_NAME = "Me"

LINKING = words("""
    got gets get had has have scored scores score took takes take with on is was were are am at ate stuck
    caught left holding only just also both all each a now pts pt points point another up picked
""")
"""They may stand between a player and their score."""

MEASURING = words("""
    by behind ahead needs need needed to of from in under over than until till about around within since for
    leads lead leading off
""")
"""A number after one of them is no score."""

_OTHERS = words("""
    the an that this these those it it's its we we're us our they them their he she his her him there here so
    but or then when while which who what how why if as be been being do does did don't can can't could would
    should no yes yeah yep ok okay lol haha oh ouch ugh wow yay well now still again too very really poor good
    great nice thanks thank please makes make made went go goes going next last first before after today
    tonight yesterday tomorrow morning evening afternoon played playing play start started finish end stopped
    read delivered received sent seen edited hi hello hey dear everyone everybody nobody order seats seating
    let's gg no. re fw fwd message top low high you your
""")


def is_plain_word(word: str) -> bool:
    """Whether a word in lower case is one that sentences are made of, or that sheets have for a heading."""
    return word in LINKING or word in MEASURING or word in _OTHERS or meaning_of(word) is not None


def may_name(phrase: Phrase) -> bool:
    """A capital `A` may be a player, and a small one seldom is."""
    return phrase.kind is Kind.WORD and (phrase.text == "A" or not is_plain_word(phrase.word))
