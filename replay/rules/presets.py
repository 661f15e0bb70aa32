"""The presets, and rules made from a preset and house rules."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from notation.cards import HIGH_ACE, KING
from notation.words import counted, listed, nearest, quoted, rank_plural
from replay.rules.errors import RuleCode, RuleError
from replay.rules.options import OPTIONS
from replay.rules.ruleset import Points, Rules
from replay.rules.values import repriced

House = tuple[tuple[str, str], ...]
"""House rules as `rule` lines give them: names and values, in order. A later one wins."""


@cache
def preset_names() -> tuple[str, ...]:
    folder = files("replay.rules") / "presets"
    return tuple(sorted(file.name[:-5] for file in folder.iterdir() if file.name.endswith(".toml")))


@cache
def _preset(name: str) -> dict[str, Any]:
    own = tomllib.loads((files("replay.rules") / "presets" / f"{name}.toml").read_text(encoding="utf-8"))
    base = _preset(own["based-on"]) if "based-on" in own else {"options": []}
    return {**base, "also-called": [], **own, "options": [*base["options"], *own["options"].items()]}


def slug(name: str) -> str:
    """The written spelling of a game's or an option's name: `Five Crowns` is `five-crowns`."""
    return re.sub(r"[\s_–-]+", "-", name.strip().casefold())


def preset_named(name: str) -> str:
    """The preset that a `game:` line means. Raises `RuleError`."""
    key = slug(name)
    if key in preset_names():
        return key
    for preset in preset_names():
        if key in (slug(_preset(preset)["title"]), *_preset(preset)["also-called"]):
            return preset
    meant = nearest(key, preset_names())
    help = f"did you mean `{meant}`?" if meant else f"the games are {listed(preset_names())}"
    raise RuleError(RuleCode.UNKNOWN_GAME, f"{quoted(name)} is not a game that upcard knows", help)


def read_option(game: str, name: str, value: str) -> tuple[str, Any]:
    """One house rule, as a field of `Rules` and its value. Raises `RuleError`."""
    preset = _preset(preset_named(game))
    if (option := OPTIONS.get(slug(name))) is None:
        meant = nearest(slug(name), OPTIONS)
        help = (
            f"did you mean `{meant}`?" if meant else f"`upcard rules {preset_named(game)}` lists the options"
        )
        raise RuleError(RuleCode.UNKNOWN_RULE, f"{quoted(name)} is not a rule that can be set", help)
    if (values := option.values(preset["family"], preset["lowest-rank"])) is None:
        message = f"the rule `{option.name}` has no meaning in {preset['title']}"
        raise RuleError(RuleCode.UNKNOWN_RULE, message, "remove it, or check the name of the game")
    try:
        return option.field, values.read(value.strip().casefold())
    except ValueError as error:
        help = f"`{option.name}` takes {values.described}"
        message = f"the rule `{option.name}` cannot be read: {error}"
        raise RuleError(
            RuleCode.BAD_RULE_VALUE, message, None if values.described in message else help
        ) from None


def check_option(name: str, value: str) -> None:
    """Raises `RuleError` unless some game could have this house rule."""
    errors = []
    for game in preset_names():
        try:
            read_option(game, name, value)
            return
        except RuleError as error:
            errors.append(error)
    raise next((error for error in errors if error.code == RuleCode.BAD_RULE_VALUE), errors[0])


@lru_cache(maxsize=256)
def make_rules(game: str, players: int, house: House = ()) -> Rules:
    """The rules of a game for a table of this size. Raises `RuleError`."""
    name = preset_named(game)
    preset = _preset(name)
    decks = next((decks for most, decks in preset["decks"] if players <= most), preset["decks"][-1][1])
    fields: dict[str, Any] = {"decks": decks, "points": Points()}
    for index, (option, text) in enumerate([*preset["options"], *house], -len(preset["options"])):
        try:
            field, value = read_option(name, option, text)
        except RuleError as error:
            error.index = index
            raise
        fields[field] = repriced(fields[field], value) if field == "points" else value
    jokers = preset["jokers"]
    usual = jokers.get("per-deck", 0) * fields["decks"] + jokers.get("per-player", 0) * players
    fields.setdefault("jokers", max(usual + jokers.get("plus", 0), 0))
    fixed = {
        key.replace("-", "_"): preset[key] for key in ("title", "family", "set-word", "suits", "lowest-rank")
    }
    rules = Rules(name=name, **fixed, **fields)
    _check_playable(rules, players, house)
    return rules


def _check_playable(rules: Rules, players: int, house: House) -> None:
    def refuse(message: str, help: str, *options: str) -> None:
        if (index := _last_of(house, options)) is not None:
            raise RuleError(RuleCode.BAD_RULE_VALUE, message, help, index)

    deal = max(rules.deal[: rules.rounds])
    if players <= rules.player_range[1] and players * deal >= rules.pack_size:
        message = (
            f"a pack of {rules.pack_size} cannot give {counted(players, 'player')} {deal} cards and an upcard"
        )
        refuse(message, "use more decks, or deal fewer cards", "deal", "decks", "jokers", "player-range")
    if missing := [rank for rank in rules.wild_ranks if rank not in rules.ranks]:
        refuse(
            f"{rules.title} has no {rank_plural(missing[0])}", "name ranks that the pack has", "wild-ranks"
        )
    if rules.ace != "either" and any(need == ("run", HIGH_ACE) for one in rules.contracts for need in one):
        refuse(f"a run cannot be longer than {KING} cards", "add `rule ace: either`", "contracts", "ace")


def _last_of(house: House, options: Iterable[str]) -> int | None:
    return max((index for index, (name, _) in enumerate(house) if slug(name) in options), default=None)
