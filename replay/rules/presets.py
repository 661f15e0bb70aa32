"""The presets' loader: rules made from a preset and house rules, and the way to a game's family.

No other module outside `replay/families` knows which family a game is of.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import Any

from notation.cards import rank_named
from notation.diagnostics import UpcardError
from notation.words import counted, listed, nearest, quoted, rank_plural
from replay.rules.errors import RuleCode, RuleError
from replay.rules.options import OPTIONS
from replay.rules.rounds import round_rules
from replay.rules.ruleset import FixedRules, Points, Rules
from replay.rules.values import repriced

House = tuple[tuple[str, str], ...]
"""House rules as `rule` lines give them: names and values, in order. A later one wins."""


USUAL_GAME = "five-crowns"
MAIN_GAMES = (USUAL_GAME, "shanghai")
"""Those that a menu lists first."""
USUAL_TABLE = 4
"""How many play where nobody says."""


@cache
def _families() -> dict[str, str]:
    """The family of each preset: the folder that its file is in."""
    folders = {family.name: family / "presets" for family in files("replay.families").iterdir()}
    return {
        file.name.removesuffix(".toml"): family
        for family, folder in folders.items()
        if folder.is_dir()
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(_families()))


@cache
def _preset(name: str) -> dict[str, Any]:
    file = files("replay.families") / _families()[name] / "presets" / f"{name}.toml"
    own = tomllib.loads(file.read_text(encoding="utf-8"))
    base = _preset(own["based-on"]) if "based-on" in own else {"options": [], "fixed": {}}
    merged = {
        "options": [*base["options"], *own.get("options", {}).items()],
        "fixed": base["fixed"] | own.get("fixed", {}),
    }
    return {**base, "also-called": [], **own, **merged}


@cache
def _fixed_fields(name: str) -> dict[str, Any]:
    preset = _preset(name)
    keys = {key: preset[key] for key in ("title", "set-word", "suits", "lowest-rank")} | preset["fixed"]
    fields = {key.replace("-", "_"): value for key, value in keys.items()}
    return fields | {"name": name, "family": _families()[name]}


@cache
def _fixed_rules(name: str) -> FixedRules:
    return FixedRules.model_construct(**_fixed_fields(name))  # `make_rules` validates them


def related_presets(rules: FixedRules) -> list[str]:
    """The presets of this game's family, its own among them."""
    return [name for name in preset_names() if _families()[name] == rules.family]


def family_module(rules: FixedRules, name: str) -> Any:
    """The module with which this game's family fills a layer's protocol: `analysis`, `bots` or `teaching`."""
    return _module(rules.family, name)


@cache
def _module(family: str, name: str) -> ModuleType:
    return import_module(f"replay.families.{family}.{name}")


def lessons_folder(game: str) -> Traversable:
    """Where a preset's course is, if it has one."""
    return files("replay.families") / _families()[game] / "lessons" / game


def slug(name: str) -> str:
    """The written spelling of a game's or an option's name: `Five Crowns` is `five-crowns`."""
    return re.sub(r"[\s_–-]+", "-", name.strip().casefold())


@cache
def game_names() -> dict[str, str]:
    """Each preset, by every name that it goes by."""
    others = {
        name: preset
        for preset in reversed(preset_names())
        for name in (slug(_preset(preset)["title"]), *_preset(preset)["also-called"])
    }
    return others | {preset: preset for preset in preset_names()}


def preset_named(name: str) -> str:
    """The preset that a `game:` line means. Raises `RuleError`."""
    key = slug(name)
    if key in preset_names():  # so that a log does not wait for every preset to load
        return key
    if preset := game_names().get(key):
        return preset
    meant = nearest(key, preset_names())
    help = f"did you mean `{meant}`?" if meant else f"the games are {listed(preset_names())}"
    raise RuleError(RuleCode.UNKNOWN_GAME, f"{quoted(name)} is not a game that upcard knows", help)


def read_option(game: str, name: str, value: str) -> tuple[str, Any]:
    """One house rule, as a field of `Rules` and its value. Raises `RuleError`."""
    fixed = _fixed_rules(preset_named(game))
    if (option := OPTIONS.get(slug(name))) is None:
        meant = nearest(slug(name), OPTIONS)
        help = f"did you mean `{meant}`?" if meant else f"`upcard rules {fixed.name}` lists the options"
        raise RuleError(RuleCode.UNKNOWN_RULE, f"{quoted(name)} is not a rule that can be set", help)
    if (values := option.values(fixed)) is None:
        message = f"the rule `{option.name}` has no meaning in {fixed.title}"
        raise RuleError(RuleCode.UNKNOWN_RULE, message, "remove it, or check the name of the game")
    try:
        return option.field, values.read(value.strip().casefold())
    except ValueError as error:
        help = f"`{option.name}` takes {values.described}"
        message = f"the rule `{option.name}` cannot be read: {error}"
        raise RuleError(
            RuleCode.BAD_RULE_VALUE, message, None if values.described in message else help
        ) from None


def doubt_about(name: str, value: str) -> RuleError | None:
    """A house rule that can be read, but may have been meant otherwise: `points: Qs=50` prices all queens."""
    entry = re.search(r"(?<!\w)(10|[1-9ajqkt])s(?=\s*[=–-])", value, re.IGNORECASE)
    if slug(name) != "points" or not entry:
        return None
    message = f"`{entry[0]}` is read as all the {rank_plural(rank_named(entry[1]) or 0)}, not as one spade"
    help = f"write `{entry[1]}` if all are meant; for a single card, add the difference with `gets`"
    return RuleError(RuleCode.DOUBTFUL_RULE, message, help)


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
    _, most_decks = preset["decks"][-1]
    decks = next((decks for most, decks in preset["decks"] if players <= most), most_decks)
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
    rules = Rules(**_fixed_fields(name), **fields)
    _check_playable(rules, players, house)
    return rules


def check_players(rules: Rules, players: int) -> None:
    """Raises `UpcardError` unless so many may play."""
    least, most = rules.player_range
    if not least <= players <= most:
        raise UpcardError(f"{rules.title} is for {least} to {most} players, not {players}")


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
    runs = (need.size for contract in rules.contracts for need in contract if need.kind == "run")
    if max(runs, default=0) > (longest := round_rules(rules, 1).longest_run):
        help = "widen `run-ranks`" if rules.run_ranks else "add `rule ace: either`"
        refuse(f"a run cannot be longer than {longest} cards", help, "contracts", "ace", "run-ranks")


def _last_of(house: House, options: Iterable[str]) -> int | None:
    return max((index for index, (name, _) in enumerate(house) if slug(name) in options), default=None)


def house_of(rules: Mapping[str, object] | None) -> House:
    """House rules as a program gives them: each as text, a number, a truth value, or a list by round."""
    return tuple((name, _written(value)) for name, value in (rules or {}).items())


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_written, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(str(value).split())
